"""A puzzle maze's spots as numbers, and the moves between them.

Most moves are steps over bare floor that change nothing else. Those are made here, with no Board.
"""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, NamedTuple

from ragdoll_maze.grid import DIRECTIONS, STAY, Cell, Spot, Way, beside
from ragdoll_maze.puzzle.board import Board, settled
from ragdoll_maze.puzzle.estimate import is_always_wall
from ragdoll_maze.puzzle.tiles import PuzzleTile

if TYPE_CHECKING:
    from ragdoll_maze.maze import Maze

HOOKED_MOVE = 6  # the tries that a move on a Board counts as; a step over bare floor is part of one try
FACTS_A_TRY = 20  # and one try more for this many coins, notes and moved pieces that it has to copy
STEP_HOOKS = ("is_open", "on_enter", "on_leave")


class Mode(NamedTuple):
    """All of a spot but its cell. A spot's number is its mode's number plus its cell's."""

    spot: Spot
    is_ticking: bool
    occupied: tuple[Cell, ...]  # by the pieces that have moved


class Graph:
    def __init__(self, maze: "Maze") -> None:
        self.maze = maze
        self.size = maze.columns * len(maze.rows)
        self.modes: list[Mode] = []
        self.numbers: dict[Hashable, int] = {}
        self.facts: dict[Hashable, int] = {}  # a number for each note, and for each place of a piece
        self.copies: dict[Any, Any] = {}  # one copy of each, for the modes to share
        self.exits: dict[Cell, list[tuple[Way, Cell, int | None]]] = {}
        self.tries = 0

    def number(self, spot: Spot) -> int:
        """Spots that differ only in which crate is which have the same number."""
        homes = self.maze.homes
        left = {(homes[home].character, home, None) for home, _ in spot.pieces}
        # The places that have gained or lost a piece since the maze was drawn.
        pieces = left ^ {(homes[home].character, *place) for home, place in spot.pieces}
        facts = sorted([self.facts.setdefault(fact, len(self.facts)) for fact in (*spot.notes, *pieces)])
        key = (spot.way, spot.bag, spot.taken, *facts)
        if key not in self.numbers:
            self.numbers[key] = len(self.modes) * self.size
            self.modes.append(self._new_mode(spot))
        return self.numbers[key] + spot.cell[0] + spot.cell[1] * self.maze.columns

    def _new_mode(self, spot: Spot) -> Mode:
        is_ticking = False
        if self.maze.tickers:
            board = Board(self.maze, spot)
            is_ticking = any(tile.is_ticking(board) for tile in self.maze.tickers)
        # As tuples, these take far less memory, and the garbage collector does not have to visit them.
        notes = tuple([self.copies.setdefault(note, note) for note in spot.notes])
        moved = tuple([self.copies.setdefault(piece, piece) for piece in spot.pieces])
        compact = Spot._make((*spot[:4], notes, moved))
        return Mode(compact, is_ticking, tuple([cell for _, (cell, _) in moved]))

    def cell(self, number: int) -> Cell:
        row, column = divmod(number % self.size, self.maze.columns)
        return column, row

    def mode(self, number: int) -> Mode:
        return self.modes[number // self.size]

    def moves(self, number: int, may_fall: bool) -> list[tuple[Way, int]]:
        """Each move from a spot that does not get the ragdoll caught, and the number that it leads to."""
        cell = self.cell(number)
        spot, is_ticking, occupied = self.mode(number)
        self.tries += 1
        moves: list[tuple[Way, int]] = []
        if spot.way:
            hooked = [spot.way]  # the moves that have to be made on a Board
        else:
            hooked = [STAY] if is_ticking else []
            for way, near, stride in self.exits.get(cell) or self._exits(cell):
                if stride is None or is_ticking or near in occupied or self._is_at_home(near, spot):
                    hooked.append(way)
                else:
                    moves.append((way, number + stride))
        for way in hooked:
            self.tries += HOOKED_MOVE + (len(spot.taken) + len(spot.notes) + len(spot.pieces)) // FACTS_A_TRY
            board = Board(self.maze, Spot(cell, *spot[1:]))
            if board.step(way) and not board.was_caught and (may_fall or not board.was_reset):
                moves.append((way, self.number(settled(self.maze, board.spot))))
        return moves

    def _is_at_home(self, cell: Cell, spot: Spot) -> bool:
        return cell in self.maze.homes and all(home != cell for home, _ in spot.pieces)

    def _exits(self, cell: Cell) -> list[tuple[Way, Cell, int | None]]:
        """Each way out of a cell, the cell there, and for bare floor what the step adds to a number."""
        exits = self.exits.setdefault(cell, [])
        may_skip = not self._has_hooks(cell, "on_leave")
        for way in DIRECTIONS.values():
            near = beside(cell, way)
            if not is_always_wall(self.maze[near]):
                stride = way[0] + way[1] * self.maze.columns
                exits.append((way, near, stride if may_skip and self._is_bare(near, way) else None))
        return exits

    def _is_bare(self, cell: Cell, way: Way) -> bool:
        """Whether a step onto a cell does nothing but put the ragdoll there."""
        tile = self.maze[cell]
        if tile.entered(way, frozenset()) != (None, frozenset()) or cell in self.maze.needed:
            return False
        return not (tile.leads_to(self.maze, cell) or self._has_hooks(cell, *STEP_HOOKS))

    def _has_hooks(self, cell: Cell, *names: str) -> bool:
        kind = type(self.maze[cell])
        if not issubclass(kind, PuzzleTile):
            return "is_open" in names and kind.admits is not PuzzleTile.admits
        return any(getattr(kind, name) is not getattr(PuzzleTile, name) for name in (*names, "admits"))
