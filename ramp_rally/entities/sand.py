"""Sand: it slows a rolling ball very quickly.

Try it: set DRAG to 12 for quicksand.
"""

from common.kinematics import slowed
from common.stage import Solid, ring
from ramp_rally.area import Area
from ramp_rally.rules import Ball, Hole

DRAG = 2.6  # per second, on top of the fairway's
COLOR, BANK, GRAINS = "#efd48e", "#c9a55c", "#c49c52"


class Sand(Area):
    """In a course file: [[hole.sand]] with its corners and, if you like, islands and rounding."""

    def carry(self, ball: Ball, hole: Hole) -> None:
        if hole.state.rolling and self.covers(ball.position):
            if not self.covers(ball.was_at):
                hole.emit("sand", strength=ball.velocity.length / 15)
            ball.velocity = slowed(ball.velocity, DRAG)

    def look(self) -> Solid:
        grain = ring(0, 0.07, sides=5).painted(GRAINS)
        return self.surface(COLOR, BANK, grain + grain.moved(0.25, 0, 0.14), spacing=1.1)
