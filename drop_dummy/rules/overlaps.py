"""Moves apart the bodies that a scene puts inside each other.

Bullet eases a slight overlap apart by itself. A deep one can throw a body out of the arena, or never end.
"""

from collections.abc import Iterable
from itertools import compress

import numpy as np

from common.levels.errors import LevelError
from common.rotations import Array
from drop_dummy.physics.rig import Rig
from drop_dummy.physics.world import World
from drop_dummy.rules.actor import Actor

DEEP = 0.5  # an overlap is deep beyond this share of a body's thickness, or this many units
PUSHES = 4  # tries at pushing a body straight out, before it is put somewhere else
GRID = 0.75  # units between the places that are then tried
LEEWAY = 0.02  # units by which a body may be wider than the arena


def separate(world: World, actors: list[Actor], corners: Array) -> None:
    """Move each body out of the earlier ones. Raises LevelError if there is no room for one."""
    placed = {rig: rig.bounds() for rig in world.scenery if rig.solid}
    for actor in (actor for actor in actors if actor.rig.solid and not actor.rig.fixed):
        rig, start = actor.rig, actor.rig.poses()
        if not push_out(world, actor, placed, corners):
            world.move(rig, start)
            world.shift(rig, way_to_room(actor, placed.values(), corners))
        if rig.poses() is not start:
            rig.launch(actor.body.velocities(actor.body.poses(), actor.assembly))
            actor.shift_fittings(rig.poses()[0, :3] - start[0, :3])
        placed[rig] = rig.bounds()


def push_out(world: World, actor: Actor, placed: dict[Rig, Array], corners: Array) -> bool:
    """Push a body straight out of what it is in. Returns whether that left it clear, and in the arena."""
    rig, (least, most) = actor.rig, corners
    for _ in range(PUSHES):
        if (way := way_out(actor, placed)) is None:
            middle = rig.poses()[rig.main, :3]
            return bool((least < middle).all() and (middle < most).all())
        world.shift(rig, way)
    return False


def way_out(actor: Actor, placed: dict[Rig, Array]) -> Array | None:
    """The move that undoes a deep overlap with one of the bodies that are placed, if it has one."""
    rig, (low, high), boxes = actor.rig, actor.rig.bounds(), np.array(list(placed.values()))
    beside = ((boxes[:, 0] < high) & (low < boxes[:, 1])).all(1)
    joined = {end.rig for tie in rig.ties if tie.overlapping() for end in tie.ends}
    others = {part_id for other in compress(placed, beside) if other not in joined for part_id in other.ids}
    # A ragdoll that was saved in a pile, or in a hard landing, has limbs that overlap. They are left so.
    parts = [rig.ids[rig.main]] if actor.body.pose else rig.ids
    thickness = 2 * rig.parts[rig.main].shape.inner_radius if actor.body.pose else rig.thickness
    for part_id, _, distance, way in rig.near(-DEEP * min(1, thickness), others):
        if part_id in parts:
            return np.multiply(way, -distance)
    return None


def way_to_room(actor: Actor, taken: Iterable[Array], corners: Array) -> Array:
    """The shortest move that takes the box round a body clear of all the boxes that are taken."""
    low, high = actor.rig.bounds()
    least, most = corners - (low, high)
    if (least > most + LEEWAY).any():
        raise LevelError(f'"{actor.name}" is too large for the arena: make it smaller, or turn it')
    axes = [np.unique(np.arange(-100, 100, GRID).clip(*ends)) for ends in zip(least, most, strict=True)]
    free = np.ones([len(axis) for axis in axes], bool)
    for other_low, other_high in taken:
        blocked = zip(axes, other_low - high + LEEWAY, other_high - low - LEEWAY, strict=True)
        free[tuple(slice(*axis.searchsorted(ends)) for axis, *ends in blocked)] = False
    moves = np.stack(np.meshgrid(*axes, indexing="ij"), -1)[free]
    if not len(moves):
        raise LevelError(f'"{actor.name}" starts inside another thing, and there is no room to move it to')
    return moves[np.linalg.norm(moves, axis=1).argmin()]
