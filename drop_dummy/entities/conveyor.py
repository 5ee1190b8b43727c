"""A conveyor: its belt carries whatever lies on it along x.

Try it: give one a speed of 20, and tip it up with rotation = [0, 0, -20].
"""

import math
from functools import cache
from typing import Annotated

from pydantic import Field

from common import theme
from common.kinematics import Vec
from common.simulation import Point
from common.stage import Model, Solid, box, cylinder, patch, reduced_motion
from drop_dummy.body import Body, Cuboid, Part, Size
from drop_dummy.machine import Switched

RADIUS = 0.35  # units, of its rollers; it is twice this high
SLATS_ROUND = 3  # on a roller
BELT_COLOR, SLAT_COLOR, ARROW_COLOR = "#39415a", "#aab6d0", "#20263a"


@cache
def arrow() -> Model:
    corners = [(-0.24, 0.2), (0, 0.2), (0.24, 0), (0, -0.2), (-0.24, -0.2), (0, 0)]
    return patch([Vec(*corner) for corner in corners]).painted(ARROW_COLOR).turned(x=-90)


@cache
def pause_sign() -> Model:
    bar = patch([Vec(0.05, 0.18), Vec(0.17, 0.18), Vec(0.17, -0.18), Vec(0.05, -0.18)]).painted(theme.RED)
    return (bar + bar.moved(-0.22)).turned(x=-90)


class Conveyor(Switched, Body):
    """In a scene file: [[conveyor]] with the position of its middle."""

    length: Annotated[float, Field(ge=2, le=60)] = 7
    width: Size = 2.6
    speed: Annotated[float, Field(ge=-30, le=30)] = 3  # units/s
    colors = (theme.GOLD,)
    group = ""
    friction = 1.2
    bounce = 0.3
    faces_middle = True

    def parts(self) -> tuple[Part, ...]:
        return (Part(Cuboid(self.length, 2 * RADIUS, self.width), mass=0),)

    @property
    def surface_velocity(self) -> Point:
        return (self.speed if self.on else 0.0), 0, 0

    @property
    def spacing(self) -> float:
        """The units from slat to slat: about as on a roller, and a whole number of them along the top."""
        top = self.length - 2 * RADIUS
        return top / round(top * SLATS_ROUND / (math.tau * RADIUS))

    def look(self) -> Solid:
        top, width = self.length - 2 * RADIUS, self.width - 0.2
        side = (
            box(top, 1.5 * RADIUS, 0.12, bevel=0)
            .moved(y=-0.75 * RADIUS)
            .painted(self.color or self.colors[0])
        )
        belt = box(top, 2 * RADIUS, width, bevel=0).moved(y=-RADIUS).painted(BELT_COLOR)
        slat = box(0.12, 0.03, width, bevel=0).painted(SLAT_COLOR).moved(y=RADIUS - 0.015)
        roller = (
            cylinder(RADIUS, width, bevel=0, sides=12).moved(y=-width / 2).turned(x=90).painted(BELT_COLOR)
        )
        roller += Model.joined([slat.turned(z=360 * n / SLATS_ROUND) for n in range(SLATS_ROUND)])
        look = Solid(belt + side.moved(z=-width / 2 - 0.04) + side.moved(z=width / 2 + 0.04))
        on_sign = arrow().turned(z=180 if self.speed < 0 else 0)
        for sign in (on_sign, pause_sign()):
            row = Model.joined(
                [sign.moved(n + 0.5 - int(top) / 2, 0, -width / 2 - 0.11) for n in range(int(top))]
            )
            Solid(row + row.turned(x=180), parent=look)
        slats = [slat.moved(n * self.spacing - top / 2) for n in range(round(top / self.spacing))]
        Solid(Model.joined(slats), parent=look)
        for x in (-top / 2, top / 2):
            Solid(roller, parent=look, x=x)
        return look

    def animate(self, look: Solid, time: float) -> None:
        arrows, pause_signs, slats, *rollers = look.children
        arrows.visible, pause_signs.visible = bool(self.on), not self.on
        share = 0 if reduced_motion() else time * self.surface_velocity[0] / self.spacing % 1
        slats.x = share * self.spacing
        for roller in rollers:
            roller.rotation_z = share * 360 / SLATS_ROUND
