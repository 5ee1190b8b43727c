"""A place or a direction in the arena. Unlike Ursina's Vec3, it has the physics' double precision."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from common.rotations import from_angles, rotate


class Vector(NamedTuple):
    """It can be added to any three numbers, such as (0, 1, 0) or a Vec3."""

    x: float
    y: float
    z: float

    def __add__(self, other: Iterable[float]) -> "Vector":  # type: ignore[override]
        x, y, z = other
        return Vector(self.x + x, self.y + y, self.z + z)

    def __sub__(self, other: Iterable[float]) -> "Vector":
        x, y, z = other
        return Vector(self.x - x, self.y - y, self.z - z)

    def __rsub__(self, other: Iterable[float]) -> "Vector":
        return -self + other

    def __mul__(self, factor: float) -> "Vector":  # type: ignore[override]
        return Vector(self.x * factor, self.y * factor, self.z * factor)

    def __truediv__(self, divisor: float) -> "Vector":
        return self * (1 / divisor)

    def __neg__(self) -> "Vector":
        return self * -1

    def __radd__(self, other: Iterable[float]) -> "Vector":
        return self + other

    def __rmul__(self, factor: float) -> "Vector":  # type: ignore[override]
        return self * factor

    @property
    def length(self) -> float:
        return math.hypot(*self)

    def dot(self, other: Iterable[float]) -> float:
        return sum(a * b for a, b in zip(self, other, strict=True))

    def normalized(self) -> "Vector":
        """The same direction, with a length of 1. The zero vector stays as it is."""
        return self / (self.length or 1)

    def turned(self, rotation: Iterable[float]) -> "Vector":
        """Turned by degrees about x, y and z, as in `Vector(0, 1, 0).turned(self.rotation)`."""
        return Vector(*rotate(from_angles(*rotation), self).tolist())
