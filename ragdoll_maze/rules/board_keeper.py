"""The part of a Run that tells how a puzzle maze's board stands, for the rules, the looks and the HUD."""

import itertools
import math
from collections.abc import Callable

from common.kinematics import Vec, clamp
from common.scripting.game_object import Key
from ragdoll_maze.grid import Bag, Cell, Spot
from ragdoll_maze.puzzle.board import SUNK, Board
from ragdoll_maze.rules.state import State
from ragdoll_maze.rules.tile_keeper import TileKeeper

SINK_TIME = 0.15  # seconds for a piece to drop into a hole
SLICES, IDLE_SLICES = 8, 30  # of the solver's work in a frame: while the clock runs, and while it does not


class BoardKeeper(TileKeeper):
    state: State

    def lay_tiles(self) -> None:
        super().lay_tiles()
        self._boards: dict[Spot, Board] = {}

    def think(self) -> None:
        """Let the puzzle solver work for a few milliseconds. Call it in each frame."""
        if puzzle := self.maze.puzzle:
            is_timed = self.elapsed and not self.status.outcome
            puzzle.think(SLICES if is_timed else IDLE_SLICES, self.state.spot)

    @property
    def chasers(self) -> list[Cell]:
        """The homes of the pieces that are on the move by themselves."""
        pieces = self.state.spot.pieces
        return [home for home, (_, note) in pieces if note and not self.maze.homes[home].blocks]

    @property
    def captions(self) -> list[str]:
        """What the HUD says of the coins, the doors' time and the like."""
        captions = [tile.caption(self.board) for tile in self.maze.puzzle_kinds]
        return [caption for caption in dict.fromkeys(captions) if caption]

    @property
    def board(self) -> Board:
        """How the crates, coins and the like stand now. It is only to read from."""
        return self._board_of(self.state.spot)

    def _board_of(self, spot: Spot) -> Board:
        if spot not in self._boards or self.changed:
            if len(self._boards) > 2:
                self._boards.clear()
            self._boards[spot] = self.board_at(spot)
        return self._boards[spot]

    def eased(self, question: Callable[[Board], float], seconds: float = 0.25) -> float:
        """An answer about the board, which goes smoothly from what it was before the last move."""
        state = self.state
        now = float(question(self.board) or 0)
        if state.spot_before is None:
            return now
        share = (state.time - state.changed_at) / seconds
        if share >= 1:
            return now
        before = question(self._board_of(state.spot_before)) or 0
        return now + (before - now) * (1 - share)

    def admits(self, cell: Cell, bag: Bag) -> bool:
        if self.maze.puzzle:
            return cell == self.state.spot.cell or not self.board.is_blocked(cell)
        if not self.changed:
            return self.maze[cell].admits(bag)
        return all(tile.admits(bag) for tile in self.tiles_on(cell))

    def place_of(self, key: Key, elapsed: float) -> Vec:
        if key in self.maze.homes:
            return self.shown_place(key, self.time + elapsed - self.elapsed)
        return super().place_of(key, elapsed)

    @property
    def may_win(self) -> bool:
        return self.state.spot.taken >= self.maze.needed and super().may_win

    @property
    def height(self) -> float:
        """How far the ragdoll is above the floor."""
        if not (glide := self.state.glide):
            return 0.0
        share = (self.time - glide.began) / glide.seconds
        return glide.height * 4 * share * (1 - share)

    def has_sunk(self, home: Cell) -> float:
        """How far a piece has dropped into a hole, from 0 to 1."""
        if self.board.piece(home)[1] != SUNK:
            return 0.0
        arrives = self.state.slides[home][-1][0] if home in self.state.slides else -math.inf
        return clamp((self.time - arrives) / SINK_TIME + 0.5, 0, 1)

    def shown_place(self, home: Cell, time: float) -> Vec:
        """Where a piece is drawn. It gets to its cell a little later than it does on the board."""
        for (began, here), (ends, there) in itertools.pairwise(self.state.slides.get(home, ())):
            if time < ends:
                return here.blended(there, max(0, time - began) / (ends - began))
        cell, note = self.board.piece(home)
        return self.maze.middle(cell) + self.maze.homes[home].offset(note)
