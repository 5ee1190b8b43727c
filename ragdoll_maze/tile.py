"""What every tile in a maze can do. Each kind has a file in entities/.

`maze` is the Maze and `run` is the Run. They import this file, so here they are annotated as Any.
"""

import math
from typing import Any, ClassVar

from common.kinematics import Vec
from common.scripting.game_object import GameObject, Home, has_hook, home_of
from common.scripting.level import HOOKS
from common.scripting.store import freeze
from common.stage import Model
from common.things import Positive
from ragdoll_maze.grid import DIRECTIONS, Bag, Cell, Way


class Tile(GameObject):
    """What a character in a maze file means. This base class is bare floor."""

    characters: ClassVar[str] = " ."  # any one of these, in either letter case
    character: str = " "  # which of them this one is, as a capital
    solid: ClassVar[bool] = False
    no_floor: ClassVar[bool] = False  # its cell is a hole, which the ragdoll tumbles into
    start: ClassVar[bool] = False  # the ragdoll begins here
    goal: ClassVar[bool] = False  # a maze needs a route to one of these
    reach: ClassVar[float] = 0.0  # units from its place() at which touch() is called
    speed: ClassVar[Positive] = 4.5  # units/s at which it sends() the ragdoll along
    sound: ClassVar[str] = ""  # played when gives(), sends() or leads_to() takes effect
    slides_as_one: ClassVar[bool] = False  # its look is one model that never turns, so many can be joined
    lies_on_floor: ClassVar[bool] = False  # it is only a small thing on bare floor, so spooks drift over it
    candlelight: ClassVar[float] = 0.0  # units that it lights; a maze with such a tile is otherwise dark
    is_puzzle: ClassVar[bool] = False  # True for a PuzzleTile; this is quicker to ask than isinstance()

    def __init__(self, cell: Cell | None = None, position: Vec | None = None, **keys: Any) -> None:
        """A tile that is made in play needs a cell or a position."""
        super().__init__(**{"character": self.characters[:1].upper(), **keys})
        if position is not None:
            self.position = position
        elif cell is not None:
            self.cell = cell

    @property
    def has_moved(self) -> bool:
        return "_cell" in vars(self)

    @property
    def cell(self) -> Cell:
        """The cell that it is on; for a patrol, where that starts. Set it to move the tile."""
        if not self.has_moved:
            return home_in_play(self).key
        return self._cell or home_in_play(self).level.maze.cell_at(self._position)

    @cell.setter
    def cell(self, cell: Cell) -> None:
        column, row = cell
        self.set_place((round(column), round(row)), None)

    @property
    def position(self) -> Vec:
        """Where it is. Set it to move the tile smoothly."""
        return vars(self).get("_position") or self.position_at(home_in_play(self).level.elapsed)

    @position.setter
    def position(self, position: Vec) -> None:
        if len(position) != 2 or not math.isfinite(math.hypot(*position)):
            raise ValueError(f"a position should be two ordinary numbers, as in Vec(x, z), not {position}")
        self.set_place(None, Vec(*position))

    def set_place(self, cell: Cell | None, position: Vec | None) -> None:
        """Whichever of the two is None is worked out from the other."""
        self._cell, self._position = cell, position

    def position_at(self, elapsed: float) -> Vec:
        return vars(self).get("_position") or self.place(home_in_play(self).level.maze, self.cell, elapsed)

    # The next four methods are a tile's rules. Both the game and the solver use them.

    def admits(self, bag: Bag) -> bool:
        """Whether the ragdoll can step on it. If not, it is a wall."""
        return not self.solid

    def gives(self) -> str:
        """What stepping on it puts in the ragdoll's bag, if anything."""
        return ""

    def sends(self, way: Way) -> Way | None:
        """The way that the ragdoll must go on, having come in going `way`, unless a wall stops it."""
        return None

    def leads_to(self, maze: Any, cell: Cell) -> Cell | None:
        """Another cell, to which stepping on it takes the ragdoll."""
        return None

    def entered(self, way: Way, bag: Bag) -> tuple[Way | None, Bag] | None:
        """The result of stepping on the tile: sends() and the new bag, or None if admits() refuses."""
        if not self.admits(bag):
            return None
        if thing := self.gives():
            bag = bag | {thing}
        return self.sends(way), bag

    def fault(self, maze: Any) -> str:
        """What is wrong with the way that a maze uses it, if anything."""
        return ""

    def patrol(self, maze: Any, cell: Cell) -> list[Cell]:
        """All the cells that place() can be in. Only asked of a tile that has a reach."""
        return [cell]

    def place(self, maze: Any, cell: Cell, elapsed: float) -> Vec:
        """The tile's position when the player's clock shows this time."""
        return maze.middle(cell)

    def touch(self, run: Any, cell: Cell) -> None:
        """The ragdoll has just come within reach."""

    def carry(self, run: Any, cell: Cell) -> None:
        """Called in each step while the ragdoll stands on it, just before it moves."""

    def block(self) -> Any:
        """A look that never changes. All of these are joined into one model, so thousands cost little."""
        return None

    def track(self) -> Model | None:
        """A fixed model to draw in each cell of patrol()."""
        return None

    def look(self) -> Any:
        """An entity for this one tile, which animate() and show() can move."""
        return None

    def show(self, look: Any, run: Any) -> None:
        """Called in each frame, for a look that depends on how the run stands."""


def home_in_play(tile: Tile) -> Home:
    home = home_of(tile)
    if home is None or home.level is None:
        raise AttributeError(
            "this tile has no place: it is not added yet, or it is the original that all its cells share. "
            "Use `self` in a hook that is given the run, or run.at(cell)"
        )
    return home


def is_beyond_solver(tile: Tile) -> bool:
    """Whether a tile may do more than the solver knows of: its four rules, goals, and patrols that catch."""
    kind = type(tile)
    has_own_touch = kind.touch is not Tile.touch and not tile.goal and kind.patrol is Tile.patrol
    remembers = kind.model_fields.keys() != Tile.model_fields.keys()
    return has_own_touch or remembers or kind.carry is not Tile.carry or any(has_hook(kind, h) for h in HOOKS)


def is_slippery(tile: Tile) -> bool:
    """Whether a tile is like ice, which sends the ragdoll on whichever way it came. A belt has one way."""
    return len({tile.sends(way) for way in DIRECTIONS.values()}) > 1


class Edge(Tile):
    """All that lies beyond the map. It keeps the ragdoll in, even where the border has a gap."""

    solid = True


FLOOR, EDGE = Tile(), Edge()
freeze(FLOOR)
freeze(EDGE)
