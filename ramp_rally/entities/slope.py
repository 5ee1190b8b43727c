"""A slope: a tilted piece of fairway. Its arrows point downhill, the way that a ball will drift.

Try it: give the one in courses/wilds.toml a height of 3.
"""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from common.kinematics import Box, Vec
from common.stage import Solid
from common.things import Number
from ramp_rally.rules import Ground
from ramp_rally.wedge import Wedge, chevron

SKIRT = 0.2  # the share of its shorter side over which its other three edges fall away
ARROW_SPACING = 3.2  # units
MOST_ARROWS = 7  # in a row or a column
LOW, HIGH, ARROW_COLOR = "#2fb457", "#8fe877", "#e6ffd9"

Side = Annotated[float, Field(ge=2, le=100)]


class Slope(Ground):
    """In a course file: [[hole.slope]] with a position and, if you like, any of the rest."""

    position: Vec
    heading: Number = 0  # uphill
    width: Side = 8
    length: Side = 8
    height: Annotated[float, Field(ge=0.1, le=4)] = 1

    @cached_property
    def wedge(self) -> Wedge:
        return Wedge(self.width, self.length, self.height, SKIRT * min(self.width, self.length), lip=0.1)

    def shape(self, time: float) -> Box:
        return Box(self.position, Vec(self.width, self.length), self.heading)

    def lift(self, point: Vec) -> float:
        return self.wedge.lift((point - self.position).turned(-self.heading))

    def look(self) -> Solid:
        wedge, model = self.wedge, self.wedge.model()
        width = self.width - 2 * wedge.skirt
        columns, rows = (max(1, min(MOST_ARROWS, int(side / ARROW_SPACING))) for side in (width, wedge.run))
        spots = [
            Vec(width * ((column + 0.5) / columns - 0.5), wedge.run * (row + 0.5) / rows)
            for column in range(columns)
            for row in range(rows)
        ]
        arrows = wedge.marked(chevron().scaled(0.6).turned(y=180), spots).painted(ARROW_COLOR)
        return Solid(model.painted(LOW).painted(HIGH, where=model.points[:, 1] > 0) + arrows)
