"""A gate: a tall, barred sweeper that slides near and far.

Try it: give the one in courses/classic.toml a length of 9.
"""

from common.stage import Model, Solid, cylinder
from common.things import Number, Positive
from ramp_rally.entities.sweeper import TRIM, Sweeper

SILL = 0.8  # units high
HEIGHT = 2.1
BEAM = 0.35  # units; the thickness of the beam along its top
BAR_SPACING = 0.7
MOST_GAPS = 16  # on a very long gate, the bars are further apart
COLOR = "#f5384f"


class Gate(Sweeper):
    """In a course file: [[hole.gate]] with a sweeper's keys."""

    heading: Number = 0
    length: Positive = 3.8

    def span(self, time: float) -> tuple[float, float]:
        return 0, HEIGHT + BEAM

    def look(self) -> Solid:
        gaps = max(1, min(MOST_GAPS, round(self.straight / BAR_SPACING)))
        post = cylinder(0.17, HEIGHT, sides=8).painted(TRIM)
        posts = [post.moved(z=self.straight * (number / gaps - 0.5)) for number in range(gaps + 1)]
        top = self.body(BEAM, COLOR).moved(y=HEIGHT)
        return Solid(Model.joined([self.body(SILL, COLOR), top, *posts]), gloss=0.2)
