"""A kicker: a curved ramp that sends the ball on a real flight. It adds no speed, so hit it hard.

Try it: give one an angle of 45, for the longest flight.
"""

import itertools
import math
from typing import Annotated

from pydantic import Field

from common import theme
from common.kinematics import Box, Vec
from common.stage import Model, Solid
from common.things import Color, Number
from ramp_rally.rules import Floor, Structure
from ramp_rally.wedge import chevron

LENGTH = 4.0  # units
PIECES = 5
DRAG = 0.1  # as a share of the fairway's
ARROW_COLOR = theme.WHITE


class Kicker(Structure):
    """In a course file: [[hole.kicker]] with a position and, if you like, any of the rest."""

    position: Vec  # its middle; its lip is 2 further on
    heading: Number = 0
    width: Annotated[float, Field(ge=2, le=30)] = 3.5
    angle: Annotated[float, Field(ge=10, le=45)] = 30  # degrees above the level at which the ball leaves
    color: Color = theme.RED

    def shape(self, time: float) -> Box:
        return Box(self.position, Vec(self.width, LENGTH), self.heading)

    def profile(self) -> list[tuple[float, float]]:
        """How far ahead of its middle, and how high, each piece starts. Each is steeper than the last."""
        slopes = [math.tan(math.radians(self.angle * (number + 1) / PIECES)) for number in range(PIECES)]
        return [(LENGTH * (n / PIECES - 0.5), sum(slopes[:n]) * LENGTH / PIECES) for n in range(PIECES + 1)]

    def floors(self) -> list[Floor]:
        left, right = (
            [(self.position + Vec(x, z).turned(self.heading)).at_height(y) for z, y in self.profile()]
            for x in (-self.width / 2, self.width / 2)
        )
        return [
            Floor([*left[n : n + 2], right[n + 1], right[n]], True, color=self.color, drag=DRAG)
            for n in range(PIECES)
        ]

    def look(self) -> Solid:
        arrows = []
        for (z, y), (next_z, next_y) in list(itertools.pairwise(self.profile()))[1:]:
            tilt = math.degrees(math.atan2(next_y - y, next_z - z))
            arrow = chevron().scaled(0.7).turned(x=-tilt)
            arrows.append(arrow.moved(0, (y + next_y) / 2, (z + next_z) / 2 - 0.07))
        return Solid(Model.joined(arrows).painted(ARROW_COLOR), glow=0.2, backdrop=True)
