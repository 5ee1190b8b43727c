"""The readings that the lab has taken, packed into arrays so that hundreds of bodies take little room."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from common.lab.data import READ_EVERY
from common.lab.timeline import Timeline
from common.rotations import Array
from common.simulation import STEP, Reading

# The columns of a row
POSITION, HEIGHT, VELOCITY, KINETIC, POTENTIAL, WIDTH = slice(0, 3), 1, slice(3, 6), 6, 7, 8


class Sample(NamedTuple):
    """The readings of every body at one moment."""

    names: dict[str, int]  # the row of each body
    rows: Array

    def readings(self) -> Iterator[Reading]:
        for name, (x, y, z, vx, vy, vz, *energies) in zip(self.names, self.rows.tolist(), strict=True):
            yield Reading(name, (x, y, z), (vx, vy, vz), *energies)


class Logbook(Timeline[Sample]):
    def __init__(self) -> None:
        super().__init__()
        self._follow("")

    def _follow(self, name: str) -> None:
        """Start a cache of one body's rows and their steps, which the graphs need in every frame."""
        self.followed, self.gathered, self.gathered_to = name, np.zeros((0, WIDTH + 1)), -1

    def keep(self, step: int, value: Sample) -> None:
        super().keep(step, value)
        if step <= self.gathered_to:
            self._follow(self.followed)

    def forget_from(self, step: int) -> None:
        super().forget_from(step)
        if step <= self.gathered_to:
            self._follow(self.followed)

    def sample_of(self, readings: list[Reading]) -> Sample:
        names = {reading.name: row for row, reading in enumerate(readings)}
        if self.kept and list(names) == list(self.kept[-1].names):
            names = self.kept[-1].names  # shared, or the names would take more room than the numbers
        rows = [(*position, *velocity, *energies) for _, position, velocity, *energies in readings]
        return Sample(names, np.array(rows, float).reshape(-1, WIDTH))

    def track(self, name: str, first: int, last: int) -> tuple[Array, Array]:
        """The steps from the first to the last at which a body was measured, and its row at each."""
        if name != self.followed:
            self._follow(name)
        new = slice(self.count_to(self.gathered_to), None)
        samples = zip(self.steps[new], self.kept[new], strict=True)
        rows = [[*sample.rows[sample.names[name]], step] for step, sample in samples if name in sample.names]
        if rows:
            self.gathered = np.concatenate([self.gathered, rows])[-len(self.steps) :]
        self.gathered_to = self.last
        steps = self.gathered[:, WIDTH]
        wanted = slice(*steps.searchsorted((first, last + 1)))
        return steps[wanted], self.gathered[wanted, :WIDTH]

    def acceleration(self, name: str, step: int) -> Array | None:
        """A body's acceleration, from the change in its velocity between the last two readings."""
        steps, rows = self.track(name, step - 2 * READ_EVERY + 1, step)
        return (rows[1] - rows[0])[VELOCITY] / (READ_EVERY * STEP) if len(steps) == 2 else None
