"""Finds the way out of a puzzle maze by A* search, and notices dead ends.

A search can take seconds, so each is a generator: the game runs a little of it in every frame.
"""

import heapq
import itertools
from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING

from ragdoll_maze.grid import STAY, Cell, Spot, Way, way_back
from ragdoll_maze.puzzle.board import Board, settled
from ragdoll_maze.puzzle.estimate import Estimate
from ragdoll_maze.puzzle.graph import Graph

if TYPE_CHECKING:
    from ragdoll_maze.maze import Maze

MOST_TRIES = 1_000_000  # for the shortest route
MOST_HASTY_TRIES = 200_000  # after that, for any route; and to tell whether a spot is a dead end
FEW_TRIES = 400  # for steps_left()
SLICE = 60  # tries between one yield and the next: about 0.2 ms
MOST_MODES = 60_000  # that are kept from one search to the next
HASTE = 3  # how much more a hasty search cares for the steps to go than for the steps so far

Search = Generator[None, None, list[Way] | None]  # it returns the moves, or None if it finds none


class PuzzleSolver:
    def __init__(self, maze: "Maze") -> None:
        self.maze = maze
        self.estimate = Estimate(maze)
        self.boards: list[Board] = []  # one for each move of the route
        self.ways: list[Way] = []  # the route's moves
        self.route: list[Spot] = []
        self.is_done = self.is_shortest = self.gave_up = False
        self.may_fall = True  # whether a way out may lead through a pit, which puts everything back
        self.tries = 0  # how many the route took to find
        self._forget()
        self._task: Iterator[None] | None = self._solve()

    def _forget(self) -> None:
        self.graph = Graph(self.maze)
        self.steps: dict[int, int] = {}  # from each spot that is known to have a way out
        self.dead_ends: set[int] = set()
        self.unsure: set[int] = set()  # the spots of the last search, if it gave up
        for steps, spot in enumerate(reversed(self.route)):
            self.steps[self._number(spot)] = steps

    def think(self, slices: int | None, spot: Spot | None = None) -> bool:
        """Search for the route, and then for a way out from a spot. Returns whether there is more to do.

        It stops after so many slices of work, or with None when the search ends.
        """
        if self._task is None and spot and self.route and self.maze[spot.cell] is not self.maze.edge:
            if len(self.graph.modes) > MOST_MODES and not self.is_dead_end(spot):
                self._forget()
            number = self._number(spot)
            if not (number in self.steps or number in self.dead_ends or number in self.unsure):
                self._task = self._search(number, MOST_HASTY_TRIES, self._hasty)
        if self._task:
            slices_run = len(list(itertools.islice(self._task, slices)))
            if slices_run != slices:  # the search has ended
                self._task = None
        return self._task is not None

    def finish(self) -> list[Spot]:
        """The route, however long it takes; [] if there is none, or the search gave up."""
        if not self.is_done:
            self.think(None)
        return self.route

    def is_dead_end(self, spot: Spot) -> bool:
        """Whether think() has found that there is no way out."""
        if self.is_done and not (self.route or self.gave_up):
            return True
        return bool(self.dead_ends) and self._number(spot) in self.dead_ends

    def steps_left(self, spot: Spot) -> int | None:
        """The length of some way out, if one lies near a known route."""
        self.finish()
        if (number := self._number(spot)) not in self.steps:
            for _ in self._search(number, FEW_TRIES, lambda number, steps: steps):
                pass
        return self.steps.get(number)

    def adopt(self, ways: list[Way], is_shortest: bool) -> bool:
        """Take some moves as the route, if they do lead out."""
        route, boards = [Spot(self.maze.starts[0])], []
        for way in ways:
            spot = settled(self.maze, route[-1])
            board = Board(self.maze, spot)
            if spot.way not in (None, way) or not board.step(way) or board.was_caught:
                return False
            boards.append(board)
            route.append(board.spot)
        if not self._is_out(route[-1].cell, route[-1]):
            return False
        self.ways, self.route, self.boards = ways, route, boards
        self.is_shortest = is_shortest
        self.may_fall = any(board.was_reset for board in boards)
        self.is_done = True
        self.gave_up = False
        self._task = None
        self._forget()
        return True

    def _solve(self) -> Iterator[None]:
        for number, _ in enumerate(self.estimate.measure()):
            if number % 10 == 0:
                yield
        start = Spot(self.maze.starts[0])
        searches = [(MOST_HASTY_TRIES, self._hasty)]
        if self.estimate.is_complete:
            searches.insert(0, (MOST_TRIES, self._exact))
        for most, order in searches:
            self._forget()
            ways = yield from self._search(self._number(start), most, order)
            self.tries += self.graph.tries
            is_settled = self.adopt(ways, order == self._exact) if ways else bool(self.dead_ends)
            if is_settled:
                self.is_done = True
                return
        self.gave_up = self.is_done = True
        self._forget()

    def _exact(self, number: int, steps: int) -> int:
        return steps + self.estimate.steps(self.graph.cell(number), self.graph.mode(number).spot.taken)

    def _hasty(self, number: int, steps: int) -> int:
        """Take the nearest coin or key first, and then make straight for the gate."""
        spot = self.graph.mode(number).spot
        if len(spot.taken) == len(self.maze.needed):
            steps += HASTE * self.estimate.to_goal.get(self.graph.cell(number), 0)
        return steps - (len(spot.taken) + len(spot.bag)) * self.graph.size * HASTE

    def _search(self, start: int, most: int, order: Callable[[int, int], int]) -> Search:
        """`order` ranks a spot, given the steps to it. The search ends at a gate, or on a known way out."""
        graph, goals = self.graph, set(self.maze.goals)
        limit = graph.tries + most
        pause = graph.tries + SLICE
        steps_to, came_from, came_by = {start: 0}, {start: start}, {start: STAY}
        first = -2 * HASTE * graph.size**2  # a rank before any that `order` gives
        waiting = [(0, 0, start)]  # rank, minus the steps, and spot: in a tie, the one further on comes first
        while waiting and graph.tries < limit:
            _, minus_steps, number = heapq.heappop(waiting)
            steps = -minus_steps
            if steps > steps_to[number] or number in self.dead_ends:
                continue
            cell = graph.cell(number)
            if number in self.steps or (cell in goals and self._is_out(cell, graph.mode(number).spot)):
                numbers = way_back(came_from, number)
                self.steps.update(zip(numbers, itertools.count(self.steps.get(number, 0))))
                return [came_by[number] for number in reversed(numbers[:-1])]
            for way, after in graph.moves(number, self.may_fall):
                if steps + 1 < steps_to.get(after, limit):
                    steps_to[after], came_from[after], came_by[after] = steps + 1, number, way
                    rank = first if after in self.steps else order(after, steps + 1)
                    heapq.heappush(waiting, (rank, -(steps + 1), after))
            if graph.tries >= pause:
                pause = graph.tries + SLICE
                yield
        if waiting:
            self.unsure = set(steps_to)
        else:
            self.dead_ends.update(steps_to)
        return None

    def _is_out(self, cell: Cell, spot: Spot) -> bool:
        return self.maze[cell].goal and spot.taken >= self.maze.needed

    def _number(self, spot: Spot) -> int:
        return self.graph.number(settled(self.maze, spot))
