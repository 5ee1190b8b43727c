"""A jump: it throws the ball high enough to fly over water, walls and sweepers. Faster goes further.

Try it: set STEEPEST to 25 and LOFT to 2.
"""

from common import theme
from common.kinematics import Box, Vec, toward
from common.stage import Solid, cone
from common.things import NotNegative, Number
from ramp_rally.rules import Ball, Ground, Hole
from ramp_rally.wedge import Wedge, chevron

BOOST = 4.0  # units/s, forward
LOFT: NotNegative = 0.95  # upward speed for each unit of forward speed...
STEEPEST: NotNegative = 13.0  # ...up to this, in units/s
WEDGE = Wedge(width=4.4, length=4.0, height=1.0, skirt=0.35, lip=0.3)
COLOR, ARROW_COLOR = theme.YELLOW, "#2a2140"


class Jump(Ground):
    """In a course file: [[hole.jump]] with a position and, if you like, a heading."""

    position: Vec
    heading: Number = 0

    def shape(self, time: float) -> Box:
        return Box(self.position, Vec(WEDGE.width, WEDGE.length), self.heading)

    def lift(self, point: Vec) -> float:
        return WEDGE.lift((point - self.position).turned(-self.heading))

    def carry(self, ball: Ball, hole: Hole) -> None:
        forward, lip = toward(self.heading), WEDGE.run - WEDGE.length / 2
        was, now = ((point - self.position).dot(forward) for point in (ball.was_at, ball.position))
        if hole.state.rolling and was < lip <= now and abs(ball.height - WEDGE.height) < 0.4:
            ball.velocity += forward * BOOST
            ball.climb = min(STEEPEST, LOFT * ball.velocity.dot(forward))
            hole.emit("boost", self)

    def look(self) -> Solid:
        arrows = WEDGE.marked(chevron().scaled(1.5), [Vec(0, 0.95), Vec(0, 2.35)]).painted(ARROW_COLOR)
        post = cone(0.22, 2.0, sides=6).painted(theme.RED).moved(z=WEDGE.length / 2 - 0.3)
        posts = post.moved(x=-WEDGE.width / 2) + post.moved(x=WEDGE.width / 2)
        return Solid(WEDGE.model().painted(COLOR).grounded(WEDGE.height, 0.8) + arrows + posts)
