"""Builds the floors of a hole that has height: turf, embankments, bridges, rails, pillars and markings."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from common import theme
from common.kinematics import Outline, Vec, toward
from common.rotations import Array, unit
from common.stage import Model, patch
from common.worlds.props import tower
from common.worlds.shade import COLOR as SHADE
from ramp_rally.entities.cup import opening
from ramp_rally.rules import Layout
from ramp_rally.terrain.floor import FOOT, PILLAR_RADIUS, RAIL_RADIUS, THICKNESS, Slab, Wall
from ramp_rally.terrain.terrain import Terrain
from ramp_rally.wedge import chevron

RAIL_HEIGHT, BEVEL = 0.55, 0.12  # units, as are the other lengths here
COURSE = 1.0  # the height of each band of an embankment, so that its height can be counted
HIGH_TURF = "#eaffd0"
LIGHTER = 0.075  # how much nearer to that colour the turf is for each unit of height...
LIGHTEST = 0.42  # ...up to this
SHARPEST_MITRE = 35  # degrees; rails that meet at a sharper angle get a post
WARNING_WIDTH, WARNING_DASH = 0.42, 0.7  # of the stripes along an open edge
WARNING_COLORS = theme.YELLOW, "#2a2140"
ARROW_SPACING = 3  # pieces of a slope
MARK_LIFT = 0.03
FLIGHT = ((-2, 0), (-3, 11), (3, 11), (2, 0))  # the ground ahead of a bare ramp that props keep off
UP = np.array([0.0, 1.0, 0.0])


def quads(corners: ArrayLike, normals: ArrayLike) -> Model:
    """Flat faces, from [face, corner, xyz] and a normal for each face."""
    points = np.reshape(corners, (-1, 4, 3))
    normals = np.broadcast_to(np.reshape(normals, (-1, 1, 3)), points.shape)
    model = Model.of(points, normals, np.arange(len(points))[:, None] * 4 + (0, 1, 2, 0, 2, 3))
    return model.only(np.ones(len(model.triangles), bool))


class Edges:
    """Some walls as arrays of [wall, start or end], from which bands are swept along all of them at once."""

    def __init__(self, walls: Sequence[Wall]) -> None:
        self.ends = np.insert(np.reshape([wall.line for wall in walls], (-1, 2, 2)), 1, 0.0, axis=2)
        self.tops = np.reshape([wall.tops for wall in walls], (-1, 2))
        self.bottoms = np.reshape([wall.bottoms for wall in walls], (-1, 2))
        self.outward = unit(np.cross(self.ends[:, 1] - self.ends[:, 0], UP))
        self.mitres = np.repeat(self.outward[:, None], 2, 1)
        self.is_loose = np.ones((len(walls), 2), bool)  # whether no other wall carries on from an end
        tips = self.ends + self.tops[..., None] * UP
        meets = np.linalg.norm(tips[:, None, 1] - tips[:, 0], axis=2) < 0.22
        meets &= self.outward @ self.outward.T > math.cos(math.radians(SHARPEST_MITRE))
        np.fill_diagonal(meets, False)
        for first, second in np.argwhere(meets):
            a, b = self.outward[first], self.outward[second]
            self.mitres[first, 1] = self.mitres[second, 0] = (a + b) / (1 + a @ b)
            self.ends[first, 1], self.tops[first, 1] = self.ends[second, 0], self.tops[second, 0]
            self.is_loose[first, 1] = self.is_loose[second, 0] = False

    def band(self, first: tuple[float, Array], second: tuple[float, Array], out: float, up: float) -> Model:
        """The faces between two lines, each a distance outward and its heights. They face out and up."""
        a, b = (
            self.ends + self.mitres * aside + heights[..., None] * UP for aside, heights in (first, second)
        )
        return quads(np.stack([a[:, 0], a[:, 1], b[:, 1], b[:, 0]], 1), unit(self.outward * out + UP * up))

    def sides(self, aside: float, paint: dict[str, str]) -> list[Model]:
        """A board along the top, and bands of stone beneath it."""
        board = np.maximum(self.bottoms, self.tops - THICKNESS)
        models = [self.band((aside, board), (aside, self.tops), 1, 0).painted(paint["base"])]
        for number, low in enumerate(np.arange(FOOT - COURSE / 2, board.max(initial=FOOT), COURSE)):
            below, above = ((aside, np.clip(y, self.bottoms, board)) for y in (low, low + COURSE))
            color = theme.mix(paint["rock"], paint["base"], 0.55 if number % 2 else 0.2)
            models.append(self.band(below, above, 1, 0).painted(color))
        return models

    def rails(self, paint: dict[str, str]) -> list[Model]:
        side, flat, floor, top = RAIL_RADIUS, RAIL_RADIUS - BEVEL, self.tops, self.tops + RAIL_HEIGHT
        models = [self.band((-flat, top), (flat, top), 0, 1).painted(paint.get("trim", paint["rail"]))]
        for way in (-1, 1):
            face = self.band((way * side, floor - 0.15 * (way < 0)), (way * side, top - BEVEL), way, 0)
            bevel = self.band((way * side, top - BEVEL), (way * flat, top), way, 1)
            models += [face.painted(paint["rail"]).shaded(0.88), bevel.painted(paint["rail"])]
        return models

    def posts(self, paint: dict[str, str]) -> list[Model]:
        cap, models = paint.get("glow") or paint.get("trim") or paint["base"], []
        placed: list[tuple[float, ...]] = []
        for wall, end in np.argwhere(self.is_loose):
            (x, _, z), top = self.ends[wall, end], self.tops[wall, end]
            if all(math.dist((x, top, z), other) > 0.4 for other in placed):
                placed.append((x, top, z))
                foot = self.bottoms[wall, end] - top
                post = tower((0.36, foot), (0.36, RAIL_HEIGHT + 0.12), (0.24, RAIL_HEIGHT + 0.26), sides=6)
                post = post.painted(paint["rail"]).painted(cap, where=post.normals[:, 1] > 0.5)
                models.append(post.moved(x, top, z))
        return models

    def fade(self, start: float, end: float, heights: Array, color: str, opacity: float) -> Model:
        """A strip for a Glow, which fades away between two distances outward."""
        strip = self.band((start, heights), (end, heights), 0, 1).painted(color)
        strip.colors[:, 3] = np.resize((opacity, opacity, 0, 0), len(strip.colors))
        return strip


def top_of(slab: Slab, layout: Layout) -> Model:
    if not slab.is_level:
        slope = sum((facet.slope for facet in slab.facets), Vec(0, 0)) * (1 / len(slab.facets))
        fan = [(0, n, n + 1) for n in range(1, len(slab.corners) - 1)]
        return Model.of(slab.corners, [unit((-slope.x, 1, -slope.z))] * len(slab.corners), fan)
    has_cup = abs(slab.low - layout.cup_level) < 0.3 and slab.outline.contains(layout.cup)
    return patch(slab.outline.corners, *([opening(layout.cup)] if has_cup else [])).moved(y=slab.low)


def lighter_with_height(turf: Model) -> Model:
    colors = turf.colors + (theme.rgba(HIGH_TURF) - turf.colors) * np.minimum(
        LIGHTEST, turf.points[:, 1:2] * LIGHTER
    )
    return replace(turf, colors=colors)


def warnings(wall: Wall) -> list[Model]:
    """Slanting stripes inside an edge that has no rail."""
    (start, end), length = wall.line, math.dist(*wall.line)
    count, heading = 2 * max(1, round(length / WARNING_DASH / 2)), (end - start).heading
    facet = min(
        wall.slab.facets, key=lambda facet: abs(facet.height(start.blended(end, 0.5)) - sum(wall.tops) / 2)
    )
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
    fall, spot = rise / math.hypot(along[0], along[2]), Vec(middle[0], middle[2])
    if abs(fall) < 0.05:
        return []
    arrow = (
        chevron()
        .scaled(0.6)
        .turned(y=Vec(along[0], along[2]).heading + 180 * (fall > 0))
        .moved(spot.x, 0, spot.z)
    )
    for point in arrow.points:
        point[1] = terrain.under(Vec(point[0], point[2]), middle[1] + 1)[1] + 2 * MARK_LIFT
    return [arrow.painted("#ffffff70")] if arrow.points[:, 1].min() > middle[1] - 1 else []


class DeckModels:
    """Heights are those of the rules, in which the fairway is at 0."""

    def __init__(self, layout: Layout, terrain: Terrain, paint: dict[str, str]) -> None:
        slabs = [slab for slab in terrain.slabs if not slab.rise]  # a thing draws its own moving floors
        walls = [wall for slab in slabs for wall in terrain.walls_of(slab)]
        tops = {slab: top_of(slab, layout) for slab in slabs}
        bridges = {slab for slab in slabs if terrain.foot(slab) is None}
        self.turf: dict[bool, Model] = {}  # that of the bridges, and the rest
        for is_bridge in {slab in bridges for slab in slabs}:
            own = [
                top for slab, top in tops.items() if (slab in bridges) == is_bridge and not slab.floor.color
            ]
            if own:
                self.turf[is_bridge] = lighter_with_height(Model.joined(own).painted(paint["fairway"]))

        plain = [wall for wall in walls if not wall.slab.floor.color]
        rails = Edges([wall for wall in plain if wall.kind == "rail"])
        bare = Edges([wall for wall in plain if wall.kind in ("open", "hidden")])
        solid = [
            *rails.rails(paint),
            *rails.posts(paint),
            *rails.sides(RAIL_RADIUS, paint),
            *bare.sides(0, paint),
        ]
        for slab, top in tops.items():
            if color := slab.floor.color:
                edges = Edges(terrain.walls_of(slab))
                side = edges.band((0, edges.bottoms), (0, edges.tops), 1, 0)
                solid += [top.painted(color), side.painted(color).shaded(0.75)]
        for wall in (wall for wall in walls if wall.kind == "pillar"):
            low, high, r = wall.bottoms[0], wall.tops[0], PILLAR_RADIUS
            shaft = tower((r * 1.3, low), (r * 1.1, high - 0.3), (r * 1.9, high + 0.1), sides=6)
            solid.append(shaft.painted(paint["rail"]).shaded(0.85).moved(*wall.line.start.at_height(0)))
        self.solid = Model.joined(solid)

        glow, beside = paint.get("glow"), rails.tops + MARK_LIFT
        marks = [rails.fade(-RAIL_RADIUS, -1, beside, glow or SHADE, 0.45 if glow else 0.3)]
        if glow:
            tube = rails.tops + RAIL_HEIGHT + 0.01
            marks.append(rails.band((-0.13, tube), (0.13, tube), 0, 1).painted(glow))
        # The landscape takes no shadows, so the shade under a bridge is painted on.
        for top in (top for slab, top in tops.items() if slab in bridges):
            marks.append(
                replace(top, points=top.points * (1, 0, 1) + UP * (FOOT + 0.06)).painted(SHADE + "38")
            )
        marks += [model for wall in plain if wall.kind == "open" for model in warnings(wall)]
        for slab in slabs[::ARROW_SPACING]:
            marks += [] if slab.is_level or slab.floor.color else downhill_arrow(slab, terrain)
        self.marks = Model.joined(marks)


def footprints(terrain: Terrain) -> list[Outline]:
    """Coarse outlines that cover the hole, and the ground that a ball may fly over from a bare ramp."""
    outlines, small = [], []
    for slab in terrain.slabs:
        if slab.floor.under == "either" or not slab.is_level:
            small.append(slab)
        else:
            outlines.append(slab.outline)
        if slab.floor.color and not slab.is_level:
            middle, way = slab.outline.bounds().centre, toward(slab.facets[0].slope.heading)
            outlines.append(Outline([middle + way * z + way.turned(90) * x for x, z in FLIGHT]))
    for owner in {slab.owner for slab in small}:
        own = [slab for slab in small if slab.owner == owner]
        for first in range(0, len(own), 3):
            corners = [corner for slab in own[first : first + 3] for corner in slab.outline.corners]
            outlines.append(Outline(Outline(corners).bounds().corners()))
    return outlines
