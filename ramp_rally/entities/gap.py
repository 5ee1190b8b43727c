"""A gap: it takes away the rails that run along a line, so that the ball can drop or fly off there.

Try it: put one along a side of the first hole in courses/garden.toml.
"""

from common.kinematics import Box, Vec
from ramp_rally.rules import Layout, Opening, Paving


class Gap(Paving):
    """In a course file: [[hole.gap]] with a start and an end. A deck_height keeps it to one floor."""

    start: Vec
    end: Vec

    def shape(self, time: float) -> Box:
        line = self.end - self.start
        return Box(self.start + line * 0.5, Vec(2, line.length), line.heading)

    def openings(self) -> list[Opening]:
        return [Opening(self.start, self.end, self.deck_height)]

    def fault(self, layout: Layout) -> str | None:
        return "its start and end are too close: move them apart" if self.shape(0).size.z < 1 else None
