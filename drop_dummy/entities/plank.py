"""A wooden plank, for bridges, levers and carts. Unturned, it lies flat along x.

Try it: lay one over a barrel, and drop a box on one end.
"""

from functools import lru_cache

from common.kinematics import Vec, toward
from common.stage import Model, box, patch
from common.things import Positive
from drop_dummy.body import Body, Cuboid, Part, Size

GRAIN = ((-0.12, -0.3, 0.26), (0.14, 0.02, 0.3), (-0.06, 0.31, 0.22))  # shares of its top: x, z, half length
GRAIN_SHADE, NAIL_COLOR = 0.76, "#585060"


@lru_cache(64)
def sawn(width: float, height: float, length: float) -> Model:
    """The grain runs along its longer side, and has two nails at each end."""
    if length > width:
        return sawn(length, height, width).turned(y=90)
    marks = []
    for x, z, half in GRAIN:
        streak = patch(
            [Vec(-half * width, 0), Vec(0, 0.045 * length), Vec(half * width, 0), Vec(0, -0.02 * length)]
        )
        marks.append(streak.shaded(GRAIN_SHADE).moved(x * width, 0, z * length))
    nail = patch([toward(72 * corner) * min(0.06, length / 12) for corner in range(5)]).painted(NAIL_COLOR)
    marks += [nail.moved(x * width, 0, z * length) for x in (-0.44, 0.44) for z in (-0.25, 0.25)]
    top = Model.joined(marks).moved(y=height / 2 + 0.008)
    return box(width, height, length, bevel=0).moved(y=-height / 2) + top + top.turned(x=180)


class Plank(Body):
    """In a scene file: [[plank]] with the position of its middle and, if you like, a size."""

    size: tuple[Size, Size, Size] = (5, 0.25, 1.3)
    mass: Positive = 10
    colors = ("#dea35f", "#cc8a48", "#e9b877")
    friction = 1.0
    sound = "clack"

    def parts(self) -> tuple[Part, ...]:
        return (Part(Cuboid(*self.size), self.mass),)

    def look(self) -> list[Model]:
        return [sawn(*self.size)]
