"""A rope: it pulls when it is taut, and never pushes.

Try it: give one a stiffness of 100 in a scene, and it is a bungee cord.
"""

from drop_dummy.link import Damping, Distance, Length, Link, Stiffness
from drop_dummy.rules import Sandbox


class Rope(Link):
    """In a scene file: [[rope]] with its ends and, if you like, a length."""

    length: Length = 1.0  # as placed, unless it is given
    stiffness: Stiffness | None = None  # N/m; without one it does not stretch
    damping: Damping = 0.0
    colors = ("#d9b273",)

    def constraint(self, level: Sandbox) -> Distance:
        return Distance(0, self.length, self.stiffness, self.damping)
