"""Caches the poses or velocities of a body's parts until the next step, since reading them is slow."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from common.rotations import Array
from common.simulation import STEP, Point
from drop_dummy.physics.speedometer import Pulls


class Activity:
    """The state of the simulation that all the rigs of one world share."""

    def __init__(self) -> None:
        self.steps = 0  # how many Bullet has taken
        self.all_asleep = False  # if so, steps are skipped
        self.gravity = 0.0  # units/s²
        self.has_air = False  # if so, the rules work out each body's drag
        self.scenery_bounce = 0.0  # the most that the scene gives any scenery
        self.substep = STEP  # seconds: the length of the last one
        self.forces: list[tuple[int, Point, Point]] = []  # for the next step: the part, force and place
        self.hand: Callable[[float], None] | None = None  # called before each substep, with its length
        self.pulls_on: Callable[[int], Pulls | None] | None = None  # see Network.pulls_on()
        # While the lab measures: see rules/measuring/meter.py
        self.gauge: Any = None  # a Gauge, which is read after each substep
        self.before_change: Callable[[Any], None] | None = None  # is given a rig that is about to be moved
        self.not_solid: set[int] = set()  # the ids of such parts
        # A quick bounce is over within a step. So for the parts that have asked, each substep's are noted.
        self.listeners: set[int] = set()  # for the next step
        self.hits: dict[int, set[int]] = {}  # in the last step


class CachedRows:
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
            if first != self.first:  # a body sleeps as a whole, so if one part is unchanged, all are
                self.first, numbers = first, [*first[0], *first[1]]
                for i in self.ids[1:]:
                    left, right = read(i, client)
                    numbers += left
                    numbers += right
                self.rows = np.array(numbers, float).reshape(len(self.ids), -1)
        return self.rows
