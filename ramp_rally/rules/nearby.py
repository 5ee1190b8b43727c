"""A spatial grid: it caches what is near each square of a hole, so that a step need not test everything."""

from typing import NamedTuple

from common.kinematics import Segment, Shape, Vec
from ramp_rally.entities.ball import RADIUS

SQUARE = 1.0  # units
REACH = SQUARE + RADIUS  # units from a square's middle within which a thing counts as near


def square_of(point: Vec) -> tuple[float, float]:
    return point.x // SQUARE, point.z // SQUARE


def middle_of(square: tuple[float, float]) -> Vec:
    return Vec(square[0] + 0.5, square[1] + 0.5) * SQUARE


class Near(NamedTuple):
    obstacles: list[int]  # by their keys
    rails: list[Segment]


class Nearby:
    def __init__(self, bounds: dict[int, Shape | None], rails: list[Segment]) -> None:
        """`bounds` has, under each obstacle's key, a shape that it never leaves."""
        self.bounds, self.rails = bounds, rails
        self.squares: dict[tuple[float, float], Near] = {}

    def burden(self) -> float:
        """Roughly how many times as long a step takes as on an empty hole."""
        found = sum(len(near.obstacles) for near in self.squares.values())
        return 1 + found / max(1, len(self.squares)) / 2

    def at(self, point: Vec) -> Near:
        square = square_of(point)
        if square not in self.squares:
            middle = middle_of(square)
            self.squares[square] = Near(
                [
                    key
                    for key, bounds in self.bounds.items()
                    if bounds is None or bounds.contact(middle, REACH)
                ],
                [rail for rail in self.rails if rail.contact(middle, REACH)],
            )
        return self.squares[square]
