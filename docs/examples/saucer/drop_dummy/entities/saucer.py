"""A flying saucer: J and K fly it, and T or a click drops a ragdoll. Try it: set SPEED to 12."""

from common.simulation import STEP
from common.stage import Model, lathe, sphere
from drop_dummy.body import Body, Cylinder, Part, Vector
from drop_dummy.entities.ragdoll import Ragdoll
from drop_dummy.rules import Sandbox

SPEED = 5  # units/s
WAYS = {"j": -1, "k": 1, "j up": 0, "k up": 0}  # along x, for a key that goes down or up
HULL = [(0, -0.4), (0.9, -0.4), (2, 0), (2, 0.1), (1, 0.4), (0, 0.4)]  # (radius, height) points


class Saucer(Body):
    group = ""  # it is scenery, so its parts have no mass
    way = 0
    dropped_so_far = 0

    def parts(self) -> list[Part]:
        return [Part(Cylinder(2, 0.8), 0)]

    def look(self) -> Model:
        return lathe(HULL).painted("#b8c4dc") + sphere(0.8).moved(y=0.4).painted("#5fe0a0")

    def on_key(self, level: Sandbox, key: str) -> None:
        self.way = WAYS.get(key, self.way)
        if key == "t":
            self.on_click(level)

    def on_step(self, level: Sandbox) -> None:
        if self.way and self.position.x * self.way < level.arena.SIZE / 2 - 2:
            self.position += Vector(self.way * SPEED * STEP, 0, 0)

    def on_click(self, level: Sandbox) -> None:
        doll = level.add(Ragdoll(position=self.position - Vector(0, 2, 0), velocity=(self.way * SPEED, 0, 0)))
        self.dropped_so_far += 1
        level.counter("Dropped", self.dropped_so_far)
        level.emit("pop", doll)
