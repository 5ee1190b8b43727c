"""Nothing passes through anything solid or leaves the arena, and nothing stays inside anything else."""

import itertools
import random

import numpy as np
import pytest
from pytest import approx

from common.kinematics import Vec
from common.levels.errors import LevelError
from common.simulation import Physics
from drop_dummy.entities.ball import Ball
from drop_dummy.entities.brick import Brick
from drop_dummy.entities.cube import Cube
from drop_dummy.entities.domino import Domino
from drop_dummy.entities.platform import Platform
from drop_dummy.entities.ragdoll import Ragdoll
from drop_dummy.entities.wrecking_ball import WreckingBall
from tests.drop_dummy.measure import all_poses, assert_sound, grab, opened, sandbox_of
from tests.helpers import advance

SHELF = Platform(position=(0, 3, 0), size=(18, 0.05, 18))


def assert_stays_above_the_shelf(sandbox, steps):
    for _ in range(steps):
        sandbox.step()
        places = all_poses(sandbox)[1:, :3]
        assert places[:, 1].min() > 3 and places[:, 1].max() < 30 and abs(places[:, ::2]).max() < 9


@pytest.mark.parametrize("seed", range(12))
def test_nothing_gets_through_the_thinnest_shelf_at_any_speed(seed):
    chance = random.Random(seed)
    kinds = [
        (Ball, {"radius": 0.05}),
        (Cube, {"size": 0.05}),
        (Brick, {"size": (0.05, 0.05, 2)}),
        (Domino, {"height": 0.3}),
        (Ragdoll, {}),
        (WreckingBall, {"chain": 2, "radius": 0.05}),
    ]
    bodies = [
        kind(
            position=(3 * n, chance.uniform(6.5, 9), 0),
            rotation=[chance.uniform(0, 90) for _ in "xyz"],
            velocity=(chance.uniform(-100, 100), -chance.choice([30, 100]), 0),
            **keys,
        )
        for n, (kind, keys) in enumerate([kinds[seed % 6], chance.choice(kinds)][: 1 + seed // 6])
    ]
    assert_stays_above_the_shelf(sandbox_of(SHELF, *bodies, physics=Physics(chance.choice([0, 100]))), 30)


@pytest.mark.parametrize("speed", [7, 40, 100])
def test_small_balls_that_meet_head_on_bounce_back(speed):
    balls = [
        Ball(position=(x, 5, 0), radius=0.05, velocity=(-np.sign(x) * speed, 0, 0)) for x in (-0.3, 0.37)
    ]
    sandbox = sandbox_of(*balls, physics=Physics(0, drag=0, bounce=2))
    advance(sandbox, 0.06)
    assert [reading.velocity[0] for reading in sandbox.readings()] == approx([-speed, speed], rel=0.01)


@pytest.mark.parametrize(
    "light", [Ragdoll(position=(0, 3.4, 0), rotation=(90, 0, 0)), Ball(position=(0, 3.6, 0))]
)
def test_the_heaviest_thing_does_not_press_the_lightest_through_a_shelf(light):
    heavy = Cube(position=(0, 6, 0), size=2, mass=1000, velocity=(0, -20, 0))
    assert_stays_above_the_shelf(sandbox_of(SHELF, light.model_copy(update={"mass": 0.01}), heavy), 90)


def test_a_heavy_cube_stands_on_one_that_is_500_times_lighter():
    sandbox = sandbox_of(
        Cube(position=(0, 0.5, 0), size=1, mass=2), Cube(position=(0, 3, 0), size=1, mass=1000)
    )
    advance(sandbox, 2)
    assert all_poses(sandbox)[:, 1] == approx([0.5, 1.5], abs=0.02)


@pytest.mark.parametrize("body", [Ball(position=(-4, 1, 0), radius=0.05), Ragdoll(position=(-4, 2, 0))])
def test_the_hand_cannot_drag_a_thing_through_a_thin_wall(body):
    sandbox = sandbox_of(Platform(position=(0, 9, 0), size=(0.05, 18, 18)), body)
    advance(sandbox, 1.5)
    grab(sandbox, sandbox.actors[1])
    for x in (-8, 8, -8, 8):
        sandbox.move_hand(Vec(x, 0))
        advance(sandbox, 0.6)
    assert -2 < all_poses(sandbox)[1:, 0].max() < 0


@pytest.mark.parametrize(
    "bodies",
    [
        [Ragdoll(position=(1, 2, 1))] * 12,
        [Cube(position=(8, 0, 8), size=2), Ball(position=(8, 0.2, 8))] * 10,
        [Platform(position=(0, 3, 0), size=(9, 6, 9)), Ball(position=(0, 1, 0)), Ragdoll(position=(1, 3, 0))],
        [Cube(position=(x, 7, 0), size=12) for x in (-2.9, 2.9)],
        [WreckingBall(position=(0, 12, 0))] * 3,
    ],
    ids=["ragdolls", "in a corner", "in a platform", "no room beside", "with pins"],
)
def test_things_that_start_inside_each_other_are_moved_apart(bodies):
    sandbox = sandbox_of(*(body.model_copy() for body in bodies), physics=Physics(0))
    assert not any(actor.rig.is_within(-0.51 * min(1, actor.rig.thickness)) for actor in sandbox.movers())
    advance(sandbox, 0.5)
    assert not any(actor.rig.is_within(-0.02) for actor in sandbox.movers())
    assert max(np.linalg.norm(reading.velocity) for reading in sandbox.readings()) < 1
    assert_sound(sandbox)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '[[cube]]\nposition = [0, 8, 0]\nsize = 16\nname = "Big"\n' * 2,
            '"Big (2)" starts inside another thing',
        ),
        (
            "[[cube]]\nposition = [0, 12, 0]\nsize = 17\nrotation = [0, 30, 0]",
            '"cube 1" is too large for the arena',
        ),
    ],
)
def test_a_thing_with_no_room_is_refused_by_name(text, message, tmp_path):
    (tmp_path / "tight.toml").write_text(text)
    with pytest.raises(LevelError) as error:
        opened(tmp_path / "tight.toml")
    assert str(error.value).startswith(f"tight.toml: {message}")


def test_every_kind_plays_at_the_least_mass_and_size_that_a_scene_allows(tmp_path):
    small = {
        "cube": "size",
        "ball": "radius",
        "domino": "height",
        "seesaw": "length",
        "wrecking_ball": "radius",
    }
    places = itertools.product((-5, 0, 5), (-4, 4))
    (tmp_path / "tiny.toml").write_text(
        "".join(
            f"[[{kind}]]\nposition = [{x}, 7.5, {z}]\nmass = 0.01\n"
            + (f"{small[kind]} = 0.05\n" if kind in small else "")
            for kind, (x, z) in zip([*small, "ragdoll"], places, strict=True)
        )
    )
    sandbox = opened(tmp_path / "tiny.toml")
    advance(sandbox, 1.5)
    assert 0 < sandbox.group("Ragdolls")[0].rig.poses()[0, 1] < 1.5
    assert_sound(sandbox)
