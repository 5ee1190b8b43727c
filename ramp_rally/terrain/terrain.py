"""All the floors of a hole, with a spatial grid that says what is over and under each point.

Walls and the grid's squares are worked out when they are first needed, so a course opens quickly.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from common.kinematics import Box, Outline, Vec
from ramp_rally.terrain.floor import (
    FOOT,
    JOIN,
    LOWEST_BRIDGE,
    RAIL_RADIUS,
    THICKNESS,
    Facet,
    Opening,
    Slab,
    Wall,
)
from ramp_rally.terrain.walls import walls_of

SQUARE = 1.0  # units
SQUARE_REACH = SQUARE * 0.75  # from a square's middle to just past its corners
SAME_FLOOR = 0.8  # units by which a sloping floor's height may differ under one thing
VOID = -100.0  # the height of the floor where there is none


class Square(NamedTuple):
    whole: list[Facet]  # those that cover all of it
    partial: list[Facet]


class Terrain:
    def __init__(self, slabs: Sequence[Slab], openings: Sequence[Opening], ball_radius: float) -> None:
        self.slabs, self.openings, self.ball_radius = slabs, openings, ball_radius
        corners = [np.array(slab.outline.corners) for slab in slabs]
        self._lows, self._highs = np.array([c.min(0) for c in corners]), np.array([c.max(0) for c in corners])
        self._squares: dict[tuple[float, float], Square] = {}
        self._walls_near: dict[tuple[float, float], list[Wall]] = {}
        self._walls: dict[Slab, list[Wall]] = {}
        self._feet: dict[Slab, float | None] = {}

    @cached_property
    def seams(self) -> dict[tuple[int, Vec, Vec], Slab]:
        """Each slab, under its owner and the ends of each of its edges."""
        return {(slab.owner, *edge): slab for slab in self.slabs for edge in slab.outline.edges}

    @cached_property
    def bounds(self) -> Box:
        return Outline([Vec(*self._lows.min(0).tolist()), Vec(*self._highs.max(0).tolist())]).bounds()

    @cached_property
    def top(self) -> float:
        return max(slab.high + slab.travel for slab in self.slabs)

    @property
    def walls(self) -> list[Wall]:
        return [wall for slab in self.slabs for wall in self.walls_of(slab)]

    def walls_of(self, slab: Slab) -> list[Wall]:
        if slab not in self._walls:
            self._walls[slab] = walls_of(slab, self)
        return self._walls[slab]

    def slabs_near(self, point: Vec, reach: float) -> list[Slab]:
        near = ((self._lows - reach <= point) & (self._highs + reach >= point)).all(1)
        return [self.slabs[number] for number in np.flatnonzero(near).tolist()]

    def walls_near(self, point: Vec) -> list[Wall]:
        """The walls that a ball might touch at a point, at any height."""
        square = point.x // SQUARE, point.z // SQUARE
        if square not in self._walls_near:
            middle = Vec(square[0] + 0.5, square[1] + 0.5) * SQUARE
            reach = SQUARE_REACH + RAIL_RADIUS + (self.ball_radius + 0.3)
            walls = (wall for slab in self.slabs_near(middle, reach) for wall in self.walls_of(slab))
            self._walls_near[square] = [wall for wall in walls if wall.line.contact(middle, reach)]
        return self._walls_near[square]

    def facets_at(self, point: Vec) -> list[Facet]:
        square = point.x // SQUARE, point.z // SQUARE
        if square not in self._squares:
            middle = Vec(square[0] + 0.5, square[1] + 0.5) * SQUARE
            self._squares[square] = whole, partial = Square([], [])
            for facet in (facet for slab in self.slabs_near(middle, SQUARE / 2) for facet in slab.facets):
                if any(edge.contact(middle, SQUARE_REACH) for edge in facet.outline.edges):
                    partial.append(facet)
                elif facet.outline.contains(middle):
                    whole.append(facet)
        whole, partial = self._squares[square]
        return whole + [facet for facet in partial if facet.outline.contains(point)] if partial else whole

    def foot(self, slab: Slab) -> float | None:
        """The height down to which a slab is solid, or None if it is a bridge."""
        if slab not in self._feet:
            self._feet[slab] = None if slab.floor.under == "air" else self._find_foot(slab)
        return self._feet[slab]

    def _find_foot(self, slab: Slab) -> float | None:
        """A slab that stands on a bridge goes down only to that."""
        middle, feet = slab.outline.bounds().centre, []
        for corner, y in slab.heights.items():
            spot = corner + (middle - corner).capped(0.3)
            others = [facet for facet in self.facets_at(spot) if facet.slab.owner != slab.owner]
            below = [(top, facet) for facet in others if (top := facet.height(spot)) <= y + JOIN]
            top, facet = max(below, key=lambda pair: pair[0], default=(0.0, None))
            if slab.floor.under == "solid" or y - top < LOWEST_BRIDGE - 0.01:
                is_bridge = facet and facet.slab.floor.under != "solid" and top >= LOWEST_BRIDGE - 0.01
                feet.append(min(top, slab.low) - THICKNESS if is_bridge else FOOT)
        return min(feet, default=None)

    def underside(self, facet: Facet, point: Vec) -> float:
        foot = self.foot(facet.slab)
        return facet.height(point) - THICKNESS if foot is None else foot

    def under(self, point: Vec, y: float, time: float | None = None) -> tuple[Facet | None, float]:
        """The highest floor that is no higher than `y` at a point, and its height."""
        found, best = None, VOID
        for facet in self.facets_at(point):
            if best < (height := facet.height(point, time)) <= y:
                found, best = facet, height
        return found, best

    def ceiling(self, point: Vec, y: float, time: float | None = None) -> float:
        """The lowest underside of the floors above `y`. It is below `y` if that is inside one of them."""
        above = (facet for facet in self.facets_at(point) if facet.height(point, time) > y)
        return min((self.underside(facet, point) for facet in above), default=math.inf)

    def surfaces(self, point: Vec) -> list[tuple[float, Facet]]:
        """The floors at a point that are not buried in another, with their heights, from the top down."""
        found: list[tuple[float, Facet]] = []
        for y, facet in sorted(((f.height(point), f) for f in self.facets_at(point)), key=lambda at: -at[0]):
            if all(self.underside(above, point) > y + JOIN for _, above in found):
                found.append((y, facet))
        return found

    def standing_height(self, points: Sequence[Vec], wanted: float | None = None) -> float:
        """The height of the floor for a thing that covers some points, of which the first is its middle.

        It is the floor nearest to `wanted`, or else the one under most of the points, or else the top one.
        """
        columns = [[y for y, _ in self.surfaces(point)] for point in points]
        heights = [y for column in columns for y in column]
        if wanted is not None:
            return min(columns[0] or heights, key=lambda y: abs(y - wanted), default=wanted)

        def votes(y: float) -> float:
            """One for each point that has a floor near this height, and some more if the middle has it."""
            count = sum(any(abs(y - other) < SAME_FLOOR for other in column) for column in columns)
            return count + (len(points) / 4 if y in columns[0] else 0)

        return max(dict.fromkeys(heights), key=votes, default=0.0)
