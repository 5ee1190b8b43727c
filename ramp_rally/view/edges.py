"""Models of what stands along the edges of floors: rails, posts, and the sides of embankments."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from common import theme
from common.rotations import Array, unit
from common.stage import Model
from common.worlds.props import tower
from ramp_rally.terrain.floor import FOOT, RAIL_RADIUS, THICKNESS, Wall

RAIL_HEIGHT, TAPER = 0.55, 0.11  # units; each side of a rail leans in by the second
BAND = 1.0  # units high: each stripe of an embankment, so that its height can be counted
SHARPEST_MITRE = 35  # degrees; rails that meet at a sharper angle get a post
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
        along = self.ends[:, 1] - self.ends[:, 0]
        self.outward = unit(np.cross(along, UP))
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
        for number, low in enumerate(np.arange(FOOT - BAND / 2, board.max(initial=FOOT), BAND)):
            below, above = ((aside, np.clip(y, self.bottoms, board)) for y in (low, low + BAND))
            color = theme.mix(paint["rock"], paint["base"], 0.55 if number % 2 else 0.2)
            models.append(self.band(below, above, 1, 0).painted(color))
        return models

    def rails(self, paint: dict[str, str]) -> list[Model]:
        flat = RAIL_RADIUS - TAPER  # half of the width of its top
        top = self.tops + RAIL_HEIGHT
        models = [self.band((-flat, top), (flat, top), 0, 1).painted(paint.get("trim", paint["rail"]))]
        for way, sunk in ((-1, 0.15), (1, 0)):  # the inner face goes down into the turf
            face = self.band((way * RAIL_RADIUS, self.tops - sunk), (way * flat, top), way, 0.4)
            models.append(face.painted(paint["rail"]))
        return models

    def posts(self, paint: dict[str, str]) -> list[Model]:
        cap = paint.get("glow") or paint.get("trim") or paint["base"]
        models = []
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
