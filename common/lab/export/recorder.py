"""Records a whole run for --xlsx."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from common.lab.data import READ_EVERY
from common.lab.export.sheets import MOST_BODIES, MOST_ROWS, Entry, Heading
from common.lab.export.writer import Writer
from common.lab.rows import Sample
from common.lab.sampling import Sampler
from common.simulation import STEP, Simulation


def rows_for(bodies: int) -> int:
    """The rows that one reading takes: one in each body's sheet, and one in the system's."""
    return min(bodies, MOST_BODIES) + 1


def check_room(path: Path, bodies: int, seconds: float) -> None:
    most = MOST_ROWS // rows_for(bodies) * READ_EVERY * STEP  # seconds
    if seconds > most:
        sys.exit(f"{path}: a workbook has room for {int(most)} seconds of this level. For more, use --csv.")


class WorkbookRecorder:
    """Like DataFile, its time counts the steps that were played, so it runs on through a restart."""

    def __init__(self, path: Path, title: str) -> None:
        self.path, self.title = path, title
        self.writer: Writer | None = None  # from the first step on
        self.sampler = Sampler()
        self.steps = self.rows = 0
        self.last: Sample | None = None
        self.expected: object = None  # the simulation and its step, unless time jumps
        self.commands = 0  # the simulation's count, at the last step
        self.on_error: Callable[[str], object] = sys.exit

    def before_step(self, simulation: Simulation[Any]) -> None:
        if self.rows > MOST_ROWS:
            return
        simulation.is_thorough = True
        now = round(simulation.time / STEP)
        if self.expected != (simulation, now):
            self.sampler.carry_on_from(self.last)
            self.last = None
        if self.steps % READ_EVERY == 0:
            self.last = self.sampler.sample(self.steps, simulation, self.last)
            self._add(simulation, self.last)
        elif simulation.commands != self.commands:  # so that all of a shot's energy is counted
            self.sampler.sample(self.steps, simulation, None)
        self.steps += 1
        self.expected = (simulation, now + 1)
        self.commands = simulation.commands

    def _add(self, simulation: Simulation[Any], sample: Sample) -> None:
        self.writer = self.writer or Writer(self.path, Heading(self.title, simulation.is_flat))
        self.rows += rows_for(len(sample.names))
        if self.rows <= MOST_ROWS:
            self.writer.add([Entry(self.steps * STEP, sample)])
        else:
            self.writer.finish()
            simulation.is_thorough = False
            self.on_error(f"{self.path}: the data stops at {self.steps * STEP:.1f}s, with {MOST_ROWS:,} rows")

    def close(self) -> None:
        """Wait until the workbook has been written. If it cannot be, exit with the reason."""
        writer = self.writer or Writer(self.path, Heading(self.title, is_flat=False))
        writer.finish()
        if problem := writer.problem.result():
            sys.exit(problem)
