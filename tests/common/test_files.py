"""Writing on a full disk or past a virus scanner, and noticing that a file has really changed."""

import errno
import itertools
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from common.folders import PACK, write_safely
from common.lab.data import DataFile
from common.mods.copying import copy_game
from common.mods.reloading import Watcher
from common.storage.background import BackgroundSaver
from ragdoll_maze.__main__ import INFO

FULL = OSError(errno.ENOSPC, "No space left on device")


def failing(real, fails, error):
    """A function that raises on the calls whose numbers, from 0, are in `fails`."""
    calls = itertools.count()

    def call(*args):
        if next(calls) in fails:
            raise error
        return real(*args)

    return call


def test_a_save_waits_for_a_scanner_but_not_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    monkeypatch.setattr(Path, "replace", failing(Path.replace, {0, 1, *range(3, 99)}, PermissionError()))
    write_safely(tmp_path / "a", b"\xff\n")
    with pytest.raises(PermissionError):
        write_safely(tmp_path / "a", "new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"\xff\n"]


@pytest.mark.parametrize("target", [".", "mods/my maze"])
def test_a_copy_that_fails_leaves_nothing_behind(tmp_path, monkeypatch, target):
    monkeypatch.setattr("shutil.copyfile", failing(shutil.copyfile, {30}, FULL))
    with pytest.raises(OSError, match="No space"):
        copy_game(INFO, tmp_path / target)
    assert not list(tmp_path.iterdir())


def test_csv_stops_at_its_last_whole_row_and_play_goes_on(tmp_path):
    rules, notices = INFO.load(INFO.find_level(None), 0), []
    with (tmp_path / "a.csv").open("w") as file:
        file.flush = failing(file.flush, {3}, FULL)
        data = DataFile(file)
        data.on_error = notices.append
        for _ in range(20):
            data.before_step(rules)
    times = [line.split(",")[0] for line in (tmp_path / "a.csv").read_text().splitlines()]
    assert times == ["time", "0.000000", "0.016667", "0.033333"]
    assert len(notices) == 1 and "No space left" in notices[0]


def test_only_a_save_with_other_bytes_is_a_change(tmp_path, monkeypatch):
    monkeypatch.setattr("common.mods.reloading.POLL_INTERVAL", 0)
    level, code = tmp_path / "level.txt", tmp_path / "wall.py"
    level.write_text("one")
    code.write_text("one")
    watcher = Watcher(level, lambda: [code])
    for file, (text, changed) in itertools.product(
        (level, code), [("one", 0), ("two", 1), ("two", 0), ("one", 1)]
    ):
        write_safely(file, text)
        assert watcher.changes() | watcher.changes() == ({file} if changed else set())
    code.unlink()
    assert watcher.changes() | watcher.changes() == {code}


def test_a_relative_home_stays_put_when_the_working_folder_changes(tmp_path):
    code = "import os; from common import folders; os.chdir('..'); print(folders.documents().absolute())"
    env = os.environ | {"TUMBLE_PACK_HOME": "stick", "PYTHONPATH": str(PACK)}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=env, text=True)
    assert printed.strip() == str(tmp_path.resolve() / "stick")


def test_background_saves_are_reported_in_order_and_finished_before_leaving():
    told, may_end = [], threading.Event()
    saver = BackgroundSaver(told.append)
    saver.start(lambda: may_end.wait() and "first")
    saver.start(lambda: "second")
    saver.report()
    assert saver.busy and told == []
    may_end.set()
    saver.finish()
    assert not saver.busy and told == ["first", "second"]
