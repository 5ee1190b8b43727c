"""A heavy cube, good for stacking. B drops one.

Try it: set SIZES to (2, 3), or friction to 0 for blocks of ice.
"""

import random
from typing import Self

from common import theme
from common.simulation import Point
from common.stage import Model
from common.things import Positive
from drop_dummy.body import Body, Cuboid, Part, Size

SIZES: tuple[Size, Size] = (0.85, 1.35)  # units: the smallest and the largest that B drops
MASSES: tuple[Positive, Positive] = (9.0, 18.0)  # kg


class Cube(Body):
    """In a scene file: [[cube]] with a position and, if you like, a size."""

    size: Size = 1.2
    mass: Positive = 14
    colors = ("#ff9a24", theme.GOLD)
    key = "b"
    label = "Box"
    friction = 0.8

    def parts(self) -> tuple[Part, ...]:
        return (Part(Cuboid(self.size, self.size, self.size), self.mass),)

    def look(self) -> list[Model]:
        return [Cuboid(1, 1, 1).model()]

    @property
    def scale(self) -> float:
        return self.size

    @classmethod
    def dropped(cls, position: Point, chance: random.Random) -> Self:
        size, mass = chance.uniform(*SIZES), chance.uniform(*MASSES)
        return cls(position=position, rotation=(0, chance.uniform(0, 90), 0), size=size, mass=mass)
