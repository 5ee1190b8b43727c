"""A camera as plain geometry: where a point shows, what is under the pointer, and fitting things in."""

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
HORIZON, HORIZON_IN_HEIGHTS = 1000.0, 20  # units, or times the camera's height if that is farther


class Pixel(NamedTuple):
    """A place in the window, from its top left corner."""

    x: float
    y: float


class Margins(NamedTuple):
    """Pixels to keep clear at the window's edges, such as for the HUD."""

    top: float
    side: float
    bottom: float

    @staticmethod
    def outside(top: float, bottom: float, least_height: float, side: float = 0.0) -> "Margins":
        """The margins that leave the band between two heights free. A band that is too thin is widened."""
        extra = max(0.0, least_height - (bottom - top)) / 2
        return Margins(top - extra, side, SCREEN_HEIGHT - bottom - extra)


NO_MARGINS = Margins(0, 0, 0)


@dataclass(frozen=True)
class View:
    eye: Point
    pitch: float  # degrees below the horizon
    fov: float  # degrees from the top of the window to the bottom
    heading: float = 0.0
    width: float = 1280.0  # pixels

    @cached_property
    def directions(self) -> tuple[Point, Point, Point]:
        """The camera's right, up and forward. For a single point, tuples are quicker than an array."""
        sin, cos = math.sin(math.radians(self.pitch)), math.cos(math.radians(self.pitch))
        x, z = math.sin(math.radians(self.heading)), math.cos(math.radians(self.heading))
        return (z, 0, -x), (x * sin, cos, z * sin), (x * cos, -sin, z * cos)

    @cached_property
    def axes(self) -> Array:
        """The same three directions, as the rows of a matrix."""
        return np.array(self.directions)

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
        return np.array(self._ray(pixel))

    def _ray(self, pixel: Pixel) -> list[float]:
        x, y, z = pixel.x - self.width / 2, SCREEN_HEIGHT / 2 - pixel.y, self.focal_length
        length = math.hypot(x, y, z)
        parts = zip(*self.directions, strict=True)
        return [(x * right + y * up + z * forward) / length for right, up, forward in parts]

    def ground_under(self, pixel: Pixel, height: float = 0.0) -> Vec:
        """Where a pixel falls on level ground. A pixel of sky gives a place on the horizon."""
        x, y, z = self._ray(pixel)
        drop = height - self.eye[1]
        horizon = max(HORIZON, HORIZON_IN_HEIGHTS * abs(drop))
        distance = min(drop / y, horizon) if drop * y > 0 else horizon
        return Vec(self.eye[0] + x * distance, self.eye[2] + z * distance)

    def moved(self, offset: ArrayLike) -> "View":
        x, y, z = np.add(self.eye, offset).tolist()
        return replace(self, eye=(x, y, z))

    def backed_off(self, distance: float) -> "View":
        x, y, z = (at - way * distance for at, way in zip(self.eye, self.directions[2], strict=True))
        return replace(self, eye=(x, y, z))

    def fitted(self, points: Iterable[Point], margins: Margins = NO_MARGINS) -> tuple["View", float]:
        """The view, backed off until the points fit inside the margins; and how far that was, if at all."""
        x, y, depth = self.axes @ np.subtract(list(points), self.eye).T
        top, side, bottom = margins
        width, height = self.width - 2 * side, SCREEN_HEIGHT - top - bottom
        needed = np.maximum(abs(x) / width, abs(y) / height) * 2 * self.focal_length
        set_back = max(0.0, float((needed - depth).max()))
        view = self.backed_off(set_back)
        # Move it up or down, so that what it looked at shows midway between the top and bottom margins.
        rise = (top - bottom) / 2 * math.hypot(*view.eye) / self.focal_length
        return view.moved(self.axes[1] * rise), set_back

    def centred_on(self, points: list[Point], margins: Margins, nearest: float) -> "View":
        """Like fitted(), but the camera may move anywhere that keeps `nearest` units from every point."""
        x, y, depth = self.axes @ np.transpose(points)
        halves = SCREEN_HEIGHT / 2, self.width / 2, SCREEN_HEIGHT / 2
        up, across, down = np.maximum(1, np.subtract(halves, margins)) / self.focal_length
        # Each margin is a plane through the eye. Move each one up to the points, and see where they meet.
        right, left = max(x - across * depth), min(x + across * depth)
        high, low = max(y - up * depth), min(y + down * depth)
        back = min((left - right) / (2 * across), (low - high) / (up + down), min(depth) - nearest)
        eye = np.array([(left + right) / 2, (high + low + (up - down) * back) / 2, back]) @ self.axes
        return self.moved(eye - self.eye)
