"""The shapes that a part can have. Each has its middle at the origin."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from common.rotations import Array, rotate
from common.stage import Model, box, capsule, cylinder

SIDES = 12  # that a capsule is drawn with
THIN = 0.2  # units; a capsule up to this radius counts as thin
FAR_SIDES = (6, 10)  # for a thin and a thick capsule, when they are only a few pixels wide

# Plainer models, with fewer triangles, that a slow computer may draw in place of these when they are far off.
FAR_MODELS: WeakKeyDictionary[Model, Model] = WeakKeyDictionary()


class Capsule(NamedTuple):
    """A cylinder with round ends, along the y axis. With no length it is a sphere."""

    radius: float
    length: float = 0.0  # of the straight part

    @property
    def inner_radius(self) -> float:
        """The distance from its middle to the nearest point of its surface."""
        return self.radius

    @property
    def outer_radius(self) -> float:
        """The distance from its middle to the furthest point of its surface."""
        return self.radius + self.length / 2

    def reach(self, rotation: Array) -> Array:
        """How far it sticks out from its middle along x, y and z, when turned like this."""
        return abs(rotate(rotation, (0, self.length / 2, 0))) + self.radius

    def inertia(self) -> Array:
        """Its moments of inertia about x, y and z, for each kg."""
        radius, length = self
        tube = length / (length + 4 / 3 * radius)  # the straight part's share of the mass
        ends = 2 / 5 * radius**2 + np.array([1, 0, 1]) * (length**2 / 4 + 3 / 8 * length * radius)
        return tube * Cylinder(radius, length).inertia() + (1 - tube) * ends

    def model(self, paint: Callable[[Model], Model] = lambda model: model, sides: int = SIDES) -> Model:
        """`paint` is given the plain white model, and returns the one to draw."""
        model = paint(capsule(self.radius, self.length, sides))
        if self.radius < 2 * THIN:
            FAR_MODELS[model] = paint(capsule(self.radius, self.length, FAR_SIDES[self.radius > THIN]))
        elif sides > SIDES:
            FAR_MODELS[model] = paint(capsule(self.radius, self.length, SIDES))
        return model


class Cuboid(NamedTuple):
    width: float
    height: float
    length: float

    @property
    def inner_radius(self) -> float:
        return min(self) / 2

    @property
    def outer_radius(self) -> float:
        return math.hypot(*self) / 2

    def reach(self, rotation: Array) -> Array:
        return abs(rotate(rotation, np.diag(self) / 2)).sum(0)

    def inertia(self) -> Array:
        squares = np.square(self)
        return (squares.sum() - squares) / 12

    def model(self) -> Model:
        return centred(box(*self))


@dataclass(frozen=True)  # as a NamedTuple, it would equal a Capsule with the same numbers
class Cylinder:
    """A cylinder with flat ends, along the y axis."""

    radius: float
    height: float

    @property
    def inner_radius(self) -> float:
        return min(self.radius, self.height / 2)

    @property
    def outer_radius(self) -> float:
        return math.hypot(self.radius, self.height / 2)

    def reach(self, rotation: Array) -> Array:
        axis = rotate(rotation, (0, 1, 0))
        return abs(axis) * self.height / 2 + self.radius * np.sqrt(abs(1 - axis**2))

    def inertia(self) -> Array:
        across = self.radius**2 / 4 + self.height**2 / 12
        return np.array([across, self.radius**2 / 2, across])

    def model(self) -> Model:
        return cylinder_model(self)


@lru_cache(256)
def centred(model: Model) -> Model:
    return model.moved(y=-model.points[:, 1].max() / 2)


@lru_cache(256)
def cylinder_model(shape: Cylinder) -> Model:
    return centred(cylinder(shape.radius, shape.height, sides=24))
