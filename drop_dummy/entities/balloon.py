"""A balloon on a string. One lifts a ragdoll; heavier things need a bunch.

Try it: set LIFT to 5, and see how many a ragdoll needs then.
"""

import math
from functools import cache
from typing import Self

import numpy as np

from common import theme
from common.kinematics import clamp
from common.rotations import Array
from common.simulation import Point
from common.stage import Model, cylinder, lathe
from common.things import NotNegative, Positive
from drop_dummy.entities import arena
from drop_dummy.fitting import Fitting

LIFT: Positive = 36.0  # kg that one can carry
EAGERNESS: Positive = 1.8  # a bunch never pulls more than this many times the weight that it carries
RISE: Positive = 7.0  # units above where it was tied on at which it has no lift left, so things stay in sight
FADE: Positive = 4.0  # units below that, its lift begins to fade
DRAG: NotNegative = 0.06  # the share of its lift that holds it back, for each unit a second
STRING = 1.5  # units
OUTLINE = ((0, 0), (0.2, 0.12), (0.44, 0.42), (0.56, 0.76), (0.52, 1.05), (0.32, 1.28), (0, 1.37))


@cache
def on_a_string() -> Model:
    knot = lathe([(0, -0.1), (0.09, -0.1), (0.02, 0.04)], 6)
    string = cylinder(0.018, STRING, sides=3).painted("#505060")
    return string + (lathe(OUTLINE, 14, smooth=True) + knot).moved(y=STRING)


class Balloon(Fitting):
    """In a scene file: [[ragdoll.balloon]], after the thing that it lifts, with the place that it is `at`."""

    ceiling: Positive = 8  # units; the height at which it has no lift left
    colors = (theme.PINK, theme.GOLD, theme.GREEN, theme.BLUE, theme.ORANGE)
    key = "h"
    hint = "Click a thing to tie a balloon on"
    sound = "squeak"
    length = STRING + 0.75
    radius = 0.6
    lag = 0.2

    @classmethod
    def put_on(cls, place: Point) -> Self:
        return cls(ceiling=round(max(RISE, min(place[1] + RISE, arena.CEILING - cls.length)), 1))

    def pull(self, place: Point, velocity: Point, load: float, gravity: float) -> Point:
        lift = min(LIFT, EAGERNESS * load) * gravity
        x, y, z = (-lift * clamp(DRAG * speed, -1, 1) for speed in velocity)
        return x, y + lift * clamp((self.ceiling - place[1]) / FADE, 0, 1), z

    def direction(self, outward: Array, time: float, number: int) -> Array:
        """Each balloon in a bunch leans a different way, and they all sway."""
        turn, lean = number * 2.4, 0.42 * math.sqrt(number % 7)
        sway = 0.07 * math.sin(1.7 * time + turn)
        return np.array([lean * math.sin(turn) + sway, 1, lean * math.cos(turn)])

    def look(self) -> Model:
        return on_a_string()
