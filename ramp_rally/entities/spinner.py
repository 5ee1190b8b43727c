"""A spinner: a sweeper that also turns round and round.

Try it: give the one in courses/classic.toml a spin of -500.
"""

from common import theme
from common.kinematics import Box
from common.stage import Solid, cylinder
from common.things import Number
from ramp_rally.entities.sweeper import HEIGHT, Sweeper


class Spinner(Sweeper):
    """In a course file: [[hole.spinner]] with a sweeper's keys and, if you like, a spin."""

    spin: Number = 110  # degrees a second, clockwise

    def shape(self, time: float) -> Box:
        return super().shape(time)._replace(heading=self.heading + self.spin * time)

    def look(self) -> Solid:
        spinner = super().look()
        Solid(cylinder(0.42, 0.3, bevel=0.1), parent=spinner, y=HEIGHT, color=theme.GOLD, gloss=0.5)
        return spinner
