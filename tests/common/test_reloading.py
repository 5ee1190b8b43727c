"""Which files are watched, and which of common's folders are reloaded with the theme."""

import pkgutil

import pytest

from common.mods.reloading import theme_and_its_users


def test_the_folders_that_draw_are_reloaded_and_those_that_hold_state_are_not():
    names = theme_and_its_users()
    assert names >= {"theme", "hud", "stage", "menus", "screens"}
    assert not names & {"app", "audio", "bots", "input", "lab", "levels", "mods", "storage", "window"}


def test_a_folder_is_reloaded_if_it_reaches_the_theme_through_another(tmp_path, monkeypatch):
    files = {
        "theme.py": "",
        "paint/deep/brush.py": "from common import theme",
        "editor/tool.py": "from common.paint.deep.brush import RED",
        "app/app.py": "from common import theme",
        "notes/note.py": "if TYPE_CHECKING:\n    from common.editor.tool import Tool",
    }
    for name, text in files.items():
        (tmp_path / "common" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "common" / name).write_text(text)
    monkeypatch.setattr("common.mods.reloading.PACK", tmp_path)
    assert theme_and_its_users.__wrapped__() == {"theme", "paint", "editor"}


@pytest.mark.parametrize("game", ["ramp_rally", "ragdoll_maze", "drop_dummy"])
def test_every_file_in_a_games_subfolders_is_watched(game):
    info = pkgutil.resolve_name(f"{game}.__main__:INFO")
    assert set(info.code()) == {file for file in info.folder.rglob("*.py") if file.parent.name != "bots"}
