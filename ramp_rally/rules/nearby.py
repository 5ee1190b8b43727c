"""A spatial grid: it caches what is near each square of a hole, so that a step need not test everything."""

from typing import NamedTuple

from common.kinematics import Segment, Vec
from ramp_rally.entities.ball import RADIUS
from ramp_rally.rules.obstacle import Obstacle

SQUARE = 1.0  # units
REACH = SQUARE + RADIUS  # units from a square's middle within which a thing counts as near


def square_of(point: Vec) -> tuple[float, float]:
    return point.x // SQUARE, point.z // SQUARE


def middle_of(square: tuple[float, float]) -> Vec:
    return Vec(square[0] + 0.5, square[1] + 0.5) * SQUARE


class Near(NamedTuple):
    obstacles: list[tuple[int, Obstacle]]  # each with its index in the hole's list
    rails: list[Segment]


class Nearby:
    def __init__(self, obstacles: list[Obstacle], rails: list[Segment]) -> None:
        self.obstacles, self.rails = list(enumerate(obstacles)), rails
        self.bounds = [obstacle.bounds() for obstacle in obstacles]
        self.squares: dict[tuple[float, float], Near] = {}

    def burden(self) -> float:
        """Roughly how many times as long a step takes as on an empty hole."""
        found = sum(len(near.obstacles) for near in self.squares.values())
        return 1 + found / max(1, len(self.squares)) / 2

    def at(self, point: Vec) -> Near:
        square = square_of(point)
        if square not in self.squares:
            middle = middle_of(square)
            pairs = zip(self.obstacles, self.bounds, strict=True)
            self.squares[square] = Near(
                [obstacle for obstacle, bounds in pairs if bounds is None or bounds.contact(middle, REACH)],
                [rail for rail in self.rails if rail.contact(middle, REACH)],
            )
        return self.squares[square]
