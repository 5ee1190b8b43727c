import random

import numpy as np
import pytest
from pytest import approx

from common.kinematics import Vec
from common.rotations import combined, inverse, rotate
from common.simulation import Physics
from drop_dummy.entities import ragdoll
from drop_dummy.entities.ball import Ball
from drop_dummy.entities.cube import Cube
from drop_dummy.entities.ragdoll import Ragdoll
from tests.drop_dummy.measure import all_poses, classic, grab, joint_errors, record, sandbox_of
from tests.helpers import advance

PARTS = Ragdoll(position=(0, 0, 0)).parts()


def test_a_ragdoll_is_ten_parts_on_nine_joints():
    assert len(PARTS) == 10 and sum(part.joint is not None for part in PARTS) == 9
    assert PARTS[0].shape.length > 0 and PARTS[1].shape.length == 0  # a capsule, and a sphere
    assert len(set(classic().group("Ragdolls")[0].rig.ids)) == 10


@pytest.mark.parametrize("seed", range(6))
def test_joints_hold_in_a_drop_and_at_rest(seed):
    sandbox, chance = classic(seed), random.Random(seed)
    for _ in range(8):
        sandbox.drop("click", (chance.uniform(-7, 7), 0, chance.uniform(-7, 7)))
    film = record(sandbox, 8)
    overshoot, gap = joint_errors(PARTS, film)
    assert overshoot.max() <= 15 and gap.max() <= 0.10
    assert overshoot[:, -1].max() <= 2
    assert film[-1, :, 1, 1].mean() < 1  # and they do flop: the heads end up down


def test_knees_bend_back_and_elbows_forward():
    sandbox, chance = sandbox_of(), random.Random(1)
    for _ in range(12):
        sandbox.drop("click", (chance.uniform(-7, 7), 0, chance.uniform(-7, 7)))
    film, names = record(sandbox, 3), [limb.name for limb in ragdoll.LIMBS]
    for name, way in (("left shin", -1), ("right shin", -1), ("left forearm", 1), ("right forearm", 1)):
        number = names.index(name)
        parent = PARTS[number].joint.parent
        to_rest = combined(PARTS[parent].rotation, inverse(film[:, :, parent, 3:]))
        forward = rotate(combined(to_rest, film[:, :, number, 3:]), (0, 1, 0)) @ ragdoll.FORWARD * way
        assert forward.max() > 0.8 and forward.min() > -0.35


@pytest.mark.parametrize("seed", range(3))
def test_after_a_minute_of_violent_yanking_all_is_whole_and_inside(seed):
    sandbox, chance = classic(seed), random.Random(seed)
    for key in ["click", "click", "click", "b", "b", "c", "c"]:
        sandbox.drop(key, (chance.uniform(-7, 7), 0, chance.uniform(-7, 7)))
    movers, fastest = [actor for actor in sandbox.actors if not actor.rig.fixed], 0
    for _ in range(60):
        actor = chance.choice(movers)
        grab(sandbox, actor, chance.randrange(len(actor.rig.ids)))
        for _ in range(5):
            sandbox.move_hand(Vec(chance.uniform(-60, 60), chance.uniform(-60, 60)))
            sandbox.lift(chance.uniform(-15, 15))
            advance(sandbox, 0.2)
            fastest = max(fastest, np.linalg.norm(actor.rig.velocities()[0, :3]))
            assert abs(all_poses(sandbox)[:, [0, 2]]).max() < 9.1
        sandbox.let_go()
    advance(sandbox, 6)
    places = np.concatenate([actor.rig.poses()[:, :3] for actor in movers])
    assert fastest > 15
    assert abs(places[:, [0, 2]]).max() < 9 and places[:, 1].min() > 0 and places[:, 1].max() < 5
    overshoot, gap = joint_errors(PARTS, np.array([doll.rig.poses() for doll in sandbox.group("Ragdolls")]))
    assert gap.max() < 0.03 and overshoot.max() <= 15


def test_nothing_can_be_thrown_out():
    shots = [(100, 0, 0), (-100, 30, 100), (0, 100, 0), (0, -100, 0), (20, 60, -100)]
    bodies = [
        kind(position=(3 * n - 6, 3, z), velocity=shot)
        for n, shot in enumerate(shots)
        for kind, z in ((Ball, -4), (Cube, 0), (Ragdoll, 4))
    ]
    sandbox = sandbox_of(*bodies)
    advance(sandbox, 8)
    places = all_poses(sandbox)[:, :3]
    assert abs(places[:, [0, 2]]).max() < 9 and places[:, 1].min() > 0 and places[:, 1].max() < 30


def test_a_stack_of_five_cubes_stands():
    chance = random.Random(1)
    cubes = [
        Cube(position=(chance.uniform(-0.1, 0.1), 0.65 + 1.3 * n, 0), rotation=(0, 20 * n, 0), mass=9 + 2 * n)
        for n in range(5)
    ]
    sandbox = sandbox_of(*cubes)
    advance(sandbox, 30)
    places = all_poses(sandbox)[:, :3]
    assert places[:, 1] == approx([0.6, 1.8, 3.0, 4.2, 5.4], abs=0.03)
    assert abs(places[:, [0, 2]]).max() < 0.2


def test_five_cubes_can_be_stacked_by_hand():
    sandbox = sandbox_of(*(Cube(position=(2.5 * n - 5, 0.6, 5)) for n in range(5)))
    for level, actor in enumerate(sandbox.actors):
        x, _, z = actor.rig.poses()[0, :3].tolist()
        sandbox.grab(sandbox.world.ray((x, 0.8, z - 2), np.array([0, 0, 1.0])))  # by its side
        sandbox.lift(1.2 * level + 0.5)
        advance(sandbox, 0.8)
        for tenth in range(1, 11):
            sandbox.move_hand(Vec(x, z).blended(Vec(0, 0), tenth / 10))
            advance(sandbox, 0.1)
        advance(sandbox, 0.5)
        sandbox.lift(-0.45)
        advance(sandbox, 0.5)
        sandbox.let_go()
    advance(sandbox, 5)
    assert all_poses(sandbox)[:, 1] == approx([0.6, 1.8, 3.0, 4.2, 5.4], abs=0.05)


def test_gravity_is_18_and_the_ball_bounces_but_the_cube_does_not():
    sandbox = sandbox_of(Ball(position=(-3, 4.5, 0), radius=0.5), Cube(position=(3, 4.5, 0), size=1))
    advance(sandbox, 0.2)
    assert sandbox.readings()[0].velocity[1] == approx(-18 * 0.2, rel=0.005)
    advance(sandbox, 0.55)
    ball, cube = np.max([(sandbox.step(), all_poses(sandbox)[:, 1] - 0.5)[1] for _ in range(180)], axis=0)
    assert ball > 1.6 and cube < 0.08


def test_the_opening_scene_falls_asleep_and_a_knock_wakes_it():
    sandbox = classic()
    advance(sandbox, 15)
    asleep = all_poses(sandbox)
    advance(sandbox, 1)
    assert (all_poses(sandbox) == asleep).all()
    assert not any(actor.rig.velocities().any() for actor in sandbox.actors)
    doll = sandbox.group("Ragdolls")[0]
    before = doll.rig.poses()
    sandbox.drop("b", tuple(before[0, :3].tolist()))
    advance(sandbox, 1.5)
    assert abs(doll.rig.poses() - before).max() > 0.01


def test_nothing_falls_asleep_in_mid_air():
    sandbox = sandbox_of(Ragdoll(position=(0, 5, 0), velocity=(0, 0.1, 0)), physics=Physics(0.2))
    advance(sandbox, 5)
    assert all_poses(sandbox)[0, 1] < 4
