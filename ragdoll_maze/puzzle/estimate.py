"""A*'s heuristic for a puzzle maze: the steps that would be left with no doors and no crates."""

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ragdoll_maze.grid import DIRECTIONS, Cell, Spot, beside
from ragdoll_maze.puzzle.board import Board
from ragdoll_maze.tile import Tile

if TYPE_CHECKING:
    from ragdoll_maze.maze import Maze

MOST_NEEDED = 16  # coins and the like; with more, no distances are measured from them
MOST_MEASURED = 200_000  # distances in all


def is_always_wall(tile: Tile) -> bool:
    return tile.solid and not tile.is_puzzle and type(tile).admits is Tile.admits


class Estimate:
    def __init__(self, maze: "Maze") -> None:
        self.maze = maze
        self.to_goal: dict[Cell, int] = {}
        self.to_needed: dict[Cell, dict[Cell, int]] = {}
        self.trees: dict[frozenset[Cell], tuple[list[dict[Cell, int]], int]] = {}  # by what is taken

    @property
    def is_complete(self) -> bool:
        """Whether the distances to all the needed cells have been measured, as A* requires."""
        return len(self.to_needed) == len(self.maze.needed)

    def measure(self) -> Iterator[None]:
        """Work out the distances. It yields often, so that it can be spread over many frames."""
        maze = self.maze
        board = Board(maze, Spot(maze.starts[0]))
        sources: dict[Cell, list[Cell]] = {}  # for each cell, those that are one move before it
        for tile in itertools.filterfalse(is_always_wall, maze.kinds):
            for cell in maze.cells[tile.character]:
                for way in DIRECTIONS.values():
                    for near in {beside(cell, way), board.stride(cell, way)}:
                        sources.setdefault(near, []).append(cell)
                        if to := maze[near].leads_to(maze, near):
                            sources.setdefault(to, []).append(cell)
                yield
        yield from spread(self.to_goal, maze.goals, sources)
        if len(maze.needed) <= min(MOST_NEEDED, MOST_MEASURED // maze.floor_cells):
            for cell in sorted(maze.needed):
                yield from spread(self.to_needed.setdefault(cell, {}), [cell], sources)

    def steps(self, cell: Cell, taken: frozenset[Cell]) -> int:
        """The way to the nearest needed cell, plus the shortest tree that joins them all to the goal."""
        if taken not in self.trees:
            left = [other for other in self.to_needed if other not in taken]
            tables = [self.to_needed[other] for other in left] or [self.to_goal]
            self.trees[taken] = tables, self._tree(left)
        tables, tree = self.trees[taken]
        return tree + min([table.get(cell, 0) for table in tables])

    def _tree(self, cells: list[Cell]) -> int:
        """The length of a minimum spanning tree, by Prim's algorithm, plus its way to the goal."""
        length = min((self.to_goal.get(cell, 0) for cell in cells), default=0)
        links = {cell: 0 if cell == cells[0] else self.maze.floor_cells for cell in cells}
        while links:
            nearest = min(links, key=links.__getitem__)
            length += links.pop(nearest)
            for cell, link in links.items():
                there, back = self.to_needed[cell].get(nearest, link), self.to_needed[nearest].get(cell, link)
                links[cell] = min(link, there, back)
        return length


def spread(steps: dict[Cell, int], ends: list[Cell], sources: dict[Cell, list[Cell]]) -> Iterator[None]:
    """Fill in each cell's steps to the nearest of some ends, by a breadth-first search back from them."""
    steps.update(dict.fromkeys(ends, 0))
    queue = list(ends)
    for number, cell in enumerate(queue):
        for source in sources.get(cell, ()):
            if source not in steps:
                steps[source] = steps[cell] + 1
                queue.append(source)
        if number % 10 == 0:
            yield
