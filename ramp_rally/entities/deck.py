"""A deck: a level piece of fairway at any height. It is solid down to the ground, unless it is a bridge.

Try it: give a deck open = true, and nothing keeps the ball on it.
"""

import math
from functools import cached_property

from common.kinematics import Box, Outline, Vec
from ramp_rally.layout import Corners, Height, Rounding
from ramp_rally.rules import Floor, Layout, Paving
from ramp_rally.terrain.curves import with_round_corners
from ramp_rally.terrain.floor import JOIN, LOWEST_BRIDGE

PILLAR_SPACING = 3.5  # units; a corner that is any nearer to a pillar gets none


class Deck(Paving):
    """In a course file: [[hole.deck]] with its corners, a height and, if you like, any of the rest."""

    corners: Corners
    height: Height
    rounding: Rounding = 0  # units before each corner at which its curve starts
    open: bool = False  # whether it has no rails
    bridge: bool = False  # whether a ball can roll beneath it

    @cached_property
    def outline(self) -> Outline:
        return Outline(with_round_corners(self.corners, self.rounding))

    def shape(self, time: float) -> Box:
        return self.outline.bounds()

    def floors(self) -> list[Floor]:
        corners = [corner.at_height(self.height) for corner in self.outline.corners]
        pillars: list[Vec] = []
        for spot in self.outline.grown(-0.3 if self.open else -0.01):
            if all(math.dist(spot, other) >= PILLAR_SPACING for other in pillars):
                pillars.append(spot)
        return [Floor(corners, self.open, "air" if self.bridge else "solid", pillars)]

    def fault(self, layout: Layout) -> str | None:
        spots = [self.shape(0).centre, *self.outline.grown(-1)] if self.bridge else []
        for spot in filter(self.outline.contains, spots):
            for below in (0.0, *layout.level_heights(spot)):
                if JOIN < self.height - below < LOWEST_BRIDGE - 0.01:
                    return f"the bridge is too low to roll under: raise it to {below + LOWEST_BRIDGE:g}"
        return None
