"""A rope: it pulls when it is taut, and never pushes.

Try it: give one a stiffness of 100 in a scene, and it is a bungee cord.
"""

from functools import cache

from common.stage import Model, lathe
from drop_dummy.link import Damping, Distance, Length, Link, Stiffness
from drop_dummy.rules import Sandbox

RADIUS, TWIST = 0.065, 0.45  # units: its thickness, and its length from one dark band to the next


@cache
def strand() -> Model:
    model = lathe([(RADIUS, -0.01), (RADIUS, TWIST + 0.01)], 4)
    return model.shaded(1.1 - 0.4 * model.points[:, 1] / TWIST)


class Rope(Link):
    """In a scene file: [[rope]] with its ends and, if you like, a length."""

    length: Length = 1.0  # as placed, unless it is given
    stiffness: Stiffness | None = None  # N/m; without one it does not stretch
    damping: Damping = 0.0  # N for each m/s
    colors = ("#d9b273",)
    piece_length = TWIST

    def constraint(self, level: Sandbox) -> Distance:
        return Distance(0, self.length, self.stiffness, self.damping)

    def look(self) -> Model:
        return strand()
