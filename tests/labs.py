"""Plays a simulation with the lab open, and reads quantities from its logbook."""

import numpy as np

from common.app.history import History
from common.lab.lab import Lab
from common.lab.quantities import QUANTITIES
from common.lab.rows import SYSTEM
from common.simulation import STEP


class Experiment:
    def __init__(self, rules, seconds=0, chosen=""):
        self.rules, self.lab = rules, Lab()
        self.history = History(self.lab)
        self.history.begin(rules)
        self.lab.measuring, self.lab.chosen = True, chosen
        self.play(seconds)

    def play(self, seconds):
        self.history.end_frame()
        for _ in range(round(seconds * 60)):
            self.history.step()
            self.history.step()
            self.history.end_frame()

    def curve(self, key, name=SYSTEM, start=2 * STEP, end=None):
        """A quantity at each reading. The very first is left out, since it has no forces."""
        last = self.lab.now if end is None else round(end / STEP)
        steps, rows = self.lab.logbook.track(name, round(start / STEP), last)
        assert len(steps)
        return steps * STEP if key == "time" else QUANTITIES[key].of(rows)

    def now(self, keys, name=SYSTEM):
        """The latest value of one quantity, or of several with spaces between them."""
        values = np.array([self.curve(key, name, 0)[-1] for key in keys.split()])
        return values if len(values) > 1 else values[0]
