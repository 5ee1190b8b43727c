import itertools

import numpy as np
import pybullet
from pytest import approx

from common import theme
from common.kinematics import Vec
from common.rotations import rotate
from drop_dummy.entities import arena
from drop_dummy.entities.ball import Ball
from drop_dummy.entities.cube import Cube
from drop_dummy.entities.ragdoll import Ragdoll
from tests.drop_dummy.measure import all_poses, classic, grab, sandbox_of
from tests.helpers import advance, play_at


def test_the_opening_set():
    sandbox = classic()
    platform, ramp, middle, offset, cube, ball = (actor.body for actor in sandbox.actors)
    assert sandbox.summary() == "Ragdolls: 2 · Props: 2 · Time: 1.0x"
    assert (arena.SIZE, arena.WALL_HEIGHT, platform.size[::2]) == (18, 4, (3, 3))
    assert platform.position[0] < 0 < platform.position[2] and ramp.position[2] < 0 < ramp.position[0]
    assert ramp.size[2] > ramp.size[0] and ramp.rotation[2]  # tilted about its long axis
    assert middle.position[::2] == (0, 0) and offset.position[0] < 0 < offset.position[2]
    assert middle.position[1] != offset.position[1]
    assert cube.position[0] > 0 and cube.position[2] > 0 and ball.position[0] > 0
    before = all_poses(sandbox)
    advance(sandbox, 0.3)
    assert (all_poses(sandbox)[:2] == before[:2]).all() and (
        all_poses(sandbox)[2:, 1] < before[2:, 1] - 0.5
    ).all()


def test_ragdolls_cycle_through_red_teal_and_purple():
    sandbox = classic()
    for _ in range(3):
        sandbox.drop("click", (0, 0, -5))
    assert [doll.color for doll in sandbox.group("Ragdolls")] == [
        theme.RED,
        theme.TEAL,
        theme.PURPLE,
        theme.RED,
        theme.TEAL,
    ]


def test_b_drops_heavy_cubes_and_c_light_balls_of_random_sizes():
    sandbox = sandbox_of()
    cubes, balls = (
        [sandbox.drop(key, (x, 0, z)).body for x in (-5, 0, 5)] for key, z in (("b", 3), ("c", -3))
    )
    assert len({cube.size for cube in cubes}) == len({ball.radius for ball in balls}) == 3
    assert min(cube.mass for cube in cubes) > 2 * max(ball.mass for ball in balls)
    assert cubes[0].position == (-5, 4.2, 3)
    assert sandbox.drop("x", (0, 0, 0)) is None


def test_things_drop_inside_the_arena_and_never_inside_each_other():
    sandbox = classic()
    for key in ["click", "b", "c"] * 12:
        low, high = sandbox.drop(key, (400, 0, -400)).body.bounds()
        assert low[0] > -9 and high[0] < 9 and low[2] > -9 and high[2] < 9
    assert sandbox.actors[6].body.position[0] > 7 and sandbox.actors[6].body.position[2] < -7
    for first, second in itertools.combinations(sandbox.actors, 2):
        for a, b in itertools.product(first.rig.ids, second.rig.ids):
            assert not pybullet.getClosestPoints(a, b, 0, physicsClientId=sandbox.world.client)


def test_a_grab_holds_the_exact_point_and_keeps_above_the_floor():
    sandbox = sandbox_of(Cube(position=(0, 0.6, 0)))
    hit = sandbox.world.ray((0.4, 5, -0.3), np.array([0, -1.0, 0]))
    sandbox.grab(hit)
    assert hit.point == approx((0.4, 1.2, -0.3), abs=0.01)
    sandbox.move_hand(Vec(3, 4))
    sandbox.lift(2)
    advance(sandbox, 2)
    pose = all_poses(sandbox)[0]
    assert pose[:3] + rotate(pose[3:], (0.4, 0.6, -0.3)) == approx((3, 3.2, 4), abs=0.03)
    sandbox.lift(-99)
    assert 0.1 < sandbox.hand.target[1] < 0.5


def test_scenery_cannot_be_grabbed():
    sandbox = classic()
    grab(sandbox, sandbox.actors[1])
    assert sandbox.hand is None


def test_letting_go_keeps_the_speed():
    sandbox = sandbox_of(Ball(position=(-7, 0.58, 0)))
    grab(sandbox, sandbox.actors[0])
    sandbox.lift(3)
    for step in range(60):
        sandbox.move_hand(Vec(-7 + step * 0.1, 0))
        sandbox.step()
    sandbox.let_go()
    advance(sandbox, 0.05)
    assert sandbox.actors[0].rig.velocities()[0, 0] == approx(12, rel=0.15)


def test_slow_motion_and_reset():
    sandbox = classic()
    advance(sandbox, 1)
    first_fall = all_poses(sandbox)
    sandbox.toggle_slow_motion()
    assert sandbox.summary().endswith("Time: 0.35x")
    play_at(60, sandbox, {}, seconds=2, speed=lambda: sandbox.speed)
    assert sandbox.time == approx(1 + 0.7)
    grab(sandbox, sandbox.drop("click", (3, 0, 3)))
    sandbox.restart()
    advance(sandbox, 1)
    assert (sandbox.summary(), sandbox.hand) == ("Ragdolls: 2 · Props: 2 · Time: 1.0x", None)
    assert (all_poses(sandbox) == first_fall).all()


def test_past_the_limits_the_oldest_is_reused():
    sandbox = sandbox_of()
    spots = itertools.cycle(itertools.product(range(-7, 8, 3), repeat=2))
    for key, limit, group in (("click", 100, "Ragdolls"), ("c", 150, "Props")):
        dropped = [sandbox.drop(key, (x, 0, z)) for x, z in itertools.islice(spots, limit + 3)]
        assert sandbox.group(group) == dropped[3:]
        assert key != "click" or dropped[-1].rig is dropped[2].rig
    assert [event.name for event in sandbox.events].count("reused") == 6
    advance(sandbox, 0.5)
    assert all_poses(sandbox)[:, 1].min() > 0


def test_the_same_commands_give_the_same_pile_at_any_frame_rate():
    results = []
    for rate in (15, 60, 240):
        sandbox = classic(seed=7)
        commands = {
            3: lambda s=sandbox: s.drop("click", (0.5, 0, 0)),
            5: lambda s=sandbox: s.drop("b", (0, 0, 0.5)),
            25: lambda s=sandbox: (grab(s, s.actors[2]), s.move_hand(Vec(6, 2)), s.lift(3)),
            31: sandbox.let_go,
        }
        play_at(rate, sandbox, commands, seconds=4)
        results.append(all_poses(sandbox))
    assert (results[0] == results[1]).all() and (results[1] == results[2]).all()


def test_a_snapshot_brings_back_what_was_there_and_only_that():
    sandbox = sandbox_of(Ragdoll(position=(0, 9, 0)), Cube(position=(4, 9, 0)), Ball(position=(-4, 9, 0)))
    advance(sandbox, 0.3)
    saved, then = sandbox.snapshot(), all_poses(sandbox)
    advance(sandbox, 0.3)
    later = all_poses(sandbox)
    for _ in range(2):
        sandbox.remove(sandbox.actors[0].body)
        sandbox.remove(sandbox.actors[0].body)
        sandbox.drop("b", (5, 0, 5))
        advance(sandbox, 3)
        sandbox.restore(saved)
        assert all_poses(sandbox) == approx(then) and sandbox.time == approx(0.3)
        advance(sandbox, 0.3)
        assert all_poses(sandbox) == approx(later, abs=0.02)


def test_knocks_follow_the_force_of_the_hit():
    sandbox = sandbox_of(Cube(position=(-4, 1.3, 0)), Cube(position=(0, 7, 0)), Ball(position=(4, 9, 0)))
    advance(sandbox, 1.1)
    soft, hard, bounce = sandbox.take_events()
    assert (soft.name, hard.name, bounce.name) == ("thud", "thud", "boing")
    assert soft.strength < hard.strength / 2 and hard.place[1] < 0.7
