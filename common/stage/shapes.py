"""Simple white models to build things from.

Boxes, bars, cylinders and cones stand on the ground. Spheres and capsules have their middle at the origin.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import Triangulator

from common.kinematics import Vec, toward
from common.rotations import cross, unit
from common.stage.model import Model

BEVEL = 0.06  # how much is shaved off an edge, so that it catches the light

Profile = Sequence[tuple[float, float]]


def lathe(profile: Profile, sides: int = 20, smooth: bool = False) -> Model:
    """Spin a line of (radius, height) points, given from the bottom up, round the y axis."""
    line = np.array(profile, float)
    facing = unit(np.diff(line, axis=0)[:, ::-1] * (1, -1))  # at right angles to each piece of the line
    if smooth:
        facing = unit(np.vstack([facing, (0, 1e-9)]) + np.vstack([(0, 1e-9), facing]))
        facing[line[:, 0] < 1e-9, 0] = 0  # the poles face straight up and down
        bands = np.arange(len(line) - 1)
    else:  # each piece gets two circles of its own, so the edges between pieces stay sharp
        line, facing = np.repeat(line, 2, 0)[1:-1], np.repeat(facing, 2, 0)
        bands = np.arange(0, len(line), 2)
    angles = np.arange(sides) * math.tau / sides
    circle = np.stack([np.sin(angles), np.zeros(sides), np.cos(angles)], 1)
    points, normals = (rows[:, :1, None] * circle + rows[:, 1:, None] * (0, 1, 0) for rows in (line, facing))
    a = bands[:, None] * sides + np.arange(sides)
    b = bands[:, None] * sides + (np.arange(sides) + 1) % sides
    return Model.of(points, unit(normals), np.stack([a, b, a + sides, b, b + sides, a + sides], -1))


def loft(rings: ArrayLike, lid: bool = True) -> Model:
    """A surface of flat faces over rings of points. The rings go upward, and each clockwise from above."""
    here = np.array(rings, float)
    beside = np.roll(here, -1, 1)
    corners = [here[:-1], beside[:-1], beside[1:], here[1:]]
    faces = np.stack(corners, 2).reshape(-1, 4, 3)
    normals = unit(cross(faces[:, 2] - faces[:, 0], faces[:, 3] - faces[:, 1]))
    sides = Model.of(faces, np.repeat(normals, 4, 0), np.arange(len(faces))[:, None] * 4 + (0, 1, 2, 0, 2, 3))
    if not lid:
        return sides
    top = here[-1]
    fan = [(0, i, i + 1) for i in range(1, len(top) - 1)]
    return Model.of(top, [unit(cross(top, beside[-1]).sum(0))] * len(top), fan) + sides


def _rounded(width: float, length: float, corner: float, pieces: int) -> list[Vec]:
    """The outline of a rectangle with each corner cut into pieces, clockwise."""
    x, z = width / 2 - corner, length / 2 - corner
    return [
        centre + toward(90 * (side + piece / pieces)) * corner
        for side, centre in enumerate([Vec(x, z), Vec(x, -z), Vec(-x, -z), Vec(-x, z)])
        for piece in range(pieces + 1)
    ]


@lru_cache(256)
def bar(width: float, height: float, length: float, corner: float, bevel: float = BEVEL) -> Model:
    """A block with round corners, a bevelled top and no underside."""
    outer = _rounded(width, length, corner, 5)
    inner = _rounded(width - 2 * bevel, length - 2 * bevel, max(0, corner - bevel), 5)
    levels = [(outer, 0.0), (outer, height - bevel), (inner, height)]
    return loft([[point.at_height(y) for point in outline] for outline, y in levels])


@lru_cache(256)
def box(width: float, height: float, length: float, bevel: float = BEVEL) -> Model:
    """A block with every edge bevelled."""
    bevel = min(bevel, width / 3, height / 3, length / 3)
    outer = _rounded(width, length, bevel, 1)
    inner = _rounded(width - 2 * bevel, length - 2 * bevel, 0, 1)
    levels = [([Vec(0, 0)] * 8, 0.0), (inner, 0.0), (outer, bevel), (outer, height - bevel), (inner, height)]
    return loft([[point.at_height(y) for point in outline] for outline, y in levels])


@lru_cache(256)
def capsule(radius: float, length: float, sides: int = 14) -> Model:
    """A cylinder with round ends, along the y axis. The length is that of the straight part."""
    quarter = np.linspace(0, math.pi / 2, max(2, sides // 4) + 1)
    top = [(radius * math.cos(angle), length / 2 + radius * math.sin(angle)) for angle in quarter]
    bottom = [(r, -y) for r, y in reversed(top)]
    model = lathe(bottom + (top if length else top[1:]), sides, smooth=True)
    on_axis = np.clip(model.points, (0, -length / 2, 0), (0, length / 2, 0))
    return Model.of(model.points, unit(model.points - on_axis), model.triangles)


def sphere(radius: float, sides: int = 20) -> Model:
    return capsule(radius, 0, sides)


def cylinder(radius: float, height: float, bevel: float = BEVEL, sides: int = 20) -> Model:
    bevel = min(bevel, radius / 3, height / 3)
    return lathe(
        [(0, 0), (radius, 0), (radius, height - bevel), (radius - bevel, height), (0, height)], sides
    )


def cone(radius: float, height: float, sides: int = 8) -> Model:
    """A cone with flat faces."""
    foot = [(toward(360 * side / sides) * radius).at_height(0) for side in range(sides)]
    return loft([[(0.0, 0.0, 0.0)] * sides, foot, [(0.0, height, 0.0)] * sides])


def ring(inner: float, outer: float, sides: int = 40) -> Model:
    """A flat ring that lies on the ground."""
    return lathe([(outer, 0), (inner, 0)], sides)


def soft_ring(radius: float, width: float) -> Model:
    """A flat ring that fades to each side, so that it looks smooth however thin it is. It is for a Glow."""
    model = lathe([(radius + width, 0), (radius, 0), (radius - width, 0)], 48)
    return model.painted("#ffffff00", where=abs(np.linalg.norm(model.points, axis=1) - radius) > width / 2)


@lru_cache(256)
def disc(radius: float, core: float = 0.0) -> Model:
    """A flat disc that is solid out to `core` and then fades away. It is for a Glow."""
    fade = np.linspace(0, 1, 6)
    profile = [(radius + (core - radius) * share, 0.0) for share in fade]
    model = lathe([*profile, (0, 0)] if core else profile, 24)
    distance = np.linalg.norm(model.points, axis=1)
    model.colors[:, 3] = np.interp(distance, (core, radius), (1, 0)) ** 2
    return model


def patch(outline: Sequence[Vec], *holes: Sequence[Vec]) -> Model:
    """A flat piece of ground of any shape, perhaps with holes in it."""
    triangulator = Triangulator()
    for point in outline:
        triangulator.addPolygonVertex(triangulator.addVertex(*point))
    for hole in holes:
        triangulator.beginHole()
        for point in hole:
            triangulator.addHoleVertex(triangulator.addVertex(*point))
    triangulator.triangulate()
    points = [(x, 0, z) for x, z in triangulator.getVertices()]
    triangles = [
        (triangulator.getTriangleV0(i), triangulator.getTriangleV1(i), triangulator.getTriangleV2(i))
        for i in range(triangulator.getNumTriangles())
    ]
    return Model.of(points, [(0, 1, 0)] * len(points), triangles)
