"""Links as things: their files, the commands, going back in time, saving, and mods."""

import json
import math
import random

import numpy as np
import pytest

from common.kinematics import Vec
from common.levels.errors import LevelError
from drop_dummy.entities.ball import Ball
from drop_dummy.entities.rope import Rope
from drop_dummy.levels import saving, scene_file
from drop_dummy.levels.checking import check
from drop_dummy.link import Distance, End, Link
from drop_dummy.physics.world import Hit
from drop_dummy.rules import tools
from drop_dummy.rules.links.carrying import carry
from drop_dummy.rules.links.mounting import Spot
from drop_dummy.rules.scene import MOST_LINKS, Camera
from tests.drop_dummy.machines import body, built, car, chain, on, pendulum, play, table, widest_gap
from tests.drop_dummy.measure import all_poses, assert_sound

THINGS = (
    table("ball", name="bob", position=(0, 5, 0))
    + table("ragdoll", name="dummy", position=(4, 5, 0))
    + table("platform", name="shelf", position=(-4, 5, 0))
    + table("cube", name="twin", position=(0, 1, 4))
    + table("cube", name="twin", position=(0, 1, -4))
)
# Every kind of link and of end, on bodies that have no names, and all in motion.
WORKSHOP = (
    table("ball", position=(-6, 6, 5), velocity=(0, -3, 1))
    + table("spring", ends=[(-6, 9, 5), "ball 1"], stiffness=30)
    + table("ball", position=(6, 8, 5), velocity=(0, 6, 0))
    + table("rope", ends=[(6, 9, 5), "ball 2"], length=4, name="slack")
    + table("platform", position=(0, 9, 5), rotation=(0, 30, 0))
    + table("cube", position=(3, 7, 5), rotation=(10, 20, 30))
    + table("rod", ends=[on("platform 1", 1, -0.6, 0), on("cube 1", 0, 0.6, 0)])
    + table("plank", position=(0, 5, -5), rotation=(0, 20, 0))
    + table("hinge", ends=[(-2, 5, -5), "plank 1"], axis=(0.3, 0, 1), limits=(-50, 10))
    + table("ragdoll", position=(2, 7.2, -5))
    + table("weld", ends=["plank 1", {"body": "ragdoll 1", "part": "left foot"}], strength=90000)
)


def end_at(sandbox, hit):
    actor = sandbox.owner_of(hit)
    return Spot.on(actor, actor.rig.ids.index(hit.part_id) if actor else 0, np.array(hit.point)).end()


def places(sandbox):
    return np.array([one.link.places for one in sandbox.links.values()])


def hit_on(sandbox, name):
    rig = sandbox.actor_of(body(sandbox, name)).rig
    return Hit(rig.ids[0], tuple(rig.poses()[0, :3].tolist()))


@pytest.mark.parametrize(
    ("kind", "keys", "words"),
    [
        ("rope", {"ends": [(0, 9, 0), "bobb"]}, 'no thing is called "bobb": did you mean "bob"?'),
        ("rope", {"ends": ["bob", "twin"]}, '2 things are called "twin"'),
        ("rope", {"ends": ["bob", on("bob", 1, 0, 0)]}, "both ends are on the same thing"),
        ("weld", {"ends": ["dummy", {"body": "dummy", "part": "torso"}]}, "both ends are on the same part"),
        ("rod", {"ends": [(0, 9, 0), "shelf"]}, "neither end can move"),
        ("rod", {"ends": [(0, 5, 0), "bob"]}, "its ends are in the same place"),
        ("rod", {"ends": [(40, 5, 0), "bob"]}, "its fixed point is outside the arena"),
        ("rod", {"ends": ["bob", "dummy"], "air": 1.2}, "belongs at the top of the file"),
        ("rod", {"ends": ["bob"]}, '"ends" should be two ends'),
        ("rod", {"ends": [(0, 9), "bob"]}, "a name or a place of three numbers"),
        ("rod", {"ends": [{"thing": "bob"}, "dummy"]}, 'unknown key "thing"'),
        ("rope", {"ends": ["bob", {"body": "dummy", "part": "left hnd"}]}, 'did you mean "left hand"?'),
        ("rope", {"ends": ["dummy", {"body": "bob", "part": 2}]}, "a number from 1 to 1"),
        ("hinge", {"ends": ["bob", "dummy"], "axis": (0, 0, 0)}, '"axis" should be a direction'),
        (
            "hinge",
            {"ends": ["bob", "dummy"], "limits": (40, -40)},
            '"limits" should be the least and the most',
        ),
        ("hinge", {"ends": ["bob", "dummy"], "keys": ["J", "k"]}, '"keys" should be two small letters'),
        ("spring", {"ends": ["bob", "dummy"], "stiffness": -5}, '"stiffness" should be greater'),
        ("spring", {"ends": ["bob", "dummy"], "stiffness": 1e12}, '"stiffness" should be less'),
    ],
)
def test_a_bad_link_is_refused_with_its_line(kind, keys, words):
    text = THINGS + table(kind, **keys)
    with pytest.raises(LevelError) as caught:
        built(text)
    assert words in caught.value.message and caught.value.message.startswith(f"{kind} 1: ")
    assert caught.value.place.line == len(text.splitlines())


def test_the_link_past_the_limit_is_named():
    with pytest.raises(LevelError, match=f"rope {MOST_LINKS + 1}: there are more links .*line"):
        built(THINGS, table("rope", ends=["bob", "dummy"]) * (MOST_LINKS + 1))


def test_each_kind_of_end_is_where_the_manual_says():
    sandbox = built(
        table("cube", name="box", position=(0, 5, 0), rotation=(0, 0, 90)),
        table("ragdoll", name="dummy", position=(4, 5, 0)),
        table("rope", ends=[on("box", 0, 0.5, 0), {"body": "dummy", "part": "right hand"}]),
        table("hinge", ends=[on("box", 0, 0, 1), on("dummy", 0, 0, 0)]),
        table("weld", ends=["dummy", "box"]),
    )
    wanted = [[(0.5, 5, 0), (5.25, 4.87, -0.1)], [(2, 5, 0.5)] * 2, [(0, 5, 0)] * 2]
    assert places(sandbox) == pytest.approx(np.array(wanted), abs=1e-6)
    assert sandbox.find("rope")[0].length == pytest.approx(math.dist(*wanted[0]))
    assert check(sandbox) == "1 ragdoll, 1 prop, 3 links"


def test_joined_bodies_overlap_in_peace_and_collide_again_once_cut():
    pair = table("cube", name="a", position=(0, 5, 0)) + table("cube", name="b", position=(0.3, 5, 0))
    sandbox = built("gravity = 0", pair, table("hinge", ends=["a", "b"]))
    play(sandbox, 0.3)
    assert all_poses(sandbox)[:, 0] == pytest.approx([0, 0.3], abs=1e-6)
    tools.cut(sandbox, sandbox.find("hinge")[0])
    play(sandbox, 0.5)
    assert math.dist(*all_poses(sandbox)[:, :3]) > 1.1
    body(sandbox, "a").solid = False  # Bullet's own rule for the pair must not override this
    body(sandbox, "b").position, body(sandbox, "b").velocity = body(sandbox, "a").position, (0, 0, 0)
    body(sandbox, "a").velocity = (0, 0, 0)
    play(sandbox, 0.3)
    assert math.dist(*all_poses(sandbox)[:, :3]) < 1e-6


def test_keys_drive_a_motor_and_are_no_steps_of_undo():
    sandbox = built("arena = 60", car(x=0, motor=-1, keys=["j", "k"]))
    speed = 0.7 * math.tau
    for key, wanted in (("x", 0), ("j", speed), ("k", 0), ("j up", -speed), ("focus lost", 0)):
        commands = sandbox.commands
        assert sandbox.press(key) == (key != "x") == (sandbox.commands > commands)
        play(sandbox, 1)
        assert body(sandbox, "car").velocity.x == pytest.approx(wanted, abs=0.1)  # it ripples by 2%
    assert not sandbox.history and sandbox.key_groups() == [("j", "k")] and sandbox.progress()


def test_joining_cutting_and_deleting_can_be_undone():
    sandbox = built(THINGS)
    rope = tools.join(sandbox, Rope.joining(End(at=(0, 9, 0)), end_at(sandbox, hit_on(sandbox, "bob"))))
    with pytest.raises(ValueError, match="neither end can move"):
        tools.join(sandbox, Rope(ends=[(0, 9, 0), "shelf"]))
    assert rope.bodies == (None, body(sandbox, "bob")) and len(sandbox.history) == 1
    tools.cut(sandbox, rope)
    assert [event.name for event in sandbox.take_events()] == ["tack", "snap"] and not sandbox.find(Link)
    sandbox.undo()
    sandbox.remember()
    sandbox.remove(body(sandbox, "bob"))
    assert not sandbox.find(Link)
    reused = sandbox.add(Ball(position=(0, 5, 0)))  # Bullet's same body, which must not be tied
    play(sandbox, 0.3)
    assert reused.position.y < 4.5
    sandbox.undo()
    play(sandbox, 0.3)
    assert body(sandbox, "bob").position.y == pytest.approx(5, abs=0.001)
    sandbox.undo()
    assert not sandbox.links


def rewound(sandbox):
    state = sandbox.snapshot()
    other = built(WORKSHOP)
    play(other, 0.1)
    for link in other.find(Link)[::2]:
        other.remove(link)
    other.remove(body(other, "plank 1"))
    other.restore(state)
    return other


def autosaved(sandbox):
    sandbox.remember()
    other = built(WORKSHOP)
    other.resume(json.loads(json.dumps(sandbox.progress())))
    return other


def saved(sandbox):
    return scene_file.build(saving.SceneCopy(sandbox, Camera(), False).document())


def reloaded(sandbox):
    other = built(WORKSHOP)
    other.resume_after_reload(sandbox, level_changed=False)
    return other


@pytest.mark.parametrize("copy_of", [rewound, autosaved, saved, reloaded])
def test_a_machine_goes_on_from_just_where_it_was(copy_of):
    sandbox = built(WORKSHOP)
    play(sandbox, 0.25)
    other = copy_of(sandbox)
    assert places(other) == pytest.approx(places(sandbox), abs=0.001)
    for first, second in zip(sandbox.find(Link), other.find(Link), strict=True):
        assert type(first) is type(second)
        assert second.energy == pytest.approx(first.energy, rel=0.001)
    (slack,), (hinge,) = other.find("slack"), other.find("hinge")
    assert slack.length == 4 and math.dist(*slack.places) < 1 and other.find("spring")[0].energy > 5
    assert hinge.angle == pytest.approx(sandbox.find("hinge")[0].angle, abs=0.01) and hinge.angle < -5
    for each in (sandbox, other):
        play(each, 0.6)
    assert places(other)[:3] == pytest.approx(places(sandbox)[:3], abs=0.005)
    assert places(other) == pytest.approx(places(sandbox), abs=0.05)
    assert hinge.angle == pytest.approx(-50, abs=1)


def test_a_restart_plays_out_the_same():
    sandbox = built(WORKSHOP)
    first = play(sandbox, 0.4, places)
    tools.cut(sandbox, sandbox.find("rod")[0])
    sandbox.restart()
    assert (play(sandbox, 0.4, places) == first).all()


def drag_while_paused(sandbox, name, to):
    sandbox.grab(hit_on(sandbox, name))
    sandbox.move_hand(Vec(to[0], to[2]))
    sandbox.lift(to[1] - sandbox.hand.target[1])
    carry(sandbox)
    sandbox.let_go()


def test_while_paused_a_free_group_moves_whole_a_bob_swings_and_a_spring_stretches():
    weight = table("ball", name="weight", position=(6, 7, 6)) + table("spring", ends=[(6, 9, 6), "weight"])
    sandbox = built(car(x=-5), weight, pendulum("bob", "rod", 5, 0, z=-6))
    before = all_poses(sandbox)
    drag_while_paused(sandbox, "wheel 0", (0.5, 3.7, 1.2))
    moves = (all_poses(sandbox) - before)[:, :3].round(6).tolist()
    assert moves == [[4, 3, 0]] * 15 + [[0, 0, 0]] * 2
    drag_while_paused(sandbox, "bob", (4.5, 9, -6))
    assert (
        body(sandbox, "bob").position == pytest.approx((3, 11, -6), abs=0.1) and widest_gap(sandbox) < 0.002
    )
    drag_while_paused(sandbox, "weight", (6, 4, 6))
    assert sandbox.find("spring")[0].energy == pytest.approx(200 * 3**2 / 2)


def test_the_hand_lifts_a_car_by_one_wheel():
    sandbox = built(car(x=0, motor=0))
    sandbox.grab(hit_on(sandbox, "wheel 0"))
    sandbox.lift(8)
    play(sandbox, 1.5)
    assert body(sandbox, "car").position.y > 5 and widest_gap(sandbox) < 0.05


def test_a_still_machine_sleeps_and_is_never_left_hanging():
    sandbox = built(pendulum("bob", "rope", 10, 0), table("cube", position=(4, 0.6, 0)))
    play(sandbox, 2.6)
    assert sandbox.world.activity.all_asleep and sandbox.find("rope")[0].tension == pytest.approx(18)
    sandbox.find("rope")[0].length = 9
    play(sandbox, 2)
    assert body(sandbox, "bob").position.y == pytest.approx(6, abs=0.01)
    play(sandbox, 3)
    assert sandbox.world.activity.all_asleep
    tools.cut(sandbox, sandbox.find("rope")[0])
    play(sandbox, 0.5)
    assert body(sandbox, "bob").position.y < 4


def test_a_fan_wakes_a_bob_that_has_hung_still():
    sandbox = built(pendulum("bob", "rope", 10, 0), table("fan", position=(-3, 5, 0), delay=2.6))
    play(sandbox, 2.5)
    assert sandbox.world.activity.all_asleep
    assert play(sandbox, 0.6, lambda _: body(sandbox, "bob").position.x)[-1] > 0.1


class Winch(Rope):
    def on_step(self, level):
        self.length -= 0.01

    def on_snap(self, level):
        level.memory.snapped_at = self.tension


def test_a_mod_s_link_changes_remembers_and_hears_of_its_snap():
    sandbox = built(THINGS)
    winch = sandbox.add(Winch(ends=[(0, 9, 0), body(sandbox, "bob")]))
    play(sandbox, 0.5)
    state = sandbox.snapshot()
    play(sandbox, 0.5)
    assert body(sandbox, "bob").position.y == pytest.approx(6.2, abs=0.01)
    assert sandbox.links_on(body(sandbox, "bob")) == [winch] and winch.force == pytest.approx(
        (0, 36, 0), abs=0.1
    )
    sandbox.restore(state)
    assert winch.length == pytest.approx(3.4) and winch.tension == pytest.approx(36, abs=0.1)
    winch.strength = 30
    play(sandbox, 0.1)
    assert not sandbox.has(winch) and sandbox.memory.snapped_at > 30


def test_a_mod_s_bad_constraint_is_blamed_on_it():
    class Broken(Link):
        def constraint(self, level):
            return Distance(0, math.nan)

    with pytest.raises(Exception, match="the longest of its Distance is nan"):
        built(THINGS).add(Broken(ends=["bob", "dummy"]))


def meddle(seed, moves):
    """Join, cut, delete, drop, drag and undo at random, with steps between."""
    chance, sandbox = random.Random(seed), built(WORKSHOP, chain([1, 50, 0.1], pitch=1))

    def end():
        if chance.random() < 0.2 or not sandbox.actors:
            return End(at=(chance.uniform(-8, 8), chance.uniform(0, 12), chance.uniform(-8, 8)))
        return end_at(sandbox, hit())

    def hit():
        rig = chance.choice(sandbox.actors).rig
        piece = chance.randrange(len(rig.ids))
        return Hit(rig.ids[piece], tuple(rig.poses()[piece, :3] + [chance.uniform(-0.3, 0.3) for _ in "xyz"]))

    choices = {
        "strength": (None, None, 5, 3000),
        "length": (0.05, 1, 6),
        "stiffness": (0.01, 200, 1e6),
        "damping": (0, 1e5),
        "motor": (None, 0, 1, -20),
        "torque": (1, 1e6),
        "limits": (None, (0, 0), (20, 60)),
    }
    for _ in range(moves):
        move, links = chance.random(), sandbox.find(Link)
        if move < 0.45:
            kind = chance.choice(list(sandbox.link_kinds.values()))
            keys = {key: chance.choice(some) for key, some in choices.items() if chance.random() < 0.4}
            link = kind(
                ends=(end(), end()), **{key: one for key, one in keys.items() if key in kind.model_fields}
            )
            try:
                tools.join(sandbox, link)
            except ValueError as error:
                assert "end" in str(error)
        elif move < 0.55 and links:
            tools.cut(sandbox, chance.choice(links))
        elif move < 0.63 and sandbox.actors:
            sandbox.remember()
            tools.delete(sandbox, tools.Target(chance.choice(sandbox.actors)))
        elif move < 0.75:
            sandbox.remember()
            sandbox.drop(
                chance.choice(["click", "b", "c"]), (chance.uniform(-8, 8), 0, chance.uniform(-8, 8))
            )
        elif move < 0.85 and sandbox.actors:
            sandbox.grab(hit())
            sandbox.move_hand(Vec(chance.uniform(-8, 8), chance.uniform(-8, 8)))
            if chance.random() < 0.5:
                carry(sandbox)
            elif chance.random() < 0.5:
                tools.fix_on(sandbox, chance.choice(list(sandbox.fitting_kinds.values())))
        elif move < 0.89:
            tools.set_off_blast(sandbox, (0, 1, 0))
        else:
            sandbox.undo()
        for _ in range(chance.randrange(12)):
            sandbox.step()
        assert_sound(sandbox)
        assert len(sandbox.find(Link)) == len(sandbox.links) == len(sandbox.world.links.ties)
        assert all(one is None or sandbox.has(one) for link in sandbox.find(Link) for one in link.bodies)
    return sandbox


@pytest.mark.parametrize("seed", range(2))
def test_no_order_of_joining_and_deleting_breaks_anything(seed):
    sandbox = meddle(seed, 60)
    assert len(saved(sandbox).links) == len(autosaved(sandbox).links) == len(sandbox.links)
