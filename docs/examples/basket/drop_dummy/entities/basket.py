"""A basket that scores each ball that falls through it. Try it: look for "ragdoll" in place of "ball"."""

from common.stage import Model, cylinder
from drop_dummy.body import Body, Capsule, Cuboid, Cylinder, Part, Vector
from drop_dummy.rules import Sandbox


class Net(Body):
    group, solid = "", False  # scenery that things pass through. It can still tell what touches it.
    score, inside = 0, ()  # the second has the balls that touched it in the last step

    def parts(self) -> list[Part]:
        return [Part(Cylinder(0.3, 0.1), 0, (0, -1, 0))]

    def look(self) -> Model:
        cords = [cylinder(0.025, 1.5).turned(x=lean, z=18).moved(0.7, -1.3) for lean in (-20, 20)]
        return Model.joined([cord.turned(y=turn) for cord in cords for turn in range(0, 360, 30)])

    def on_step(self, level: Sandbox) -> None:
        before, self.inside = self.inside, level.touching(self, "ball")
        if any(ball not in before and ball.velocity.y < 0 for ball in self.inside):
            self.score += 1
            level.emit("swish", self)
        level.counter("Score", self.score)


class Basket(Body):
    group = ""

    def parts(self) -> list[Part]:  # the board, the pole and the rim
        turns = [(0, degrees, 90) for degrees in range(0, 360, 30)]
        rim = [Part(Capsule(0.09, 0.65), 0, Vector(0, 0, 1.2).turned(turn), turn) for turn in turns]
        return [Part(Cuboid(4.4, 3, 0.3), 0, (0, 1.1, 1.5)), Part(Cylinder(0.2, 5), 0, (0, -2.5, 1.6)), *rim]

    def look(self) -> list[Model]:
        return [model.painted("#ff6a2b" if n else "white") for n, model in enumerate(super().look())]

    def on_start(self, level: Sandbox) -> None:
        level.add(Net(position=self.position))
