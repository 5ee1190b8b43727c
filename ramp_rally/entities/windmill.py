"""A windmill: the way lies through its door, and its sails sweep across that.

Try it: set SAILS to 7, or give the one in courses/garden.toml a spin of 200.
"""

import math
from typing import Annotated

from pydantic import Field

from common import theme
from common.kinematics import ZERO, Box, Circle, Contact, Vec
from common.stage import Model, Solid, box, cone, loft, sphere
from common.things import Number
from ramp_rally.rules import Ball, Ground, Hole, Obstacle

SAILS: Annotated[int, Field(ge=1, le=12)] = 4
WIDTH, DEPTH, DOOR, DOOR_HEIGHT = 6.4, 2.4, 2.8, 1.9  # units
PIER = (WIDTH - DOOR) / 2
HUB = 3.9  # the height of the sails' axle
SAIL_LENGTH, SAIL_WIDTH, SAIL_THICKNESS = 3.75, 1.0, 0.2
FRONT = -DEPTH / 2 - 0.45  # where the sails turn
BOUNCE = 0.6  # speed out for each unit of speed in
MESSAGE = "Bonk! Wait for a gap between the sails"
WALLS, STONE, ROOF, CLOTH = "#fff1dc", "#d9c4a8", "#3f6fd8", theme.PINK


class Part(Obstacle):
    """One solid piece of a windmill. It has a shape but no look, since the Windmill draws it."""

    mill: "Windmill"

    def bounds(self) -> Circle:
        return Circle(self.mill.position, SAIL_LENGTH + SAIL_WIDTH - FRONT)

    def place(self, x: float, z: float, size: Vec) -> Box:
        return Box(self.mill.position + Vec(x, z).turned(self.mill.heading), size, self.mill.heading)

    def look(self) -> Solid:
        return Solid()


class Pier(Part):
    side: int

    def shape(self, time: float) -> Box:
        return self.place(self.side * (DOOR + PIER) / 2, 0, Vec(PIER, DEPTH))


class Sail(Part):
    start: float  # degrees from straight down

    def angle(self, time: float) -> float:
        return math.radians(self.start + self.mill.spin * time)

    def shape(self, time: float) -> Box:
        """The sail's tip, which is the only part that comes low enough to hit the ball."""
        return self.place(-SAIL_LENGTH * math.sin(self.angle(time)), FRONT, Vec(SAIL_WIDTH, SAIL_THICKNESS))

    def span(self, time: float) -> tuple[float, float]:
        tip = HUB - SAIL_LENGTH * math.cos(self.angle(time))
        return tip, max(tip, HUB)

    def touch(self, ball: Ball, contact: Contact, hole: Hole) -> None:
        ball.bounce(contact, restitution=BOUNCE)
        hole.say(MESSAGE)
        hole.emit("bonk", self.mill)


class Windmill(Ground):
    """In a course file: [[hole.windmill]] with a position and, if you like, a heading and a spin."""

    position: Vec
    heading: Number = 0  # the way through its door
    spin: Number = 45  # degrees a second, clockwise

    def parts(self) -> list[Obstacle]:
        sails = [Sail(mill=self, start=360 * number / SAILS) for number in range(SAILS)]
        return [self, Pier(mill=self, side=-1), Pier(mill=self, side=1), *sails]

    def shape(self, time: float) -> Box:
        return Box(self.position, Vec(WIDTH, DEPTH), self.heading)

    def look(self) -> Solid:
        piers = [box(PIER, DOOR_HEIGHT, DEPTH).moved(x=side * (DOOR + PIER) / 2) for side in (-1, 1)]
        levels = [(Vec(WIDTH - 1.6, DEPTH), DOOR_HEIGHT), (Vec(2, 2), HUB + 0.6)]
        rings = [[at.at_height(y) for at in Box(ZERO, size).corners()] for size, y in levels]
        tower = loft(rings).painted(WALLS)
        roof = cone(1.5, 1.5, sides=8).moved(y=HUB + 0.6).painted(ROOF)
        mill = Solid(Model.joined(piers).painted(STONE).grounded(DOOR_HEIGHT) + tower + roof)
        cloth = box(SAIL_WIDTH, SAIL_LENGTH - 0.9, SAIL_THICKNESS).moved(y=-SAIL_LENGTH).painted(CLOTH)
        sail = cloth + box(0.14, SAIL_LENGTH, SAIL_THICKNESS + 0.1).moved(y=-SAIL_LENGTH)
        wheel = Model.joined([sail.turned(z=360 * number / SAILS) for number in range(SAILS)])
        mill.wheel = Solid(
            wheel + sphere(0.45, 10).painted(theme.GOLD), parent=mill, y=HUB, z=FRONT, glow=0.2
        )
        return mill

    def animate(self, look: Solid, time: float) -> None:
        look.wheel.rotation_z = self.spin * time
