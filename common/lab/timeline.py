"""The recent past, as things that were kept at certain steps."""

from bisect import bisect_left, bisect_right
from typing import Generic, TypeVar

from common.simulation import STEP

KEPT_TIME = 30.0  # seconds

Kept = TypeVar("Kept")


class Timeline(Generic[Kept]):
    def __init__(self) -> None:
        self.steps: list[int] = []  # in order
        self.kept: list[Kept] = []  # one for each

    def keep(self, step: int, value: Kept) -> None:
        """Store a value for a step, in place of any earlier one, and drop values older than KEPT_TIME."""
        old = max(0, self.count_to(step - round(KEPT_TIME / STEP)) - 1)
        del self.steps[:old], self.kept[:old]
        place = slice(bisect_left(self.steps, step), self.count_to(step))
        self.steps[place], self.kept[place] = [step], [value]

    def at(self, step: int) -> Kept | None:
        """The value that was stored for exactly this step, if any."""
        index = self.count_to(step) - 1
        return self.kept[index] if index >= 0 and self.steps[index] == step else None

    def forget_from(self, step: int) -> None:
        first = bisect_left(self.steps, step)
        del self.steps[first:], self.kept[first:]

    def count_to(self, step: int) -> int:
        """How many values were stored at or before a step."""
        return bisect_right(self.steps, step)

    @property
    def last(self) -> int:
        """The latest step that has a value. If there is none, a step long before the start."""
        return self.steps[-1] if self.steps else -1000
