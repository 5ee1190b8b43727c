"""A fan: it blows along x. With rotation = [0, 0, -90] it blows upward, and a ragdoll hovers over it.

Try it: give one a strength of 3000, or set TOP_ACCELERATION to 200 and drop a ball in front of it.
"""

from functools import cache
from typing import Annotated

import numpy as np
from pydantic import Field

from common import theme
from common.kinematics import ZERO, Box, Vec, toward
from common.rotations import Array
from common.stage import Glow, Model, Solid, box, lathe, patch, reduced_motion
from common.things import Positive
from drop_dummy.body import Cuboid, Part, Size
from drop_dummy.machine import Machine
from drop_dummy.rules import Sandbox

SIDE, DEPTH, RADIUS = 2.6, 1.1, 1.12  # units: its frame, and the hole in it
WIND_RADIUS = 1.9  # units
WIND_SPEED: Positive = 20.0  # units/s; a thing that goes this fast is not pushed
TOP_ACCELERATION: Positive = 45.0  # units/s², however light a thing is
CENTRING = 0.22  # the share of the push, for each unit off the middle, that keeps a thing in the wind
TURNS = 3.2  # of its blades in a second
GUSTS = 3  # groups of streaks that show its wind
DARK = "#2b3448"


@cache
def models() -> tuple[Model, Model, Model]:
    """Its frame, its blades and a gust of streaks. All blow along y, like a lathe's axis."""
    face = patch(Box(ZERO, Vec(SIDE, SIDE)).corners(), [toward(22.5 * n) * RADIUS for n in range(16)])
    guard = box(2 * RADIUS, 0.05, 0.07, bevel=0).painted(DARK).moved(y=-0.06)
    end = (face + guard + guard.turned(y=90)).moved(y=DEPTH / 2)
    sides = box(SIDE, DEPTH, SIDE, bevel=0).without_side((0, 1, 0)).without_side((0, -1, 0)).shaded(0.85)
    duct = lathe([(RADIUS, DEPTH), (RADIUS, 0)], 16).painted(DARK)
    blade = patch([Vec(-0.1, 0.1), Vec(-0.42, 0.85), Vec(0, 1.05), Vec(0.4, 0.9), Vec(0.1, 0.1)]).turned(z=24)
    blades = [(blade + blade.turned(z=180).turned(z=48)).turned(y=120 * n) for n in range(3)]
    hub = lathe([(0, -0.45), (0.28, -0.25), (0.28, 0.25), (0, 0.45)], 8).painted(theme.GOLD)
    streak = patch([Vec(0, -0.9), Vec(-0.05, 0.4), Vec(0, 0.7), Vec(0.05, 0.4)]).turned(x=-90)
    streak += streak.turned(y=90)
    gust = [streak.moved(0, n % 3 * 0.5, 0.5 + n % 2 * 0.5).turned(y=72 * n) for n in range(5)]
    frame = end + end.turned(x=180) + (sides + duct).moved(y=-DEPTH / 2)
    return frame, Model.joined([hub, *blades]), Model.joined(gust)


class Fan(Machine):
    """In a scene file: [[fan]] with the position of its middle."""

    strength: Annotated[float, Field(ge=0, le=100_000)] = 900  # newtons on a thing right in front of it
    reach: Size = 10  # units at which that has faded away
    mass: Positive = 120
    colors = ("#35a8ff",)

    def parts(self) -> tuple[Part, ...]:
        return (Part(Cuboid(DEPTH, SIDE, SIDE), self.moving_mass),)

    def run(self, level: Sandbox) -> None:
        level.apply_field(self, self.reach, self.wind)

    def wind(self, places: Array, velocities: Array, masses: Array) -> Array:
        along, aside = places[:, :1], places * (0, 1, 1)
        is_inside = (along > 0) & (np.linalg.norm(aside, axis=1, keepdims=True) < WIND_RADIUS)
        push = np.minimum(self.strength / masses, TOP_ACCELERATION) * np.maximum(0, 1 - along / self.reach)
        return is_inside * push * ((1, 0, 0) - velocities / WIND_SPEED - aside * CENTRING)

    def look(self) -> Solid:
        frame, blades, gust = models()
        look = Solid(rotation_z=90)
        Solid(frame, parent=look, color=self.color or self.colors[0])
        Solid(blades, parent=look)
        for number in range(GUSTS):
            Glow(gust, parent=look, rotation_y=40 * number, visible=False)
        return look

    def animate(self, look: Solid, time: float) -> None:
        _, blades, *gusts = look.children
        time = 0.1 if reduced_motion() else time
        blades.rotation_y = 360 * TURNS * time if self.on else 0
        for number, gust in enumerate(gusts):
            gust.visible = bool(self.on)
            if self.on:
                share = (time * 1.3 + number / GUSTS) % 1
                gust.y, gust.alpha = 0.6 + share * self.reach * 0.7, min(6 * share, 1 - share)
