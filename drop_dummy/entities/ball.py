"""A light, bouncy ball. C drops one.

Try it: set bounce to 1 and drag to 0, and it will never stop.
"""

import random
from functools import cache
from typing import Self

from common.simulation import Point
from common.stage import Model
from common.things import Positive
from drop_dummy.body import Body, Capsule, Part, Size

RADII: tuple[Size, Size] = (0.38, 0.68)  # units: the smallest and the largest that C drops
MASSES: tuple[Positive, Positive] = (1.5, 3.0)  # kg


@cache
def banded() -> Model:
    """A sphere with a darker band, which shows it spinning."""
    return Capsule(1).model(lambda ball: ball.painted("#a8b8e8", where=abs(ball.points[:, 1]) < 0.1), 20)


class Ball(Body):
    """In a scene file: [[ball]] with a position and, if you like, a radius."""

    radius: Size = 0.58
    mass: Positive = 2
    colors = ("#22b5ff", "#2fdcff")
    key = "c"
    bounce = 0.78
    spin_drag = 0.5
    sound = "boing"
    gloss = 0.8

    def parts(self) -> tuple[Part, ...]:
        return (Part(Capsule(self.radius), self.mass),)

    def look(self) -> list[Model]:
        return [banded()]

    @property
    def scale(self) -> float:
        return self.radius

    @classmethod
    def dropped(cls, position: Point, chance: random.Random) -> Self:
        return cls(position=position, radius=chance.uniform(*RADII), mass=chance.uniform(*MASSES))
