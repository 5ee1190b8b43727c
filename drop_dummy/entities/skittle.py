"""A skittle. One that has a `spot` is stood there again after it has been knocked away.

Try it: set WAIT to 1, and try to get all ten down at once.
"""

import math
from functools import cache

from common.simulation import STEP
from common.stage import Model, lathe
from common.things import Positive
from drop_dummy.body import Body, Cylinder, Part, Triple
from drop_dummy.rules import Sandbox

WAIT: Positive = 5.0  # seconds for which it stays down
LOOK_EVERY = 60  # steps
ASTRAY = 0.25  # units from its spot
ROOM = 1.1  # units round its spot that must be free of other kinds of thing
# Its outline, as (radius, height) points.
BELLY = ((0, -0.7), (0.24, -0.7), (0.38, -0.3), (0.4, 0), (0.3, 0.35), (0.17, 0.65))
NECK = ((0.17, 0.65), (0.15, 0.88))
HEAD = ((0.15, 0.88), (0.22, 1.12), (0.16, 1.3), (0, 1.36))


@cache
def turned_wood() -> Model:
    belly, neck, head = (lathe(outline, 10, smooth=True) for outline in (BELLY, NECK, HEAD))
    return belly + neck.painted("#f0303c") + head


class Skittle(Body):
    """In a scene file: [[skittle]] with a position that is 0.7 above what it stands on."""

    spot: Triple | None = None  # units; the position that it goes back to
    mass: Positive = 2
    colors = ("#ffffff",)
    friction = 0.4
    bounce = 0.55
    spin_drag = 0.6
    sound = "clack"
    gloss = 0.5

    def parts(self) -> tuple[Part, ...]:
        belly, head = Cylinder(0.34, 1.4), Cylinder(0.18, 0.66)
        return Part(belly, self.mass * 0.8), Part(head, self.mass * 0.2, (0, 1.03, 0))

    def on_start(self, level: Sandbox) -> None:
        self.down_for = 0.0  # seconds

    def on_step(self, level: Sandbox) -> None:
        if self.spot is None or round(level.time / STEP) % LOOK_EVERY:
            return
        is_down = math.dist(self.position, self.spot) > ASTRAY and not level.is_held(self)
        self.down_for = self.down_for + LOOK_EVERY * STEP if is_down else 0.0
        if self.down_for >= WAIT and self.has_room(level, self.spot):
            self.position, self.rotation = self.spot, (0, 0, 0)
            self.velocity = self.spin = (0, 0, 0)
            level.emit("pop", self, 0.3)

    def has_room(self, level: Sandbox, spot: Triple) -> bool:
        others = [one for one in level.find(Body) if one.group and not isinstance(one, Skittle)]
        return all(math.dist(one.position, spot) > ROOM for one in others)

    def look(self) -> Model:
        return turned_wood()
