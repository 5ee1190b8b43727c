"""A world's surroundings, for a camera that goes all the way round: what is in its way is not drawn."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from common.kinematics import ZERO, Box, Outline, Vec
from common.rotations import Array
from common.simulation import Point
from common.stage import Model
from common.view import View
from common.worlds.scatter import Scatter
from common.worlds.site import Site
from common.worlds.surroundings import Surroundings
from common.worlds.world import World
from drop_dummy.rules.scene import USUAL_SIZE

LEVEL = -0.15  # units: the ground outside
SECTORS, RINGS = 8, (24,)  # props are drawn, or left out, in groups: by heading, and by units away
SHRINK = 0.4  # with 1, props would keep their size; with 0 they would grow as the arena does
SKYLINE = 30.0  # units; a prop that is placed further off, or in the very middle, is part of the backdrop
LEAST_MOVE = 0.3  # units that the camera moves before the props are tested again
SAMPLES = np.linspace(0, 1, 7)[1:, None, None]  # shares of the way along a prop's shadow, which are tested


def in_the_way(stands: Array, eye: Point, size: float) -> np.ndarray:
    """Whether each prop hides any of the floor. It does if a lamp at the eye would cast its shadow there."""
    feet, radii, tops = stands[:, :2], stands[:, 2], np.maximum(0, stands[:, 3])
    away = feet - eye[::2]
    to_middle = np.maximum(0, -(feet * away).sum(1) / ((away**2).sum(1) + 1e-9))
    length = np.minimum(tops / np.maximum(eye[1] - tops, 1e-6), to_middle)  # as a multiple of `away`
    shadow = feet + away * length[:, None] * SAMPLES
    widths = radii * (1 + length * SAMPLES[..., 0]) * (length > 0)
    return (abs(shadow).max(-1) < size / 2 + widths * 0.75).any(0) & (length > 0)


def for_size(world: World, size: float) -> World:
    """The whole place is stretched to go round a large arena, so its props are shrunk to grow less."""
    shrink = min(1.0, USUAL_SIZE / size) ** SHRINK
    props = [
        prop
        if prop.at and not 0 < math.hypot(*prop.at[0][:2]) < SKYLINE
        else prop.model_copy(update={"size": prop.size * shrink})
        for prop in world.prop
    ]
    return world.model_copy(update={"prop": props})


class ArenaSurroundings(Surroundings):
    def __init__(self, world: World, size: float) -> None:
        self.size = size
        self.groups: list[Any] = []
        self.stands, self.group_of = np.zeros((0, 4)), np.zeros(0, int)  # a row for each prop
        self.eye: Point = (0, -1, 0)  # when the props were last tested
        edge = Outline(Box(ZERO, Vec(1, 1) * USUAL_SIZE).corners())
        super().__init__(
            for_size(world, size), Site([edge], LEVEL, margin=1, pitch=89, seed=3, drift_width=50)
        )
        self.setScale(size / USUAL_SIZE)

    def _fixed_props(self, scatter: Scatter) -> list[Model]:
        """A prop that is placed in the middle of the arena is a backdrop, and is always drawn."""
        backdrops, props, stands = [], [], []
        for model, rows in zip(scatter.models, scatter.stands, strict=True):
            if len(rows) == 1 and not rows[0, :2].any():
                backdrops.append(model)
            elif len(rows):
                props.append(model)
                stands.append(rows)
        if props:
            self.stands = np.concatenate(stands)
            x, z = self.stands[:, :2].T
            ring = np.digitize(np.hypot(x, z), RINGS)
            sector = np.degrees(np.arctan2(x, z)) % 360 * SECTORS // 360
            self.group_of = np.unique(ring * SECTORS + sector, return_inverse=True)[1]
            sizes = [
                len(m.triangles) // len(rows) for m, rows in zip(props, stands, strict=True) for _ in rows
            ]
            whole, groups = Model.joined(props), self.group_of.repeat(sizes)
            self.groups = [self.attachNewNode("group") for _ in range(self.group_of.max() + 1)]
            self._share_out(whole, groups, lambda model: self._add(model, 0))
        if props and scatter.shadows:  # each goes with the nearest prop, so that none is left behind
            ovals, scatter.shadows = Model.joined(scatter.shadows), []
            offsets = ovals.points[ovals.triangles[:, 0], None, ::2] - self.stands[:, :2]
            nearest = (np.linalg.norm(offsets, axis=2) - self.stands[:, 2]).argmin(1)
            self._share_out(ovals, self.group_of[nearest], self._add_shadows)
        return backdrops

    def _share_out(self, model: Model, groups: np.ndarray, add: Callable[[Model], Any]) -> None:
        for number in np.unique(groups):
            add(model.only(groups == number)).reparentTo(self.groups[number])

    def refresh(self, view: View, seconds: float, calm: bool) -> None:
        super().refresh(view, seconds, calm)
        if self.groups and math.dist(view.eye, self.eye) > LEAST_MOVE:
            self.eye = view.eye
            hidden = set(self.group_of[in_the_way(self.stands * self.getSx(), view.eye, self.size)].tolist())
            for number, node in enumerate(self.groups):
                if number in hidden:
                    node.hide()
                else:
                    node.show()
