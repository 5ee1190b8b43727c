"""A tunnel: a pair of holes. A ball that drops into either comes out of the other, along its arrow.

Try it: set KEPT to 2 for a cannon.
"""

from common import theme
from common.kinematics import Circle, Contact, Vec, toward
from common.stage import Glow, Model, Solid, lathe, ring
from common.things import Color, NotNegative, Number, Positive
from ramp_rally.entities.ball import RADIUS
from ramp_rally.layout import Height
from ramp_rally.rules import Ball, Ground, Hole, Layout, Obstacle
from ramp_rally.wedge import chevron

MOUTH: Positive = 1.25  # the radius of each end, in units
KEPT: NotNegative = 0.8  # the share of its speed that the ball comes out with...
SLOWEST: NotNegative = 4.0  # ...but no less than this, in units/s
DELAY: NotNegative = 0.6  # seconds underground
DOT_SPACING: Positive = 0.65  # units; a dotted line shows which two ends belong together
MOST_DOTS = 50  # on a very long line they are further apart


class Tunnel(Ground):
    """In a course file: [[hole.tunnel]] with a position and an exit and, if you like, any of the rest."""

    position: Vec
    exit: Vec
    heading: Number = 180  # the way that a ball comes out at the position
    exit_heading: Number = 0
    exit_height: Height | None = None  # the exit's deck_height
    color: Color = theme.CYAN

    def parts(self) -> list[Obstacle]:
        back = {"position": self.exit, "heading": self.exit_heading, "deck_height": self.exit_height}
        ahead = {"exit": self.position, "exit_heading": self.heading, "exit_height": self.deck_height}
        return [self, self.model_copy(update=back | ahead)]

    def fault(self, layout: Layout) -> str | None:
        name = f"the tunnel's end at [{self.position.x:g}, {self.position.z:g}]"
        if not layout.contains(self.position):
            return f"{name} is off the fairway: move it inside the rails"
        return f"{name} overlaps its other end: move them apart" if self.swallows(self.exit) else None

    def shape(self, time: float) -> Circle:
        return Circle(self.position, MOUTH - RADIUS, self.heading)

    def span(self, time: float) -> tuple[float, float]:
        return 0, RADIUS

    def swallows(self, point: Vec) -> bool:
        return (point - self.position).length < MOUTH

    def touch(self, ball: Ball, contact: Contact, hole: Hole) -> None:
        hole.emit("tunnel", self)
        velocity = toward(self.exit_heading) * max(SLOWEST, ball.velocity.length * KEPT)
        hole.send(self.exit, velocity, DELAY, self.exit_height)

    def look(self) -> Solid:
        rim = lathe([(MOUTH + 0.3, 0), (MOUTH + 0.2, 0.2), (MOUTH, 0.2), (MOUTH - 0.15, 0.02)], 24)
        throat = lathe([(MOUTH, 0.03), (MOUTH * 0.45, 0.03), (0, 0.03)], 24).painted("#05080f")
        throat = throat.painted(theme.mix(self.color, "#05080f", 0.6), (throat.points**2).sum(1) > MOUTH)
        arrow = chevron().moved(y=0.03, z=MOUTH + 0.75)
        mouth = Solid((rim + arrow).painted(self.color) + throat, glow=0.15)
        way = (self.exit - self.position).turned(-self.heading)  # each end draws its half of the line
        count = max(1, min(MOST_DOTS, round(way.length / DOT_SPACING)))
        spots = [way * (n / count) for n in range(count // 2 + 1) if n * DOT_SPACING > MOUTH + 0.3]
        if spots:
            dot = ring(0, 0.14, sides=8)
            dots = Model.joined([dot.moved(*spot.at_height(0.04)) for spot in spots])
            Glow(dots, parent=mouth, color=self.color, on_top=True)
        return mouth
