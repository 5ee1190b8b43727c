"""Builds the floors of a hole that has height: turf, embankments, bridges, rails, pillars and markings."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from common import theme
from common.kinematics import Outline, Vec
from common.rotations import unit
from common.stage import Model, patch
from common.worlds.props import tower
from common.worlds.shade import COLOR as SHADE
from ramp_rally.entities.cup import RADIUS as CUP_RADIUS
from ramp_rally.entities.cup import opening
from ramp_rally.fill import filled
from ramp_rally.outlines import TOUCH, crosses_itself, distances
from ramp_rally.rules import Layout
from ramp_rally.terrain.floor import FOOT, PILLAR_RADIUS, RAIL_RADIUS, Slab, Wall
from ramp_rally.terrain.terrain import Terrain
from ramp_rally.view.edges import RAIL_HEIGHT, UP, Edges, quads
from ramp_rally.wedge import chevron

HIGH_TURF = "#eaffd0"
LIGHTER = 0.075  # how much nearer to that colour the turf is for each unit of height...
LIGHTEST = 0.42  # ...up to this
WARNING_WIDTH, WARNING_DASH = 0.42, 0.7  # units, of the stripes along an open edge
WARNING_COLORS = theme.YELLOW, "#2a2140"
ARROW_SPACING = 3  # pieces of a slope
MARK_LIFT = 0.03  # units above the turf


def turf_in(outline: Outline, cup: Vec | None) -> Model:
    """Level ground, less the cup's opening. In the editor, the cup may be half over an edge."""
    holes, is_on_edge = [], False
    if cup is not None and outline.contains(cup):
        holes.append(Outline(opening(cup)))
        is_on_edge = float(distances(outline, [cup]).min()) < CUP_RADIUS + TOUCH
    if is_on_edge or crosses_itself(outline):  # patch() needs fewer triangles, but would crash on these
        return filled(outline, *holes)
    return patch(outline.corners, *(hole.corners for hole in holes))


def top_of(slab: Slab, layout: Layout) -> Model:
    if not slab.is_level:
        slope = sum((facet.slope for facet in slab.facets), Vec(0, 0)) * (1 / len(slab.facets))
        fan = [(0, n, n + 1) for n in range(1, len(slab.corners) - 1)]
        return Model.of(slab.corners, [unit((-slope.x, 1, -slope.z))] * len(slab.corners), fan)
    is_at_cups_level = abs(slab.low - layout.cup_level) < 0.3
    return turf_in(slab.outline, layout.cup if is_at_cups_level else None).moved(y=slab.low)


def lighter_with_height(turf: Model) -> Model:
    share = np.minimum(LIGHTEST, turf.points[:, 1:2] * LIGHTER)
    return replace(turf, colors=turf.colors + (theme.rgba(HIGH_TURF) - turf.colors) * share)


def warnings(wall: Wall) -> list[Model]:
    """Slanting stripes inside an edge that has no rail."""
    start, end = wall.line
    heading = (end - start).heading
    count = 2 * max(1, round(math.dist(start, end) / WARNING_DASH / 2))
    middle, height = start.blended(end, 0.5), sum(wall.tops) / 2
    facet = min(wall.slab.facets, key=lambda facet: abs(facet.height(middle) - height))
    outer = [start.blended(end, n / count) for n in range(count + 1)]
    inner = [at + Vec(WARNING_WIDTH, 0.25 * (0 < n < count)).turned(heading) for n, at in enumerate(outer)]
    rows = [[at.at_height(facet.height(at) + MARK_LIFT) for at in row] for row in (outer, inner)]
    dashes = np.array([(*rows[0][n : n + 2], rows[1][n + 1], rows[1][n]) for n in range(count)])
    return [quads(dashes[n::2], UP).painted(color) for n, color in enumerate(WARNING_COLORS)]


def downhill_arrow(slab: Slab, terrain: Terrain) -> list[Model]:
    """An arrow on a piece of a slope, along the way that the piece runs."""
    a, b, c, d = np.array([*slab.corners, slab.corners[-1]][:4])
    along, middle = (b + c - a - d) / 2, (a + b + c + d) / 4
    rise = min(b[1], c[1]) - min(a[1], d[1])  # of its lower edge, which a bank does not change
    climb, spot = rise / math.hypot(along[0], along[2]), Vec(middle[0], middle[2])
    if abs(climb) < 0.05:
        return []
    downhill = Vec(along[0], along[2]).heading + (180 if climb > 0 else 0)
    arrow = chevron().scaled(0.6).turned(y=downhill).moved(spot.x, 0, spot.z)
    for point in arrow.points:
        point[1] = terrain.under(Vec(point[0], point[2]), middle[1] + 1)[1] + 2 * MARK_LIFT
    return [arrow.painted("#ffffff70")] if arrow.points[:, 1].min() > middle[1] - 1 else []


def pillar(wall: Wall, paint: dict[str, str]) -> Model:
    low, high, radius = wall.bottoms[0], wall.tops[0], PILLAR_RADIUS
    shaft = tower((radius * 1.3, low), (radius * 1.1, high - 0.3), (radius * 1.9, high + 0.1), sides=6)
    return shaft.painted(paint["rail"]).shaded(0.85).moved(*wall.line.start.at_height(0))


class DeckModels:
    """Heights are those of the rules, in which the fairway is at 0."""

    def __init__(self, layout: Layout, terrain: Terrain, paint: dict[str, str]) -> None:
        self.terrain, self.paint = terrain, paint
        self.slabs = [slab for slab in terrain.slabs if not slab.rise]  # a thing draws its own moving floors
        self.tops = {slab: top_of(slab, layout) for slab in self.slabs}
        self.bridges = [slab for slab in self.slabs if terrain.foot(slab) is None]
        self.rails = Edges(self.walls("rail"))

    def walls(self, *kinds: str) -> list[Wall]:
        """Those of the floors that have turf."""
        turfed = (slab for slab in self.slabs if not slab.floor.color)
        return [wall for slab in turfed for wall in self.terrain.walls_of(slab) if wall.kind in kinds]

    def turf(self, on_bridges: bool) -> Model | None:
        slabs = (slab for slab in self.slabs if (slab in self.bridges) == on_bridges)
        tops = [self.tops[slab] for slab in slabs if not slab.floor.color]
        return lighter_with_height(Model.joined(tops).painted(self.paint["fairway"])) if tops else None

    @cached_property
    def solid(self) -> Model:
        """The rails, the sides, the pillars, and the floors that have a colour of their own."""
        paint, rails, bare = self.paint, self.rails, Edges(self.walls("open", "hidden"))
        models = [*rails.rails(paint), *rails.posts(paint), *rails.sides(RAIL_RADIUS, paint)]
        models += bare.sides(0, paint)
        for slab, top in self.tops.items():
            walls = self.terrain.walls_of(slab)
            if color := slab.floor.color:
                edges = Edges(walls)
                side = edges.band((0, edges.bottoms), (0, edges.tops), 1, 0)
                models += [top.painted(color), side.painted(color).shaded(0.75)]
            models += [pillar(wall, paint) for wall in walls if wall.kind == "pillar"]
        return Model.joined(models)

    @cached_property
    def marks(self) -> Model:
        """The shade or the glow of the rails, the stripes along open edges, and the arrows on slopes."""
        rails, glow = self.rails, self.paint.get("glow")
        marks = [rails.fade(-RAIL_RADIUS, -1, rails.tops + MARK_LIFT, glow or SHADE, 0.45 if glow else 0.3)]
        if glow:
            tube = rails.tops + RAIL_HEIGHT + 0.01
            marks.append(rails.band((-0.13, tube), (0.13, tube), 0, 1).painted(glow))
        for slab in self.bridges:  # the landscape takes no shadows, so the shade under a bridge is painted on
            on_the_ground = self.tops[slab].points * (1, 0, 1) + UP * (FOOT + 0.06)
            marks.append(replace(self.tops[slab], points=on_the_ground).painted(SHADE + "38"))
        marks += [model for wall in self.walls("open") for model in warnings(wall)]
        for slab in self.slabs[::ARROW_SPACING]:
            if not (slab.is_level or slab.floor.color):
                marks += downhill_arrow(slab, self.terrain)
        return Model.joined(marks)
