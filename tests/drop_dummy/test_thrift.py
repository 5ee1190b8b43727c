"""The short cuts that make the sandbox quick change nothing that a player sees, and leave nothing behind."""

import tempfile

import numpy as np
import pybullet
import pytest
from pytest import approx

from common.simulation import Physics
from drop_dummy.entities.balloon import Balloon
from drop_dummy.entities.cube import Cube
from drop_dummy.entities.platform import Platform
from drop_dummy.entities.ragdoll import Ragdoll
from drop_dummy.physics import world
from drop_dummy.rules import sandbox as rules
from drop_dummy.rules import tools
from tests.benchmarks.physics import ragdolls
from tests.drop_dummy.measure import all_poses, assert_sound, classic, fix, grab, opened, sandbox_of
from tests.helpers import advance

DISTURBANCES = {
    "drop": lambda sandbox: sandbox.drop("c", (5, 0, 5)),
    "grab": lambda sandbox: (grab(sandbox, sandbox.actors[1]), sandbox.lift(2)),
    "balloon": lambda sandbox: fix(sandbox, sandbox.actors[1], Balloon),
    "blast": lambda sandbox: tools.set_off_blast(sandbox, (1, 3, 0)),
    "delete": lambda sandbox: tools.delete(sandbox, tools.Target(sandbox.actors[0])),
    "slider": lambda sandbox: sandbox.tune(Physics(18, friction=0)),
    "rewind": lambda sandbox: sandbox.restore(sandbox.opening),
    "reset": lambda sandbox: sandbox.restart(),
}


@pytest.mark.parametrize("disturb", DISTURBANCES.values(), ids=DISTURBANCES)
def test_a_sleeping_world_takes_no_steps_until_it_is_disturbed(disturb):
    tilted = {"rotation": (0, 0, 15)}
    sandbox = sandbox_of(Platform(position=(0, 2, 0), **tilted), Cube(position=(0, 4, 0), **tilted))
    advance(sandbox, 3)
    steps = sandbox.world.activity.steps
    advance(sandbox, 1)
    assert sandbox.world.activity.steps == steps and sandbox.time == approx(4)
    disturb(sandbox)
    before = all_poses(sandbox)
    advance(sandbox, 0.3)
    assert abs(all_poses(sandbox) - before).max() > 0.1


def test_a_crowd_is_reset_in_place():
    sandbox = opened("seesaw")
    opening, poses = sandbox.readings(), all_poses(sandbox)
    tools.delete(sandbox, tools.Target(sandbox.actors[0]))
    rigs = {sandbox.drop("click", (0, 0, 0)).rig for _ in range(rules.CROWD)}
    sandbox.toggle_slow_motion()
    advance(sandbox, 0.2)
    sandbox.restart()
    assert (sandbox.time, sandbox.slow) == (0, False) and all_poses(sandbox) == approx(poses, abs=1e-6)
    assert [reading.name for reading in sandbox.readings()] == [reading.name for reading in opening]
    fresh = opened("seesaw")
    for each in (sandbox, fresh):
        advance(each, 0.5)
    assert all_poses(sandbox)[:, :3] == approx(all_poses(fresh)[:, :3], abs=0.05)
    sandbox.undo()
    assert rigs <= {actor.rig for actor in sandbox.actors}
    assert_sound(sandbox)


def test_deleted_things_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(world, "MOST_PARKED", 5)
    sandbox, counts = sandbox_of(Ragdoll(position=(5, 2, 5))), []
    for _ in range(20):
        for key in ("click", "b", "c"):
            tools.delete(sandbox, tools.Target(sandbox.drop(key, (0, 0, 0))))
            sandbox.step()
        counts.append((pybullet.getNumBodies(sandbox.world.client), len(sandbox.world.parked)))
    assert len(set(counts[3:])) == 1 and np.isfinite(all_poses(sandbox)).all()


def test_a_closed_world_is_freed_and_no_file_is_left(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    sandbox = classic()
    assert pybullet.isConnected(sandbox.world.client) and not list(tmp_path.iterdir())
    sandbox.close()
    assert not pybullet.isConnected(sandbox.world.client)


def test_jostling_does_not_keep_a_large_pile_awake():
    sandbox = sandbox_of(*ragdolls(100))
    advance(sandbox, 9)
    assert sandbox.world.activity.all_asleep
