"""A basket that scores each ball that falls through it. Try it: look for "ragdoll" in place of "ball"."""

from common.stage import Model, cylinder
from drop_dummy.body import Body, Capsule, Cuboid, Cylinder, Part, Vector
from drop_dummy.rules import Sandbox


class Net(Body):
    group, solid = "", False  # scenery that things pass through. It can still tell what touches it.
    inside = ()  # the balls that touched it in the last step
    score = 0

    def parts(self) -> list[Part]:
        return [Part(Cylinder(0.3, 0.1), 0, (0, -1, 0))]

    def look(self) -> Model:
        cords = [cylinder(0.025, 1.5).turned(x=lean, z=18).moved(0.7, -1.3) for lean in (-20, 20)]
        return Model.joined([cord.turned(y=turn) for cord in cords for turn in range(0, 360, 30)])

    def on_step(self, level: Sandbox) -> None:
        before, self.inside = self.inside, level.touching(self, "ball")
        for ball in self.inside:
            if ball not in before and ball.velocity.y < 0:
                self.score += 1
                level.emit("pop", self)
        level.counter("Score", self.score)


class Basket(Body):
    group, colors = "", ("#ff6a2b",)

    def parts(self) -> list[Part]:
        turns = range(0, 360, 30)
        rim = [Part(Capsule(0.09, 0.65), 0, Vector(0, 0, 1.2).turned((0, y, 0)), (0, y, 90)) for y in turns]
        pole = Part(Cylinder(0.2, self.position.y), 0, (0, -self.position.y / 2, 1.6))
        return [*rim, pole, Part(Cuboid(4.4, 3, 0.3), 0, (0, 1.1, 1.5))]

    def on_start(self, level: Sandbox) -> None:
        level.add(Net(position=self.position))
