"""Finds an empty place to drop something from."""

import numpy as np

from common.kinematics import Vec, spiral
from common.rotations import Array
from common.simulation import Point
from drop_dummy.body import Body, fittings_of
from drop_dummy.rules.population import Population

DROP_HEIGHT = 4.2  # units above the place that was pointed at
WALL_GAP = 0.15  # units that the hand, and anything dropped, keeps from the walls
PINNED_HEIGHT = 1.3  # units under a thing that comes with pins, such as a seesaw
SKIN = 0.05  # units by which scenery may overlap what it stands on or beside
TRIES, TRY_GAP = 120, 1.5  # the places that are tried, in a spiral, and the units between them


def can_be_dropped(kind: type[Body]) -> bool:
    """Whether the player can drop one. Not if it has a key that only a scene file can give it."""
    needed = {name for name, field in kind.model_fields.items() if field.is_required()} - {"position"}
    return not needed or kind.dropped.__func__ is not Body.dropped.__func__  # type: ignore[attr-defined]


def place_for(level: Population, body: Body, above: Point) -> Point | None:
    """Where a new body goes. One that has no key and will not fall is stood there instead."""
    bounds, is_scenery = body.bounds(), not any(part.mass for part in body.assembly().parts)
    if body.key or not (is_scenery or any(one.anchors for one in fittings_of(body))):
        return find_room(level, bounds, above)
    height = above[1] - bounds[0, 1] + (0 if is_scenery else PINNED_HEIGHT)
    least, most = level.arena.corners() - bounds
    for aside in spiral(TRIES, TRY_GAP):
        spot = np.clip((above[0] + aside.x, height, above[2] + aside.z), least, most)
        if level.world.is_empty(bounds + spot + [[SKIN], [-SKIN]]):
            return tuple(spot.tolist())
    return None


def find_room(level: Population, bounds: Array, above: Point) -> Point | None:
    """An empty place above a point, or None. It tries higher places first, and then further aside."""
    world, arena = level.world, level.arena
    margin = float(abs(bounds[:, ::2]).max()) + WALL_GAP
    middle = arena.nearest_inside(Vec(above[0], above[2]), margin)
    for aside in spiral(TRIES, TRY_GAP):
        spot = arena.nearest_inside(middle + aside, margin)
        for height in np.arange(above[1] + DROP_HEIGHT, arena.CEILING - bounds[1, 1], 1.0).tolist():
            if world.is_empty(bounds + spot.at_height(height)):
                return spot.at_height(height)
    return None
