"""A hill: a round mound that bends a ball's path. With a crater, it is a ring that keeps a ball in.

Try it: give those in courses/garden.toml a height of 2.
"""

import itertools
import math
from typing import Annotated

import numpy as np
from pydantic import Field

from common import theme
from common.kinematics import Circle, Vec
from common.stage import Model, Solid, lathe
from common.things import Color, NotNegative
from ramp_rally.rules import Ground

FOOT = "#38bf5b"
BANDS = 6  # of colour, from the foot to the top, like the lines on a map


class Hill(Ground):
    """In a course file: [[hole.hill]] with a position and, if you like, any of the rest."""

    position: Vec
    radius: Annotated[float, Field(ge=1, le=100)] = 3  # from its top to its foot
    height: Annotated[float, Field(ge=0.1, le=4)] = 1
    crater: NotNegative = 0  # the radius of the ring that its top makes
    color: Color = "#c4f58c"  # of its top

    def shape(self, time: float) -> Circle:
        return Circle(self.position, self.crater + self.radius)

    def height_at(self, distance: float) -> float:
        down = min(1.0, abs(distance - self.crater) / self.radius)
        return self.height * (1 + math.cos(math.pi * down)) / 2

    def lift(self, point: Vec) -> float:
        return self.height_at(math.dist(point, self.position))

    def look(self) -> Solid:
        edges = np.linspace(self.crater + self.radius, max(0, self.crater - self.radius), 2 * BANDS + 1)
        line = [(distance, self.height_at(distance) + 0.005) for distance in edges.tolist()]
        bands = []
        for pair in itertools.pairwise(line):
            share = round((pair[0][1] + pair[1][1]) / 2 / self.height * BANDS) / BANDS
            bands.append(lathe(pair, 32).painted(theme.mix(FOOT, self.color, min(1, share))))
        return Solid(Model.joined(bands))
