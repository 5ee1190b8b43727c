import itertools
import random
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from common.rotations import from_angles, to_angles
from common.simulation import Physics
from drop_dummy.__main__ import INFO
from drop_dummy.entities.ball import Ball
from drop_dummy.entities.balloon import Balloon
from drop_dummy.entities.cube import Cube
from drop_dummy.entities.pin import Pin
from drop_dummy.entities.platform import Platform
from drop_dummy.entities.ragdoll import Ragdoll
from drop_dummy.levels import saving
from drop_dummy.levels.checking import check
from drop_dummy.machine import Switched
from drop_dummy.rules import tools
from drop_dummy.rules.scene import MOST_BODIES, MOST_FITTINGS, Camera
from tests.drop_dummy.measure import assert_sound, classic, fittings_of, fix, opened, sandbox_of
from tests.helpers import advance


def reopened(sandbox, folder):
    return opened(saving.SceneCopy(sandbox, Camera(), paused=False).save(folder, "test"))


def assert_alike(old, new):
    """A file groups its things by kind, so only those of one kind keep their order."""
    in_order = (sorted(sandbox.actors, key=lambda actor: type(actor.body).__name__) for sandbox in (old, new))
    for was, now in zip(*in_order, strict=True):
        assert (type(was.body), was.color) == (type(now.body), now.color)
        assert now.body.name == (was.name if was.rig.ties else was.body.name)  # links go by names
        assert now.rig.mass == approx(was.rig.mass) and now.rig.parts[0].shape == approx(
            was.rig.parts[0].shape
        )
        before, after = was.rig.poses(), now.rig.poses()
        assert abs(after[:, :3] - before[:, :3]).max() < 1e-3
        assert abs((after[:, 3:] * before[:, 3:]).sum(1)).min() > 1 - 1e-8  # q and -q are alike
        assert abs(now.rig.true_velocities() - was.rig.true_velocities()).max() < 1e-3
        fitted = (sorted(actor.fitted, key=lambda one: type(one.fitting).__name__) for actor in (was, now))
        for a, b in zip(*fitted, strict=True):
            assert (a.part, a.color) == (b.part, b.color)
            keys = {"at": b.fitting.at, "part": b.part + 1, "color": b.color}
            keys |= a.fitting.keys_now(old) if isinstance(a.fitting, Switched) else {}
            assert a.fitting.model_copy(update=keys).model_dump() == b.fitting.model_dump()
            assert b.grip == approx(a.grip, abs=1e-3)


@pytest.mark.parametrize("level", INFO.built_in_levels(), ids=lambda path: path.stem)
def test_a_scene_in_full_flight_opens_again_as_it_stood(level, tmp_path):
    sandbox = opened(level)
    doll, cube = sandbox.drop("click", (-6, 0, -7)), sandbox.drop("b", (6, 0, -7))
    for actor, kind, part in ((doll, Pin, 3), (doll, Balloon, 9), (cube, Balloon, 0)):
        fix(sandbox, actor, kind, part)
    advance(sandbox, 1.5)
    again = reopened(sandbox, tmp_path)
    assert_alike(sandbox, again)
    advance(again, 0.2)
    assert_alike(again, reopened(again, tmp_path))


def test_a_pin_that_a_thing_came_with_stays_deleted(tmp_path):
    sandbox = opened("seesaw")
    first, second, _ = (actor for actor in sandbox.actors if actor.fitted)
    for actor in (first, first, second):
        tools.delete(sandbox, tools.Target(actor, actor.fitted[0]))
    assert_alike(sandbox, reopened(sandbox, tmp_path))


def test_the_fullest_arena(tmp_path):
    spots = itertools.product(range(3, 29, 4), range(-7, 8, 3), range(-8, 9, 2))
    kinds = [Ragdoll] * 100 + [Cube, Ball] * 75
    bodies = [
        kind(position=(x, y, z), spin=(0.1, 0, 0)) for kind, (y, x, z) in zip(kinds, spots, strict=False)
    ]
    sandbox = sandbox_of(*bodies, *(Platform(position=(20, n, 0)) for n in range(MOST_BODIES - 251)))
    sandbox.remove(sandbox.actors[100].body)
    for key in "bbb":
        sandbox.drop(key, (0, 0, 0))
    for number, actor in enumerate(sandbox.actors[:MOST_FITTINGS]):
        fix(sandbox, actor, (Pin, Balloon)[number % 2], number % 10)
    advance(sandbox, 0.1)
    assert_alike(sandbox, reopened(sandbox, tmp_path))


def test_awkward_names_and_the_heading_survive(tmp_path):
    names = ['"quoted" \\ back', "two\nlines\t\0\x7f\x1b", "Zoë 🎈 日本", "[[cube]] # = '''", "\u2028\ufeff"]
    sandbox = sandbox_of(*(Cube(position=(2 * n - 4, 1, 0), name=name) for n, name in enumerate(names)))
    sandbox.scene = sandbox.scene._replace(name="".join(names))
    sandbox.tune(Physics(1.62, 0, 2.5, 0.5))
    camera = Camera(heading=100, pitch=60, distance=12, height=3)
    again = opened(saving.SceneCopy(sandbox, camera, paused=True).save(tmp_path / "Zoë's", "é [1] #"))
    assert_alike(sandbox, again)
    assert (again.scene.name, again.usual) == ("".join(names), (1.62, 0, 2.5, 0.5))
    assert again.starts_paused and again.scene.camera == camera


def test_saving_never_overwrites(tmp_path):
    sandbox = classic()
    paths = [
        saving.SceneCopy(sandbox, Camera(), False).save(tmp_path, after)
        for after in ("pit", "pit", "my pit 2")
    ]
    assert [path.name for path in paths] == ["my pit.toml", "my pit 2.toml", "my pit 3.toml"]
    assert sorted(tmp_path.iterdir()) == sorted(paths)


def test_any_turn_can_be_written_as_angles():
    chance = random.Random(1)
    for _ in range(300):
        turn = from_angles(*(chance.choice([0, 90, -90, 180, chance.uniform(-180, 180)]) for _ in range(3)))
        assert abs(from_angles(*to_angles(turn)) @ turn) == approx(1)


def test_a_scene_saved_by_an_earlier_release_still_opens():
    """Players keep these files. Never change this one: if the format grows, add another beside it."""
    sandbox = opened(Path(__file__).with_name("saved-1.toml"))
    assert sandbox.starts_paused and sandbox.scene.camera.heading == 40
    assert check(sandbox) == "1 ragdoll, 6 props" and len(sandbox.actors) == 12
    by_kind = {type(actor.body).__name__: actor for actor in sandbox.actors}
    assert [row[1:3] for row in fittings_of(sandbox)] == [("Pin", 3), ("Balloon", 0), ("Pin", 0)]
    assert not by_kind["Seesaw"].fitted and by_kind["Cube"].color == "#ff9a24"
    assert by_kind["Ragdoll"].rig.poses()[9] == approx(
        (-5.158, 4.738, -5.184, 0.866, 0.076, -0.39, 0.303), abs=0.01
    )
    assert by_kind["Ragdoll"].rig.true_velocities()[9] == approx(
        (-6.64, 0.053, -0.431, -0.147, -1.048, -5.06), abs=0.01
    )
    assert by_kind["Ball"].rig.true_velocities()[0] == approx(
        (1.964, -10.703, 0.0, 0.0, 4.145, 0.0), abs=0.01
    )
    advance(sandbox, 3)
    assert np.array([by_kind[kind].rig.poses()[0, 1] for kind in ("Ragdoll", "Cube")]).min() > 3
    assert_sound(sandbox)
