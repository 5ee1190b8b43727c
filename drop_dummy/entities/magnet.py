"""A magnet: it pulls everything towards its poles, which point along x. Drag one about to collect things.

Try it: give one a strength of -900, and it pushes things away.
"""

from functools import cache
from typing import Annotated

import numpy as np
from pydantic import Field

from common.rotations import Array
from common.stage import Glow, Model, Solid, box, lathe, reduced_motion, soft_ring
from common.things import Positive
from drop_dummy.body import Cuboid, Part, Size
from drop_dummy.machine import Machine
from drop_dummy.rules import Sandbox

SIZE = Cuboid(2.2, 0.7, 2.0)
ARM = 0.62  # units across
POLES = (0.9, 0, 0)  # the point that it pulls towards
TOP_ACCELERATION: Positive = 60.0  # units/s², however light a thing is
DAMPING = 0.07  # the share of its pull that holds a thing back, for each unit a second
WAVES = 2  # rings that close in on it while it is on
STEEL, WAVE_COLOR = "#e8edf5", "#7fe8ff"


@cache
def horseshoe() -> tuple[Model, Model]:
    """Its bend with the arms, and its two tips."""
    out, top = SIZE.length / 2, SIZE.height / 2
    section = [(out - ARM, -top), (out, -top), (out, top), (out - ARM, top), (out - ARM, -top)]
    whole = lathe(section, 16)
    bend = whole.only(whole.points[whole.triangles, 0].max(1) < 0.001).moved(-0.1)
    arms, tips = (
        Model.joined(
            [box(long, SIZE.height, ARM, bevel=0).moved(x, -top, z) for z in (ARM / 2 - out, out - ARM / 2)]
        )
        for x, long in ((0.225, 0.65), (0.825, 0.55))
    )
    return bend + arms, tips.painted(STEEL)


class Magnet(Machine):
    """In a scene file: [[magnet]] with the position of its middle. A rotation of [0, 0, 90] aims it down."""

    strength: Annotated[float, Field(ge=-100_000, le=100_000)] = 1200  # newtons on a thing at its poles
    reach: Size = 6  # units at which that has faded away
    mass: Positive = 150
    colors = ("#ee3f3f",)
    start_sound = "hum"

    def parts(self) -> tuple[Part, ...]:
        return (Part(SIZE, self.moving_mass),)

    def run(self, level: Sandbox) -> None:
        level.apply_field(self, self.reach, self.attraction, recoil=True)

    def attraction(self, places: Array, velocities: Array, masses: Array) -> Array:
        ways = POLES - places
        distances = np.linalg.norm(ways, axis=1, keepdims=True) + 1e-9
        pull = np.clip(self.strength / masses, -TOP_ACCELERATION, TOP_ACCELERATION)
        pull *= np.maximum(0, 1 - (distances / self.reach) ** 2)
        return pull * ways / distances - abs(pull) * DAMPING * velocities

    def look(self) -> Solid:
        body, tips = horseshoe()
        look = Solid()
        Solid(body, parent=look, color=self.color or self.colors[0], gloss=0.5)
        Solid(tips, parent=look)
        for _ in range(WAVES):
            Glow(soft_ring(1, 0.07), parent=look, position=POLES, color=WAVE_COLOR, visible=False)
        return look

    def animate(self, look: Solid, time: float) -> None:
        _, tips, *waves = look.children
        tips.glow = 0.4 if self.on else 0.0
        for number, wave in enumerate(waves):
            wave.visible = bool(self.on)
            if self.on:
                share = (number / WAVES + (0.3 if reduced_motion() else time * np.sign(self.strength))) % 1
                wave.scale, wave.alpha = 0.6 + (1 - share) * self.reach / 2, min(1, 2 * share)
