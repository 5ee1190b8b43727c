"""A ramp: it speeds a passing ball on its way, and throws one that rolls over it into the air.

Try it: set BOOST to 20, or to -6 for a ramp that lies.
"""

from common import theme
from common.kinematics import Circle, Contact, Vec, toward
from common.stage import Glow, Solid, soft_ring
from common.things import Color, Number, Positive
from ramp_rally.entities.ball import RADIUS
from ramp_rally.rules import Ball, Ground, Hole
from ramp_rally.wedge import Wedge, chevron

BOOST = 5.5  # units/s
REACH: Positive = 3.1  # units from its middle
WEDGE = Wedge(width=3.2, length=4.0, height=0.85, skirt=0.45, lip=0.3)
ARROW_COLOR = "#fff3c4"


class Ramp(Ground):
    """In a course file: [[hole.ramp]] with a position and, if you like, a heading and a color."""

    position: Vec
    heading: Number = 0
    color: Color = theme.ORANGE

    def shape(self, time: float) -> Circle:
        return Circle(self.position, REACH - RADIUS, self.heading)

    def touch(self, ball: Ball, contact: Contact, hole: Hole) -> None:
        ball.velocity += toward(self.heading) * BOOST
        hole.emit("boost", self)

    def lift(self, point: Vec) -> float:
        return WEDGE.lift((point - self.position).turned(-self.heading))

    def look(self) -> Solid:
        arrows = WEDGE.marked(chevron(), [Vec(0, along) for along in (0.75, 1.65, 2.55)]).painted(ARROW_COLOR)
        ramp = Solid(WEDGE.model().painted(self.color).grounded(WEDGE.height, 0.85) + arrows)
        Glow(soft_ring(REACH, 0.16), parent=ramp, y=0.02, color=theme.faded(ARROW_COLOR, 0.41))
        return ramp
