"""The maze of the day, and the records that are kept for each day."""

from datetime import date, timedelta

import pytest

from common.kinematics import Vec
from common.levels import seeds
from common.storage.records import Records
from common.storage.saved import Saved
from ragdoll_maze.__main__ import INFO
from ragdoll_maze.levels import ghost_file
from tests.helpers import advance

LEVEL = INFO.find_level("maze-of-the-day")
EVE = date(2027, 12, 31)


@pytest.fixture
def open_on(monkeypatch):
    def opened(days_later, seed=1):
        monkeypatch.setattr(seeds, "today", lambda: EVE + timedelta(days_later))
        return INFO.load(LEVEL, seed)

    return opened


def test_the_date_alone_chooses_the_maze_and_a_run_keeps_it_past_midnight(open_on):
    run = open_on(0)
    assert run.title == "Maze of the day · 31 Dec 2027" and run.maze.cells == open_on(0, seed=9).maze.cells
    run.tilt(Vec(1, -1))
    advance(run, 1)
    tomorrow = open_on(1)
    assert tomorrow.maze.cells != run.maze.cells and tomorrow.variant == "day 2028-01-01"
    tomorrow.resume_after_reload(run, level_changed=False)
    assert (tomorrow.variant, tomorrow.maze.cells) == ("day 2027-12-31", run.maze.cells)
    assert tomorrow.state.spot == run.state.spot and tomorrow.elapsed > 0


def test_each_day_has_a_best_and_one_ghost_is_kept(open_on):
    saved, run = Saved(pytest.fail), open_on(0)
    records = Records(INFO, saved, run)
    name = records.name_of(LEVEL, run)
    saved.record(INFO.command, "classic", 9)
    for day in range(-40, 1):
        record = f"{name} {seeds.day_variant(EVE + timedelta(day))}"
        saved.record(INFO.command, record, 50 + day, ghost_file.as_replay(record, run.maze, 50 + day, []))
    assert sorted(records.results.values()) == [9, *range(10, 51)]
    assert len(list(ghost_file.folder().iterdir())) == 1
    assert records.best(LEVEL, lambda *_: False) == 50
    open_on(1)
    assert records.best(LEVEL, lambda *_: False) is None
