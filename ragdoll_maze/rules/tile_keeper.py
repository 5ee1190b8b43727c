"""Keeps track of which tiles are on which cell, as they are added, changed, moved and removed.

The Maze stays as its file drew it. A tile that has changed in any way is listed here under its present cell.
"""

from common.kinematics import Vec
from common.scripting.game_object import Key, home_of
from common.scripting.level import Level
from common.scripting.store import is_added
from ragdoll_maze.grid import DIRECTIONS, Cell, Spot, Way, beside
from ragdoll_maze.maze import Maze
from ragdoll_maze.puzzle.board import Board, boards_after
from ragdoll_maze.tile import FLOOR, Tile


class TileKeeper(Level[Tile]):
    maze: Maze

    @property
    def elapsed(self) -> float:
        """Seconds on the player's clock, which starts at the first move."""
        raise NotImplementedError

    def lay_tiles(self) -> None:
        """Go back to the maze as it was drawn."""
        maze = self.maze
        self.load_things([(tile, maze.cells[tile.character]) for tile in maze.kinds], maze.__getitem__)
        self.changed: dict[Key, Cell | None] = {}  # where each changed tile is; None if it was removed
        self.changed_on: dict[Cell, list[Key]] = {}  # the same, the other way round
        self.displaced: set[Key] = set()  # tiles that were added, moved or removed
        self.patrolling: set[Key] = set()  # of those, the ones that patrol
        self.arrangement = object()  # a new object whenever one of those comes, goes or enters another cell

    def apply_changes(self) -> None:
        """Bring the lists up to date. Call it after any hook, since a hook may change anything."""
        dirty = self.things.dirty
        while dirty:
            if isinstance(key := dirty.pop(), str):
                continue  # the level's own memory
            tile = self.things[key] if key in self.things else None  # noqa: SIM401 (it is no dict)
            cell, displaced = (tile.cell, tile.has_moved) if tile else (None, True)
            if (self.changed.get(key, key), key in self.displaced) != (cell, displaced):
                self.arrangement = object()
            if old := self.changed.pop(key, None):
                self.changed_on[old].remove(key)
            self.displaced.discard(key)
            self.patrolling.discard(key)
            if tile or not is_added(key):
                self.changed[key] = cell
                if displaced:
                    self.displaced.add(key)
            if tile and cell:
                self.changed_on[cell] = sorted([*self.changed_on.get(cell, ()), key], key=in_order)
                if displaced and type(tile).place is not Tile.place:
                    self.patrolling.add(key)

    def keys_on(self, cell: Cell) -> list[Key]:
        others = self.changed_on.get(cell, [])
        return others if cell in self.changed or self.maze[cell] is self.maze.edge else [cell, *others]

    def peek(self, key: Key) -> Tile:
        """A tile as it is now, only to read from. For one that has not changed, the original will do."""
        return self.things[key] if key in self.changed else self.maze[key]

    def tiles_on(self, cell: Cell) -> list[Tile]:
        if not self.changed or self.maze[cell] is self.maze.edge:
            return [self.maze[cell]]
        return [self.peek(key) for key in self.keys_on(cell)] or [FLOOR]

    def at(self, cell: Cell) -> Tile:
        """The tile on a cell now. Of several, it is one that has come there in play."""
        self.apply_changes()
        cell = (cell[0], cell[1])
        keys = sorted(self.keys_on(cell), key=lambda key: key != cell)
        return self.things[keys[-1]] if keys else self.tiles_on(cell)[0]

    def place(self, thing: Tile) -> None:
        home = home_of(thing)
        if home and not thing.has_moved:
            self.things.remove(home.key)
            raise TypeError(f"say where it goes, as in run.add({type(thing).__name__}(cell=(3, 4)))")

    def remove(self, thing: Tile) -> None:
        if isinstance(thing, Tile) and self.has(thing):
            thing.set_place(thing.cell, thing.position)  # so that a hook can still ask where it was
        super().remove(thing)

    def place_of(self, key: Key, elapsed: float) -> Vec:
        if key in self.displaced:
            return self.things[key].position_at(elapsed)
        return self.peek(key).place(self.maze, key, elapsed)

    def board_at(self, spot: Spot) -> Board:
        return Board(self.maze, spot, self.tiles_on if self.changed else None)

    def moves(self, spot: Spot) -> dict[Way, Spot]:
        """As Maze.moves(), but over the tiles as they are now."""
        self.apply_changes()
        if not self.changed:
            return self.maze.moves(spot)
        if self.maze.puzzle:
            return {way: board.spot for way, board in boards_after(self.maze, spot, self.tiles_on).items()}
        moves = {way: after for way in DIRECTIONS.values() if (after := self._enter(spot, way))}
        return {spot.way: moves[spot.way]} if spot.way in moves else moves

    def _enter(self, spot: Spot, way: Way) -> Spot | None:
        cell = beside(spot.cell, way)
        after = Spot(cell, None, spot.bag)
        for tile in self.tiles_on(cell):
            if (result := tile.entered(way, after.bag)) is None:
                return None
            sent, bag = result
            after = Spot(tile.leads_to(self.maze, cell) or after.cell, sent or after.way, bag)
        return after

    def within_reach(self, cell: Cell) -> set[Key]:
        """The tiles that could touch a ragdoll in a cell."""
        near: set[Key] = self.maze.within_reach.get(cell, set())
        if not self.changed:
            return near
        beside_it = {key for other in self.maze.around(cell) for key in self.changed_on.get(other, ())}
        return (near - self.displaced) | beside_it | self.patrolling


def in_order(key: Key) -> tuple[bool, Key]:
    """For sorting: the map's own tiles by their cells, and then the added ones."""
    return is_added(key), key
