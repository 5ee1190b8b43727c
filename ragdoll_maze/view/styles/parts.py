"""What the styles have in common."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from common.rotations import cross, unit
from common.stage import Model, loft
from common.worlds.props import glowing, sheet, tower
from ragdoll_maze.maze import CELL

HALF = CELL / 2
SQUARE = np.array([(1, 0, 1), (1, 0, -1), (-1, 0, -1), (-1, 0, 1)])
ROUNDED = np.array([(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)])  # x and z


class Materials(NamedTuple):
    wall: str = "#7089b8"
    trim: str = "#c0392f"  # banners, flowers, snow or bone
    floor: str = "#333c5e"
    lamp: str = "#ffab4d"


class Style(NamedTuple):
    wall: Callable[[Materials, Random], Model]
    floor: Callable[[Materials, Random], Model]
    litter: Callable[[Materials, Random], Model]  # it lies on some cells of bare floor
    lamp: Callable[[Materials], Model]  # it stands on some walls
    corner: Callable[[Materials], Model] | None = None  # without one, the corners have towers
    overlap: float = 0.0  # units by which a wall grows into its neighbours, to hide the joins


def slab(width: float, length: float, *levels: tuple[float, float]) -> Model:
    """A block with a flat top. Each level is how far it is set in, and its height."""
    return loft([SQUARE * (width / 2 - inset, 0, length / 2 - inset) + (0, y, 0) for inset, y in levels])


def faceted(model: Model, chance: Random, variety: float) -> Model:
    """A copy in which each triangle is flat, and a little lighter or darker than the next."""
    corners = model.triangles.ravel()
    points = model.points[corners]
    normals = unit(cross(points[2::3] - points[::3], points[1::3] - points[::3])).repeat(3, 0)
    flat = Model(points, normals, model.colors[corners], np.arange(len(corners)).reshape(-1, 3))
    return flat.shaded(np.repeat([1 + chance.uniform(-variety, variety) for _ in model.triangles], 3))


def lump(chance: Random, rough: float, peak: float, *levels: tuple[float, float, float]) -> Model:
    """A rough mass that fills a cell. Each level has the inset of its sides and corners, and its height."""
    rings = [np.insert(ROUNDED * HALF, 1, 0, axis=1)]
    for side, corner, y in levels:
        ring = np.insert(ROUNDED * (HALF - np.array([[side], [corner]] * 4)), 1, y, axis=1)
        rings.append(ring + [[chance.uniform(-rough, rough) for _ in "xyz"] for _ in ring])
    top = (chance.uniform(-0.25, 0.25), peak, chance.uniform(-0.25, 0.25))
    return loft([*rings, np.array([top] * 8)], lid=False)


def paving(chance: Random, outlines: Sequence[Sequence[tuple[float, float]]], variety: float) -> Model:
    """Flat stones, given in halves of a cell. Each is lighter towards the far left, so its edges show."""
    stones = []
    for outline in outlines:
        stone = sheet(*((x * HALF, 0, z * HALF) for x, z in outline))
        slope = (stone.points - stone.points.mean(0)) @ (-0.1, 0, 0.16)
        stones.append(stone.shaded(1 + slope + chance.uniform(-variety, variety)))
    return Model.joined(stones)


def rough_ground(chance: Random, variety: float) -> Model:
    middle = (chance.uniform(-0.3, 0.3) * HALF, 0, chance.uniform(-0.3, 0.3) * HALF)
    points = [*np.insert(ROUNDED * HALF, 1, 0, axis=1), middle]
    fan = [(8, n, (n + 1) % 8) for n in range(8)]
    return faceted(Model.of(points, [(0, 1, 0)] * 9, fan), chance, variety)


def on_sides(front: Callable[[], Model]) -> Model:
    """Something for the front of a wall, and another for its left and its right."""
    return Model.joined([front().turned(y=heading) for heading in (0, 90, -90)])


def panel(left: float, right: float, bottom: float, top: float, out: float = 0.0) -> Model:
    """An upright rectangle on the front of a wall."""
    z = -HALF - out
    corners = [(left, bottom, z), (right, bottom, z), (right, top, z), (left, top, z)]
    return Model.of(corners, [(0, 0, -1)] * 4, [(0, 1, 2), (0, 2, 3)])


def scattered(model: Model, chance: Random, spread: float) -> Model:
    """A copy, turned any way and moved by up to `spread` units."""
    x, z = (chance.uniform(-spread, spread) for _ in "xz")
    return model.turned(y=chance.uniform(0, 360)).moved(x, 0, z)


def flame(color: str, size: float) -> Model:
    fire = tower((0.3, 0), (0.5, 0.45), (0, 1.6), sides=5)
    fire = fire.painted(color).painted("#fff2b0", where=fire.points[:, 1] < 0.2)
    return glowing(replace(fire, points=fire.points * size))
