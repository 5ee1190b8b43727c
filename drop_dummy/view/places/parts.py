"""Short ways to make the painted shapes that the places are built of. Each stands on its (x, y, z)."""

from collections.abc import Sequence

from common.kinematics import Vec, toward
from common.simulation import Point
from common.stage import Model, patch
from common.worlds.props import block, tower

ORIGIN = (0, 0, 0)
Corners = Sequence[tuple[float, float]]


def brick(color: str, size: Point, at: Point = ORIGIN) -> Model:
    return block(*size).painted(color).moved(*at)


def post(color: str, radius: float, height: float, at: Point = ORIGIN, sides: int = 8) -> Model:
    return tower((radius, 0), (radius, height), sides=sides).painted(color).moved(*at)


def flat(color: str, corners: Corners, y: float = 0) -> Model:
    """A shape that lies on the ground. Turned by x=-90, it hangs on a wall, with its z upward."""
    return patch([Vec(*corner) for corner in corners]).painted(color).moved(y=y)


def oblong(x: float, z: float, width: float, length: float) -> Corners:
    return [
        (x + right * width / 2, z + back * length / 2) for right, back in ((1, 1), (1, -1), (-1, -1), (-1, 1))
    ]


def circle(x: float, z: float, radius: float, sides: int = 12) -> Corners:
    return [Vec(x, z) + toward(360 * side / sides) * radius for side in range(sides)]
