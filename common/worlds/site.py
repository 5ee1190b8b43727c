"""The play area, as the surroundings see it: they keep clear of it, and never hide it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from common.kinematics import Outline, toward
from common.rotations import Array

MOST_PAIRS = 16_000  # of a point and an edge, that are worked on at once


@dataclass(frozen=True)
class Site:
    outlines: Sequence[Outline]
    level: float = 0.0  # the height of the ground beside it
    margin: float = 0.5  # units round the outlines in which nothing stands
    pitch: float = 50.0  # the least that the camera looks down, in degrees
    headings: Sequence[float] = (0,)  # the ways that the camera may face
    seed: int = 0
    drift_width: float = 64.0  # units: the square, round what the camera looks at, in which things drift
    usual_size: float = 70.0  # units across; round a larger site the landscape is coarser, and costs no more
    solid_part: "Site | None" = None  # what hides the ground, if a bridge or the like leaves some on show

    @cached_property
    def edges(self) -> Array:
        """[edge, start or end, x or z]. They run clockwise."""
        return np.array([edge for outline in self.outlines for edge in outline.edges], float)

    @cached_property
    def middle(self) -> Array:
        return (self.edges[:, 0].min(0) + self.edges[:, 0].max(0)) / 2

    @cached_property
    def size(self) -> Array:
        return np.ptp(self.edges[:, 0], axis=0)

    @property
    def scale(self) -> float:
        return max(1.0, float(self.size.max()) / self.usual_size)

    def distance(self, points: Array) -> Array:
        """How far each (x, z) is outside the margin. It is negative inside."""
        x, z = points.reshape(-1, 2).T.astype(np.float32, order="C")
        nearest = np.full(x.shape, np.inf, np.float32)
        winding = np.zeros(x.shape, int)  # it is not 0 inside any outline, even where two overlap
        batch = 1 + MOST_PAIRS // max(1, len(x))
        for first in range(0, len(self.edges), batch):  # the tables have a row for each edge of the batch
            edges = self.edges[first : first + batch].astype(np.float32)
            start_x, start_z, end_x, end_z = edges.reshape(-1, 4, 1).swapaxes(0, 1)
            across, along, to_x, to_z = end_x - start_x, end_z - start_z, x - start_x, z - start_z
            share = ((to_x * across + to_z * along) / (across**2 + along**2)).clip(0, 1)
            nearest = np.minimum(nearest, ((to_x - share * across) ** 2 + (to_z - share * along) ** 2).min(0))
            is_left = to_x < to_z * (across / np.where(along, along, 1))
            winding += (np.sign(along).T @ (((z < start_z) != (z < end_z)) & is_left))[0].astype(int)
        return (np.sqrt(nearest) * np.where(winding, -1.0, 1.0) - self.margin).reshape(points.shape[:-1])

    def is_hidden_by(self, points: Array, radii: Array, heights: Array) -> NDArray[np.bool_]:
        """Whether each round thing, standing at a point, would be in the way of the play area."""
        reach = np.maximum(0, heights + self.level)[:, None] / math.tan(math.radians(self.pitch))
        ways = [np.array(toward(heading)) * share for heading in self.headings for share in (0.5, 1)]
        behind = self.distance(np.array([points + way * reach for way in ways])) + self.margin
        return (behind < radii * 0.7).any(0)

    def random_points(self, count: int, away: tuple[float, float], random: np.random.Generator) -> Array:
        """Random points, each about so far out from an edge. More of them are near than far."""
        lines = self.edges[:, 1] - self.edges[:, 0]
        lengths = np.hypot(*lines.T)
        edge = random.choice(len(lines), count, p=lengths / lengths.sum())
        outward = np.arctan2(*lines[edge].T) - math.pi / 2 + random.uniform(-0.9, 0.9, count)
        out = self.margin + away[0] + (away[1] - away[0]) * random.random(count) ** 1.4
        on_edge = self.edges[edge, 0] + lines[edge] * random.random((count, 1))
        return on_edge + np.stack([np.sin(outward), np.cos(outward)], 1) * out[:, None]
