"""Things that have no key can be dropped too, and a scene keeps its world."""

import pytest

from common.levels.errors import LevelError
from drop_dummy.entities import arena
from drop_dummy.levels import saving, scene_file


def open_scene(folder, text):
    (folder / "scene.toml").write_text(text)
    return scene_file.load(folder / "scene.toml")


def test_each_kind_fits_in_the_arena_and_is_saved_with_the_world(tmp_path):
    sandbox = open_scene(tmp_path, 'world = "Rooftop"\n[camera]\nfollow = true')
    least, most = arena.corners()
    for kind in sandbox.kinds.values():
        sandbox.restart()
        actor = sandbox.drop(kind, (8.9, 0, -8.9))
        low, high = actor.body.bounds()  # Bullet's own box round welded parts is loose
        assert (low > least - 0.1).all() and (high < most + 0.1).all(), kind
        assert (low[1] < 0.1) == actor.rig.fixed, kind  # scenery stands on the floor
        scene = scene_file.load(
            saving.SceneCopy(sandbox, sandbox.scene.camera, False).save(tmp_path, "x")
        ).scene
        assert (scene.world, scene.camera.follow, len(scene.bodies)) == ("Rooftop", True, 1)


def test_an_unknown_world_is_named_with_the_choices(tmp_path):
    with pytest.raises(LevelError, match=r'no world "moon".*playground'):
        open_scene(tmp_path, 'world = "moon"')
