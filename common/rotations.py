"""Turning things in 3D. A rotation is a quaternion (x, y, z, w), as in PyBullet.

Most functions take one value or a whole array of them.
"""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import LMatrix3d, LQuaterniond, LVector3d

# Panda3D's double-precision types. For calculations on one body at a time, they are far quicker than numpy.
Matrix: TypeAlias = LMatrix3d
Quaternion: TypeAlias = LQuaterniond
Vector: TypeAlias = LVector3d

Array = NDArray[np.float64]
UPRIGHT = (0.0, 0.0, 0.0, 1.0)  # no rotation at all
NEXT, LAST = np.array([1, 2, 0]), np.array([2, 0, 1])  # the axes after and before x, y and z


def unit(vector: ArrayLike) -> Array:
    """The same direction, with a length of 1."""
    vector = np.asarray(vector, float)
    squared = (vector * vector).sum(-1, keepdims=True)  # np.linalg.norm() is slower on small arrays
    return vector / np.maximum(np.sqrt(squared), 1e-12)


def cross(a: Array, b: Array) -> Array:
    """The cross product. It is several times quicker than numpy's on the small arrays that the games use."""
    return a.take(NEXT, -1) * b.take(LAST, -1) - a.take(LAST, -1) * b.take(NEXT, -1)


def about(axis: ArrayLike, degrees: float) -> Array:
    """A turn about an axis: clockwise, seen from the axis's tip."""
    half = np.radians(degrees) / 2
    return np.append(unit(axis) * np.sin(half), np.cos(half))


def from_angles(x: float, y: float, z: float) -> Array:
    """The rotation that Ursina gives an Entity with rotation=(x, y, z), in degrees."""
    halves = np.radians([x, y, -z]) / 2
    (sx, sy, sz), (cx, cy, cz) = np.sin(halves).tolist(), np.cos(halves).tolist()
    return combined((cy * sx, sy * cx, -sy * sx, cy * cx), (0, 0, sz, cz))  # about z, then x, then y


def to_angles(turn: Array) -> Array:
    """A quaternion as degrees about x, y and z: the opposite of from_angles()."""
    right, up, forward = rotate(turn, np.eye(3))
    level = math.hypot(forward[0], forward[2])
    x = math.atan2(-forward[1], level)
    if level < 1e-7:  # facing straight up or down, a turn about y and one about z come to the same
        return np.degrees([x, math.atan2(-right[2], right[0]), 0])
    return np.degrees([x, math.atan2(forward[0], forward[2]), -math.atan2(right[1], up[1])])


def between(start: ArrayLike, end: ArrayLike) -> Array:
    """The shortest turn that takes one direction to another."""
    start, end = unit(start), unit(end)
    if start @ end < -0.999999:  # opposite ways: any axis across them will do
        return about(cross(start, np.array([0.6, 0.64, 0.48])), 180)
    return unit(np.append(cross(start, end), 1 + start @ end))


def combined(outer: ArrayLike, inner: ArrayLike) -> Array:
    """The inner rotation followed by the outer one."""
    a, b = np.asarray(outer, float), np.asarray(inner, float)
    axis = a[..., 3:] * b[..., :3] + b[..., 3:] * a[..., :3] + cross(a[..., :3], b[..., :3])
    w = a[..., 3:] * b[..., 3:] - (a[..., :3] * b[..., :3]).sum(-1, keepdims=True)
    return np.concatenate([axis, w], -1)


def inverse(rotation: ArrayLike) -> Array:
    return np.asarray(rotation, float) * (-1, -1, -1, 1)


def rotate(rotation: ArrayLike, vector: ArrayLike) -> Array:
    turn, vector = np.asarray(rotation, float), np.asarray(vector, float)
    twice = 2 * cross(turn[..., :3], vector)
    return vector + turn[..., 3:] * twice + cross(turn[..., :3], twice)
