"""Questions about whole outlines, answered quickly with numpy for many points at once.

The tables here have a row for each point and a column for each edge.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from common.kinematics import Box, Outline, Shape, Vec, toward
from common.rotations import Array

TOUCH = 0.05  # units; a corner that is this near to an edge touches it


def corners_of(shape: Shape) -> list[Vec]:
    """A box's corners, or points all round a circle."""
    if isinstance(shape, Box):
        return shape.corners()
    return [shape.centre + toward(heading) * shape.radius for heading in range(0, 360, 15)]


def _offsets(outline: Outline, points: Sequence[Vec]) -> tuple[Array, Array, Array, Array]:
    """From each edge's start: the x and z to each point, and then the x and z to the edge's end."""
    (x, z), (start_x, start_z) = np.array(points, float).T, np.array(outline.corners, float).T
    end_x, end_z = np.array([edge.end for edge in outline.edges], float).T
    return x[:, None] - start_x, z[:, None] - start_z, end_x - start_x, end_z - start_z


def distances(outline: Outline, points: Sequence[Vec]) -> Array:
    """How far each point is from each edge."""
    x, z, along_x, along_z = _offsets(outline, points)
    share = ((x * along_x + z * along_z) / (along_x**2 + along_z**2)).clip(0, 1)
    return np.sqrt((x - along_x * share) ** 2 + (z - along_z * share) ** 2)


def _sides(outline: Outline, points: Sequence[Vec]) -> Array:
    """Positive where a point is on the right of an edge, and negative where it is on the left."""
    x, z, along_x, along_z = _offsets(outline, points)
    return x * along_z - z * along_x


def inside(outline: Outline, points: Sequence[Vec]) -> NDArray[np.bool_]:
    """Outline.contains() for each point."""
    beyond = np.array(points, float)[:, 1:] < np.array(outline.corners, float)[:, 1]
    level = beyond != np.roll(beyond, -1, 1)  # the edge has an end on each side of the point's z
    return np.logical_xor.reduce(level & ((_sides(outline, points) > 0) == beyond), axis=1)


def _splits(outline: Outline, other: Outline) -> NDArray[np.bool_]:
    """Whether each edge of the other has its two ends on opposite sides of each edge of the outline."""
    sides = _sides(outline, [*other.corners, other.corners[0]])
    return sides[:-1] * sides[1:] < 0


def crosses_itself(outline: Outline) -> bool:
    """Whether two edges cross, or a corner touches any edge besides its own two."""
    splits, touches = _splits(outline, outline), distances(outline, outline.corners) < TOUCH
    return bool((splits & splits.T).any() or touches.sum() > 2 * len(outline.corners))


def overlap(first: Outline, second: Outline) -> bool:
    """Whether two outlines have any ground in common."""
    one, other = first.bounds(), second.bounds()
    apart, reach = other.centre - one.centre, (one.size + other.size) * 0.5
    if abs(apart.x) > reach.x or abs(apart.z) > reach.z:
        return False  # a quick answer for the usual case
    if (_splits(first, second) & _splits(second, first).T).any():
        return True
    pairs = (first, second), (second, first)  # no edges cross, but one may lie in the other
    return any(inside(a, [start.blended(end, 0.5) for start, end in b.edges]).any() for a, b in pairs)
