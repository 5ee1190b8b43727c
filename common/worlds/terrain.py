"""The ground and its water: a height field, cut along contour lines into bands of colour."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from common.colors import rgba
from common.rotations import Array, cross, unit
from common.stage import Model
from common.worlds.site import Site
from common.worlds.world import Ground, Water

CELL = 3.0  # units between the grid's points
FINE_REACH = 12.0  # units round the site; beyond, each cell is larger than the last...
GROWTH, COARSE_CELLS = 1.55, 9  # ...by this factor, out to the horizon
WAVELENGTHS = np.array([52, 37, 26, 19, 13, 9])  # units, of the waves that add up to hills
STEEPEST = 0.8  # the most that the ground rises for each unit from the site, so that it hides nothing
CLIFF = 0.14  # the share of a step that its cliff takes up
SHORE, FOAM, SHALLOWS = 0.3, 0.12, 0.75  # units of height or depth
SEA_BED = 0.35  # its slope
FACETS = 0.016  # how much one triangle's brightness differs from the next
HIDDEN = 0.4  # cells inside the site's margin, from where the ground cannot be seen
FAR = 1000.0  # units: higher and deeper than any ground


class Band(NamedTuple):
    """All the ground whose field is above the last band's, up to `top`."""

    top: float
    height: float  # at which its top is drawn
    color: str
    glow: bool = False
    sway: float = 0.0  # units that its top edge moves to and fro


def bands_of(ground: Ground, water: Water | None) -> list[Band]:
    bands, lowest = [Band(-FAR, -FAR, ground.colors[0])], -0.2
    if water:
        level, glow, sway = water.level, water.glow, water.waves * 0.5
        bands = [
            Band(-FAR, level, water.color, sway=sway),
            Band(level - SHALLOWS, level, water.color, glow, sway),
            Band(level - FOAM, level, water.shallows, glow, sway),
            Band(level, level, water.foam, glow, sway * 0.3),
            Band(level + SHORE * 0.99, level + SHORE, water.shore),
        ]
    bands.append(Band(lowest, lowest, ground.colors[0]))
    for number, color in enumerate(ground.colors[1:-1], 1):
        top = number * ground.step
        if ground.cliffs:
            bands.append(Band(top - CLIFF * ground.step, top - ground.step * 0.95, color))
            color = ground.cliffs[(number - 1) % len(ground.cliffs)]
        bands.append(Band(top, top, color, ground.glow and bool(ground.cliffs)))
    return [*bands, Band(FAR, FAR, ground.colors[-1])]


def between(triangles: Array, low: float, high: float) -> Array:
    """The parts of some triangles that lie between two levels. Each has its corners from the lowest up."""
    a, b, c = triangles[(triangles[:, 0, 1] < high) & (triangles[:, 2, 1] > low)].transpose(1, 0, 2)

    def crossing(start: Array, end: Array, level: Array) -> Array:
        return start + (end - start) * ((level - start[:, 1]) / (end[:, 1] - start[:, 1]))[:, None]

    bottom, bend, top = (np.clip(corner[:, 1], low, high) for corner in (a, b, c))
    # A part has up to five corners: two on the long side, from a to c, and three on the way through b.
    first, last = crossing(a, c, bottom), crossing(a, c, top)
    lower, middle, upper = (
        np.where((level < b[:, 1])[:, None], crossing(a, b, level), crossing(b, c, level))
        for level in (bottom, bend, top)
    )
    fan = [(first, lower, middle), (first, middle, last), (last, middle, upper)]
    return np.concatenate([np.stack(piece, 1) for piece in fan])


class Terrain:
    def __init__(self, ground: Ground, water: Water | None, site: Site) -> None:
        self.ground, self.water, self.site = ground, water, site
        self.random = np.random.default_rng(site.seed)
        self.bands = bands_of(ground, water)
        self.cell = CELL * site.scale
        self.xs, self.zs = (self._grid_lines(*axis) for axis in zip(site.middle, site.size, strict=True))
        points = np.stack(np.meshgrid(self.xs, self.zs, indexing="ij"), -1)
        self.distances = site.distance(points)
        self.field = self._field(points - site.middle, self.distances)
        if water:  # depth goes by the distance from the shore, so that the foam is of one width everywhere
            slope = np.hypot(*np.gradient(self.field, self.xs, self.zs))
            depth = np.maximum(0, water.level - self.field)
            self.field -= depth * (np.clip(SEA_BED / np.maximum(slope, 0.01), 1, 5) - 1)
        self.points = np.insert(points, 1, self.field, axis=2)

    def _grid_lines(self, middle: float, size: float) -> Array:
        fine = math.ceil((size / 2 + FINE_REACH * self.site.scale) / self.cell)
        steps = np.cumsum([*[1.0] * fine, *GROWTH ** np.arange(1, COARSE_CELLS + 1)]) * self.cell
        return middle + np.concatenate([-steps[::-1], [0], steps])

    def _noise(self, points: Array) -> Array:
        """Smooth random hills, from about -1 to 1."""
        headings, phases = self.random.uniform(0, math.tau, (2, len(WAVELENGTHS)))
        ways = np.array([np.sin(headings), np.cos(headings)]) * math.tau / WAVELENGTHS
        return np.sin(points @ ways + phases) @ (WAVELENGTHS / 75)

    def _field(self, points: Array, distances: Array) -> Array:
        """The height at each point, before it is made into terraces and flooded."""
        ground, stretch = self.ground, self.site.scale
        points, away = points / stretch, np.maximum(0, distances / stretch)
        field = ground.hills * self._noise(points) * np.interp(away, (0, 6), (0.35, 1))
        reach = np.minimum(30, 12 + away)  # so that a large site's near end is not under water
        rise = ground.rise * np.minimum(away, 30) / 10
        tilt = ground.tilt * np.clip(points[..., 1], -reach, reach) / 10
        field += rise + tilt
        field += ground.mountains * np.interp(away, (45, 170), (0, 1)) * (0.6 + self._noise(points / 4))
        if self.water and self.water.depth:
            field += self.water.level - self.water.depth
        if self.water and self.water.river:
            slant, phase, aside = self.random.uniform((-0.7, 0, -0.35), (0.7, math.tau, 0.35))
            x, z = points[..., 0], points[..., 1]
            off = abs(x - aside * self.site.size[0] / stretch + slant * z + 3.5 * np.sin(z / 6 + phase))
            off /= np.hypot(1, slant + 3.5 / 6 * np.cos(z / 6 + phase))  # so that it is as wide on a slant
            bank = (off - self.water.river / 2) * 0.45
            valley = self.water.level + bank + np.maximum(0, bank - 1.5) + np.maximum(0, away - 30)
            field = np.minimum(field, valley)
        level_reach = self.cell * 1.4 - CELL  # so that no triangle rises through the site
        return np.minimum(field, np.maximum(0, distances - level_reach) * STEEPEST)

    def field_at(self, points: Array) -> Array:
        """The field between the grid's points, just as the triangles have it."""
        x, z = (np.interp(points[..., n], at, np.arange(len(at))) for n, at in enumerate((self.xs, self.zs)))
        i, j = np.minimum(x.astype(int), len(self.xs) - 2), np.minimum(z.astype(int), len(self.zs) - 2)
        x, z, field = x - i, z - j, self.field
        between = np.where(x > z, field[i + 1, j], field[i, j + 1])
        return (
            field[i, j] * (1 - np.maximum(x, z))
            + between * abs(x - z)
            + field[i + 1, j + 1] * np.minimum(x, z)
        )

    def height_of(self, field: Array) -> Array:
        heights = np.interp(field, [band.top for band in self.bands], [band.height for band in self.bands])
        # Water that the level stands in comes up to its foot.
        return heights - self.water.level if self.water and self.water.depth else heights

    def model(self) -> Model:
        grid = self.points
        a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:]  # the corners of each cell
        whole = np.concatenate([np.stack([a, d, b], 2), np.stack([a, c, d], 2)]).reshape(-1, 3, 3)
        # The site hides a triangle if the corners and the middle of the long side are all well under it.
        tested = np.concatenate([whole, whole[:, :1] / 2 + whole.max(1, keepdims=True) / 2], 1)
        cover = self.site.solid_part or self.site
        whole = whole[cover.distance(tested[..., ::2]).max(1) > -self.cell * HIDDEN]
        whole = np.concatenate([whole, self.random.normal(1, FACETS, (len(whole), 1, 1)).repeat(3, 1)], 2)
        whole = np.take_along_axis(whole, whole[..., 1:2].argsort(1), 1)
        whole[..., 1] += (0, 1e-9, 2e-9)  # so that no side is quite level
        pieces, paints = [], []
        for below, band in itertools.pairwise(self.bands):
            piece = between(whole, below.top, band.top)
            area = cross(piece[:, 2, :3] - piece[:, 0, :3], piece[:, 1, :3] - piece[:, 0, :3])[:, 1]
            pieces.append(np.concatenate([piece[area > 1e-6], piece[area < -1e-6, ::-1]]))  # all face up
            paints.append((*rgba(band.color)[:3], 0.0 if band.glow else 1.0))
        rows = np.concatenate(pieces).reshape(-1, 4)
        colors = np.repeat(paints, [3 * len(piece) for piece in pieces], 0)
        colors[:, :3] *= rows[:, 3:]
        sway = np.interp(rows[:, 1], [band.top for band in self.bands], [band.sway for band in self.bands])
        is_lit = colors[:, 3] > 0
        colors[:, 3] = np.where(is_lit, 1 + sway, -sway)
        points = rows[:, :3].copy()
        points[:, 1] = self.height_of(points[:, 1])
        normals = unit(cross(points[2::3] - points[::3], points[1::3] - points[::3]))
        return Model(points, normals.repeat(3, 0), colors, np.arange(len(points)).reshape(-1, 3))
