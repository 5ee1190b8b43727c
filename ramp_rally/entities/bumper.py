"""A bumper: a round post that kicks the ball away faster than it came.

Try it: set KICK to 0.2 for a cushion, or to 3 for pinball.
"""

from common import theme
from common.kinematics import Circle, Contact, Vec
from common.stage import Solid, cylinder
from common.things import NotNegative, Positive
from ramp_rally.rules import Ball, Fixture, Hole

KICK: NotNegative = 1.25  # speed out for each unit of speed in
HEIGHT: Positive = 1.0  # units
COLOR = theme.PURPLE


class Bumper(Fixture):
    """In a course file: [[hole.bumper]] with a position and, if you like, a radius."""

    position: Vec
    radius: Positive = 0.8

    def shape(self, time: float) -> Circle:
        return Circle(self.position, self.radius)

    def span(self, time: float) -> tuple[float, float]:
        return 0, HEIGHT

    def touch(self, ball: Ball, contact: Contact, hole: Hole) -> None:
        ball.bounce(contact, restitution=KICK)
        hole.emit("boing", self)

    def look(self) -> Solid:
        band = cylinder(self.radius, HEIGHT * 0.55, bevel=0.12).painted(theme.WHITE).grounded(HEIGHT / 2)
        cap = cylinder(self.radius * 0.9, HEIGHT * 0.9, bevel=0.2).painted(COLOR)
        return Solid(band + cap + cylinder(self.radius * 0.4, HEIGHT).painted(theme.GOLD), glow=0.12)
