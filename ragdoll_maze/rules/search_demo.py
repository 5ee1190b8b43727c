"""Runs a search slowly enough to watch, and then walks the ragdoll along the route that it found.

How much is on show follows from the run's own time, so it pauses, steps and rewinds with the game.
"""

import bisect
import itertools
import math
from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from common.kinematics import ZERO
from ragdoll_maze.grid import Cell, Spot, way_back
from ragdoll_maze.maze import Maze
from ragdoll_maze.rules import pilot
from ragdoll_maze.rules.run import Run
from ragdoll_maze.searches import SEARCHES

SLOWEST = 10.0  # visits a second
SEARCH_TIME = 15.0  # seconds to visit every cell of a maze that is too large for that pace
MOST_PUZZLE_VISITS = 50_000  # after which a search of a puzzle maze gives up
PUZZLE_PACE, PUZZLE_POWER = 1.2, 3  # there, the visits so far are (seconds × pace) to this power
TRACE_TIME = 1.2  # seconds to draw the route, back from the gate
LOOK_TIME = 1.3  # seconds to look at it, before the ragdoll sets off


def without_walls(maze: Maze, targets: dict[Cell, float]) -> NDArray[np.float64]:
    """For each [row, column]: the fewest steps to a target, plus that target's own number."""
    steps = np.full((len(maze.rows), maze.columns), np.inf)
    for (column, row), number in targets.items():
        steps[row, column] = number
    for _ in range(4):  # spread the numbers to the right, and turn the maze to do the other three ways
        along = np.arange(steps.shape[1])
        steps = np.rot90(np.minimum.accumulate(steps - along, axis=1) + along)
    return steps


def guesses(maze: Maze) -> list[list[int]]:
    """A*'s heuristic for each cell. It must never be too high, so it allows for the best portal."""
    gates = dict.fromkeys(maze.goals or maze.starts, 0.0)
    on_foot = without_walls(maze, gates)
    best_exit = min((on_foot[row, column] for column, row in maze.jumps.values()), default=0.0)
    return without_walls(maze, dict.fromkeys(maze.jumps, best_exit) | gates).astype(int).tolist()


class SearchDemo:
    def __init__(self, run: Run, name: str) -> None:
        self.run = run
        self.maze = run.maze
        self.name = name
        run.restart()
        run.assisted = True
        self.pace = max(SLOWEST, self.maze.floor_cells / SEARCH_TIME)
        self.power = 1
        self.most = math.inf  # visits
        if self.maze.puzzle:  # a cell comes again for each way that the crates can lie, so it speeds up
            self.pace, self.power, self.most = PUZZLE_PACE, PUZZLE_POWER, MOST_PUZZLE_VISITS
        table = guesses(self.maze)

        def guess(spot: Spot) -> int:
            return table[spot.cell[1]][spot.cell[0]]

        self.search = SEARCHES[name](Spot(run.start), self.neighbours, guess)
        self.came_from: dict[Spot, Spot] = {}
        # Cells, numbered row by row. With a key, or sliding another way, one is visited again.
        self.visits = array("i")
        self.cells: set[Cell] = set()
        self.first_visits: list[int] = []  # which of the visits were to a new cell
        self.ended = False
        self.route: list[Spot] = []
        self.onward: dict[Spot, Spot] = {}  # from each spot of the route to the next
        self.catch_up()

    def settled(self, spot: Spot) -> Spot:
        """The spot without its sliding direction, if a wall has stopped the slide."""
        return spot._replace(way=None) if spot.way and spot.way not in self.maze.moves(spot) else spot

    def neighbours(self, spot: Spot) -> list[Spot]:
        return [self.settled(near) for near in self.maze.moves(spot).values()]

    @property
    def due(self) -> float:
        """How many visits should have been shown by now."""
        return 1 + (self.run.time * self.pace) ** self.power

    def time_of(self, visit: Any) -> Any:
        """When a visit is shown, given its number, or an array of such numbers."""
        return abs(visit) ** (1 / self.power) / self.pace

    @property
    def shown(self) -> int:
        return min(int(self.due), len(self.visits))

    @property
    def cells_visited(self) -> int:
        return bisect.bisect_left(self.first_visits, self.shown)

    @property
    def since_end(self) -> float:
        """Seconds since the search ended. Until then it is below 0."""
        return self.run.time - self.time_of(len(self.visits) - 1) if self.ended else -1.0

    @property
    def traced(self) -> int:
        """How many spots of the route are on show, from the gate back."""
        return round(len(self.route) * min(1, max(0, self.since_end / TRACE_TIME)))

    @property
    def walking(self) -> bool:
        return bool(self.route) and self.since_end >= TRACE_TIME + LOOK_TIME

    def catch_up(self) -> None:
        while not self.ended and len(self.visits) < int(self.due):
            if len(self.visits) < self.most and (visit := next(self.search, None)):
                self.visit(*visit)
            else:
                self.ended = True

    def visit(self, spot: Spot, came_from: Spot) -> None:
        if spot.cell not in self.cells:
            self.cells.add(spot.cell)
            self.first_visits.append(len(self.visits))
        self.visits.append(spot.cell[0] + spot.cell[1] * self.maze.columns)
        self.came_from.setdefault(spot, came_from if came_from in self.came_from else spot)
        if self.maze[spot.cell].goal and spot.taken >= self.maze.needed:
            self.ended = True
            self.route = way_back(self.came_from, spot)[::-1]
            self.onward = dict(itertools.pairwise(self.route))

    def before_step(self) -> None:
        run = self.run
        run.assisted = run.safe = True  # a search knows nothing of timing, so the spooks let it pass
        if not self.walking:
            run.tilt(ZERO)
            return
        if pilot.can_choose(run):
            wanted = self.onward.get(run.state.spot)
            for way, near in self.maze.moves(run.state.spot).items():
                if self.settled(near) == wanted:
                    pilot.set_off(run, way)
        pilot.hold_keys(run)
