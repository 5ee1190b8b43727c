"""The shape that ramps, slopes and jumps share. It rises away from you, and its middle is the origin."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from common.kinematics import ZERO, Box, Vec
from common.stage import Model, loft, patch
from ramp_rally.entities.ball import RADIUS


def chevron() -> Model:
    """A flat arrowhead that points away from you."""
    return patch([Vec(*at) for at in [(0, 0.6), (0.9, 0), (0.9, -0.42), (0, 0.18), (-0.9, -0.42), (-0.9, 0)]])


class Wedge(NamedTuple):
    width: float
    length: float
    height: float
    skirt: float  # its sides and its far end slope in by this much, so that a ball can climb them too
    lip: float  # the length of the flat top

    @property
    def run(self) -> float:
        """The length of the long slope."""
        return self.length - self.skirt - self.lip

    def lift(self, point: Vec) -> float:
        (x, z), height = point, self.height
        edge = min(self.length / 2 - z, self.width / 2 - abs(x))
        # A ball on a slope touches it a little to one side, so it sits higher than the spot below it.
        heights = [
            height * inside / run + RADIUS * (math.hypot(1, height / run) - 1)
            for inside, run in ((z + self.length / 2, self.run), (edge, self.skirt))
        ]
        return max(0.0, min(height, *heights))

    def model(self) -> Model:
        foot = Box(ZERO, Vec(self.width, self.length))
        top = Box(Vec(0, self.run + (self.lip - self.length) / 2), Vec(self.width - 2 * self.skirt, self.lip))
        return loft(
            [
                [corner.at_height(y) for corner in ring.corners()]
                for ring, y in ((foot, 0), (top, self.height))
            ]
        )

    def marked(self, mark: Model, spots: Iterable[Vec]) -> Model:
        """Copies of a flat model on the long slope. A spot is how far across, and how far up it."""
        marks = Model.joined([mark.moved(x, 0.03, along) for x, along in spots])
        return marks.turned(x=-math.degrees(math.atan2(self.height, self.run))).moved(z=-self.length / 2)
