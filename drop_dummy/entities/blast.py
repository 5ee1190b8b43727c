"""A blast: it throws everything near it up and away. X sets one off at the pointer.

Try it: set SPEED to -20, and it sucks things in.
"""

import numpy as np

from common import theme
from common.rotations import Array, unit
from common.simulation import Point
from common.stage import Sparks
from common.things import Number, Positive

REACH: Positive = 6.5  # units
SPEED: Number = 19.0  # units/s that it gives to what is right beside it
TOP_SPEED = 40.0  # units/s; however many go off at once, nothing flies faster
DEPTH = 1.5  # units; it pushes from this far below, so that things fly rather than slide
HEAVY: Positive = 30.0  # kg; anything heavier is thrown less far
FIRE = (theme.YELLOW, theme.ORANGE, theme.GOLD, theme.RED)
SMOKE = ("#ffffff", "#c5ccd8")


def kicks(offsets: Array, mass: float) -> Array:
    """The velocity that each part of a body gains, from where each is as seen from the blast."""
    nearness = np.clip(1 - (np.linalg.norm(offsets, axis=1, keepdims=True) / REACH) ** 2, 0, 1)
    return unit(offsets + np.array([0, DEPTH, 0])) * nearness * SPEED * min(1.0, (HEAVY / mass) ** 0.5)


def show(sparks: Sparks, place: Point) -> None:
    sparks.burst(place, SMOKE, 26, speed=2.4 * REACH, rise=1.5, size=0.4, life=0.6, glow=0.3)
    sparks.burst(place, FIRE, 22, speed=5, rise=8, size=0.75, life=0.42, glow=0.8)
    sparks.burst(place, FIRE, 30, speed=14, rise=20, size=0.13, life=0.9, gravity=14, shape="flake")
