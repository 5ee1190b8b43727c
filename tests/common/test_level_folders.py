"""Levels in folders: their order, their names, and checking a whole folder."""

import errno
import os
from argparse import Namespace

import pytest

from common.app import command_line
from common.levels.errors import LevelError
from common.menus.level_pages import file_note, title_of
from common.storage.mod_switches import ModSwitches
from ragdoll_maze.__main__ import INFO as MAZE
from ramp_rally.__main__ import INFO as GOLF


def write(folder, *names, text="#S..G#"):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return [folder / name for name in names]


def test_levels_are_listed_in_natural_order_with_subfolders_last():
    names = ["Cave.TXT", "cave 2.lay", "cave 10.txt", "zoo.txt.txt", "week 9/a.txt", "week 10/deep/a.txt"]
    levels = write(MAZE.users_folder, *names)
    write(MAZE.users_folder, "notes.doc", ".hidden/a.txt", "week 9/._a.txt")
    assert MAZE.levels() == MAZE.built_in_levels() + levels


def test_a_level_is_found_by_its_name_and_namesakes_by_their_folder():
    ann, bo, only, _, top, _ = write(
        MAZE.users_folder,
        "ann/maze.txt",
        "bo/maze.txt",
        "bo/Only.lay",
        "bo/top.txt",
        "top.txt",
        "bo/search.txt",
    )
    assert [MAZE.find_level(name) for name in ("ann/maze", "BO/maze.txt", "only", "top")] == [
        ann,
        bo,
        only,
        top,
    ]
    assert MAZE.find_level("search") in MAZE.lesson_levels()
    with pytest.raises(LevelError, match=r"2 levels have this name.*ann/maze\.txt, bo/maze\.txt"):
        MAZE.find_level("maze")
    assert [file_note(top, namesakes) for namesakes in (1, 2)] == ["", "top.txt"]


def test_a_hidden_txt_is_listed_and_named(tmp_path):
    (level,) = write(GOLF.users_folder, "links.toml.txt")
    assert GOLF.levels()[-1] == GOLF.find_level("links") == level
    assert (title_of(level), file_note(level, 1)) == ("Links", "links.toml.txt")
    write(tmp_path, "cave.txt.txt")
    with pytest.raises(LevelError, match=r"real name is cave\.txt\.txt"):
        MAZE.find_level(str(tmp_path / "cave.txt"))


def test_a_folder_that_may_not_be_read_has_no_levels_and_is_reported(monkeypatch):
    write(MAZE.users_folder, "mine.txt")
    scandir, notices = os.scandir, []

    def refusing(path):
        if str(path) == str(MAZE.users_folder):
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert MAZE.levels() == MAZE.built_in_levels()
    assert MAZE.levels_in(MAZE.users_folder, notices.append) == []
    assert notices == [f"Cannot read the levels in {MAZE.users_folder}: Permission denied"]


def test_check_takes_a_folder(tmp_path, capsys):
    options = Namespace(levels=[str(tmp_path)], seed=0, mods=ModSwitches(MAZE, []))
    assert not command_line.check_all(MAZE, options)
    assert "there are no levels (.txt or .lay files) in this folder" in capsys.readouterr().out
    write(tmp_path, "10.txt", "2.txt")
    assert command_line.check_all(MAZE, options)
    capsys.readouterr()
    write(tmp_path, "bo/2.txt", text="#S#G#")
    assert not command_line.check_all(MAZE, options)
    lines = capsys.readouterr().out.splitlines()
    assert [line[:18] for line in lines] == ["2.txt: ok, 6×1, 3 ", "10.txt: ok, 6×1, 3", "bo/2.txt: no route"]
