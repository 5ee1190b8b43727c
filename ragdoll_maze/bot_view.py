"""What a maze bot is shown. It is a copy, so nothing that a bot does to it changes the game."""

from typing import NamedTuple

from ragdoll_maze.grid import Cell


class View(NamedTuple):
    cell: Cell  # where the ragdoll is: (column, row) from the top left
    goal: Cell  # where the gate is
    open: set[str]  # those of "up", "down", "left" and "right" that are free
    bag: frozenset[str]  # the keys that it has picked up
    spooks: set[Cell]  # the cells where the nearby spooks are now
    time: float  # seconds on the clock
