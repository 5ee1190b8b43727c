"""A camera as plain geometry: where a point shows on the screen, and what lies under the pointer."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from common.kinematics import Vec
from common.rotations import Array
from common.simulation import Point

SCREEN_HEIGHT = 720  # the games count pixels as if every window were this high


class Pixel(NamedTuple):
    """A place in the window, from its top left corner."""

    x: float
    y: float


@dataclass(frozen=True)
class View:
    eye: Point
    pitch: float  # degrees below the horizon
    fov: float  # degrees from the top of the window to the bottom
    heading: float = 0.0
    width: float = 1280.0  # pixels

    @cached_property
    def axes(self) -> Array:
        """The camera's right, up and forward."""
        sin, cos = math.sin(math.radians(self.pitch)), math.cos(math.radians(self.pitch))
        x, z = math.sin(math.radians(self.heading)), math.cos(math.radians(self.heading))
        return np.array([(z, 0, -x), (x * sin, cos, z * sin), (x * cos, -sin, z * cos)])

    @property
    def focal_length(self) -> float:
        """The pixels that one unit covers, one unit in front of the camera."""
        return SCREEN_HEIGHT / 2 / math.tan(math.radians(self.fov / 2))

    def to_screen(self, point: ArrayLike) -> Pixel:
        return Pixel(*self.all_to_screen(point)[0].tolist())

    def all_to_screen(self, points: ArrayLike) -> tuple[Array, Array]:
        """Where each point shows, and how far in front of the camera it is."""
        seen = (np.asarray(points, float) - self.eye) @ self.axes.T
        scale = self.focal_length / np.maximum(seen[..., 2:], 1e-6)
        return seen[..., :2] * scale * (1, -1) + (self.width / 2, SCREEN_HEIGHT / 2), seen[..., 2]

    def ray(self, pixel: Pixel) -> Array:
        """The direction from the eye through a pixel."""
        direction = np.array([pixel.x - self.width / 2, SCREEN_HEIGHT / 2 - pixel.y, self.focal_length])
        return direction @ self.axes / np.linalg.norm(direction)

    def ground_under(self, pixel: Pixel, height: float = 0.0) -> Vec:
        """Where a pixel falls on level ground. The sky counts as ground a long way off."""
        x, y, z = self.ray(pixel).tolist()
        drop = height - self.eye[1]
        distance = min(drop / y, 1000.0) if drop * y > 0 else 1000.0
        return Vec(self.eye[0] + x * distance, self.eye[2] + z * distance)

    def backed_off(self, distance: float) -> "View":
        x, y, z = (self.eye - self.axes[2] * distance).tolist()
        return replace(self, eye=(x, y, z))

    def shortfall(self, points: Iterable[Point]) -> float:
        """How far the camera must back off for all of the points to show; 0 if they already do."""
        x, y, depth = self.axes @ np.subtract(list(points), self.eye).T
        needed = np.maximum(abs(x) / self.width, abs(y) / SCREEN_HEIGHT) * 2 * self.focal_length
        return max(0.0, float((needed - depth).max()))
