"""Reads a row of numbers for each part of a body. That is slow, so they are kept for as long as they hold."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from common.rotations import Array


class Activity:
    """What all the rigs of one world share, so that nothing is worked out or read without need."""

    steps = 0  # that Bullet has taken
    all_asleep = False  # then it need take none


class Rows:
    def __init__(
        self, read: Callable[[int, int], Any], ids: Sequence[int], client: int, activity: Activity
    ) -> None:
        self.read, self.ids, self.client, self.activity = read, ids, client, activity
        self.rows: Array = np.zeros(0)
        self.forget()

    def forget(self) -> None:
        self.read_at, self.first = -1, None

    def get(self) -> Array:
        if self.read_at != self.activity.steps:
            self.read_at, read, client = self.activity.steps, self.read, self.client
            first = read(self.ids[0], client)
            if first != self.first:  # a body sleeps as a whole, so one still part saves reading the rest
                self.first, numbers = first, [*first[0], *first[1]]
                for i in self.ids[1:]:
                    left, right = read(i, client)
                    numbers += left
                    numbers += right
                self.rows = np.array(numbers, float).reshape(len(self.ids), -1)
        return self.rows
