"""The maze as a board game: cells, the four ways to go, and all that matters about where the ragdoll is."""

from collections.abc import Hashable
from typing import Any, NamedTuple, TypeVar

Cell = tuple[int, int]  # (column, row) from the top left
Way = tuple[int, int]  # a step of one cell: (across, down)
Bag = frozenset[str]  # what the ragdoll has picked up
Node = TypeVar("Node")  # what a search visits: a cell, a spot or a spot's number

DIRECTIONS: dict[str, Way] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
STAY: Way = (0, 0)  # in a puzzle maze, the move that waits for a tick


class Spot(NamedTuple):
    """The ragdoll's state, as a search sees it."""

    cell: Cell
    way: Way | None = None  # the direction in which ice or a belt is carrying it
    bag: Bag = frozenset()
    # The rest is empty, except in a puzzle maze: see puzzle/board.py.
    taken: frozenset[Cell] = frozenset()  # the coins that it has
    notes: frozenset[tuple[Hashable, Any]] = frozenset()  # what the tiles have noted, such as a door's time
    pieces: frozenset[tuple[Cell, tuple[Cell, Any]]] = frozenset()  # the crates that have moved, and where to

    def __deepcopy__(self, copies: object) -> "Spot":
        return self  # it never changes, so snapshots can share it


def beside(cell: Cell, way: Way) -> Cell:
    return cell[0] + way[0], cell[1] + way[1]


def steps_between(first: Cell, second: Cell) -> int:
    """The steps from one cell to another, if there were no walls."""
    return abs(first[0] - second[0]) + abs(first[1] - second[1])


def way_back(came_from: dict[Node, Node], end: Node) -> list[Node]:
    """The route from `end` back to where a search began, which is the node that came from itself."""
    route = [end]
    while came_from[route[-1]] != route[-1]:
        route.append(came_from[route[-1]])
    return route
