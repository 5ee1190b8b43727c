"""The handles that lift, turn and throw the bodies that are selected."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from common.editor.gestures import Handle, along_line, on_plane, snapped, units_in
from common.kinematics import Vec, clamp, toward
from common.levels.toml.document import Changes
from common.rotations import Array, about, cross, rotate, unit
from common.view import Pixel, View
from drop_dummy.body import FASTEST
from drop_dummy.editor.scene.moving import AXES, Carried
from drop_dummy.editor.scene.resting import UP
from drop_dummy.editor.scene.tables import Tables
from drop_dummy.rules.links.grips import plain

AXIS_COLORS = ("#ff7a70", "#4fdcff", "#b99bff")
RISE_COLOR = "#ff8fc7"
CLEAR = 34  # pixels from a thing to its handles
RING_RADII = 72, 150  # pixels: the least and the most, of a ring for turning
RING_SIDES = 40
EDGE_ON = 0.15  # a ring is seen edge on if less than this share of the line of sight is along its axis
ARROW = 0.3  # units of arrow for each unit/s
SLOWEST = 0.5  # units/s; a shorter arrow is none
# The coarsest steps that these snap to
HEIGHT_STEP = 0.25  # units
SPEED_STEP = 0.5  # units/s
AIM_STEP = 5  # degrees, of a tilt or a throw


class Turn(NamedTuple):
    axis: int  # 0, 1 or 2, for x, y or z
    degrees: float


class Handles:
    """The handles of a selection. They follow it in a gesture, unless that is `turning` it."""

    def __init__(
        self, carried: Carried, view: View, grid: float, angle_step: float, turning: Turn | None
    ) -> None:
        self.carried, self.view, self.turning = carried, view, turning
        self.grid, self.angle_step = grid, angle_step
        self.bounds = carried.bounds if turning else carried.bounds_now()
        self.middle = self.bounds.mean(0)
        self.pivot = np.array(carried.pivot())
        self.clear = units_in(view, CLEAR, self.middle)

    def lift(self) -> Handle:
        carried = self.carried
        top = np.array([self.middle[0], self.bounds[1, 1], self.middle[2]])
        knob = top + UP * self.clear * 1.2

        def drag(pointer: Pixel) -> Tables:
            bottom = carried.bounds[0, 1]
            height = snapped(bottom + along_line(self.view, pointer, knob, UP), min(self.grid, HEIGHT_STEP))
            _, rise, _ = carried.inside((0, height - bottom, 0))
            return carried.changes((0, rise, 0))

        return Handle("lift", plain(knob), drag, plain(top), name="Lift")

    # Turning

    def turner(self, axis: int, changes_for: Callable[[Turn], Changes]) -> Handle:
        """The handle that goes round an axis."""
        knob = self.ring(axis)[0]
        if self.turning:
            degrees, name = self.turning.degrees, f"{self.turning.degrees:g}°"
        else:
            degrees, name = 0, "Turn" if axis == 1 else "Tilt"
        point = rotate(about(AXES[axis], degrees), knob - self.pivot) + self.pivot

        def drag(pointer: Pixel) -> Changes:
            return changes_for(Turn(axis, self.angle_at(axis, knob, pointer)))

        return Handle("turn", plain(point), drag, plain(self.pivot), color=AXIS_COLORS[axis], name=name)

    def ring(self, axis: int) -> Array:
        """The points of the circle that a turning handle goes round. The first is the handle's own."""
        least, most = (units_in(self.view, pixels, self.pivot) for pixels in RING_RADII)
        radius = clamp(math.dist(self.bounds[1], self.middle) + self.clear, least, most)
        right, _, forward = self.view.axes
        if axis == 1:
            start = -right - forward * 0.4
        else:
            start = UP * 0.8 + AXES[2 - axis] * math.copysign(1, right[2 - axis])
            if abs(right[axis]) > abs(forward[axis]):  # or the two upright rings' handles may meet
                start = start * (-1, 1, -1)
        start = unit(start * (1 - AXES[axis]))
        angles = np.linspace(0, math.tau, RING_SIDES + 1)[:, None]
        return self.pivot + radius * (start * np.cos(angles) + cross(AXES[axis], start) * np.sin(angles))

    def angle_at(self, axis: int, knob: Array, pointer: Pixel) -> float:
        """The degrees by which the pointer has taken a handle round its ring."""
        arm = knob - self.pivot
        if abs(self.view.ray(pointer)[axis]) < EDGE_ON:
            tangent = unit(cross(AXES[axis], arm))
            radians = along_line(self.view, pointer, knob, tangent) / math.hypot(*arm)
        else:
            now = on_plane(self.view, pointer, self.pivot, AXES[axis]) - self.pivot
            radians = math.atan2(cross(arm, now)[axis], arm @ now)
        step = self.angle_step if axis == 1 else min(AIM_STEP, self.angle_step)
        return snapped(math.degrees(radians), step)

    # Throwing

    def arrows(self) -> list[Handle]:
        """One handle aims a throw along the ground. Once there is a throw, another aims it up or down."""
        placed = self.carried.scene.placed
        movers = [path for path in self.carried.bodies if not placed[path].actor.rig.fixed]
        if not movers or self.carried.is_held:
            return []
        velocity = placed[movers[0]].key("velocity")
        reach = from_above(self.bounds[1] - self.middle).length * 0.8 + self.clear * 1.3
        flat = from_above(velocity)
        way = toward(flat.heading if flat.length else snapped(self.view.heading + 90, 90))
        foot = self.middle + (way * (reach + flat.length * ARROW)).at_height(0)
        tip = foot + UP * (self.clear * 1.5 + velocity[1] * ARROW)
        speed_step = min(self.grid, SPEED_STEP)

        def throw(new: Any) -> Tables:
            value = np.clip(new, -FASTEST, FASTEST).round(2) if any(new) else None
            return {path: {"velocity": value} for path in movers}

        def along(pointer: Pixel) -> Tables:
            arm = from_above(on_plane(self.view, pointer, self.middle, UP) - self.middle)
            speed = snapped((arm.length - reach) / ARROW, speed_step)
            heading = snapped(arm.heading, min(self.angle_step, AIM_STEP))
            x, z = toward(heading) * (speed if speed >= SLOWEST else 0)
            return throw((x, velocity[1], z))

        def upward(pointer: Pixel) -> Tables:
            rise = snapped(velocity[1] + along_line(self.view, pointer, tip, UP) / ARROW, speed_step)
            return throw((velocity[0], rise, velocity[2]))

        arrow = Handle("arrow", plain(foot), along, plain(self.middle))
        if not velocity.any():
            return [arrow._replace(name="Throw")]
        label = f"{math.hypot(*velocity):.3g} units/s"
        return [arrow, Handle("lift", plain(tip), upward, plain(foot), color=RISE_COLOR, name=label)]


def from_above(vector: Array) -> Vec:
    x, _, z = vector.tolist()
    return Vec(x, z)
