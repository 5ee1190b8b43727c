"""A flat patch of any outline, such as sand or water."""

import itertools
import math
import random
from functools import cached_property
from typing import Annotated

import numpy as np
from pydantic import Field

from common.kinematics import Box, Outline, Vec
from common.stage import Glow, Model, Solid, loft
from common.worlds.shade import shade_along
from common.worlds.surroundings import Swaying
from ramp_rally.fill import filled
from ramp_rally.layout import Corners, Islands
from ramp_rally.outlines import distances, inside
from ramp_rally.rules.obstacle import Ground

SURFACE = 0.012  # units above the turf
DEPTH = 0.05  # a ball any higher than this is flying over it
BANK_WIDTH, BANK_HEIGHT = 0.3, 0.07
RIM_WIDTH = 0.9  # over which the bank's colour fades into the area's
MOST_MARKS = 60  # on one area; on a very large one they are further apart


def sweep(outline: Outline, profile: list[tuple[float, float]]) -> Model:
    """Run a line of (distance outward, height) points all the way round an outline."""
    edge, one_out = (np.insert(corners, 1, 0.0, axis=1) for corners in (outline.corners, outline.grown(1)))
    return loft([edge + (one_out - edge) * out + (0, y, 0) for out, y in profile], lid=False)


def bezier(start: float, corner: float, end: float) -> list[float]:
    """One coordinate of five points on a Bézier curve, which bends towards the corner on its way."""
    values = []
    for share in (0, 0.25, 0.5, 0.75, 1):
        first, second = start + (corner - start) * share, corner + (end - corner) * share
        values.append(first + (second - first) * share)
    return values


def rounded(corners: list[Vec], reach: float) -> Outline:
    """Each corner becomes a curve, which starts up to `reach` before it."""
    points: list[Vec] = []
    edges = Outline(corners).edges
    for (before, corner), (_, after) in zip([edges[-1], *edges[:-1]], edges, strict=True):
        start, end = (corner + ((other - corner) * 0.48).capped(reach) for other in (before, after))
        points += map(Vec, bezier(start.x, corner.x, end.x), bezier(start.z, corner.z, end.z))
    return Outline(points)


class Area(Ground):
    corners: Corners
    islands: Islands = ()  # patches of fairway inside it
    rounding: Annotated[float, Field(ge=0, le=100)] = 3  # units; 0 keeps the corners sharp

    @cached_property
    def shores(self) -> list[Outline]:
        """The area's rounded outline, followed by those of its islands."""
        return [rounded(corners, self.rounding) for corners in (self.corners, *self.islands)]

    @cached_property
    def box(self) -> Box:
        return self.shores[0].bounds()

    def shape(self, time: float) -> Box:
        return self.box

    def span(self, time: float) -> tuple[float, float]:
        return 0, DEPTH

    def covers(self, point: Vec) -> bool:
        outer, *islands = self.shores
        return outer.contains(point) and not any(island.contains(point) for island in islands)

    def surface(self, color: str, bank_color: str, mark: Model, spacing: float, sway: float = 0) -> Solid:
        """Its look: a colour, a low bank, and marks all over it, so that it is not told by colour alone."""
        bank = [(BANK_WIDTH / 2, 0.0), (0.0, BANK_HEIGHT), (-BANK_WIDTH / 2, 0.0)]
        x, z = self.box.centre
        models = [filled(*self.shores).moved(y=SURFACE).painted(color)]
        models += [sweep(shore, bank).painted(bank_color) for shore in self.shores]
        marks = [mark.moved(*spot.at_height(SURFACE + 0.006)) for spot in self.mark_spots(spacing)]
        look = Solid(Model.joined(models if sway else models + marks).moved(-x, 0, -z), backdrop=True)
        if sway and marks:
            Swaying(Model.joined(marks).moved(-x, 0, -z), sway, parent=look)
        if min(self.box.size) > 4 * RIM_WIDTH:
            Glow(shade_along(self.shores[0], -RIM_WIDTH, 0.7, bank_color).moved(-x, 0.03, -z), parent=look)
        return look

    def mark_spots(self, spacing: float) -> list[Vec]:
        """Places all over it and clear of the shore: one somewhere in each square of a grid."""
        chance = random.Random(1)
        centre, size = self.box.centre, self.box.size
        pitch = max(spacing * 1.25, math.sqrt(size.x * size.z / MOST_MARKS), max(size) / MOST_MARKS)
        columns, rows = (max(1, int(side / pitch)) for side in size)
        spots = []
        for column, row in itertools.product(range(columns), range(rows)):
            across = (column + chance.uniform(0.2, 0.8)) / columns
            along = (row + chance.uniform(0.2, 0.8)) / rows
            spots.append(centre + Vec(size.x * (across - 0.5), size.z * (along - 0.5)))
        wanted = np.ones(len(spots), bool)
        for shore in self.shores:
            wanted &= inside(shore, spots) == (shore is self.shores[0])
            wanted &= distances(shore, spots).min(axis=1) > spacing / 3
        return list(itertools.compress(spots, wanted))
