"""What a press on the stage turns into, and the handles that can be dragged."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from common.levels.toml.document import Changes
from common.rotations import Array
from common.simulation import Point
from common.view import Pixel, View

REACH = 20  # pixels from a handle's middle; a finger covers about that much
GRID, FINE_GRID = 0.5, 0.01  # units: with snapping, and without
ANGLE, FINE_ANGLE = 15.0, 1.0  # degrees


class Gesture(NamedTuple):
    """In a drag, `move` is called for each new place and then `end`. With no drag, only `tap` is."""

    move: Callable[[Pixel], object] = lambda pointer: None
    end: Callable[[], object] = lambda: None
    tap: Callable[[], object] = lambda: None


class Handle(NamedTuple):
    """A knob on the stage. Its shape says what it does."""

    shape: Literal["move", "corner", "add", "turn", "size", "lift", "arrow"]
    point: Point
    drag: Callable[[Pixel], Changes]  # what would change, if the knob were let go at a place in the window
    stem: Point | None = None  # a line is drawn from here to the knob
    tap: Callable[[], object] = lambda: None
    color: str = ""  # in place of its shape's usual one
    name: str = ""  # shown beside it


def in_steps(start: Pixel, action: Callable[[Pixel, Pixel], object]) -> Callable[[Pixel], None]:
    """A gesture's `move`, from an action that wants the pointer's last place as well as its new one."""
    last = start

    def move(pointer: Pixel) -> None:
        nonlocal last
        action(last, pointer)
        last = pointer

    return move


def handle_at(handles: list[Handle], view: View, pointer: Pixel) -> Handle | None:
    """The nearest handle that is within reach."""
    distances = [math.dist(view.to_screen(handle.point), pointer) for handle in handles]
    return handles[distances.index(min(distances))] if distances and min(distances) < REACH else None


def snapped(value: float, step: float) -> float:
    return round(value / step) * step


def along_line(view: View, pointer: Pixel, start: ArrayLike, direction: ArrayLike) -> float:
    """How far along a line the pointer is. The direction has a length of 1."""
    ray, way = view.ray(pointer), np.asarray(direction, float)
    to_eye, facing = view.eye - np.asarray(start, float), float(ray @ way)
    if abs(facing) > 0.995:  # the line is seen end on, so up the window counts as along it
        distance = math.hypot(*to_eye)
        return (view.to_screen(start).y - pointer.y) * distance / view.focal_length
    return float(to_eye @ way - facing * (to_eye @ ray)) / (1 - facing**2)


def on_plane(view: View, pointer: Pixel, point: ArrayLike, normal: ArrayLike) -> Array:
    """Where the pointer is on a flat plane through a point."""
    ray = view.ray(pointer)
    facing = float(ray @ np.asarray(normal, float))
    facing = math.copysign(max(abs(facing), 0.05), facing)  # a plane may be seen edge on
    to_plane = np.asarray(point, float) - view.eye
    distance = to_plane @ np.asarray(normal, float) / facing
    return view.eye + ray * abs(distance)


def units_in(view: View, pixels: float, at: ArrayLike) -> float:
    """The length that covers some pixels at a place, for a handle that should stay clear of its thing."""
    return pixels * float(view.all_to_screen(at)[1]) / view.focal_length
