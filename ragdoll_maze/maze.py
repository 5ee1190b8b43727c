"""A maze is a grid of tiles. Cells are (column, row) from the top left."""

from collections.abc import Hashable, Iterator
from functools import cached_property

from common.kinematics import Box, Vec
from common.scripting.store import freeze
from ragdoll_maze.grid import DIRECTIONS, Spot, Way, beside
from ragdoll_maze.grid import Cell as Cell
from ragdoll_maze.puzzle.board import boards_after
from ragdoll_maze.puzzle.solver import PuzzleSolver
from ragdoll_maze.puzzle.tiles import Piece, PuzzleTile
from ragdoll_maze.solver import Solver
from ragdoll_maze.tile import EDGE, is_beyond_solver
from ragdoll_maze.tile import Tile as Tile

CELL = 1.45  # units across
USUAL_WORLD = "castle"  # for a maze that names none


def forward(way: Way) -> Vec:
    """A way on the map, as a direction on the stage. Down the map is towards the camera."""
    return Vec(way[0], -way[1])


class Maze:
    """The map as it was drawn. It never changes: what happens to its tiles in play belongs to the Run."""

    def __init__(self, name: str, rows: list[list[Tile]], tip: str = "", world: str = "") -> None:
        self.name = name
        self.tip = tip
        self.world = world  # only for its looks
        self.rows = rows
        self.columns = len(rows[0])
        self.edge = EDGE
        self.size = Vec(self.columns * CELL, len(rows) * CELL)
        self.cells: dict[str, list[Cell]] = {}  # by character
        for cell, tile in self.tiles():
            self.cells.setdefault(tile.character, []).append(cell)
        self.kinds = [self[cells[0]] for cells in self.cells.values()]  # one tile for each character
        for tile in self.kinds:
            freeze(tile)
        self.beyond_solver = [tile for tile in self.kinds if is_beyond_solver(tile)]
        self.known_patrols: dict[tuple[type, str, Cell], list[Cell]] = {}
        self.starts = [cell for tile in self.kinds if tile.start for cell in self.cells[tile.character]]
        self.goals = [cell for tile in self.kinds if tile.goal for cell in self.cells[tile.character]]
        self.is_dark = any(tile.candlelight for tile in self.kinds)

        # The rest is empty, except in a puzzle maze.
        kinds = [tile for tile in self.kinds if isinstance(tile, PuzzleTile)]
        pieces = [tile for tile in kinds if isinstance(tile, Piece)]
        self.puzzle_kinds = kinds
        self.homes = {cell: piece for piece in pieces for cell in self.cells[piece.character]}
        self.needed = frozenset(cell for tile in kinds if tile.needed for cell in self.cells[tile.character])
        self.tickers = [tile for tile in kinds if type(tile).on_tick is not PuzzleTile.on_tick]
        self.known_ways: dict[Hashable, Way | None] = {}  # for Board.way_to_ragdoll()
        self.puzzle = PuzzleSolver(self) if kinds and self.starts else None

    def __getitem__(self, cell: Cell) -> Tile:
        column, row = cell
        if 0 <= row < len(self.rows) and 0 <= column < self.columns:
            return self.rows[row][column]
        return self.edge

    def tiles(self) -> Iterator[tuple[Cell, Tile]]:
        for row, tiles in enumerate(self.rows):
            for column, tile in enumerate(tiles):
                yield (column, row), tile

    @property
    def drawn(self) -> str:
        """The map as text, with a line for each row."""
        return "\n".join("".join(tile.character for tile in row) for row in self.rows)

    def middle(self, cell: Cell) -> Vec:
        """The maze is centred on the origin, with its first row farthest from the camera."""
        return Vec((cell[0] + 0.5) * CELL - self.size.x / 2, self.size.z / 2 - (cell[1] + 0.5) * CELL)

    def cell_at(self, point: Vec) -> Cell:
        return int((point.x + self.size.x / 2) // CELL), int((self.size.z / 2 - point.z) // CELL)

    def square(self, cell: Cell) -> Box:
        return Box(self.middle(cell), Vec(CELL, CELL))

    def around(self, cell: Cell) -> list[Cell]:
        """A cell and the eight next to it."""
        return [(cell[0] + across, cell[1] + down) for across in (-1, 0, 1) for down in (-1, 0, 1)]

    def under(self, point: Vec, reach: float) -> set[Cell]:
        """The cells that a square round a point lies on, if it is no larger than one of them."""
        x, z = point
        left, top = self.cell_at(Vec(x - reach, z + reach))
        right, bottom = self.cell_at(Vec(x + reach, z - reach))
        return {(left, top), (right, top), (left, bottom), (right, bottom)}

    @cached_property
    def jumps(self) -> dict[Cell, Cell]:
        """The cells that lead somewhere else, and where to."""
        return {cell: to for cell, tile in self.tiles() if (to := tile.leads_to(self, cell))}

    @cached_property
    def patrols(self) -> dict[Cell, list[Cell]]:
        """For each tile that can be touched, the cells where that can happen."""
        return {cell: self.patrol_of(tile, cell) for cell, tile in self.tiles() if tile.reach}

    def patrol_of(self, tile: Tile, cell: Cell) -> list[Cell]:
        """A tile's patrol() from a cell, worked out only once."""
        if (key := (type(tile), tile.character, cell)) not in self.known_patrols:
            self.known_patrols[key] = tile.patrol(self, cell)
        return self.known_patrols[key]

    @cached_property
    def visitors(self) -> dict[Cell, list[Cell]]:
        """For each cell, the tiles that patrol it. With this, a step only has to test nearby tiles."""
        visitors: dict[Cell, list[Cell]] = {}
        for home, patrol in self.patrols.items():
            for cell in patrol:
                visitors.setdefault(cell, []).append(home)
        return visitors

    @cached_property
    def within_reach(self) -> dict[Cell, set[Cell]]:
        """For each cell, the tiles that could touch a ragdoll in it."""
        within_reach: dict[Cell, set[Cell]] = {}
        for cell, homes in self.visitors.items():
            for near in self.around(cell):
                within_reach.setdefault(near, set()).update(homes)
        return within_reach

    @cached_property
    def roamers(self) -> set[Cell]:
        """The home cells of the tiles that move about, such as spooks."""
        return {home for home, patrol in self.patrols.items() if len(patrol) > 1}

    @cached_property
    def floor_cells(self) -> int:
        return sum(len(self.cells[tile.character]) for tile in self.kinds if not tile.solid)

    def moves(self, spot: Spot) -> dict[Way, Spot]:
        """Each way that the ragdoll can go from a spot, and where that leaves it."""
        if self.puzzle:
            return {way: board.spot for way, board in boards_after(self, spot).items()}
        moves = {}
        for way in DIRECTIONS.values():
            cell = beside(spot.cell, way)
            if after := self[cell].entered(way, spot.bag):
                moves[way] = Spot(self.jumps.get(cell, cell), after[0], after[1])
        return {spot.way: moves[spot.way]} if spot.way in moves else moves

    @cached_property
    def solver(self) -> Solver:
        return Solver(self, self.jumps)

    @cached_property
    def best_route(self) -> list[Spot]:
        """The shortest route. In a puzzle maze this can take seconds, so the game uses known_route."""
        return self.puzzle.finish() if self.puzzle else self.solver.shortest(Spot(self.starts[0]))

    @property
    def known_route(self) -> list[Spot]:
        """The shortest route, or [] while the solver is still at work."""
        return self.puzzle.route if self.puzzle else self.best_route

    @property
    def goal(self) -> Cell:
        """The goal to make for. A mod's maze may have no route to one, or none at all."""
        route = [] if self.puzzle else self.best_route
        return route[-1].cell if route else (self.goals or self.starts)[0]

    def route(self, start: Cell) -> list[Cell]:
        """The shortest way from a cell to a goal, or [] if there is none."""
        return [spot.cell for spot in self.solver.shortest(Spot(start))]
