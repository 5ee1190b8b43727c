"""Finds an empty place to drop something from."""

import numpy as np

from common.kinematics import Vec, spiral
from common.rotations import Array
from common.simulation import Point
from drop_dummy.entities import arena
from drop_dummy.physics.world import World

DROP_HEIGHT = 4.2  # units above the place that was pointed at
WALL_GAP = 0.15  # units that the hand, and anything dropped, keeps from the walls


def find_room(world: World, bounds: Array, above: Point) -> Point | None:
    """An empty place above a point, or None. It tries higher places first, and then further aside."""
    margin = float(abs(bounds[:, ::2]).max()) + WALL_GAP
    middle = arena.nearest_inside(Vec(above[0], above[2]), margin)
    for aside in spiral(120, 1.5):
        spot = arena.nearest_inside(middle + aside, margin)
        for height in np.arange(above[1] + DROP_HEIGHT, arena.CEILING - bounds[1, 1], 1.0).tolist():
            if world.is_empty(bounds + spot.at_height(height)):
                return spot.at_height(height)
    return None
