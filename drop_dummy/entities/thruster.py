"""A thruster: a rocket that pushes whatever it is fixed to. A click lights it, or puts it out.

Try it: set BURN to 0, so that one from the drawer never stops, and fix it to a ragdoll's foot.
"""

import math
from functools import cache
from typing import Annotated, Self

from pydantic import Field

from common import theme
from common.simulation import STEP, Point
from common.stage import Glow, Model, Solid, lathe, reduced_motion
from common.things import NotNegative, Positive
from drop_dummy.body import Triple, Vector
from drop_dummy.fitting import Fitting
from drop_dummy.machine import Switched
from drop_dummy.rules import Sandbox

ACCELERATION: Positive = 32.0  # units/s² that it gives to what it is on, unless it has a `force`
BURN: NotNegative = 2.0  # seconds for which one from the drawer burns
ROAR_EVERY = 48  # steps
NOZZLE = ((0.17, 0.52), (0.3, 0.86), (0.25, 0.86), (0, 0.6))  # (radius, height) points
FLAME = ((0.2, 0), (0.3, 0.35), (0.18, 0.95), (0, 1.7))


@cache
def models() -> tuple[Model, Model, Model]:
    """Its tank, its nozzle and its flame."""
    tank = lathe([(0, -0.15), (0.22, -0.05), (0.27, 0.1), (0.27, 0.42), (0.17, 0.54)], 10)
    band = lathe([(0.28, 0.2), (0.28, 0.32)], 10)
    flame = lathe(FLAME, 8)
    flame = flame.painted("#ff8a1ee0").painted("#ff3c1450", where=flame.points[:, 1] > 1)
    return tank, band + lathe(NOZZLE, 10).painted("#3c465c"), flame + flame.scaled(0.6).painted("#fff3b0")


class Thruster(Switched, Fitting):
    """In a scene file: [[cube.thruster]], after the thing that it pushes, with the place that it is `at`."""

    force: Annotated[float, Field(ge=0, le=100_000)] | None = None  # newtons
    toward: Triple | None = None  # the way that it pushes, in the thing's own axes; by default at its middle
    colors = (theme.RED,)
    hint = "Click a thing to fix a thruster on"
    sound = "tack"
    start_sound = "roar"
    length = 0.45
    radius = 0.45

    @classmethod
    def put_on(cls, place: Point) -> Self:
        return cls(seconds=BURN)

    def fixed_direction(self, grip: Point) -> Point | None:
        if self.toward and any(self.toward):
            return -Vector(*self.toward)
        return None if math.hypot(*grip) > 0.01 else (0, -1, 0)  # one in the very middle pushes upward

    def force_along(self, load: float) -> float:
        if not self.on:
            return 0.0
        return ACCELERATION * load if self.force is None else self.force

    def run(self, level: Sandbox) -> None:
        if round(level.time / STEP) % ROAR_EVERY == 0:
            level.emit("roar", self, 0.35)

    def look(self) -> Solid:
        tank, nozzle, flame = models()
        look = Solid()
        Solid(tank, parent=look, color=self.color or self.colors[0], gloss=0.6)
        Solid(nozzle, parent=look)
        Glow(flame, parent=look, y=0.75, visible=False)
        return look

    def animate(self, look: Solid, time: float) -> None:
        flame = look.children[-1]
        flame.visible = bool(self.on)
        flame.scale_y = 1 if reduced_motion() else 1 + 0.14 * math.sin(47 * time) + 0.1 * math.sin(29 * time)
