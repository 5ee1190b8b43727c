"""A wheel with a rubber tyre. Unturned, its axle lies along z, so it rolls along x.

Try it: set friction to 0.05, and see a car spin its wheels.
"""

from functools import lru_cache

from common import theme
from common.stage import Model, box, lathe
from common.things import Positive
from drop_dummy.body import Body, Cylinder, Part, Size

TYRE_COLOR = "#343a4a"
SPOKES = 5


@lru_cache(32)
def spoked(half: float) -> Model:
    """A wheel of radius 1, which is `half` wide on each side. The body's colour tints its spokes."""
    edge = min(0.14, half / 2)
    side = [(0.62, half - edge), (0.7, half), (1 - edge, half), (1, half - edge)]
    tyre = lathe([(r, -y) for r, y in side] + side[::-1], 18).painted(TYRE_COLOR)
    rim = lathe([(0.63, half - edge), (0.54, half - edge), (0.54, edge - half), (0.63, edge - half)], 18)
    hub = lathe([(0, -half), (0.2, -half), (0.2, half), (0, half)], SPOKES)
    spoke = box(0.2, half, 0.56, bevel=0).moved(0, -half / 2, 0.3)
    return Model.joined([tyre, rim, hub, *(spoke.turned(y=360 * n / SPOKES) for n in range(SPOKES))])


class Wheel(Body):
    """In a scene file: [[wheel]] with the position of its middle and, if you like, a radius and a width."""

    radius: Size = 0.7
    width: Size = 0.5
    mass: Positive = 8
    colors = (theme.YELLOW, "#f4f7ff")
    axle = (0, 0, 1)
    friction = 1.2
    bounce = 0.2

    def parts(self) -> tuple[Part, ...]:
        return (Part(Cylinder(self.radius, self.width), self.mass, rotation=(90, 0, 0)),)

    def look(self) -> list[Model]:
        return [spoked(self.width / self.radius / 2)]

    @property
    def scale(self) -> float:
        return self.radius
