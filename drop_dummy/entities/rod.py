"""A rod: it keeps its ends the same distance apart, and swivels at both.

Try it: add an on_step() that changes self.length, and it is a piston.
"""

from common.stage import Model
from drop_dummy.link import Distance, Length, Link, knob, tube
from drop_dummy.rules import Sandbox


class Rod(Link):
    """In a scene file: [[rod]] with its ends and, if you like, a length."""

    length: Length = 1.0  # as placed, unless it is given
    colors = ("#aab4c8",)

    def constraint(self, level: Sandbox) -> Distance:
        return Distance(self.length, self.length)

    def look(self) -> Model:
        return tube(0.085)

    def end_look(self) -> Model:
        return knob(0.17)
