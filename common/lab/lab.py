"""The lab's own state, which outlasts a reload."""

from typing import Any

from common.lab.data import DataFile
from common.simulation import Simulation


class Lab:
    def __init__(self, data: DataFile | None = None) -> None:
        self.data = data  # for --csv
        self.open = False

    def step(self, rules: Simulation[Any]) -> None:
        if self.data:
            self.data.before_step(rules)
        rules.step()
