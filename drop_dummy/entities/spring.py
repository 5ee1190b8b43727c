"""A spring: by Hooke's law, it pulls or pushes in proportion to its stretch.

Try it: set the damping to 5, and a bouncing weight soon comes to rest.
"""

import math
from functools import cache
from typing import Self

from common import theme
from common.kinematics import clamp
from common.stage import Model, loft
from drop_dummy.link import Damping, Distance, End, Length, Link, Stiffness
from drop_dummy.rules import Sandbox

RADIUS, WIRE, PITCH = 0.22, 0.05, 0.3  # units: of a coil, of its wire, and from one coil to the next
STIFFNESS_PER_KG = 30  # N/m, for one from the drawer
BENDS = 8  # in a coil


@cache
def coil() -> Model:
    """One turn of wire, which has three sides."""
    section = (RADIUS + WIRE / 2, WIRE), (RADIUS - WIRE, 0), (RADIUS + WIRE / 2, -WIRE)
    angles = [math.tau * bend / BENDS for bend in range(BENDS + 1)]
    rings = [
        [(r * math.sin(a), y + PITCH * a / math.tau, r * math.cos(a)) for r, y in section] for a in angles
    ]
    return loft(rings, lid=False)


class Spring(Link):
    """In a scene file: [[spring]] with its ends and a stiffness."""

    length: Length = 1.0  # with no load; as placed, unless it is given
    stiffness: Stiffness = 200.0  # N/m
    damping: Damping = 0.0  # N for each m/s
    colors = (theme.GREEN,)
    sound = "boing"
    piece_length = PITCH

    def constraint(self, level: Sandbox) -> Distance:
        return Distance(self.length, self.length, self.stiffness, self.damping)

    @classmethod
    def joining(cls, first: End, second: End) -> Self:
        """It suits the lighter thing, so that anything bounces well on it."""
        mass = min((end.mass for end in (first, second) if end.mass), default=1)
        stiffness = clamp(STIFFNESS_PER_KG * mass, 1, 100_000)
        return cls(ends=(first, second), stiffness=stiffness, damping=stiffness / 100)

    def look(self) -> Model:
        return coil()
