"""The things that are switched on and off: what each does, what starts it, and going back in time."""

import json
import math

import pytest
from pytest import approx

from common.levels.errors import LevelError
from common.levels.toml.document import TomlDocument
from drop_dummy.levels import saving, scene_file
from tests.drop_dummy.measure import grab
from tests.helpers import advance


def scene(text):
    return scene_file.build(TomlDocument(text))


def saved(sandbox):
    return scene(saving.SceneCopy(sandbox, sandbox.scene.camera, False).document().text)


def continued(sandbox, text):
    sandbox.remember()
    other = scene(text)
    other.resume(json.loads(json.dumps(sandbox.progress())))
    return other


def one(sandbox, kind):
    return sandbox.find(kind)[0]


def test_a_conveyor_carries_a_stack_at_its_speed_until_it_is_clicked_off():
    sandbox = scene("""
        conveyor = [{position = [0, 0.35, 0], length = 16, speed = 2, rotation = [0, -90, 0]}]
        cube = [{position = [0, 1.3, -6]}, {position = [0, 2.5, -6]}]
        ragdoll = [{position = [0, 1.1, -2], rotation = [90, 0, 0]}]""")
    advance(sandbox, 1.5)
    for thing in (*sandbox.find("cube"), one(sandbox, "ragdoll")):
        assert thing.velocity == approx((0, 0, 2), abs=0.1)
    sandbox.click(one(sandbox, "conveyor"))
    advance(sandbox, 2.5)
    assert sandbox.world.activity.all_asleep and one(sandbox, "cube").position.z == approx(-3, abs=0.4)
    sandbox.undo()
    advance(sandbox, 0.3)
    assert one(sandbox, "cube").velocity.z == approx(2, abs=0.1)


def test_a_fan_floats_a_ragdoll_and_leaves_alone_what_is_heavy_or_beside_it():
    sandbox = scene("""
        fan = [{position = [-5, 0.55, -5], rotation = [0, 0, -90]}, {position = [-5, 1.3, 4]}]
        ragdoll = [{position = [-5, 3, -5], rotation = [90, 0, 0]}]
        cube = [{position = [-2, 0.6, 4], mass = 300}, {position = [-2, 0.6, 0]}]
        ball = [{position = [0, 0.58, 4]}]""")
    advance(sandbox, 3)
    x, y, z = one(sandbox, "ragdoll").position
    assert 3 < y < 8 and math.hypot(x + 5, z + 5) < 1.5 and one(sandbox, "ball").position.x > 3
    assert [cube.position.x for cube in sandbox.find("cube")] == approx([-2, -2], abs=0.01)
    assert not any(sandbox.actor_of(cube).rig.is_awake for cube in sandbox.find("cube"))


def test_a_magnet_holds_a_sleeping_box_and_drops_it_when_a_plate_is_touched():
    sandbox = scene("""
        magnet = [{position = [0, 5, 0], rotation = [0, 0, 90], on = true, touch = "plate", delay = 0.5}]
        platform = [{position = [6, 0.6, 6], name = "plate"}]
        cube = [{position = [0, 0.6, 0]}]""")
    advance(sandbox, 4)
    assert one(sandbox, "cube").position.y == approx(3.3, abs=0.1) and sandbox.world.activity.all_asleep
    sandbox.drop("c", (6, 1.2, 6))
    advance(sandbox, 1)
    assert one(sandbox, "cube").position.y > 3
    for each in (saved(sandbox), sandbox):
        advance(each, 1.2)
        assert one(each, "cube").position.y < 1


def test_a_scene_can_be_saved_after_its_plate_is_deleted():
    sandbox = scene(
        'fan = [{position = [0, 2, 0], touch = "a"}]\ncube = [{position = [5, 1, 5], name = "a"}]'
    )
    sandbox.remove(one(sandbox, "a"))
    advance(sandbox, 0.1)
    assert one(saved(sandbox), "fan").on is False


def test_a_loose_magnet_and_a_box_keep_their_momentum():
    sandbox = scene("""gravity = 0\ndrag = 0
        magnet = [{position = [0, 9, 0], fixed = false, mass = 30}]
        cube = [{position = [4, 10, 1]}]""")
    advance(sandbox, 0.2)
    cube, magnet = one(sandbox, "cube"), one(sandbox, "magnet")
    assert cube.velocity.x < -3 and cube.velocity * 14 + magnet.velocity * 30 == approx((0, 0, 0), abs=1e-6)


def test_a_thruster_gives_its_force_while_its_key_is_held_or_for_its_seconds():
    sandbox = scene("""gravity = 0\ndrag = 0
        [[wheel]]
        position = [0, 9, 0]
        mass = 10
        thruster = [{at = [-0.7, 0, 0], toward = [1, 0, 0], force = 50, hotkey = "t"}]
        [[cube]]
        position = [0, 9, 5]
        thruster = [{force = 28, delay = 0.25, seconds = 0.5}]""")
    advance(sandbox, 0.5)
    sandbox.press("t")
    advance(sandbox, 0.5)
    sandbox.press("t up")
    advance(sandbox, 0.5)
    assert one(sandbox, "wheel").velocity == approx((2.5, 0, 0), abs=0.01)
    assert one(sandbox, "cube").velocity == approx((0, 1, 0), abs=0.01)


def test_a_cannon_fires_on_a_timer_and_takes_its_old_balls_back():
    text = (
        "arena = 60\ncannon = [{position = [-20, 0, 0], every = 0.25, delay = 0.5, angle = 30, speed = 20}]"
    )
    sandbox = scene(text)
    advance(sandbox, 0.51)
    assert one(sandbox, "ball").velocity == approx((17.3, 9.8, 0), abs=0.1)
    advance(sandbox, 1)
    assert len(sandbox.find("ball")) == 5
    later = continued(sandbox, text)
    advance(later, 1.5)
    assert len(later.find("ball")) == 8


@pytest.mark.parametrize("fixed", ["true", "false"])
def test_a_ragdoll_that_lands_on_a_cannon_is_loaded_and_fired(fixed):
    sandbox = scene(f"""arena = 40
        cannon = [{{position = [-15, 0, 0], angle = 45, touch = true, delay = 2, fixed = {fixed}}}]
        ragdoll = [{{position = [-15, 7, 0], name = "Bob"}}]""")
    advance(sandbox, 2)
    assert one(sandbox, "cannon").contents(sandbox) == [one(sandbox, "Bob")]
    for each in (saved(sandbox), sandbox):
        advance(each, 2)
        assert one(each, "Bob").position.x > -3 and not each.find("ball")


def test_a_cannon_takes_a_ragdoll_that_starts_in_it_but_not_one_that_is_held():
    sandbox = scene("cannon = [{position = [0, 0, 0]}]\nragdoll = [{position = [0, 1.5, 0]}]")
    assert one(sandbox, "cannon").contents(sandbox)
    sandbox = scene(
        "cannon = [{position = [0, 0, 0]}]\nragdoll = [{position = [-5, 1, 0], rotation = [90, 0, 0]}]"
    )
    grab(sandbox, sandbox.actors[1])
    sandbox.hand.target[0] = -1
    advance(sandbox, 0.6)
    assert not one(sandbox, "cannon").contents(sandbox)
    sandbox.let_go()
    advance(sandbox, 0.2)
    assert one(sandbox, "cannon").contents(sandbox)


def test_a_wall_stands_a_soft_hit_and_a_hard_one_goes_through_until_a_rewind():
    text = """wall = [{position = [0, 1.6, 0]}]
        ball = [{position = [-2, 1.6, 0], velocity = [9, 0, 0], mass = 5}]"""
    sandbox = scene(text)
    advance(sandbox, 0.4)
    ball = one(sandbox, "ball")
    assert sandbox.find("wall") and ball.position.x < 0
    ball.position, ball.velocity = (-2, 1.6, 0), (30, 0, 0)
    before = sandbox.snapshot()
    advance(sandbox, 0.4)
    bricks = sandbox.find("brick")
    assert not sandbox.find("wall") and sum(brick.mass for brick in bricks) == approx(60)
    assert max(brick.position.x for brick in bricks) > 2
    for other in (saved(sandbox), continued(sandbox, text)):
        assert not other.find("wall") and len(other.find("brick")) == len(bricks) > 12
    sandbox.restore(before)
    assert sandbox.find("wall") and not sandbox.find("brick")
    advance(sandbox, 0.1)
    assert not sandbox.find("wall")


def test_things_from_the_drawer_face_the_middle():
    sandbox = scene("")
    for x, z in ((7, 1), (-7, 1), (1, 7), (1, -7)):
        cannon = sandbox.drop(sandbox.kinds["cannon"], (x, 0, z)).body
        assert (cannon.along(1) - cannon.along(0)).dot((x, 0, z)) < -5


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            'fan = [{position = [0, 1, 0], touch = "plat"}]\nball = [{position = [3, 1, 0], name = "plate"}]',
            '"plate"',
        ),
        ('fan = [{position = [0, 1, 0], hotkey = "Enter"}]', "hotkey"),
        ('[camera]\nfollow = "car"', 'no "car" to follow'),
        ("arena = 61", "60"),
        ("ball = [{position = [12, 1, 0]}]", 'larger "arena"'),
        ("ball = [{position = [0, 1, 0], drag = 1.5}]", '"air"'),
    ],
)
def test_a_mistake_is_named_with_its_line(text, words):
    with pytest.raises(LevelError, match=words) as raised:
        scene(text)
    assert raised.value.place.line
