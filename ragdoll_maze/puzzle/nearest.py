"""How near to the gate a walk came, in steps of the true way out: by its keys, coins, crates and all."""

import heapq
from collections.abc import Collection
from typing import TYPE_CHECKING

from ragdoll_maze.grid import Spot
from ragdoll_maze.puzzle.board import settled
from ragdoll_maze.puzzle.estimate import Estimate
from ragdoll_maze.puzzle.graph import Graph

if TYPE_CHECKING:
    from ragdoll_maze.maze import Maze

MOST_TRIES = 300_000  # about a second; a count and not a time, so every computer gives one answer


def fewest_steps_left(maze: "Maze", spots: Collection[Spot]) -> int:
    """The length of the shortest way out from any of the spots, by an A* search from all of them at once.

    If the search gives up, only the ways that join the maze's own best route count.
    """
    graph, estimate = Graph(maze), Estimate(maze)
    list(estimate.measure())
    has_distances = estimate.is_complete
    route = [graph.number(settled(maze, spot)) for spot in maze.best_route]
    along_route = {number: steps for steps, number in enumerate(reversed(route))}
    fewest = len(route) - 1

    def guess(number: int) -> int:
        return estimate.steps(graph.cell(number), graph.mode(number).spot.taken) if has_distances else 0

    steps_to = {graph.number(settled(maze, spot)): 0 for spot in spots}
    waiting = sorted((guess(number), number) for number in steps_to)
    while waiting and waiting[0][0] < fewest and graph.tries < MOST_TRIES:
        _, number = heapq.heappop(waiting)
        steps = steps_to[number]
        if maze[graph.cell(number)].goal and graph.mode(number).spot.taken >= maze.needed:
            return min(fewest, steps)
        if number in along_route:
            fewest = min(fewest, steps + along_route[number])
        for _, after in graph.moves(number, may_fall=True):
            if steps + 1 < steps_to.get(after, fewest):
                steps_to[after] = steps + 1
                heapq.heappush(waiting, (steps + 1 + guess(after), after))
    return min([fewest, *(steps_to[n] + along_route[n] for n in along_route if n in steps_to)])
