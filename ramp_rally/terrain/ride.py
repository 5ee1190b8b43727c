"""A ball that is held to a path, as a bead is on a wire: gravity speeds it up, slows it and turns it back."""

import itertools
import math
from typing import NamedTuple

from common.simulation import STEP, Physics, Point

DRAG = 0.25  # per second
SLOWEST = 2.5  # units/s on a level part, so that no ball stops there


class Ride(NamedTuple):
    path: tuple[Point, ...]  # of the ball's underside
    speed: float  # along the path; below zero, the ball is going back
    piece: int = 0  # it is between this point and the next...
    along: float = 0.0  # ...and this far from the first of them

    @property
    def direction(self) -> Point:
        (x, y, z), (to_x, to_y, to_z) = self.path[self.piece : self.piece + 2]
        return (to_x - x) / self.length, (to_y - y) / self.length, (to_z - z) / self.length

    @property
    def length(self) -> float:
        """The length of the piece that the ball is on."""
        return math.dist(self.path[self.piece], self.path[self.piece + 1])

    @property
    def place(self) -> Point:
        along, (x, y, z), (to_x, to_y, to_z) = self.along, self.path[self.piece], self.direction
        return x + to_x * along, y + to_y * along, z + to_z * along

    @property
    def is_over(self) -> bool:
        """Whether the ball has passed either end."""
        return not 0 <= self.along <= self.length

    @property
    def is_possible(self) -> bool:
        """Whether it makes sense, as one from a damaged autosave may not."""
        apart = all(a != b for a, b in itertools.pairwise(self.path))
        return apart and 0 <= self.piece < len(self.path) - 1 and not self.is_over

    def stepped(self, physics: Physics) -> "Ride":
        rise = self.direction[1]
        speed = self.speed * math.exp(-DRAG * physics.drag * STEP) - physics.gravity * rise * STEP
        if abs(rise) < 0.01:
            speed = math.copysign(max(SLOWEST, abs(speed)), speed)
        ride = Ride(self.path, speed, self.piece, self.along + (self.speed + speed) / 2 * STEP)
        while ride.along > ride.length and ride.piece < len(self.path) - 2:
            ride = ride._replace(piece=ride.piece + 1, along=ride.along - ride.length)
        while ride.along < 0 and ride.piece:
            ride = ride._replace(piece=ride.piece - 1)
            ride = ride._replace(along=ride.along + ride.length)
        return ride
