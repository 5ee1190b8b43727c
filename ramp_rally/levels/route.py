"""How far each part of a hole is from the cup, going round whatever is in the way. It guides the solver.

The hole is cut into squares, and a square has a node for each floor in it. On a hole with height, trial
balls find out where each thing leads, so the route can cross a gap without knowing what a kicker is.
"""

import heapq
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator

from common.kinematics import ZERO, Box, Vec, toward
from common.simulation import Trial
from ramp_rally.entities.ball import RADIUS, Ball
from ramp_rally.rules import Hole, Obstacle, Paving, Structure

SQUARE = 0.9  # units; a very large hole has larger ones...
MOST_SQUARES = 60  # ...so that there are no more than this along a side, or twice as many with height
BLOCKED = 200.0  # the cost of a square where no ball can lie; a jump or a tunnel may still get past
NEIGHBOURS = [(x, z, math.hypot(x, z)) for x in (-1, 0, 1) for z in (-1, 0, 1) if x or z]
STEP_UP = 0.3  # units by which a floor may differ from where the last one's slope leads
RUN_UPS = (4.0, 2.0, 1.0)  # units before a thing from which a trial ball starts: the first that is free
TRIALS = ((1.0, 0.0), (0.6, 1.5), (0.8, 3.0))  # the power of each, and the seconds that it waits
MOST_TRIED = 12  # things
DOOR = -1.1  # units to the right of a solid thing's middle at which a way in is also tried, as a loop has

Node = tuple[int, int, int]  # a square, and a floor in it, counted from the top


def run_ups(hole: Hole, thing: Obstacle) -> Iterator[tuple[Vec, float]]:
    """A free place in front of each side of a thing, with the heading that leads into it."""
    shape, base = thing.shape(0), hole.base_of(thing)
    for turn, aside in itertools.product(range(0, 360, 90), (0, DOOR) if thing.solid else (0,)):
        if isinstance(shape, Box):
            reach = (shape.size.z if turn in (0, 180) else shape.size.x) / 2
        else:
            reach = shape.radius
        way = toward(shape.heading + turn)
        for run in RUN_UPS:
            spot = shape.centre - way * (reach + run) + way.turned(90) * aside
            if abs(hole.layout.height_at(spot, base) - base) < STEP_UP and hole.can_lie(spot, base):
                yield spot, way.heading
                break


class Route:
    def __init__(self, hole: Hole) -> None:
        self.hole, self.cup = hole, hole.layout.cup
        bounds = hole.layout.bounds
        self.size = max(SQUARE, max(bounds.size) / MOST_SQUARES / (2 if hole.terrain else 1))
        (right, far), _, (left, near), _ = map(self.square, bounds.corners())
        self.floors: dict[tuple[int, int], list[tuple[float, Vec]]] = {}  # the height and slope of each
        self.costs: dict[Node, float] = {}
        for square in itertools.product(range(left, right + 1), range(near, far + 1)):
            middle = self.middle(square)
            found = [(y, facet.slope) for y, facet in hole.terrain.surfaces(middle)] if hole.terrain else []
            self.floors[square] = found or [(0.0, ZERO)]
            for floor, (y, slope) in enumerate(self.floors[square]):
                y += RADIUS * (math.hypot(1, *slope) - 1)
                is_free = (found or not hole.terrain) and hole.can_lie(middle, y)
                self.costs[*square, floor] = 1 if is_free else BLOCKED
        shortcuts = defaultdict(list)  # under each node, those from which a ball gets to it in one go
        if hole.terrain:
            with Trial():
                for start, end in (*self.drops(), *self.trial_shots()):
                    shortcuts[end].append((start, math.dist(self.middle(start), self.middle(end))))

        # Dijkstra's search: spread out from the cup, always from the nearest node not yet visited.
        self.distances: dict[Node, float] = {}
        self.onward: dict[Node, Node] = {}
        self.goal = self.node(self.cup, hole.cup_level)
        waiting = [(0.0, self.goal, self.goal)]
        while waiting:
            distance, node, onward = heapq.heappop(waiting)
            if node not in self.distances:
                self.distances[node], self.onward[node] = distance, onward
                for other, further in (*self.beside(node), *shortcuts.get(node, ())):
                    if other not in self.distances:
                        heapq.heappush(waiting, (distance + further, other, node))

    def beside(self, node: Node) -> Iterator[tuple[Node, float]]:
        """The nodes round one, each with the cost of coming from it."""
        height, slope = self.floors[node[:2]][node[2]]
        for x, z, length in NEIGHBOURS:
            square = node[0] + x, node[1] + z
            for floor, (y, other_slope) in enumerate(self.floors.get(square, ())):
                if (other := (*square, floor)) not in self.distances:
                    rise = ((slope.x + other_slope.x) * x + (slope.z + other_slope.z) * z) * self.size / 2
                    is_joined = abs(height + rise - y) <= STEP_UP
                    yield other, length * self.size * (self.costs[other] if is_joined else 3 * BLOCKED)

    def drops(self) -> Iterator[tuple[Node, Node]]:
        """The places where a ball can roll off an open edge, each with the place where it lands."""
        for node, cost in self.costs.items():
            height = self.height(node)
            if cost == BLOCKED or height <= STEP_UP:
                continue
            for x, z, _ in NEIGHBOURS:
                over, beyond = (self.middle((node[0] + x * n, node[1] + z * n)) for n in (1, 2))
                floors = self.floors.get((node[0] + x, node[1] + z), ())
                if all(abs(y - height) > self.size for y, _ in floors) and self.hole.is_clear(over, height):
                    end = self.node(beyond, height)
                    if self.costs.get(end) == 1 and self.height(end) < height:
                        yield node, end

    def trial_shots(self) -> Iterator[tuple[Node, Node]]:
        """Where shots straight into each structure or hole in the ground start and end."""
        hole = self.hole
        things = [one for one in hole.obstacles if not isinstance(one, Paving)]
        things = [one for one in things if isinstance(one, Structure) or one.swallows(one.shape(0).centre)]
        for thing in things[:MOST_TRIED]:
            base = hole.base_of(thing)
            for (start, heading), (power, time) in itertools.product(run_ups(hole, thing), TRIALS):
                trial = hole.trial()
                trial.state.ball, trial.state.time = Ball(start, height=base, floor=base), time
                trial.shoot(heading, power)
                while trial.state.rolling:
                    trial.step()
                ends = self.node(start, base), self.node(trial.ball.position, trial.ball.floor)
                if trial.strokes == hole.strokes + 1 and all(node in self.costs for node in ends):
                    yield ends

    def square(self, point: Vec) -> tuple[int, int]:
        return round((point.x - self.cup.x) / self.size), round((point.z - self.cup.z) / self.size)

    def node(self, point: Vec, height: float) -> Node:
        """The node for a ball at a point: the top floor in its square that is not above it."""
        square = self.square(point)
        floors = self.floors.get(square, ())
        return *square, next((n for n, (y, _) in enumerate(floors) if y < height + self.size), 0)

    def height(self, node: Node) -> float:
        x, z, floor = node
        return self.floors[x, z][floor][0]

    def middle(self, node: tuple[int, ...]) -> Vec:
        return self.cup + Vec(*node[:2]) * self.size

    def distance(self, point: Vec, height: float = 0.0) -> float:
        """The distance to the cup. A ball by a rail may be in a blocked square, so it uses the next one."""
        onward = self.onward.get(self.start(point, height), self.goal)
        return self.distances[onward] + math.dist(point, self.middle(onward))

    def start(self, point: Vec, height: float) -> Node:
        """With height, a blocked square may lead to the wrong floor, so take the nearest free one."""
        node = self.node(point, height)
        if not self.hole.terrain or self.costs.get(node) == 1:
            return node
        around = (self.node(point + Vec(x, z) * self.size, height) for x, z, _ in NEIGHBOURS)
        free = [one for one in around if self.costs.get(one) == 1]
        free = [one for one in free if abs(self.height(one) - height) < self.size]
        return min(free, key=lambda one: math.dist(point, self.middle(one)), default=node)

    def ahead(self, point: Vec, units: float, height: float = 0.0) -> Vec:
        """The place that is about this much further along the way."""
        node = self.start(point, height)
        for _ in range(math.ceil(units / self.size)):
            node, last = self.onward.get(node, self.goal), node
            if max(abs(node[0] - last[0]), abs(node[1] - last[1])) > 2 and last in self.costs:
                break  # a shortcut has to be lined up with
        return self.middle(node)
