"""The maze as a board game: cells, the four ways to go, and all that matters about where the ragdoll is."""

from typing import NamedTuple

Cell = tuple[int, int]  # (column, row) from the top left
Way = tuple[int, int]  # a step of one cell: (across, down)
Bag = frozenset[str]  # what the ragdoll has picked up

DIRECTIONS: dict[str, Way] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Spot(NamedTuple):
    """The ragdoll's state, as a search sees it."""

    cell: Cell
    way: Way | None = None  # the direction in which ice or a belt is carrying it
    bag: Bag = frozenset()


def beside(cell: Cell, way: Way) -> Cell:
    return cell[0] + way[0], cell[1] + way[1]
