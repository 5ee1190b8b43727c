"""Writes measurements as CSV, for a spreadsheet."""

import csv
from collections.abc import Iterable
from typing import Any, TextIO

from common.simulation import STEP, Reading, Simulation

READ_EVERY = 2  # steps: 60 readings a second
COLUMNS = ("time", "name", "x", "y", "z", "vx", "vy", "vz", "kinetic", "potential")
DECIMALS = 6
FORMULA_SIGNS = ("=", "+", "-", "@")


def as_text(name: str) -> str:
    """A spreadsheet would run a name such as "=2+2" as a formula, unless it has a ' in front."""
    return f"'{name}" if name.lstrip().startswith(FORMULA_SIGNS) else name


class DataFile:
    def __init__(self, file: TextIO) -> None:
        self.file, self.rows = file, csv.writer(file, lineterminator="\n")
        self.rows.writerow(COLUMNS)
        self.steps = 0

    def write(self, time: float, readings: Iterable[Reading]) -> None:
        for name, position, velocity, *energies in readings:
            numbers = (f"{number:z.{DECIMALS}f}" for number in (*position, *velocity, *energies))
            self.rows.writerow((f"{time:.{DECIMALS}f}", as_text(name), *numbers))

    def before_step(self, simulation: Simulation[Any]) -> None:
        """For --csv. Its time counts the steps that were played, so it runs on through a restart."""
        if self.steps % READ_EVERY == 0:
            self.write(self.steps * STEP, simulation.readings())
            self.file.flush()  # so that a game that is killed leaves whole rows
        self.steps += 1
