"""Rounds the corners of a line into arcs of circles, and eases the heights along it."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from common.kinematics import Vec, toward
from common.rotations import Array

ARC_STEP = 15.0  # degrees that one straight piece of an arc turns through, at most
SHORTEST = 0.2  # units; an arc has no shorter pieces than this


class Bend(NamedTuple):
    """The arc that takes the place of one corner."""

    start: Vec
    heading: float  # at its start
    turn: float  # degrees, clockwise
    radius: float

    @property
    def length(self) -> float:
        return self.radius * math.radians(abs(self.turn))

    def at(self, share: float) -> Vec:
        to_centre = toward(self.heading + math.copysign(90, self.turn)) * self.radius
        return self.start + to_centre - to_centre.turned(self.turn * share)


def bends(corners: Sequence[Vec], rounding: float, closed: bool) -> list[Bend]:
    """A bend for each corner. It starts up to `rounding` before it, and takes at most half of an edge."""
    found, last = [], len(corners) - 1
    for number in range(last + 1) if closed else range(1, last):
        corner = corners[number]
        into, out = corner - corners[number - 1], corners[(number + 1) % len(corners)] - corner
        turn = (out.heading - into.heading + 180) % 360 - 180
        # At the ends of an open line no other bend needs the edge, so this one may take all of it.
        shares = (1 if not closed and number == end else 0.5 for end in (1, last - 1))
        reach = min(rounding, *(edge.length * share for edge, share in zip((into, out), shares, strict=True)))
        if abs(turn) < 0.01:
            reach = turn = 0.0
        radius = reach / math.tan(math.radians(abs(turn) / 2)) if turn else 0.0
        found.append(Bend(corner - toward(into.heading) * reach, into.heading, turn, radius))
    return found


def with_round_corners(corners: Sequence[Vec], rounding: float) -> list[Vec]:
    if not rounding:
        return list(corners)
    points = []
    for bend in bends(corners, rounding, closed=True):
        pieces = min(math.ceil(abs(bend.turn) / ARC_STEP), int(bend.length / SHORTEST))
        points += [bend.at(piece / pieces) for piece in range(pieces + 1)] if pieces else [bend.at(0.5)]
    apart = [a for a, b in itertools.pairwise([*points, *points[:1]]) if math.dist(a, b) > SHORTEST / 2]
    return apart if len(apart) > 2 else list(corners)


def eased(at: Array, knots: Sequence[float], heights: Sequence[float]) -> Array:
    """Heights on a smooth curve through the knots: a monotone cubic spline, which starts and ends level."""
    gaps, rises = np.diff(knots), np.diff(heights)
    slopes = [2 * a * b / (a + b) if a * b > 0 else 0.0 for a, b in itertools.pairwise(rises / gaps)]
    tangents = np.array([0.0, *slopes, 0.0])
    part = np.clip(np.searchsorted(knots, at) - 1, 0, len(gaps) - 1)
    t = (at - np.take(knots, part)) / gaps[part]
    bulge = gaps[part] * t * (1 - t) * (tangents[part] * (1 - t) - tangents[part + 1] * t)
    return np.take(heights, part) + rises[part] * t * t * (3 - 2 * t) + bulge


class Path:
    """A line through (x, z, height) points, with round corners and eased heights, cut into short steps."""

    def __init__(
        self, points: Sequence[tuple[float, float, float]], rounding: float, step: float, longest: float
    ):
        corners = [Vec(x, z) for x, z, _ in points]
        self.fault = ""
        lengths = [math.dist(*pair) for pair in itertools.pairwise(corners)]
        if min(lengths) < 1:
            self.fault = (
                f"point {lengths.index(min(lengths)) + 2} is too near to the one before: move them apart"
            )
        elif sum(lengths) > longest:
            self.fault = (
                f"the track is {sum(lengths):.0f} units long, and the limit is {longest}: split it in two"
            )
        if self.fault:  # a stand-in, so that the hole can be built far enough to report that
            corners, points = [corners[0], corners[0] + Vec(0, 1)], points[:2]
        self.bends = bends(corners, rounding, closed=False)
        self.places, self.headings = [corners[0]], [(corners[1] - corners[0]).heading]
        self.distances, self.turns, knots = [0.0], [0.0], [0.0]
        for bend in self.bends:
            self._go_straight(bend.start, step)
            knots.append(self.distances[-1] + bend.length / 2)
            count = math.ceil(max(bend.length / step, abs(bend.turn) / ARC_STEP)) if bend.length > 0.01 else 0
            for piece in range(1, count + 1):
                heading = bend.heading + bend.turn * piece / count
                self._add(bend.at(piece / count), heading, bend.length / count, math.copysign(1, bend.turn))
        self._go_straight(corners[-1], step)
        heights = [height for _, _, height in points]
        knots.append(self.distances[-1])
        self.heights: list[float] = eased(np.array(self.distances), knots, heights).tolist()

    def _add(self, place: Vec, heading: float, length: float, turn: float) -> None:
        self.places.append(place)
        self.headings.append(heading)
        self.distances.append(self.distances[-1] + length)
        self.turns.append(turn)

    def _go_straight(self, end: Vec, step: float) -> None:
        start = self.places[-1]
        count = math.ceil(math.dist(start, end) / step - 0.01)
        for piece in range(1, count + 1):
            self._add(
                start.blended(end, piece / count), (end - start).heading, math.dist(start, end) / count, 0
            )

    def lean(self, run: float) -> Array:
        """At each step: 1 in a bend to the right and -1 in one to the left, easing to 0 over a distance."""
        at = np.array(self.distances)
        weights = np.maximum(0, 1 - abs(at[:, None] - at) / (run * 0.7)) * np.gradient(at)
        fade = np.minimum(1, np.minimum(at, at[-1] - at) / run)
        return weights @ self.turns / weights.sum(1) * fade * fade * (3 - 2 * fade)
