"""Works out what stands on each edge of a slab. A rail opens wherever another floor carries on from it."""

import itertools
import math
from typing import TYPE_CHECKING, Any

from common.kinematics import Segment, Vec, toward
from ramp_rally.terrain.floor import FOOT, JOIN, THICKNESS, Opening, Slab, Wall

if TYPE_CHECKING:
    from ramp_rally.terrain.terrain import Terrain

PROBE = 0.1  # units to each side of an edge at which other floors are looked for
SHORTEST = 0.15  # units; an edge is cut into no shorter parts
SUNK = 0.05  # units by which a wall's top lies below a join, so that a ball feels no bump
OPENING_REACH = 1.0  # units from an opening's line within which it takes a rail away
BURIED = 0.9  # units; a floor whose underside is lower than this above another leaves no room for a rail


def walls_of(slab: Slab, terrain: "Terrain") -> list[Wall]:
    walls = [wall for edge in slab.outline.edges for wall in along(edge, slab, terrain)]
    if terrain.foot(slab) is None:
        walls += [wall for spot in slab.floor.pillars if (wall := pillar(spot, slab, terrain))]
    return walls


def along(edge: Segment, slab: Slab, terrain: "Terrain") -> list[Wall]:
    first, last, foot = slab.heights[edge.start], slab.heights[edge.end], terrain.foot(slab)

    def wall(start: float, end: float, kind: Any, drop: float) -> Wall:
        """The wall from one share of the edge's length to another."""
        a, b = (first + (last - first) * share for share in (start, end))
        line = Segment(edge.start.blended(edge.end, start), edge.start.blended(edge.end, end))
        bottoms = (a - THICKNESS, b - THICKNESS) if foot is None else (foot, foot)
        return Wall(line, (a - drop, b - drop), bottoms, kind, slab)

    if slab.rise:
        return [wall(0, 1, "open", 0)]
    beside = terrain.seams.get((slab.owner, edge.end, edge.start))
    if beside and beside.heights[edge.start] == first:
        # This is the quick answer for the edges between the parts of one thing.
        return [] if foot in (None, terrain.foot(beside)) else [wall(0, 1, "hidden", THICKNESS / 2)]
    parts = [
        (start, end, classify(wall(start, end, "open", 0), slab.has_rail(edge), terrain))
        for start, end in itertools.pairwise(cuts(edge, slab, terrain))
    ]
    runs = [list(run) for _, run in itertools.groupby(parts, key=lambda part: part[2])]
    return [wall(run[0][0], run[-1][1], *run[0][2]) for run in runs]


def cuts(edge: Segment, slab: Slab, terrain: "Terrain") -> list[float]:
    """The shares of an edge's length at which what lies beside it may change, from 0 to 1."""
    length, heading = math.dist(*edge), (edge.end - edge.start).heading
    shares = []
    near = terrain.slabs_near(edge.start.blended(edge.end, 0.5), length / 2 + PROBE)
    for other in (one for one in near if one is not slab):
        corners = [(at - edge.start).turned(-heading) for at in other.outline.corners]  # z is along the edge
        for a, b in itertools.pairwise([*corners, *corners[:1]]):
            for side in (-PROBE, PROBE):
                if (a.x < side) != (b.x < side):
                    shares.append((a.z + (b.z - a.z) * (side - a.x) / (b.x - a.x)) / length)
    shares += [
        (end - edge.start).turned(-heading).z / length for opening in terrain.openings for end in opening[:2]
    ]
    kept = [0.0]
    for share in sorted(shares):
        if kept[-1] + SHORTEST / length < share < 1 - SHORTEST / length:
            kept.append(share)
    return [*kept, 1.0]


def classify(wall: Wall, has_rail: bool, terrain: "Terrain") -> tuple[str, float]:
    """The kind of wall that a part of an edge has, and how far below the floor its top lies."""
    (start, end), height = wall.line, sum(wall.tops) / 2
    middle, outward = start.blended(end, 0.5), toward((end - start).heading - 90) * PROBE
    for side in (1, -1):
        for facet in terrain.facets_at(middle + outward * side):
            other, rise = facet.slab, facet.height(middle) - height
            if other is wall.slab:
                continue
            if other.rise:
                if side == 1 and min(abs(rise), abs(rise + other.travel)) <= JOIN:
                    return "open", 0.0
            elif abs(rise) <= JOIN:
                if side == 1:
                    lower = max(top - facet.height(at) for top, at in zip(wall.tops, wall.line, strict=True))
                    return "hidden", round(min(max(0, lower) + SUNK, THICKNESS), 2)
            elif rise > 0 and terrain.underside(facet, middle) < height + BURIED:
                return "hidden", 0.0
    is_opened = any(opens(opening, middle, (end - start).heading, height) for opening in terrain.openings)
    return "rail" if has_rail and not is_opened else "open", 0.0


def opens(opening: Opening, point: Vec, heading: float, height: float) -> bool:
    """Whether an opening takes away the rail at a point. It leaves those that run across it."""
    line = opening.end - opening.start
    aside, ahead = (point - opening.start).turned(-line.heading)
    is_along = abs(toward(heading).dot(toward(line.heading))) > 0.5
    is_level = opening.height is None or abs(opening.height - height) <= OPENING_REACH
    return is_along and is_level and abs(aside) <= OPENING_REACH and 0 <= ahead <= line.length


def pillar(spot: Vec, slab: Slab, terrain: "Terrain") -> Wall | None:
    """A pillar from the floor beneath. A thing that may be solid where it is low needs none on a fairway."""
    top = slab.heights[min(slab.heights, key=lambda corner: math.dist(corner, spot))] - THICKNESS
    around = [spot + toward(heading) * 0.5 for heading in range(0, 360, 90)]
    beneath = [y for at in around for facet in terrain.facets_at(at) if (y := facet.height(at)) < top - 0.5]
    if beneath and slab.floor.under == "either" and len(beneath) >= len(around):
        return None
    facet, bottom = terrain.under(spot, top - 0.5)
    bottom = bottom if facet else FOOT
    return Wall(Segment(spot, spot + Vec(0.001, 0)), (top, top), (bottom, bottom), "pillar", slab)
