"""The readings that the lab has taken, packed into arrays so that hundreds of bodies take little room."""

import numpy as np

from common.lab.rows import WIDTH, Sample
from common.lab.timeline import Timeline
from common.rotations import Array

MOST_TRACKS = 32  # bodies whose rows are kept ready, which the graphs need in every frame

Track = tuple[int, Array, Array]  # one body's readings: the step that they reach, their steps and their rows


class Logbook(Timeline[Sample]):
    def __init__(self) -> None:
        super().__init__()
        self.revision = 0  # goes up at each change, other than a new reading at the end
        self.tracks: dict[str, Track] = {}  # by name, with the least recently used first

    def keep(self, step: int, value: Sample) -> None:
        self._change_from(step)
        super().keep(step, value)

    def forget_from(self, step: int) -> None:
        self._change_from(step)
        super().forget_from(step)

    def _change_from(self, step: int) -> None:
        if step <= self.last:
            self.revision += 1
            for name, (reached, steps, rows) in self.tracks.items():
                count = steps.searchsorted(step)
                self.tracks[name] = min(reached, step - 1), steps[:count], rows[:count]

    def track(self, name: str, first: int, last: int) -> tuple[Array, Array]:
        """The steps from the first to the last at which a body or the SYSTEM was measured, and its rows."""
        reached, steps, rows = self.tracks.pop(name, (-1, np.zeros(0), np.zeros((0, WIDTH))))
        new = slice(self.count_to(reached), None)
        samples = zip(self.steps[new], self.kept[new], strict=True)
        if found := {step: row for step, sample in samples if (row := sample.row(name)) is not None}:
            old = slice(steps.searchsorted(self.steps[0]), None)
            steps = np.append(steps[old], list(found))
            rows = np.vstack([rows[old], np.array([*found.values()])])
        self.tracks[name] = max(reached, self.last), steps, rows
        if len(self.tracks) > MOST_TRACKS:
            del self.tracks[next(iter(self.tracks))]
        wanted = slice(*steps.searchsorted((first, last + 1)))
        return steps[wanted], rows[wanted]
