"""A fan: its wind pushes a ball that rolls or flies through it. It can swing from side to side.

Try it: give a fan a strength of -15, and it sucks.
"""

import math
from typing import Annotated

from pydantic import Field

from common import theme
from common.kinematics import Box, Circle, Contact, Vec, toward, wave
from common.stage import Glow, Model, Solid, cylinder, lathe, patch, reduced_motion, sphere
from common.things import Number, Positive
from ramp_rally.rules import Ball, Ground, Hole, Obstacle

RADIUS, HUB = 1.1, 1.6  # units: of its foot, and the height of its axle
WIND_HEIGHT = 5.0  # units
TILT = -30  # degrees; its head leans back, so that the blades show from above
SPIN = 700  # degrees a second
GUSTS, GUST_SPEED = 4, 7.0  # rows of streaks that show the wind, and their units/s
COLOR, FOOT, BLADES, WIND = theme.RED, "#4a5470", theme.WHITE, "#ffffff"


class Wind(Ground):
    """The air in front of a fan. It has a shape but no look, since the Fan draws it."""

    fan: "Fan"

    def shape(self, time: float) -> Box:
        fan, heading = self.fan, self.fan.shape(time).heading
        return Box(fan.position + toward(heading) * (fan.reach / 2), Vec(fan.width, fan.reach), heading)

    def bounds(self) -> Circle:
        return Circle(self.fan.position, math.hypot(self.fan.reach, self.fan.width / 2))

    def span(self, time: float) -> tuple[float, float]:
        return 0, WIND_HEIGHT

    def touch(self, ball: Ball, contact: Contact, hole: Hole) -> None:
        hole.emit("swish", strength=0.6)

    def carry(self, ball: Ball, hole: Hole) -> None:
        hole.push(toward(self.shape(hole.time).heading) * self.fan.strength)

    def look(self) -> None:
        return None


class Fan(Obstacle):
    """In a course file: [[hole.fan]] with a position and, if you like, any of the rest."""

    position: Vec
    heading: Number = 0  # the way that it blows
    reach: Annotated[float, Field(ge=3, le=60)] = 10  # units
    width: Annotated[float, Field(ge=2, le=30)] = 4
    strength: Annotated[float, Field(ge=-60, le=60)] = 9  # units/s²
    swing: Annotated[float, Field(ge=0, le=180)] = 0  # degrees to each side
    period: Positive = 5  # seconds for a swing there and back

    def parts(self) -> list[Obstacle]:
        return [self, Wind(fan=self)]

    def shape(self, time: float) -> Circle:
        return Circle(self.position, RADIUS, self.heading + self.swing * wave(time, self.period))

    def bounds(self) -> Circle:
        return self.shape(0)

    def span(self, time: float) -> tuple[float, float]:
        return 0, HUB + RADIUS

    def look(self) -> Solid:
        hoop = lathe([(1.2, 0.14), (1.2, -0.14), (1.42, -0.14), (1.42, 0.14), (1.2, 0.14)], 16)
        motor = cylinder(0.42, 0.8, bevel=0.2, sides=10).turned(x=-90).moved(z=-0.1)
        head = (hoop.turned(x=90) + motor).turned(x=TILT).moved(y=HUB).painted(COLOR)
        head += cylinder(0.25, HUB, sides=6).moved(z=-0.45).painted(FOOT)
        fan = Solid(head + cylinder(RADIUS, 0.4, bevel=0.18, sides=16).painted(FOOT).grounded(0.4), glow=0.1)
        blade = cylinder(0.44, 0.06, sides=8).turned(x=90).turned(y=25).moved(y=0.7).painted(BLADES)
        blades = Model.joined([blade.turned(z=120 * number) for number in range(3)])
        fan.wheel = Solid(blades + sphere(0.3, 8).painted(theme.GOLD), parent=fan, y=HUB, glow=0.3)
        fan.wheel.rotation_x = TILT

        # A pale lane on the ground shows where the wind is, and streaks in the air show its direction.
        lane = patch(Box(Vec(0, self.reach / 2), Vec(self.width, self.reach)).corners())
        Glow(lane.painted(WIND + "40").painted(WIND + "14", where=lane.points[:, 2] > 1), parent=fan, y=0.07)
        streak = patch([Vec(0, 0), Vec(0.11, -0.3), Vec(0, -2), Vec(-0.11, -0.3)])
        count = max(2, round(self.width / 1.4))
        fan.gusts = []
        for gust in range(GUSTS):
            across = [((n + 0.25 + gust % 2 / 2) / count - 0.5) * self.width for n in range(count)]
            streaks = [
                streak.moved(x, 0.5 + (n + gust) % 3 * 0.4, -(n % 2) * 0.6) for n, x in enumerate(across)
            ]
            fan.gusts.append(Glow(Model.joined(streaks), parent=fan, color=WIND))
        return fan

    def animate(self, look: Solid, time: float) -> None:
        time = 0.1 if reduced_motion() else math.copysign(time, self.strength)
        look.wheel.rotation_z = SPIN * time
        for number, gust in enumerate(look.gusts):
            share = (GUST_SPEED * time / self.reach + number / GUSTS) % 1
            gust.z, gust.alpha = 2 + share * (self.reach - 2), min(0.9, 2 * math.sin(math.pi * share))
