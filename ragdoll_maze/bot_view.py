"""What a maze bot is shown. It is a copy, so nothing that a bot does to it changes the game."""

from typing import NamedTuple

from ragdoll_maze.grid import Cell


class Kind(str):
    """A kind of tile. It is ordinary text, such as "ice", which also knows the tile's character."""

    character = " "  # as a maze file has it. It tells a timer's seconds, a belt's way and a door's key.


class _Basics(NamedTuple):
    cell: Cell  # where the ragdoll is: (column, row) from the top left
    goal: Cell  # where the gate is
    open: set[str]  # those of "up", "down", "left" and "right" that are free
    bag: frozenset[str]  # the keys that it has picked up
    spooks: set[Cell]  # the cells where the nearby spooks are now
    time: float  # seconds on the clock


class View(_Basics):
    """The rest is kept out of the tuple, so that a bot which unpacks a view into six names still works."""

    tile: Kind  # what the ragdoll stands on
    tiles: dict[str, Kind]  # what is next to it, in each of the four directions
    chasers: set[Cell]  # those of the spooks that follow the ragdoll
    coins: int  # how many it has taken
    stuck: bool  # whether there is no way out from here, so that only "undo" helps

    def __repr__(self) -> str:
        values = self._asdict() | vars(self)
        inside = ", ".join(f"{name}={value!r}" for name, value in values.items())
        return f"View({inside})"
