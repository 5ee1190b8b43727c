"""The handles that lift, turn, resize and throw what is selected."""

import contextlib
import math
from functools import lru_cache, partial
from typing import Any

import numpy as np

from common.editor.gestures import Handle, along_line, on_plane, snapped, units_in
from common.inspector.keys import KeyInfo, keys_of, tidy
from common.kinematics import Vec, clamp, toward
from common.levels.errors import TablePath
from common.rotations import Array, about, cross, rotate, unit
from common.simulation import Point
from common.view import Pixel, View
from drop_dummy.body import FASTEST, Body
from drop_dummy.editor.moving import Carried
from drop_dummy.editor.still import Placed, best_of, own_box
from drop_dummy.editor.tables import Tables
from drop_dummy.rules.links.grips import plain

AXES = np.eye(3)
UP = AXES[1]
AXIS_COLORS = ("#ff7a70", "#4fdcff", "#b99bff")
CLEAR = 34  # pixels from a thing to its handles
RING = 72, 150  # pixels: the least and the most radius of a ring for turning
ARROW = 0.3  # units of arrow for each unit/s
SLOWEST = 0.5  # units/s; a shorter arrow is none


@lru_cache(16)
def size_keys(kind: type[Body], values: tuple[tuple[str, Any], ...]) -> list[tuple[KeyInfo, int, int, Array]]:
    """Finds what makes a body larger, by trying each of its own numbers, so a mod's things get handles too.

    Each is a key, which of its numbers, an axis, and how far the body's two faces move along that for each 1.
    """
    fields, found = dict(values), []
    box = own_box(best_of(kind, fields))
    for name, value in values:
        key, numbers = keys_of(kind)[name], np.atleast_1d(value).tolist()
        for part, number in enumerate(numbers):
            step = (1 if key.form == "whole" else 0.01) * (1 if number + 1 <= key.limits[part][1] else -1)
            with contextlib.suppress(Exception):  # a mod's parts() may refuse it
                rates = (
                    own_box(best_of(kind, fields | {name: with_number(key, value, part, number + step)}))
                    - box
                ) / step
                growth = (rates[1] - rates[0]).round(2) + UP * 0.001  # upward, if it grows every way
                if growth.max() > 0.1:
                    found.append((key, part, int(growth.argmax()), rates[:, growth.argmax()]))
    return found


def with_number(key: KeyInfo, value: Any, part: int, number: float) -> Any:
    return [*value[:part], number, *value[part + 1 :]] if key.parts else number


class Handles:
    """The handles of a selection. `steps` are those of snapping: in units, and in degrees."""

    def __init__(self, carried: Carried, view: View, steps: tuple[float, float], bounds: Array) -> None:
        self.carried, self.view, (self.grid, self.angle_step), self.bounds = carried, view, steps, bounds
        self.middle = bounds.mean(0)
        self.clear = units_in(view, CLEAR, self.middle)

    def lift(self) -> Handle:
        carried, top = self.carried, self.middle + UP * (self.bounds[1, 1] - self.middle[1])
        knob = top + UP * self.clear * 1.2

        def drag(pointer: Pixel) -> Tables:
            bottom = carried.bounds[0, 1]
            height = snapped(bottom + along_line(self.view, pointer, knob, UP), min(self.grid, 0.25)) - bottom
            return carried.changes((0, carried.inside((0, height, 0))[1], 0))

        return Handle("lift", plain(knob), drag, plain(top), name="Lift")

    # Turning

    def ring(self, axis: int, pivot: Array) -> Array:
        """The points of the circle that a turning handle goes round. The first is the handle's own."""
        radius = clamp(
            float(np.linalg.norm(self.bounds[1] - self.middle)) + self.clear,
            *(units_in(self.view, pixels, pivot) for pixels in RING),
        )
        right, _, forward = self.view.axes
        start = (
            -right - forward * 0.4
            if axis == 1
            else UP * 0.8 + AXES[2 - axis] * math.copysign(1, right[2 - axis])
        )
        start = unit(start * (1 - AXES[axis]))
        if axis != 1 and abs(right[axis]) > abs(forward[axis]):  # or the two upright rings' handles may meet
            start = start * (-1, 1, -1)
        angles = np.linspace(0, math.tau, 41)[:, None]
        return pivot + radius * (start * np.cos(angles) + cross(AXES[axis], start) * np.sin(angles))

    def angle_at(self, axis: int, pivot: Array, knob: Array, pointer: Pixel) -> float:
        """The degrees by which the pointer has taken a handle round its ring."""
        if abs(self.view.ray(pointer)[axis]) < 0.15:  # the ring is seen edge on
            arm = knob - pivot
            degrees = math.degrees(
                along_line(self.view, pointer, knob, unit(cross(AXES[axis], arm))) / math.hypot(*arm)
            )
        else:
            start, now = knob - pivot, on_plane(self.view, pointer, pivot, AXES[axis]) - pivot
            degrees = math.degrees(math.atan2(cross(start, now)[axis], start @ now))
        return snapped(degrees, self.angle_step if axis == 1 else min(5, self.angle_step))

    # One body's own

    def sizes(self, path: TablePath, one: Placed) -> list[Handle]:
        body, handles = one.actor.body, list[Handle]()
        keys = [
            key
            for key in keys_of(type(body)).values()
            if key.form in ("number", "whole", "numbers") and key.unit in ("units", "")
        ]
        values = tuple(
            (key.name, value)
            for key in keys
            if key.name not in Body.model_fields and (value := vars(body)[key.name]) is not None
        )
        for key, part, axis, (low, high) in size_keys(type(body), values):
            way = one.in_arena(AXES[axis]) - one.key("position")
            is_high = high > -low + 0.01 or (
                high > -low - 0.01
                and way @ (self.view.axes[1] + self.view.axes[0] * 0.5 - self.view.axes[2]) > 0
            )
            face = one.box.mean(0)
            face[axis] = one.box[int(is_high), axis]
            start, way = one.in_arena(face), way if is_high else -way
            rate = high - low if way[1] > 0.9 and self.carried.is_resting else high if is_high else -low
            knob = start + way * self.clear
            while any(math.dist(knob, other.point) < self.clear * 1.2 for other in handles):
                knob = knob + way * self.clear
            drag = partial(self.resize, path, key, part, vars(body)[key.name], knob, way / rate)
            handles.append(
                Handle("size", plain(knob), drag, plain(start), name="" if key.parts else key.title)
            )
        return handles

    def resize(
        self, path: TablePath, key: KeyInfo, part: int, value: Any, knob: Array, way: Array, pointer: Pixel
    ) -> Tables:
        """The number grows by 1 as the handle goes 1 / length of `way` along it."""
        number = np.atleast_1d(value)[part] + along_line(self.view, pointer, knob, unit(way)) * math.hypot(
            *way
        )
        step = 1 if key.form == "whole" else min(self.grid, 0.1)
        number = clamp(max(snapped(number, step), step), *key.limits[part])
        return self.carried.reshaped({path: {key.name: tidy(with_number(key, value, part, number))}})

    def arrows(self, paths: list[TablePath], velocity: Array) -> list[Handle]:
        """One handle aims a throw along the ground. Once there is a throw, another aims it up or down."""
        reach = math.hypot(*(self.bounds[1] - self.middle)[::2]) * 0.8 + self.clear * 1.3
        flat = Vec(*velocity[::2].tolist())
        way = toward(flat.heading if flat.length else snapped(self.view.heading + 90, 90))
        foot = self.middle + (way * (reach + flat.length * ARROW)).at_height(0)
        tip = foot + UP * (self.clear * 1.5 + velocity[1] * ARROW)

        def throw(new: Any) -> Tables:
            return {
                path: {"velocity": np.clip(new, -FASTEST, FASTEST).round(2) if any(new) else None}
                for path in paths
            }

        def along(pointer: Pixel) -> Tables:
            arm = Vec(*(on_plane(self.view, pointer, self.middle, UP) - self.middle)[::2].tolist())
            speed = snapped((arm.length - reach) / ARROW, min(self.grid, 0.5))
            x, z = toward(snapped(arm.heading, min(self.angle_step, 5))) * (speed if speed >= SLOWEST else 0)
            return throw((x, velocity[1], z))

        def upward(pointer: Pixel) -> Tables:
            rise = snapped(velocity[1] + along_line(self.view, pointer, tip, UP) / ARROW, min(self.grid, 0.5))
            return throw((velocity[0], rise, velocity[2]))

        speed = f"{math.hypot(*velocity):.3g} units/s" if velocity.any() else ""
        arrow = Handle("arrow", plain(foot), along, plain(self.middle), name="" if speed else "Throw")
        return (
            [arrow, Handle("lift", plain(tip), upward, plain(foot), color="#ff8fc7", name=speed)]
            if speed
            else [arrow]
        )


def turned_about(axis: int, degrees: float, pivot: Array, point: Array) -> Point:
    return plain(rotate(about(AXES[axis], degrees), point - pivot) + pivot)
