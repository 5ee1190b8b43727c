"""A ramp: it speeds a passing ball on its way, and throws one that rolls over it into the air.

Try it: set BOOST to 20, or to -6 for a ramp that lies.
"""

import math

from common import theme
from common.kinematics import ZERO, Box, Circle, Contact, Vec, toward
from common.stage import Glow, Model, Solid, loft, patch, soft_ring
from common.things import Color, Number, Positive
from ramp_rally.entities.ball import RADIUS
from ramp_rally.rules import Ball, Hole, Obstacle

BOOST = 5.5  # units/s
REACH: Positive = 3.1  # units from its middle
WIDTH, LENGTH, HEIGHT = 3.2, 4.0, 0.85
SKIRT: Positive = 0.45  # its sides and its far end slope in by this much, so that a ball can climb them too
LIP = 0.3  # the length of the flat top
RUN = LENGTH - SKIRT - LIP  # of the long slope
ARROW_COLOR = "#fff3c4"


class Ramp(Obstacle):
    """In a course file: [[hole.ramp]] with a position and, if you like, a heading and a color."""

    position: Vec
    heading: Number = 0
    color: Color = theme.ORANGE
    solid = False

    def shape(self, time: float) -> Circle:
        return Circle(self.position, REACH - RADIUS, self.heading)

    def touch(self, ball: Ball, contact: Contact, hole: Hole) -> None:
        ball.velocity += toward(self.heading) * BOOST
        hole.emit("boost", self)

    def lift(self, point: Vec) -> float:
        x, z = (point - self.position).turned(-self.heading)
        slopes = [(z + LENGTH / 2, RUN), (LENGTH / 2 - z, SKIRT), (WIDTH / 2 - abs(x), SKIRT)]
        # A ball on a slope touches it a little to one side, so it sits higher than the spot below it.
        heights = [
            HEIGHT * inside / run + RADIUS * (math.hypot(1, HEIGHT / run) - 1) for inside, run in slopes
        ]
        return max(0.0, min(HEIGHT, *heights))

    def look(self) -> Solid:
        foot = Box(ZERO, Vec(WIDTH, LENGTH))
        top = Box(Vec(0, RUN + LIP / 2 - LENGTH / 2), Vec(WIDTH - 2 * SKIRT, LIP))
        wedge = loft(
            [[corner.at_height(y) for corner in ring.corners()] for ring, y in ((foot, 0), (top, HEIGHT))]
        )
        arrow = patch(
            [Vec(*at) for at in [(0, 0.6), (0.9, 0), (0.9, -0.42), (0, 0.18), (-0.9, -0.42), (-0.9, 0)]]
        )
        arrows = Model.joined([arrow.moved(y=0.03, z=along) for along in (0.75, 1.65, 2.55)]).painted(
            ARROW_COLOR
        )
        on_slope = arrows.turned(x=-math.degrees(math.atan2(HEIGHT, RUN))).moved(z=-LENGTH / 2)
        ramp = Solid(wedge.painted(self.color).grounded(HEIGHT, 0.85) + on_slope)
        Glow(soft_ring(REACH, 0.16), parent=ramp, y=0.02, color=ARROW_COLOR + "68")
        return ramp
