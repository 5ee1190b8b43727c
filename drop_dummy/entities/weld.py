"""A weld: it holds two things just as they lie, as if they were one.

Try it: give it a strength of 2000, and build something that falls apart in a crash.
"""

from common import theme
from common.stage import Model, box
from drop_dummy.link import Link, Pivot, tube
from drop_dummy.rules import Sandbox

BRACKET = box(0.5, 0.36, 0.5).moved(y=-0.18)


class Weld(Link):
    """In a scene file: [[weld]] with its ends."""

    colors = (theme.PURPLE,)

    def constraint(self, level: Sandbox) -> Pivot:
        return Pivot(limits=(0, 0))

    def look(self) -> Model:
        return tube(0.13, sides=4)

    def end_look(self) -> Model:
        return BRACKET
