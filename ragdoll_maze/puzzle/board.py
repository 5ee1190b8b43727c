"""A puzzle maze as a board game. Play and the solver both make their moves here, so they cannot disagree."""

import reprlib
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any

from ragdoll_maze.grid import DIRECTIONS, STAY, Cell, Spot, Way, beside, steps_between
from ragdoll_maze.puzzle.tiles import Piece, PuzzleTile
from ragdoll_maze.tile import FLOOR, Tile

if TYPE_CHECKING:
    from ragdoll_maze.maze import Maze

TICK = 0.5  # seconds. The board ticks at each step, and this often if the ragdoll is slower than that.
SUNK = "sunk"  # the note of a piece that fills a hole
MOST_REMEMBERED = 20_000  # answers of way_to_ragdoll()

TilesOn = Callable[[Cell], list[Tile]]


class Board:
    """A copy of a Spot that hooks can change. After a move, it also tells what happened."""

    def __init__(self, maze: "Maze", spot: Spot, tiles_on: TilesOn | None = None) -> None:
        """`tiles_on` gives a cell's tiles, if a mod has changed them in play."""
        self.maze = maze
        self.tiles_on = tiles_on
        self.before = spot
        self._load(spot)
        self.entered = spot.cell  # where the ragdoll stepped, before anything took it elsewhere
        self.paths: dict[Cell, list[Cell]] = {}  # the cells that each piece went through
        self.sounds: list[str] = []
        self.has_pushed = self.was_reset = self.was_caught = self.turned_back = False

    def _load(self, spot: Spot) -> None:
        self.cell, self.way, self.bag, self.taken = spot[:4]
        self.notes: dict[Hashable, Any] = dict(spot.notes)
        self.moved = dict(spot.pieces)  # by home: the cell and the note of each piece that is not as drawn
        self.standing = {cell: home for home, (cell, note) in spot.pieces if note != SUNK}
        self.filled = {cell for _, (cell, note) in spot.pieces if note == SUNK}

    @property
    def spot(self) -> Spot:
        try:
            notes, pieces = frozenset(self.notes.items()), frozenset(self.moved.items())
        except TypeError:
            notes_given = [*self.notes.values(), *(note for _, note in self.moved.values())]
            message = "a note on the board must be a number, text or a tuple, but the notes are"
            raise TypeError(f"{message} {reprlib.repr(notes_given)}") from None
        return Spot(self.cell, self.way, self.bag, self.taken, notes, pieces)

    # Questions for the hooks

    def tiles(self, cell: Cell) -> list[Tile]:
        if cell in self.filled:
            return [FLOOR]
        return self.tiles_on(cell) if self.tiles_on else [self.maze[cell]]

    def piece_at(self, cell: Cell) -> Cell | None:
        """The home of the piece that stands on a cell, if one does."""
        if cell in self.standing:
            return self.standing[cell]
        return cell if cell in self.maze.homes and cell not in self.moved else None

    def piece(self, home: Cell) -> tuple[Cell, Any]:
        """A piece's cell and its note."""
        return self.moved.get(home, (home, None))

    def is_occupied(self, cell: Cell) -> bool:
        return cell == self.cell or self.piece_at(cell) is not None

    def is_open(self, cell: Cell) -> bool:
        """Whether a cell is no wall or shut door. A piece may be standing on it."""
        for tile in self.tiles(cell):
            if not (tile.is_open(self, cell) if tile.is_puzzle else tile.admits(self.bag)):
                return False
        return True

    def is_hole(self, cell: Cell) -> bool:
        return any(t.is_hole(self, cell) if t.is_puzzle else t.no_floor for t in self.tiles(cell))

    def is_blocked(self, cell: Cell) -> bool:
        """Whether the ragdoll would bump into a cell."""
        home = self.piece_at(cell)
        return not self.is_open(cell) or (home is not None and self.maze.homes[home].blocks)

    def is_firm(self, cell: Cell) -> bool:
        """Whether a cell can be walked over: it is not blocked, no hole, and leads nowhere else."""
        if self.is_blocked(cell) or self.is_hole(cell):
            return False
        return cell in self.filled or cell not in self.maze.jumps

    def stride(self, cell: Cell, way: Way) -> Cell:
        """The next cell for something that a cell's tile has sent on its way."""
        far = max(tile.throws if isinstance(tile, PuzzleTile) else 1 for tile in self.tiles(cell))
        return cell[0] + way[0] * far, cell[1] + way[1] * far

    def way_to_ragdoll(self, start: Cell, most: int) -> Way | None:
        """The first step of the shortest walk to the ragdoll, if that has at most so many steps."""
        if steps_between(start, self.cell) > most:
            return None
        known = {} if self.tiles_on else self.maze.known_ways
        if len(known) > MOST_REMEMBERED:
            known.clear()
        places = frozenset([(home, cell) for home, (cell, _) in self.moved.items()])
        key = (start, most, self.cell, self.bag, self.taken, frozenset(self.notes.items()), places)
        if key not in known:
            known[key] = self._find_way(start, most)
        return known[key]

    def _find_way(self, start: Cell, most: int) -> Way | None:
        queue: list[tuple[Cell, int, Way | None]] = [(start, 1, None)]
        seen = {start}
        for cell, steps, first in queue:  # the queue grows during the loop, nearest cells first
            for way in DIRECTIONS.values():
                if (near := beside(cell, way)) == self.cell:
                    return first or way
                if near not in seen:
                    seen.add(near)
                    if steps + steps_between(near, self.cell) <= most and self.is_firm(near):
                        queue.append((near, steps + 1, first or way))
        return None

    # Changes for the hooks

    def put(self, home: Cell, cell: Cell, note: Hashable = None) -> None:
        """Move a piece to a cell, with a note of anything else that it must remember."""
        self.standing.pop(self.piece(home)[0], None)
        self.moved[home] = cell, note
        self.paths.setdefault(home, []).append(cell)
        if note == SUNK:
            self.filled.add(cell)
        elif (cell, note) == (home, None):
            del self.moved[home]
        else:
            self.standing[cell] = home

    def sink(self, home: Cell) -> None:
        """Drop a piece into its cell, which is bare floor from then on."""
        self.put(home, self.piece(home)[0], SUNK)

    def emit(self, sound: str) -> None:
        self.sounds.append(sound)

    def turn_back(self) -> None:
        """Take this move back, and whirl the ragdoll to the cell that it came from."""
        self._load(self.before._replace(way=None))
        self.turned_back = True
        self.sounds = []

    def catch(self) -> None:
        """Send the ragdoll back to the start. The solver never plans for that."""
        self.was_caught = True

    # For the game

    def step(self, way: Way) -> bool:
        """Make a move, or STAY for a tick. Returns False if the way is blocked."""
        if way != STAY and not self._walk(way):
            return False
        if not (self.was_reset or self.turned_back):
            for tile in self.maze.tickers:
                tile.on_tick(self)
        if self.was_reset or self.was_caught:
            self._load(Spot(self.maze.starts[0], None, self.bag, self.taken))
        return True

    def _walk(self, way: Way) -> bool:
        carried = way == self.way
        cell = self.stride(self.cell, way) if carried else beside(self.cell, way)
        if not self.is_open(cell):
            return False
        home = self.piece_at(cell)
        if home is not None and (piece := self.maze.homes[home]).blocks:
            if carried or not piece.pushed(self, home, way):
                return False
            self.has_pushed = True
        for tile in self.tiles(self.cell):
            if isinstance(tile, PuzzleTile):
                tile.on_leave(self, self.cell)
        self.cell = self.entered = cell
        self.way = None
        for tile in self.tiles(cell):
            self._enter(tile, cell, way)
        return True

    def _enter(self, tile: Tile, cell: Cell, way: Way) -> None:
        self.way = tile.sends(way) or self.way
        if tile.gives():
            self.bag |= {tile.gives()}
        if to := tile.leads_to(self.maze, cell):
            self.cell = to
            self.was_reset = to == self.maze.starts[0]
        if isinstance(tile, PuzzleTile) and not isinstance(tile, Piece):
            if tile.needed and cell not in self.taken:
                self.taken |= {cell}
                self.emit(tile.sound)
            tile.on_enter(self, cell)


def boards_after(maze: "Maze", spot: Spot, tiles_on: TilesOn | None = None) -> dict[Way, Board]:
    """Each way that the ragdoll can go from a spot, and the board after that."""
    if spot.way and (board := Board(maze, spot, tiles_on)).step(spot.way):
        return {spot.way: board}
    boards = {way: Board(maze, spot, tiles_on) for way in DIRECTIONS.values() if way != spot.way}
    return {way: board for way, board in boards.items() if board.step(way)}


def settled(maze: "Maze", spot: Spot) -> Spot:
    """A spot without its sliding direction, if something has stopped the slide."""
    if spot.way and (board := Board(maze, spot)).is_blocked(board.stride(spot.cell, spot.way)):
        return spot._replace(way=None)
    return spot
