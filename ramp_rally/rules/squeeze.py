"""Finds room for a ball that has been pushed into something, without letting it through anything.

The ball may leave whatever has moved onto it by any side. Every other solid thing, and every rail, is a
barrier: the ball only ends up where it could have rolled to without meeting one.
"""

import math
from collections import deque
from typing import NamedTuple, Protocol

from common.kinematics import Segment, Shape, Vec, spiral, toward
from ramp_rally.entities.ball import RADIUS
from ramp_rally.rules.nearby import REACH, middle_of, square_of
from ramp_rally.terrain.floor import Slice
from ramp_rally.terrain.terrain import Terrain

SNUG = RADIUS - 0.001  # units; the radius for overlap tests, so that merely touching does not count
GRAZE = RADIUS - 0.03  # units; a straight path may come this near to a corner
SAMPLE_SPACING = RADIUS / 4  # units between the points that are tested along a straight path
STRIDE = RADIUS * 0.7  # one step of the search; under the radius, so that it cannot cross a rail
STRIDES = [toward(heading) * STRIDE for heading in range(0, 360, 90)]
CELL = STRIDE / 1.2  # the search looks at one place in each square of this size
MOST_TESTS = 12_000  # collision tests in one step, after which the search gives up
NUDGES = list(spiral(2000, 0.08))  # offsets to try, nearest first, up to 3.6 units away


class Room(Protocol):
    """What the search asks of a hole."""

    terrain: Terrain | None

    def solids_near(self, point: Vec, height: float) -> list[Shape | Segment | Slice]: ...

    def has_room(self, point: Vec, height: float) -> bool: ...


class Around(NamedTuple):
    solids: list[Shape | Segment | Slice]
    barriers: list[Shape | Segment | Slice]  # the solids that the ball was not in when the step began


def cell_of(point: Vec) -> tuple[int, int]:
    return round(point.x / CELL), round(point.z / CELL)


class Squeeze:
    """One step's search for room. The ball began the step at `start`."""

    def __init__(self, hole: Room, start: Vec, height: float) -> None:
        self.hole, self.start, self.height = hole, start, height
        solids = hole.solids_near(start, height)
        self.intruders = {s for s in solids if s.contact(start, SNUG) and not isinstance(s, Slice)}
        self.squares: dict[tuple[float, float], Around] = {}
        self.tests = 0

    def way_out(self, pushed_to: Vec) -> Vec:
        """Where the ball ends up. If there is no room on its side it stays, and the hazard goes over it."""
        if self.can_jump_to(pushed_to):
            return pushed_to
        room = self.nearest_room()
        if room is None:
            return self.start
        if math.dist(room, pushed_to) < NUDGES[-1].length:
            # The search takes long strides, so look more closely for a place nearer to where the ball is.
            for nudge in NUDGES:
                if self.tests > MOST_TESTS:
                    break
                if self.can_jump_to(pushed_to + nudge):
                    return pushed_to + nudge
        return room

    def around(self, point: Vec) -> Around:
        """What is near a point. Nothing moves during the search, so each square is worked out once."""
        square = square_of(point)
        if square not in self.squares:
            solids = self.hole.solids_near(point, self.height)
            self.tests += 2 * len(solids)
            solids = [shape for shape in solids if shape.contact(middle_of(square), REACH)]
            self.squares[square] = Around(solids, [shape for shape in solids if shape not in self.intruders])
        self.tests += 1 + len(self.squares[square].solids)
        return self.squares[square]

    def fits(self, point: Vec) -> bool:
        in_something = any(shape.contact(point, SNUG) for shape in self.around(point).solids)
        return not in_something and self.hole.has_room(point, self.height)

    def is_open(self, point: Vec) -> bool:
        if self.hole.terrain and not self.hole.has_room(point, self.height):
            return False
        return not any(shape.contact(point, GRAZE) for shape in self.around(point).barriers)

    def can_jump_to(self, spot: Vec) -> bool:
        """Whether the ball fits at a spot, and no barrier lies on the straight line to it."""
        if not self.fits(spot) or self.crosses_a_rail(self.start, spot):
            return False
        count = math.ceil(math.dist(self.start, spot) / SAMPLE_SPACING)
        return all(self.is_open(self.start.blended(spot, n / count)) for n in range(1, count))

    def crosses_a_rail(self, start: Vec, end: Vec) -> bool:
        """A tunnel can put the ball so near to a rail that the rail counts as an intruder."""
        return any(Segment(start, end).crosses(rail) for rail in self.intruders if isinstance(rail, Segment))

    def nearest_room(self) -> Vec | None:
        """A breadth-first search from the start, which slides along barriers and so gets round corners."""
        waiting, seen = deque([self.start]), {cell_of(self.start)}
        while waiting and self.tests <= MOST_TESTS:
            here = waiting.popleft()
            if self.fits(here):
                return here
            for stride in STRIDES:
                there = None if cell_of(here + stride) in seen else self.stride_from(here, stride)
                if there and cell_of(there) not in seen:
                    seen.add(cell_of(there))
                    waiting.append(there)
        return None

    def stride_from(self, here: Vec, stride: Vec) -> Vec | None:
        """Where a stride ends once the barriers have turned it aside, or None if they stop it."""
        there = here + stride
        barriers = self.around(there).barriers
        for shape in barriers:
            if contact := shape.contact(there, RADIUS):
                there += contact.normal * contact.depth
        if math.dist(here, there) >= RADIUS or any(shape.contact(there, SNUG) for shape in barriers):
            return None
        is_free = self.is_open(here.blended(there, 0.5)) and not self.crosses_a_rail(here, there)
        return there if is_free else None
