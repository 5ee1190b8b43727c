"""Water: a ball that rolls or lands in it costs a stroke, and is played again from where it was hit.

Try it: set SKIM_SPEED to 10, and a fast ball skims across.
"""

from common.kinematics import Vec, wave
from common.stage import Solid, patch
from ramp_rally.area import Area
from ramp_rally.rules import Ball, Hole

SKIM_SPEED = 99.0  # units/s; a ball that is faster than this stays on top
SWAY = 0.35  # units that the ripples move to and fro
COLOR, BANK, WAVES = "#1f8fe8", "#bfeaff", "#a8e0ff"
MESSAGE = "Splash! One penalty stroke, and play it again"


class Water(Area):
    """In a course file: [[hole.water]] with its corners and, if you like, islands and rounding."""

    def swallows(self, point: Vec) -> bool:
        return self.covers(point)

    def carry(self, ball: Ball, hole: Hole) -> None:
        if ball.velocity.length <= SKIM_SPEED and self.covers(ball.position):
            hole.emit("splash")
            hole.replay(MESSAGE)

    def look(self) -> Solid:
        line = [Vec(n / 8 - 0.625, 0.1 * wave(n, 5)) for n in range(11)]
        ripple = patch([*line, *(point + Vec(0, 0.13) for point in reversed(line))])
        return self.surface(COLOR, BANK, ripple.painted(WAVES), spacing=2.6, sway=SWAY)
