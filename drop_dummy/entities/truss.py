"""A truss: a steel tower that never moves. Lay it along x with rotation = [0, 0, 90].

Try it: set BAR to 0.4, for towers of thick timber.
"""

import math
from functools import lru_cache

from common.stage import Model, box
from common.things import Positive
from drop_dummy.body import Body, Cuboid, Part, Size

BAR: Positive = 0.13  # the thickness of its legs, as a share of its width
MOST_BRACES = 40  # on each side


@lru_cache(32)
def lattice(width: float, height: float) -> Model:
    count, thick = min(MOST_BRACES, math.ceil(height / width)), width * BAR
    span, rise = width - thick, height / count
    slope, long = math.degrees(math.atan2(span, rise)), math.hypot(span, rise)
    brace = box(thick * 0.7, long, thick * 0.7, bevel=0).moved(y=-long / 2).shaded(0.85)
    side = [brace.turned(z=slope * (-1) ** n).moved(y=(n + 0.5) * rise) for n in range(count)]
    side.append(box(thick, height, thick, bevel=0).moved(span / 2))
    face = Model.joined(side).moved(0, -height / 2, span / 2)
    return Model.joined([face.turned(y=90 * n) for n in range(4)])


class Truss(Body):
    """In a scene file: [[truss]] with the position of its middle and, if you like, a height and a width."""

    height: Size = 8
    width: Size = 1.6
    colors = ("#ee4b3c",)
    group = ""

    def parts(self) -> tuple[Part, ...]:
        return (Part(Cuboid(self.width, self.height, self.width), mass=0),)

    def look(self) -> list[Model]:
        return [lattice(self.width, self.height)]
