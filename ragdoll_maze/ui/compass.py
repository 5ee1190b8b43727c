"""Says what to make for next, and which way that lies."""

import itertools
import math
from functools import partial

from ragdoll_maze.grid import Cell, Spot
from ragdoll_maze.maze import Maze
from ragdoll_maze.rules import Run

TASK, COLLECT = "Reach the golden gate.", "Collect them all."
MOST_GOALS = 50  # that it chooses between
ARROWS = "↑↗→↘↓↙←↖"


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
            self.pickups = [
                (thing, after.cell)
                for before, after in itertools.pairwise(self.route)
                for thing in [*after.bag - before.bag] + [""] * (len(after.taken) - len(before.taken))
            ]
        left = (one for one in self.pickups if one[0] not in spot.bag and one[1] not in spot.taken)
        thing, cell = next(left, ("", spot.cell))
        if thing:
            task, places = f"Find the {thing}.", [maze.middle(cell)]
        elif needed := maze.needed - spot.taken:
            task, places = COLLECT, [maze.middle(min(needed, key=partial(math.dist, spot.cell)))]
        else:
            task, places = TASK, self.goals
        ways = [place - run.doll.position for place in places]
        heading = min(ways, key=lambda way: way.length).heading
        return task, ARROWS[round(heading / 45) % 8]
