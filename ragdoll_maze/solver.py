"""Finds the way out, by a breadth-first search over the moves that the tiles allow.

With three keys, the largest maze has nearly a million spots. For speed, a spot is encoded as one number,
and each kind of tile is asked for its rule once, not once for every cell.
"""

from collections.abc import Container
from typing import TYPE_CHECKING

from ragdoll_maze.grid import DIRECTIONS, Bag, Cell, Spot, Way, way_back

if TYPE_CHECKING:
    from ragdoll_maze.maze import Maze

Mode = tuple[Way | None, Bag]  # a spot without its cell
# One way to go: what that adds to a place's number, and the mode that each kind of tile there leads to.
Move = tuple[int, list[int | None]]


class Solver:
    def __init__(self, maze: "Maze", jumps: dict[Cell, Cell]) -> None:
        # Places are cells, numbered row by row, with a border of the edge all round.
        self.width = maze.columns + 2
        self.size = self.width * (len(maze.rows) + 2)
        self.tiles = [maze.edge, *maze.kinds]
        self.kinds = [0] * self.size
        for kind, tile in enumerate(maze.kinds, 1):
            for cell in maze.cells[tile.character]:
                self.kinds[self._place(cell)] = kind
        self.landings = list(range(self.size))
        for cell, to in jumps.items():
            self.landings[self._place(cell)] = self._place(to)
        self.goals = set(map(self._place, maze.goals))
        self.modes: list[Mode] = []
        self.tables: dict[int, list[list[Move]]] = {}
        self.steps: dict[int, int] = {}  # from each spot that is known to have a way out
        self.dead_ends: set[int] = set()

    def shortest(self, start: Spot) -> list[Spot]:
        """The fewest steps from a spot to a goal, or [] if there is no way."""
        return [self._spot(number) for number in self._search(self._number(start), ())]

    def steps_left(self, spot: Spot) -> int | None:
        """The length of some way out, or None. For speed, the search stops when it meets a known route."""
        number = self._number(spot)
        if number not in self.steps and number not in self.dead_ends:
            self._search(number, self.steps)
        return self.steps.get(number)

    def _search(self, start: int, known: Container[int]) -> list[int]:
        size, kinds, landings, goals = self.size, self.kinds, self.landings, self.goals
        came_from = {start: start}
        queue = [start] if kinds[start % size] else []
        for number in queue:  # the queue grows during the loop, nearest spots first
            place = number % size
            if place in goals or number in known:
                return self._trace(number, came_from)
            for moves in self.tables.get(number - place) or self._table(number - place):
                mode = None
                for stride, modes in moves:
                    mode = modes[kinds[place + stride]]
                    if mode is not None and (after := mode + landings[place + stride]) not in came_from:
                        came_from[after] = number
                        queue.append(after)
                if mode is not None:  # nothing stopped it being carried, so it has no other choice
                    break
        self.dead_ends.update(came_from)
        return []

    def _trace(self, end: int, came_from: dict[int, int]) -> list[int]:
        route = way_back(came_from, end)
        self.steps.update((number, steps) for steps, number in enumerate(route, self.steps.get(end, 0)))
        return route[::-1]

    def _table(self, mode: int) -> list[list[Move]]:
        """A mode's lists of moves: first the forced move, if it is being carried, and then all four."""
        carried, bag = self.modes[mode // self.size]
        moves = {}
        for way in DIRECTIONS.values():
            results = [tile.entered(way, bag) for tile in self.tiles]
            moves[way] = (way[0] + way[1] * self.width, [after and self._mode(after) for after in results])
        free = list(moves.values())
        self.tables[mode] = [[moves[carried]], free] if carried else [free]
        return self.tables[mode]

    def _mode(self, mode: Mode) -> int:
        """A mode's number. Adding a place's number to it gives a spot's number."""
        if mode not in self.modes:
            self.modes.append(mode)
        return self.modes.index(mode) * self.size

    def _place(self, cell: Cell) -> int:
        place = cell[0] + 1 + (cell[1] + 1) * self.width
        return place if 0 <= place < self.size else 0  # a mod may put the ragdoll anywhere

    def _number(self, spot: Spot) -> int:
        return self._mode((spot.way, spot.bag)) + self._place(spot.cell)

    def _spot(self, number: int) -> Spot:
        row, column = divmod(number % self.size, self.width)
        return Spot((column - 1, row - 1), *self.modes[number // self.size])
