"""A track: a strip of fairway along a line of points. It makes ramps, bridges, banked turns and spirals.

Try it: set STEP to 4, and see the pieces that its curves are made of.
"""

import itertools
import math
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from common.kinematics import Box, Outline, Vec, toward
from common.simulation import Point
from common.things import Number, Positive, should_be
from ramp_rally.layout import Height, Rounding
from ramp_rally.rules import Floor, Layout, Paving
from ramp_rally.terrain.curves import Path
from ramp_rally.terrain.floor import JOIN, LOWEST_BRIDGE

STEP: Positive = 1.2  # units; it is made of pieces that are no longer than this
STEEPEST = 1.0  # units up for each unit along
LONGEST = 300  # units
TIGHTEST = 0.3  # units: the radius of a bend's inner edge
BANK_RUN = 5.0  # units over which a bank builds up
PILLAR_SPACING = 4  # pieces

Points = Annotated[list[tuple[Number, Number, Height]], Field(min_length=2, max_length=60)]
Sides = bool | Literal["left", "right"]


class Track(Paving):
    """In a course file: [[hole.track]] with its points and, if you like, any of the rest."""

    points: Annotated[Points, should_be("2 to 60 of [x, z, height], with heights from 0 to 20")]
    width: Annotated[float, Field(ge=2, le=30)] = 4
    rounding: Rounding = 100  # units before each point at which its bend starts
    bank: Annotated[float, Field(ge=0, le=35)] = 0  # degrees by which each bend's outer edge is raised
    open: Annotated[Sides, should_be('true, false, "left" or "right"')] = False  # where it has no rails
    drag: Annotated[float, Field(ge=0.1, le=3)] = 0.4  # as a share of the fairway's
    bridge: bool = True  # whether a ball can roll beneath it, wherever it is high enough

    @cached_property
    def path(self) -> Path:
        return Path(self.points, self.rounding, STEP, LONGEST)

    def shape(self, time: float) -> Box:
        return Outline([Vec(x, z) for floor in self.floors() for x, _, z in floor.corners]).bounds()

    def floors(self) -> list[Floor]:
        path, rows = self.path, []
        lean = path.lean(BANK_RUN) * self.width * math.tan(math.radians(self.bank))
        for place, heading, y, raised in zip(
            path.places, path.headings, path.heights, lean.tolist(), strict=True
        ):
            side = toward(heading + 90) * (self.width / 2)
            rows.append(
                ((place - side).at_height(y + max(0, raised)), (place + side).at_height(y + max(0, -raised)))
            )
        edges = self.open if isinstance(self.open, bool) else [0 if self.open == "left" else 2]
        floors = []
        for number, ((left, right), (next_left, next_right)) in enumerate(itertools.pairwise(rows)):
            ends = Vec(*left[::2]), Vec(*right[::2])
            pillars = [a + (b - a).capped(0.3) for a, b in (ends, ends[::-1]) if number % PILLAR_SPACING == 1]
            under: Literal["solid", "either"] = "either" if self.bridge else "solid"
            floors.append(Floor([left, next_left, next_right, right], edges, under, pillars, drag=self.drag))
        return floors

    def ends(self) -> list[Point]:
        path = self.path
        first, last = (path.places[n] + toward(path.headings[n]) * way for n, way in ((0, -0.1), (-1, 0.1)))
        return [first.at_height(path.heights[0]), last.at_height(path.heights[-1])]

    def fault(self, layout: Layout) -> str | None:
        path = self.path
        if path.fault:
            return path.fault
        for number, bend in enumerate(path.bends, 2):
            if bend.turn and bend.radius < self.width / 2 + TIGHTEST:
                return f"the bend at point {number} is too tight: spread the points out, or narrow the track"
        if (abs(np.diff(path.heights)) > STEEPEST * np.diff(path.distances)).any():
            return "the track is too steep: allow 1.5 units of length for each unit of height"
        apart, along, above = (
            np.linalg.norm(rows[:, None] - rows, axis=2)
            for rows in (np.array(path.places), np.c_[path.distances], np.c_[path.heights])
        )
        crossing = (apart < self.width - 0.3) & (along > 2 * self.width)
        if (crossing & (above > JOIN) & (above < LOWEST_BRIDGE)).any():
            return f"the track crosses itself too low: make the two heights differ by {LOWEST_BRIDGE:g}"
        return None
