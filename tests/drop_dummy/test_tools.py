import numpy as np
import pytest
from pytest import approx

from common.kinematics import Vec
from drop_dummy.__main__ import INFO
from drop_dummy.entities.ball import Ball
from drop_dummy.entities.balloon import Balloon
from drop_dummy.entities.cube import Cube
from drop_dummy.entities.pin import Pin
from drop_dummy.entities.platform import Platform
from drop_dummy.entities.ragdoll import Ragdoll
from drop_dummy.levels import scene_file
from drop_dummy.levels.checking import check
from drop_dummy.rules import tools
from drop_dummy.rules.links.carrying import carry
from drop_dummy.rules.scene import MOST_FITTINGS
from drop_dummy.rules.tools import Target
from tests.drop_dummy.measure import all_poses, assert_sound, classic, fittings_of, fix, grab, sandbox_of
from tests.helpers import advance

DOWN = np.array([0, -1.0, 0])


def height(actor):
    return actor.rig.poses()[0, 1]


@pytest.mark.parametrize("kind", [Cube, Ball, Ragdoll])
def test_a_pin_holds_what_was_held_until_it_is_deleted(kind):
    sandbox = sandbox_of(kind(position=(0, 1, 0), rotation=(90, 0, 0)))
    (actor,) = sandbox.actors
    advance(sandbox, 1)
    grab(sandbox, actor)
    sandbox.lift(5)
    advance(sandbox, 3)
    held_at = sandbox.hand.position
    tools.fix_on(sandbox, Pin)
    assert sandbox.hand is None
    tools.set_off_blast(sandbox, (1, 4, 0))
    advance(sandbox, 6)
    (pin,) = actor.fitted
    assert actor.rig.point(pin.part, pin.grip)[0] == approx(held_at, abs=0.05)
    tools.delete(sandbox, Target(actor, pin))
    advance(sandbox, 0.6)
    assert height(actor) < 3.5


@pytest.mark.parametrize(
    "body",
    [
        Ragdoll(position=(8, 1, 8), rotation=(90, 0, 0)),
        Cube(position=(0, 0.6, 0)),
        Ball(position=(0, 0.6, 0), mass=0.01),
    ],
)
@pytest.mark.parametrize("count", [1, 12])
def test_balloons_wake_a_thing_and_keep_it_hovering_in_sight(body, count):
    sandbox = sandbox_of(body)
    advance(sandbox, 4)
    for _ in range(count):
        fix(sandbox, sandbox.actors[0], Balloon)
    advance(sandbox, 8)
    assert 3 < height(sandbox.actors[0]) < 9
    assert_sound(sandbox)


@pytest.mark.parametrize("top", [12, 26])
def test_a_balloon_lifts_a_thing_off_a_high_place_but_not_through_the_lid(top):
    sandbox = sandbox_of(Platform(position=(0, top - 0.6, 0)), Cube(position=(0, top + 0.6, 0)))
    for _ in range(5):
        fix(sandbox, sandbox.actors[1], Balloon)
    advance(sandbox, 4)
    assert top + (2 if top < 20 else 0.5) < height(sandbox.actors[1]) < 28


def test_a_heavy_thing_needs_a_bunch():
    sandbox = sandbox_of(Cube(position=(-3, 0.6, 0), mass=90), Cube(position=(3, 0.6, 0), mass=90))
    one, bunch = sandbox.actors
    for actor in (one, bunch, bunch, bunch):
        fix(sandbox, actor, Balloon)
    advance(sandbox, 4)
    assert height(one) < 0.7 and height(bunch) > 2


def test_a_blast_throws_near_things_furthest_and_leaves_far_ones():
    sandbox = sandbox_of(*(Cube(position=(x, 0.6, 0)) for x in (-4.5, 2, 8)))
    advance(sandbox, 3)
    tools.set_off_blast(sandbox, (0, 0, 0))
    advance(sandbox, 0.1)
    middling, near, far = (actor.rig.velocity() for actor in sandbox.actors)
    assert near[0] > -middling[0] > 3 and near[1] > 5 and not far.any()


@pytest.mark.parametrize("place", [(7, 0, 7), (8, 27, 0)])
def test_no_number_of_blasts_breaks_out(place):
    x, y, z = place
    sandbox = sandbox_of(
        Ragdoll(position=(x - 1, y + 1.7, z)), Ball(position=(8.7, y + 1, z + 1), radius=0.05)
    )
    for _ in range(60):
        for _ in range(5):
            tools.set_off_blast(sandbox, place)
        advance(sandbox, 0.025)
        assert_sound(sandbox)


def test_what_slept_on_a_deleted_thing_falls():
    sandbox = sandbox_of(Platform(position=(0, 3, 0)), Cube(position=(0, 4.2, 0)))
    advance(sandbox, 4)
    tools.delete(sandbox, tools.target_of(sandbox, (1.3, 9, 0), DOWN))
    advance(sandbox, 1)
    assert [height(actor) for actor in sandbox.actors] == approx([0.6], abs=0.05)
    assert tools.target_of(sandbox, (5, 9, 5), DOWN) is None  # the floor stays


def test_the_pointer_finds_a_balloon_before_the_thing_under_it():
    sandbox = sandbox_of(Cube(position=(0, 1.5, 0), size=3))
    (cube,) = sandbox.actors
    fix(sandbox, cube, Balloon)
    assert tools.target_of(sandbox, (0, 12, 0), DOWN) == (cube, cube.fitted[0])
    assert tools.target_of(sandbox, (1.3, 12, 0), DOWN) == (cube, None)


def test_undo_takes_back_each_command_in_turn():
    sandbox = classic()
    doll, cube = sandbox.actors[2], sandbox.actors[4]
    commands = [
        lambda: fix(sandbox, doll, Pin),
        lambda: fix(sandbox, cube, Balloon),
        lambda: sandbox.drop("click", (0, 0, -5)),
        lambda: tools.set_off_blast(sandbox, (0, 0, -4)),
        lambda: tools.delete(sandbox, Target(cube, cube.fitted[0])),
        lambda: tools.delete(sandbox, Target(doll)),
        lambda: tools.delete(sandbox, Target(sandbox.actors[0])),
    ]
    commands.append(sandbox.set_out)
    seen = []
    for command in commands:
        seen.append((all_poses(sandbox), fittings_of(sandbox), [actor.color for actor in sandbox.actors]))
        sandbox.remember()
        command()
        advance(sandbox, 0.3)
    for poses, fittings, colors in reversed(seen):
        assert sandbox.undo()
        assert all_poses(sandbox) == approx(poses) and fittings_of(sandbox) == fittings
        assert [actor.color for actor in sandbox.actors] == colors
        advance(sandbox, 0.5)
        for actor in sandbox.actors:
            for pin in (one for one in actor.fitted if one.fitting.anchors):
                assert actor.rig.point(pin.part, pin.grip)[0] == approx((0, 4.6, 0), abs=0.05)
        assert_sound(sandbox)
    assert not sandbox.undo()


def test_a_reset_can_be_undone():
    sandbox = classic()
    sandbox.drop("b", (0, 0, -5))
    sandbox.restart()
    assert sandbox.undo() and check(sandbox) == "2 ragdolls, 3 props"


def test_with_time_stopped_a_thing_is_carried_over_others_and_kept_inside():
    sandbox = sandbox_of(Cube(position=(0, 0.6, 0)), Cube(position=(4, 0.6, 0)))
    carried = sandbox.actors[1]
    for over, expected in ((Vec(99, 0), (8.4, 0.6, 0)), (Vec(0, 0), (0, 1.8, 0))):
        grab(sandbox, carried)  # so rays must find it where it was left
        sandbox.move_hand(over)
        carry(sandbox)
        assert carried.rig.poses()[0, :3] == approx(expected, abs=0.11)
        sandbox.let_go()
    advance(sandbox, 2)
    assert all_poses(sandbox)[:, :3] == approx(np.array([(0, 0.6, 0), (0, 1.8, 0)]), abs=0.03)


def test_pins_come_along_when_a_thing_is_carried():
    sandbox = sandbox_of(Ball(position=(0, 5, 0)))
    fix(sandbox, sandbox.actors[0], Pin)
    grab(sandbox, sandbox.actors[0])
    sandbox.move_hand(Vec(4, 2))
    carry(sandbox)
    sandbox.let_go()
    advance(sandbox, 1)
    assert all_poses(sandbox)[0, :3] == approx((4, 5, 2), abs=0.05)


def test_past_the_limit_the_oldest_fitting_is_reused():
    sandbox = sandbox_of(Cube(position=(-3, 5, 0)), Cube(position=(3, 5, 0)))
    first, second = sandbox.actors
    fix(sandbox, first, Pin)
    for _ in range(MOST_FITTINGS):
        fix(sandbox, second, Balloon)
    assert (len(first.fitted), len(second.fitted)) == (0, MOST_FITTINGS)
    assert [event.name for event in sandbox.events].count("reused") == 1
    assert_sound(sandbox)


def test_a_reload_keeps_pins_balloons_deletions_and_colours():
    old = classic()
    fix(old, old.actors[3], Pin)
    fix(old, old.actors[4], Balloon)
    for actor in (old.actors[0], old.actors[2]):
        tools.delete(old, Target(actor))
    advance(old, 1)
    new = scene_file.load(INFO.find_level(None))
    new.resume_after_reload(old, level_changed=False)
    assert [actor.color for actor in new.actors] == [actor.color for actor in old.actors]
    assert fittings_of(new) == fittings_of(old)
    for sandbox in (old, new):
        advance(sandbox, 0.3)
    assert all_poses(new)[:, :3] == approx(all_poses(old)[:, :3], abs=0.1)


def test_a_thing_that_a_reload_reshapes_keeps_its_pin_and_balloon(monkeypatch):
    old = classic()
    fix(old, old.actors[5], Pin)
    fix(old, old.actors[5], Balloon)
    monkeypatch.setattr(Ball, "parts", lambda ball: Cube(position=(0, 0, 0)).parts())
    new = classic()
    new.resume_after_reload(old, level_changed=False)
    advance(new, 1)
    assert fittings_of(new) == fittings_of(old) and height(new.actors[5]) > 3
    assert_sound(new)
