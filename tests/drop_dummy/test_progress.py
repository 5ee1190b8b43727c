"""An arena comes back whole from an autosave, and from the undo history after a reload."""

import json

import pytest
from pytest import approx

from common.simulation import Physics
from drop_dummy.entities.balloon import Balloon
from drop_dummy.entities.pin import Pin
from drop_dummy.rules import tools
from tests.drop_dummy.measure import all_poses, assert_sound, classic, fittings_of, fix, opened
from tests.helpers import advance


def built(name="seesaw"):
    sandbox = opened(name)
    sandbox.remember()
    tools.delete(sandbox, tools.Target(sandbox.actors[0]))
    fix(sandbox, sandbox.drop("click", (-6, 0, -7)), Pin, 3)
    fix(sandbox, sandbox.drop("b", (6, 0, -7)), Balloon)
    advance(sandbox, 0.3)
    return sandbox


def contents(sandbox):
    return [(actor.name, actor.color, actor.rig.mass) for actor in sandbox.actors], fittings_of(sandbox)


@pytest.mark.parametrize("name", ["seesaw", "wrecking-ball", "staircase"])
def test_an_autosave_comes_back_in_any_scene(name):
    old, new = built(name), classic()
    old.tune(Physics(1.62, friction=2))
    new.resume(json.loads(json.dumps(old.progress())))
    assert contents(new) == contents(old) and (new.physics, new.time) == (old.physics, old.time)
    for was, now in zip(old.readings(), new.readings(), strict=True):
        assert now.position == approx(was.position, abs=1e-5)
    assert all_poses(new) == approx(all_poses(old), abs=1e-5)
    assert_sound(new)
    assert new.undo() and contents(new) == contents(classic())


def test_only_an_arena_that_the_player_has_changed_is_kept_and_a_reset_does_not_lose_it():
    untouched = classic()
    advance(untouched, 0.2)
    untouched.restart()
    assert untouched.progress() is None
    sandbox = built()
    before, commands = sandbox.progress(), sandbox.commands
    sandbox.restart()
    assert sandbox.progress() == before and sandbox.commands > commands


@pytest.mark.parametrize(
    "damage",
    [{"kind": "unicorn"}, {"poses": [1.0]}, {"velocities": [float("nan")] * 6}, {"keys": {"mass": -1}}],
)
def test_a_damaged_autosave_changes_nothing(damage):
    progress, sandbox = built().progress(), classic()
    progress["bodies"][-1] |= damage
    with pytest.raises(ValueError):
        sandbox.resume(progress)
    assert contents(sandbox) == contents(classic()) and not sandbox.history


@pytest.mark.parametrize("code_changed", [False, True])
def test_reloading_a_changed_scene_can_be_undone(code_changed):
    old, new = built(), classic()
    if code_changed:
        old.kinds = {}
    new.resume_after_reload(old, level_changed=True)
    assert contents(new) == contents(classic())
    newer = classic()
    newer.resume_after_reload(new, level_changed=True)  # the file is saved a second time
    assert newer.undo() and newer.undo() and contents(newer) == contents(old)
    assert all_poses(newer) == approx(all_poses(old), abs=1e-5)
    assert_sound(newer)
