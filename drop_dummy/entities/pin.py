"""A pin: it holds one point of a thing still in mid-air. Two make a hinge, and three hold it fast.

Try it: pin a ragdoll up by both hands, and throw balls at it.
"""

from functools import cache

from common import theme
from common.stage import Model, cylinder, lathe
from drop_dummy.fitting import Fitting

HEAD = ((0, 0.2), (0.24, 0.2), (0.22, 0.27), (0.11, 0.32), (0.09, 0.55), (0.18, 0.6), (0.18, 0.67), (0, 0.7))


@cache
def push_pin() -> Model:
    return lathe(HEAD, 10) + cylinder(0.03, 0.4, sides=5).moved(y=-0.2).painted("#505868")


class Pin(Fitting):
    """In a scene file: [[ragdoll.pin]], after the thing that it holds, with the place that it is `at`."""

    colors = (theme.YELLOW,)
    key = "n"
    hint = "Drag a thing and let go to pin it there"
    sound = "tack"
    anchors = True
    length = 0.45
    radius = 0.25

    def look(self) -> Model:
        return push_pin()
