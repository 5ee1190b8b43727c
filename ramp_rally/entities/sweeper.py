"""A sweeper: a bar that slides to and fro along its length, and bonks the ball.

Try it: set BOUNCE to 2, or give the one in courses/classic.toml a period of 0.8.
"""

from typing import Annotated

from pydantic import Field

from common import theme
from common.kinematics import Box, Contact, Vec, toward, wave
from common.stage import Model, Solid, bar
from common.things import NotNegative, Number, Positive
from ramp_rally.rules import Ball, Hole, Obstacle

THICKNESS: Positive = 1.1  # units
HEIGHT = 1.15
HEADROOM = 0.6  # a ball must fly this much higher to get over: a jump is enough, and a ramp's hop is not
BOUNCE: NotNegative = 0.85  # speed out for each unit of speed in
KICK = 1.5  # units/s more, so that even a slow ball is knocked clear
COLOR = theme.PINK
TRIM = "#ffe3ea"
MESSAGE = "Bonk! The obstacle bounced your ball"


class Sweeper(Obstacle):
    """In a course file: [[hole.sweeper]] with a position and, if you like, any of the rest."""

    position: Vec  # the middle of its path
    heading: Number = 90  # 90 slides left and right; 0 slides near and far
    travel: Number = 6  # units from one end of its path to the other
    period: Annotated[float, Field(ge=0.2)] = 3.6  # seconds for there and back
    length: Positive = 4.4

    def shape(self, time: float) -> Box:
        centre = self.position + toward(self.heading) * (self.travel / 2 * wave(time, self.period))
        return Box(centre, Vec(THICKNESS, THICKNESS + self.straight), self.heading, corner=THICKNESS / 2)

    def span(self, time: float) -> tuple[float, float]:
        return 0, HEIGHT + HEADROOM

    @property
    def straight(self) -> float:
        """The length between its round ends."""
        return max(0.0, self.length - THICKNESS)

    def touch(self, ball: Ball, contact: Contact, hole: Hole) -> None:
        ball.bounce(contact, restitution=BOUNCE)
        ball.velocity += contact.normal * KICK
        hole.say(MESSAGE)
        hole.emit("bonk", self)

    def body(self, height: float = HEIGHT, color: str = COLOR) -> Model:
        model = bar(THICKNESS, height, THICKNESS + self.straight, corner=THICKNESS / 2, bevel=0.16)
        return model.painted(color).grounded(height, 0.75)

    def look(self) -> Solid:
        stripe = bar(0.26, 0.04, self.straight + 0.26, corner=0.13, bevel=0.02).moved(y=HEIGHT)
        return Solid(self.body() + stripe.painted(TRIM), gloss=0.2)
