"""How far each part of a hole is from the cup, going round whatever is in the way. It guides the solver."""

import heapq
import math

from common.kinematics import Vec
from ramp_rally.rules import Hole

SQUARE = 0.9  # units; a very large hole has larger ones...
MOST_SQUARES = 60  # ...so that there are no more than this along a side
BLOCKED = 200.0  # the cost of a square where no ball can lie; a jump or a tunnel may still get past
NEIGHBOURS = [(x, z, math.hypot(x, z)) for x in (-1, 0, 1) for z in (-1, 0, 1) if x or z]

Square = tuple[int, int]


class Route:
    def __init__(self, hole: Hole) -> None:
        self.cup, bounds = hole.layout.cup, hole.layout.bounds
        self.size = max(SQUARE, max(bounds.size) / MOST_SQUARES)
        (right, far), _, (left, near), _ = map(self.square, bounds.corners())
        squares = [(x, z) for x in range(left, right + 1) for z in range(near, far + 1)]
        costs = {square: 1 if hole.can_lie(self.middle(square)) else BLOCKED for square in squares}

        # Dijkstra's search: spread out from the cup, always from the nearest square not yet visited.
        self.distances: dict[Square, float] = {}
        self.onward: dict[Square, Square] = {}
        waiting = [(0.0, (0, 0), (0, 0))]
        while waiting:
            distance, square, onward = heapq.heappop(waiting)
            if square not in self.distances:
                self.distances[square], self.onward[square] = distance, onward
                for x, z, length in NEIGHBOURS:
                    beside = square[0] + x, square[1] + z
                    if beside in costs and beside not in self.distances:
                        further = length * self.size * costs[beside]
                        heapq.heappush(waiting, (distance + further, beside, square))

    def square(self, point: Vec) -> Square:
        return round((point.x - self.cup.x) / self.size), round((point.z - self.cup.z) / self.size)

    def middle(self, square: Square) -> Vec:
        return self.cup + Vec(*square) * self.size

    def distance(self, point: Vec) -> float:
        """The distance to the cup. A ball by a rail may be in a blocked square, so it uses the next one."""
        onward = self.onward.get(self.square(point), (0, 0))
        return self.distances[onward] + math.dist(point, self.middle(onward))

    def ahead(self, point: Vec, units: float) -> Vec:
        """The place that is about this much further along the way."""
        square = self.square(point)
        for _ in range(math.ceil(units / self.size)):
            square = self.onward.get(square, (0, 0))
        return self.middle(square)
