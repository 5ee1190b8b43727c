"""A spring: by Hooke's law, it pulls or pushes in proportion to its stretch.

Try it: set the damping to 5, and a bouncing weight soon comes to rest.
"""

from common import theme
from drop_dummy.link import Damping, Distance, Length, Link, Stiffness
from drop_dummy.rules import Sandbox


class Spring(Link):
    """In a scene file: [[spring]] with its ends and a stiffness."""

    length: Length = 1.0  # with no load; as placed, unless it is given
    stiffness: Stiffness = 200.0  # N/m
    damping: Damping = 0.0  # N for each m/s
    colors = (theme.GREEN,)
    sound = "boing"

    def constraint(self, level: Sandbox) -> Distance:
        return Distance(self.length, self.length, self.stiffness, self.damping)
