"""Says what to make for next, and which way that lies."""

import itertools
import math
from functools import lru_cache, partial

from ragdoll_maze.grid import DIRECTIONS, Cell, Spot, beside
from ragdoll_maze.maze import Maze
from ragdoll_maze.rules import Run

TASK, COLLECT = "Reach the golden gate.", "Collect them all."
MOST_GOALS = 50  # that it chooses between
ARROWS = "↑↗→↘↓↙←↖"


@lru_cache(2)  # one for each player; a maze may have thousands of coins, too many to search in each frame
def nearest_needed(needed: frozenset[Cell], taken: frozenset[Cell], cell: Cell) -> Cell:
    beside_it = needed.intersection(beside(cell, way) for way in DIRECTIONS.values()) - taken
    return min(beside_it or needed - taken, key=partial(math.dist, cell))


class Compass:
    def __init__(self, maze: Maze) -> None:
        self.goals = [maze.middle(cell) for cell in maze.goals[:MOST_GOALS]]
        self.route: list[Spot] = []
        self.pickups: list[tuple[str, Cell]] = []  # what the route picks up, and where; a coin has no name

    def read(self, run: Run) -> tuple[str, str]:
        """The task and an arrow: for the next key, or else the nearest coin, or else the nearest goal."""
        maze, spot = run.maze, run.state.spot
        if self.route is not maze.known_route:  # in a puzzle maze, it comes later
            self.route = maze.known_route
            self.pickups = []
            for before, after in itertools.pairwise(self.route):
                self.pickups += [(thing, after.cell) for thing in after.bag - before.bag]
                if len(after.taken) > len(before.taken):
                    self.pickups.append(("", after.cell))
        left = ((name, at) for name, at in self.pickups if name not in spot.bag and at not in spot.taken)
        thing, cell = next(left, ("", spot.cell))
        if thing:
            task, places = f"Find the {thing}.", [maze.middle(cell)]
        elif len(spot.taken) < len(maze.needed):
            task, places = COLLECT, [maze.middle(nearest_needed(maze.needed, spot.taken, spot.cell))]
        else:
            task, places = TASK, self.goals
        ways = [place - run.doll.position for place in places]
        heading = min(ways, key=lambda way: way.length).heading
        return task, ARROWS[round(heading / 45) % 8]
