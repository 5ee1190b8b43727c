"""A floor as a thing describes it, and the flat facets and upright walls that the ball meets."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from common.kinematics import ZERO, Contact, Outline, Segment, Vec, clamp
from common.simulation import Point

FOOT = -1.5  # the height of the ground round a hole, on which everything stands
THICKNESS = 0.4  # units, of a bridge
LOWEST_BRIDGE = 1.8  # units from a floor up to the top of a bridge that a ball can roll under
JOIN = 0.2  # units; floors that differ by no more than this are joined
RAIL_RADIUS, RAIL_AXIS = 0.25, 0.35  # units: half of a rail's width, and the height of its round top's axis
PILLAR_RADIUS = 0.24

Rise = Callable[[float], float]  # how far a moving floor has risen at a time


class Floor(NamedTuple):
    """A piece of fairway. It has any outline if it is level, and otherwise three or four corners."""

    corners: Sequence[Point]  # in order, either way round
    open: bool | Collection[int] = False  # no rails: at all, or on the edges that start at these corners
    under: Literal["solid", "air", "either"] = "solid"  # "either" is air if a ball can roll beneath it
    pillars: Sequence[Vec] = ()  # where they stand, if there is air under it
    color: str = ""  # in place of the world's turf
    drag: float = 1.0  # as a share of the fairway's


class Facet:
    """A flat part of a slab's top."""

    def __init__(self, slab: "Slab", corners: Sequence[Point]) -> None:
        self.slab, self.outline = slab, Outline([Vec(x, z) for x, _, z in corners])
        self.origin, self.slope = corners[0], ZERO  # the slope is the rise for each unit of x, and of z
        if not slab.is_level:
            (ax, ay, az), (bx, by, bz) = (
                [end - start for end, start in zip(corner, self.origin, strict=True)]
                for corner in corners[1:]
            )
            if abs(area := ax * bz - az * bx) > 1e-9:
                self.slope = Vec((ay * bz - by * az) / area, (ax * by - bx * ay) / area)

    def height(self, point: Vec, time: float | None = None) -> float:
        """The height of its plane. With no time, a moving floor is taken to be at its lowest."""
        (x, y, z), rise = self.origin, self.slab.rise
        y += self.slope.x * (point.x - x) + self.slope.z * (point.z - z)
        return y + rise(time) if rise and time is not None else y


class Slab:
    """A floor in its place on a hole. `owner` numbers the thing that it belongs to."""

    def __init__(
        self, floor: Floor, owner: int, base: float = 0.0, rise: Rise | None = None, travel: float = 0.0
    ) -> None:
        self.floor, self.owner, self.rise, self.travel = floor, owner, rise, travel
        # Rounding closes the hairline gaps that turning leaves between floors that should meet.
        self.corners = [(round(x, 6), round(y + base, 6), round(z, 6)) for x, y, z in floor.corners]
        self.outline = Outline([Vec(x, z) for x, _, z in self.corners])
        self.heights = {Vec(x, z): y for x, y, z in self.corners}
        self.low, self.high = min(self.heights.values()), max(self.heights.values())
        self.is_level = self.low == self.high

    @cached_property
    def facets(self) -> list[Facet]:
        first, *rest = self.corners
        parts = [self.corners] if self.is_level else [(first, *rest[n : n + 2]) for n in range(len(rest) - 1)]
        return [Facet(self, part) for part in parts]

    def has_rail(self, edge: Segment) -> bool:
        if isinstance(self.floor.open, bool):
            return not self.floor.open
        ends = ((self.corners[n], self.corners[(n + 1) % len(self.corners)]) for n in self.floor.open)
        return all({*edge} != {start[::2], end[::2]} for start, end in ends)


class Wall(NamedTuple):
    """An upright sheet under an edge of a slab, which is on its right. A rail makes it thicker and taller."""

    line: Segment
    tops: tuple[float, float]  # at the line's start and end; under a rail, the floor's height
    bottoms: tuple[float, float]
    kind: Literal["rail", "open", "hidden", "pillar"]  # a hidden one lies where another floor meets its own
    slab: Slab

    def offset(self, point: Vec, y: float, time: float) -> tuple[float, float, float, float]:
        """The x, y and z from its nearest point to another point, and the height of its top there."""
        (start_x, start_z), (end_x, end_z) = self.line
        along_x, along_z, x, z = end_x - start_x, end_z - start_z, point.x - start_x, point.z - start_z
        share = clamp((x * along_x + z * along_z) / (along_x * along_x + along_z * along_z), 0, 1)
        top = self.tops[0] + (self.tops[1] - self.tops[0]) * share
        if self.slab.rise:
            top += self.slab.rise(time)
        bottom = self.bottoms[0] + (self.bottoms[1] - self.bottoms[0]) * share
        if self.kind == "rail":
            nearest = clamp(y, bottom + RAIL_RADIUS, top + RAIL_AXIS)
        else:
            nearest = clamp(y, bottom, top)
        return x - along_x * share, y - nearest, z - along_z * share, top

    @property
    def radius(self) -> float:
        if self.kind == "rail":
            return RAIL_RADIUS
        return PILLAR_RADIUS if self.kind == "pillar" else 0.0


class Slice(NamedTuple):
    """A wall as a flat shape, for a ball whose centre keeps to one height."""

    wall: Wall
    y: float
    time: float

    def contact(self, point: Vec, radius: float) -> Contact | None:
        x, y, z, _ = self.wall.offset(point, self.y, self.time)
        reach = radius + self.wall.radius
        if math.hypot(x, y, z) >= reach:
            return None
        away = Vec(x, z)
        normal = away * (1 / away.length) if away.length else Vec(0, -1)
        return Contact(normal, (reach**2 - y**2) ** 0.5 - away.length)


class Opening(NamedTuple):
    """A line along which rails are left out: at one height, or at all."""

    start: Vec
    end: Vec
    height: float | None = None
