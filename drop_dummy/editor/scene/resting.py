"""Finds what is beneath a thing, how far it has to go to rest on that, and what it is inside."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from common.levels.errors import TablePath
from common.rotations import Array
from common.simulation import Point
from drop_dummy.editor.scene.placed import Placed
from drop_dummy.editor.scene.still import StillScene
from drop_dummy.physics.rig import Rig
from drop_dummy.physics.world import Hit

TOUCHING = 0.01  # units; a smaller gap or overlap counts as none
RESTING = 0.06  # units; a thing that is this near to what is beneath it counts as lying on that
STEEPEST = 0.6  # the least upward share of a surface's normal, for a thing to be put on it
MOST_STEPS = 12  # of a fall; a flat landing takes one
MOST_HITS = 200  # along one ray
WALL_LIKE = 0.05  # a surface whose normal has less upward share than this cannot stop a fall
UP, DOWN = np.array([0.0, 1.0, 0.0]), np.array([0.0, -1.0, 0.0])


class Surface(NamedTuple):
    hit: Hit
    path: TablePath  # of the body that was hit. The floor's is empty.


def hits_along(scene: StillScene, start: Point | Array, way: Array) -> Iterator[Surface]:
    """Each place where a ray goes into a solid body, or into the floor."""
    for _ in range(MOST_HITS):
        if not (hit := scene.sandbox.world.ray(start, way)):
            return
        actor = scene.sandbox.owner_of(hit)
        if not actor or actor.rig.solid:
            yield Surface(hit, scene.path_of[actor] if actor else ())
        start = hit.point + way * TOUCHING


def surface_along(
    scene: StillScene, start: Point | Array, way: Array, ignored: Collection[TablePath]
) -> Surface | None:
    """The first place along a ray that is level enough to put a thing on."""
    hits = hits_along(scene, start, way)
    return next((one for one in hits if one.path not in ignored and one.hit.normal[1] > STEEPEST), None)


def floor_of(scene: StillScene) -> Rig:
    return next(iter(scene.sandbox.world.scenery))


def bounds_of(group: Sequence[Placed]) -> Array:
    boxes = np.array([one.bounds for one in group])
    return np.array([boxes[:, 0].min(0), boxes[:, 1].max(0)])


class Landing:
    """Lowers a group of bodies onto the others. With `below`, only those that begin lower than that count."""

    def __init__(self, scene: StillScene, group: Sequence[Placed], below: float = math.inf) -> None:
        self.world, self.group = scene.sandbox.world, group
        self.height = 0.0  # by which the group has been lifted
        members = set(group)
        others = [one for one in scene.placed.values() if one not in members and one.actor.rig.solid]
        boxes = np.reshape([one.bounds for one in others], (-1, 2, 3))
        # Each member, with a body that is above or beneath it, and that body's bottom and top.
        self.pairs: list[tuple[Placed, Rig, Array]] = []
        for one in group:
            low, high = one.bounds[:, ::2]
            in_line = ((boxes[:, 0, ::2] < high) & (low < boxes[:, 1, ::2])).all(1) & (boxes[:, 0, 1] < below)
            self.pairs += [(one, others[n].actor.rig, boxes[n, :, 1]) for n in np.flatnonzero(in_line)]
            self.pairs.append((one, floor_of(scene), np.array([-math.inf, 0])))
        self.pairs.sort(key=lambda pair: pair[0].bounds[0, 1] - pair[2][1])  # the nearest first

    def lift_to(self, height: float) -> None:
        for one in self.group:
            self.world.shift(one.actor.rig, np.array([0, height - self.height, 0]))
        self.height = height

    def climb(self) -> float:
        """How far up the group must go to be above something that it is in, if it is in anything."""
        for one, other, (bottom, top) in self.pairs:
            low, high = one.bounds[:, 1] + self.height
            is_level = low < top - TOUCHING and high > bottom
            if is_level and any(gap < -TOUCHING for gap, _ in one.actor.rig.gaps_to(other, 0)):
                return float(top - low)
        return 0.0

    def safe_fall(self) -> float:
        """How far the group can surely fall. Each gap closes no faster than its normal says."""
        fall = math.inf
        for one, other, (bottom, top) in self.pairs:
            low, high = one.bounds[:, 1] + self.height
            if low - top < fall and high > bottom:
                for gap, (_, up, _) in one.actor.rig.gaps_to(other, min(fall, low + 1) + TOUCHING):
                    if up > WALL_LIKE:
                        fall = min(fall, gap / up)
        return fall if fall < math.inf else 0.0

    def rest_height(self) -> float:
        """How far up the group comes to rest, or below 0, how far down. It is then put back."""
        while climb := self.climb():
            self.lift_to(self.height + climb)
        for _ in range(MOST_STEPS):
            fall = self.safe_fall()
            self.lift_to(self.height - fall)
            if abs(fall) < TOUCHING / 20:
                break
        height = self.height
        self.lift_to(0)
        return height


def is_resting(scene: StillScene, group: Sequence[Placed]) -> bool:
    """A thing that hangs in the air is not, and nor is scenery that has been sunk into something."""
    bottom = bounds_of(group)[0, 1]
    return abs(Landing(scene, group, below=bottom - TOUCHING).rest_height()) < RESTING


def overlaps(scene: StillScene, depth: float) -> Iterator[tuple[TablePath, TablePath]]:
    """Each moving body that is more than a depth inside another, with that one. The floor's path is empty."""
    solid = {path: one for path, one in scene.placed.items() if one.actor.rig.solid}
    rigs = [floor_of(scene), *(one.actor.rig for one in solid.values())]
    paths = [(), *solid]
    boxes = np.array([rigs[0].bounds(), *(one.bounds for one in solid.values())])
    for path, one in reversed(solid.items()):
        rig = one.actor.rig
        if not rig.fixed:
            spared = {rig, *(end.rig for tie in rig.ties if tie.overlapping() for end in tie.ends)}
            low, high = one.bounds
            boxes_meet = (boxes[:, 0] < high - depth) & (low + depth < boxes[:, 1])
            for n in np.flatnonzero(boxes_meet.all(1)):
                if rigs[n] not in spared and any(gap < -depth for gap, _ in rig.gaps_to(rigs[n], 0)):
                    yield path, paths[n]
