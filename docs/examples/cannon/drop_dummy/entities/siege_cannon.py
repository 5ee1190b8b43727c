"""A siege cannon: click it or press T to fire, and turn it with J and K. Try it: set SPEED to 40."""

from common.stage import Model, box, lathe
from drop_dummy.body import Body, Cylinder, Part, Vector
from drop_dummy.entities.ball import Ball
from drop_dummy.rules import Sandbox

SPEED = 21  # units/s
TILT = (0, 0, 70)  # degrees from straight up
TURNS = {"j": -5, "k": 5}  # degrees for each press
BARREL = [(0, -1.5), (0.6, -1.3), (0.75, -0.7), (0.55, 1.1), (0.7, 1.2), (0.7, 1.5), (0.45, 1.5), (0, 0)]
TYRE = [(0.8, -0.15), (1, -0.15), (1, 0.15), (0.8, 0.15), (0.8, -0.15)]  # both are (radius, height) points


class SiegeCannon(Body):
    group = ""  # it is scenery, so its parts have no mass
    shots = 0

    def parts(self) -> list[Part]:
        wheels = [Part(Cylinder(1, 0.3), 0, (0, -0.3, z), (90, 0, 0)) for z in (-0.85, 0.85)]
        return [Part(Cylinder(0.7, 3), 0, rotation=TILT), *wheels]

    def look(self) -> list[Model]:
        spokes = [box(1.8, 0.2, 0.16).moved(y=-0.1).turned(y=turn) for turn in (0, 45, 90, 135)]
        wheel = Model.joined([lathe(TYRE), *spokes]).painted("#c8853c")
        return [lathe(BARREL).painted("#3c465c"), wheel, wheel]

    def on_key(self, level: Sandbox, key: str) -> None:
        self.rotation += Vector(0, TURNS.get(key, 0), 0)
        if key == "t":
            self.on_click(level)

    def on_click(self, level: Sandbox) -> None:
        aim = Vector(0, 1, 0).turned(TILT).turned(self.rotation)
        ball = level.add(Ball(position=self.position + aim * 2, velocity=aim * SPEED, radius=0.45, mass=30))
        self.shots += 1
        level.counter("Shots", self.shots)
        level.emit("blast", ball, 0.5)
