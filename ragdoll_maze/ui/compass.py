"""Says what to make for next, and which way that lies."""

import itertools

from ragdoll_maze.maze import Maze
from ragdoll_maze.rules import Run

TASK = "Reach the golden gate."
MOST_GOALS = 50  # that it chooses between
ARROWS = "↑↗→↘↓↙←↖"


class Compass:
    def __init__(self, maze: Maze) -> None:
        self.goals = [maze.middle(cell) for cell in maze.goals[:MOST_GOALS]]
        self.pickups = {  # what the shortest route picks up, and where
            thing: maze.middle(after.cell)
            for before, after in itertools.pairwise(maze.known_route)
            for thing in after.bag - before.bag
        }

    def read(self, run: Run) -> tuple[str, str]:
        """The task and an arrow: for the next thing to pick up, or else for the nearest goal."""
        thing = next((thing for thing in self.pickups if thing not in run.state.spot.bag), "")
        ways = [place - run.doll.position for place in ([self.pickups[thing]] if thing else self.goals)]
        heading = min(ways, key=lambda way: way.length).heading
        return f"Find the {thing}." if thing else TASK, ARROWS[round(heading / 45) % 8]
