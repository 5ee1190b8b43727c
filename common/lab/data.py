"""Writes measurements as CSV, for a spreadsheet."""

import contextlib
import csv
import os
import sys
from collections.abc import Callable, Iterable
from typing import Any, Protocol, TextIO

from common.simulation import STEP, Reading, Simulation

READ_EVERY = 2  # steps: 60 readings a second
COLUMNS = ("time", "name", "x", "y", "z", "vx", "vy", "vz", "kinetic", "potential")
DECIMALS = 6
FORMULA_SIGNS = ("=", "+", "-", "@")


def as_text(name: str) -> str:
    """A spreadsheet would run a name such as "=2+2" as a formula, unless it has a ' in front."""
    return f"'{name}" if name.lstrip().startswith(FORMULA_SIGNS) else name


class Recorder(Protocol):
    """What takes down a whole run, for --csv or --xlsx."""

    on_error: Callable[[str], object]

    def before_step(self, simulation: Simulation[Any]) -> None: ...


class DataFile:
    def __init__(self, file: TextIO) -> None:
        self.file, self.rows = file, csv.writer(file, lineterminator="\n")
        self.rows.writerow(COLUMNS)
        self.steps = 0
        self.whole = 0  # bytes of complete rows in the file
        self.on_error: Callable[[str], object] = sys.exit  # a window shows a notice instead, and plays on

    def write(self, time: float, readings: Iterable[Reading]) -> None:
        for name, position, velocity, *energies in readings:
            numbers = (f"{number:z.{DECIMALS}f}" for number in (*position, *velocity, *energies))
            self.rows.writerow((f"{time:.{DECIMALS}f}", as_text(name), *numbers))

    def before_step(self, simulation: Simulation[Any]) -> None:
        """For --csv. Its time counts the steps that were played, so it runs on through a restart."""
        if self.steps % READ_EVERY == 0 and not self.file.closed:
            readings = simulation.readings()
            try:
                self.write(self.steps * STEP, readings)
                self.file.flush()  # so that a game that is killed leaves whole rows
                self.whole = os.fstat(self.file.fileno()).st_size
            except OSError as error:
                self._give_up(error)
        self.steps += 1

    def _give_up(self, error: OSError) -> None:
        """Close the file, and cut off the row that did not fit."""
        with contextlib.suppress(OSError):  # closing tries the failed write once more
            self.file.close()
        with contextlib.suppress(OSError):  # a pipe or a device cannot be cut
            os.truncate(self.file.name, self.whole)
        self.on_error(f"{self.file.name}: the data stops at {self.steps * STEP:.1f}s: {error.strerror}")
