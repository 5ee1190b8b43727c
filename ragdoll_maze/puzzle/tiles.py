"""The base classes of tiles that change in play, in ways that the solver can plan for.

Their hooks keep all that changes on the Board, and nothing on `self`. Play and the solver call the same ones.
`board` is that Board. It imports this file, so here it is annotated as Any.
"""

from typing import Any, ClassVar

from common.kinematics import ZERO, Vec
from ragdoll_maze.grid import Cell, Way
from ragdoll_maze.tile import Tile


class PuzzleTile(Tile):
    """A tile that stays on its cell."""

    is_puzzle = True
    needed: ClassVar[bool] = False  # the gate counts only when the ragdoll has stepped on every one
    throws: ClassVar[int] = 1  # the cells that one move covers, when it sends() something on

    def is_open(self, board: Any, cell: Cell) -> bool:
        """Whether anything can go onto it now. If not, it is a wall."""
        return self.admits(board.bag)

    def is_hole(self, board: Any, cell: Cell) -> bool:
        """Whether a crate would drop into it now."""
        return self.no_floor

    def on_enter(self, board: Any, cell: Cell) -> None:
        """The ragdoll has stepped on it."""

    def on_leave(self, board: Any, cell: Cell) -> None:
        """The ragdoll is stepping off it."""

    def on_tick(self, board: Any) -> None:
        """Called at each tick, once for each character, however many cells have it."""

    def is_ticking(self, board: Any) -> bool:
        """Whether on_tick() could do anything, wherever the ragdoll is. The solver is quicker if not."""
        return type(self).on_tick is not PuzzleTile.on_tick

    def caption(self, board: Any) -> str:
        """What the HUD says of it, if anything."""
        return ""


class Piece(PuzzleTile):
    """A tile that moves from cell to cell, over bare floor. It is known by its home: where it was drawn."""

    blocks: ClassVar[bool] = True  # the ragdoll cannot share its cell

    def pushed(self, board: Any, home: Cell, way: Way) -> bool:
        """The ragdoll is pushing it. Returns whether it has moved out of the way."""
        return False

    def offset(self, note: Any) -> Vec:
        """How far from the middle of its cell it is drawn, given the note that it was put() with."""
        return ZERO
