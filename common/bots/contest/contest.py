"""Shares a folder's bots out among the workers, and ranks them."""

import contextlib
import os
import pkgutil
import threading
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from common.bots.contest.marking import Mark, Terms, no_marks
from common.bots.contest.worker import Worker
from common.bots.files import Entry
from common.bots.process import show
from common.faults import Fault
from common.game_info import GameInfo
from common.levels.errors import LevelError

MOST_WORKERS = 4  # and at most one for each core, so that a bot in an endless loop takes no time from another
MOST_LEVELS = 100


class Standing(NamedTuple):
    """A row of the table."""

    place: int | None  # None for a bot with no marks, or a file that was not run
    entry: Entry
    marks: list[Mark]  # for each level; empty for a file that was not run

    @property
    def average(self) -> float:
        return round(mean(mark.marks for mark in self.marks), 1) if self.marks else 0.0

    @property
    def finished(self) -> int:
        return sum(not mark.result.fault for mark in self.marks)


def levels_for(info: GameInfo, names: Sequence[str] = ()) -> list[Path]:
    """The levels with these names, or in these folders; with no names, the game's usual ones."""
    levels = []
    for name in names or pkgutil.resolve_name(info.adapter).contest_levels:
        is_folder = os.path.isdir(name) and not info.levels_named(name)  # noqa: PTH112
        found = info.levels_in(Path(name).resolve()) if is_folder else [info.find_level(name)]
        if not found:
            raise LevelError("there are no levels in this folder", file=name)
        levels += found
    levels = list(dict.fromkeys(levels))  # each only once
    if len(levels) > MOST_LEVELS:
        raise LevelError(f"a table can have {MOST_LEVELS} levels at most, not {len(levels)}", file=names[-1])
    return levels


class Contest:
    """A contest starts at once, and plays on in the background. `on_over` is called from another thread."""

    def __init__(
        self,
        info: GameInfo,
        entries: list[Entry],
        levels: list[Path],
        seed: int,
        limit: float | None = None,
        on_over: Callable[["Contest"], object] = lambda contest: None,
    ) -> None:
        self.terms = Terms(info, levels, seed, limit)
        self.levels = levels
        self.seed = seed
        self.on_over = on_over
        self.players = [entry for entry in entries if not entry.problem]
        self.refused = [entry for entry in entries if entry.problem]
        self.marks: dict[Entry, list[Mark]] = {entry: [] for entry in self.players}
        self.waiting = deque(self.players)
        self.is_closed = False
        self.workers: list[Worker] = []
        self.thread = threading.Thread(target=self._play, daemon=True)
        self.thread.start()

    def _play(self) -> None:
        import psutil  # here, so that a game starts without it

        count = min(MOST_WORKERS, psutil.cpu_count(logical=False) or 1, len(self.players))
        threads = [threading.Thread(target=self._keep_a_worker_busy, daemon=True) for _ in range(count)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        if not self.is_closed:
            self.on_over(self)

    def _keep_a_worker_busy(self) -> None:
        """Start a worker, and another if that one dies."""
        while self.waiting:
            with contextlib.closing(Worker(self.terms)) as worker, contextlib.suppress(IndexError):
                self.workers.append(worker)
                while self._mark(worker, self.waiting.popleft()):  # IndexError when no bot is left
                    pass

    def _mark(self, worker: Worker, entry: Entry) -> bool:
        """Have a bot play every level. Returns whether the worker lived through that."""
        marks = self.marks[entry]
        for mark in worker.mark(entry.file):
            show(mark.printed, end="")
            marks.append(mark._replace(printed=""))
        missing = len(self.levels) - len(marks)
        marks += [no_marks(entry.file, Fault(entry.file.name, "the game crashed while it played"))] * missing
        return not missing

    @property
    def games_played(self) -> int:
        return sum(map(len, self.marks.values()))

    @property
    def is_over(self) -> bool:
        return self.games_played == len(self.players) * len(self.levels)

    def wait(self, seconds: float | None = None) -> bool:
        """Wait for the end, or for so long at most. Returns whether it has come."""
        self.thread.join(seconds)
        return not self.thread.is_alive()

    def close(self) -> None:
        self.is_closed = True
        self.waiting.clear()
        for worker in self.workers:
            worker.process.kill()

    @property
    def all_finished(self) -> bool:
        """For the exit status. A file that is no bot is a failure only if there are no bots."""
        faults = any(mark.result.fault for marks in self.marks.values() for mark in marks)
        return bool(self.players) and not (faults or any(entry.is_bot for entry in self.refused))

    def ranking(self) -> list[Standing]:
        """The bots that have played every level, best first, and then the rest. Equal marks share a place."""
        rows = [
            Standing(None, entry, marks)
            for entry, marks in self.marks.items()
            if len(marks) == len(self.levels)
        ]
        rows.sort(key=lambda row: -row.average)
        averages = [row.average for row in rows]
        ranked = [row._replace(place=averages.index(row.average) + 1) if row.average else row for row in rows]
        return ranked + [Standing(None, entry, []) for entry in self.refused]
