"""A maze is a grid of tiles. Cells are (column, row) from the top left."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from common.kinematics import Box, Vec
from common.stage import Model, Solid
from common.things import Positive, Thing
from ragdoll_maze.grid import DIRECTIONS, Bag, Spot, Way, beside
from ragdoll_maze.grid import Cell as Cell
from ragdoll_maze.solver import Solver

if TYPE_CHECKING:
    from ragdoll_maze.rules import Run

CELL = 1.45  # units across


class Tile(Thing):
    """What a character in a maze file means. This base class is bare floor."""

    characters: ClassVar[str] = " ."  # any one of these, in either letter case
    character: str = " "  # which of them this one is, as a capital
    solid: ClassVar[bool] = False
    start: ClassVar[bool] = False  # the ragdoll begins here
    goal: ClassVar[bool] = False  # a maze needs a route to one of these
    reach: ClassVar[float] = 0.0  # units from its place() at which touch() is called
    speed: ClassVar[Positive] = 4.5  # units/s at which it sends() the ragdoll along
    sound: ClassVar[str] = ""  # played when gives(), sends() or leads_to() takes effect
    slides_as_one: ClassVar[bool] = False  # its look is one model that never turns, so many can be joined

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

    def leads_to(self, maze: "Maze", cell: Cell) -> Cell | None:
        """Another cell, to which stepping on it takes the ragdoll."""
        return None

    def entered(self, way: Way, bag: Bag) -> tuple[Way | None, Bag] | None:
        """The result of stepping on the tile: sends() and the new bag, or None if admits() refuses."""
        if not self.admits(bag):
            return None
        return self.sends(way), bag | {self.gives()} if self.gives() else bag

    def fault(self, maze: "Maze") -> str:
        """What is wrong with the way that a maze uses it, if anything."""
        return ""

    def patrol(self, maze: "Maze", cell: Cell) -> list[Cell]:
        """All the cells that place() can be in. Only asked of a tile that has a reach."""
        return [cell]

    def place(self, maze: "Maze", cell: Cell, elapsed: float) -> Vec:
        """The tile's position when the player's clock shows this time."""
        return maze.middle(cell)

    def touch(self, run: "Run", cell: Cell) -> None:
        """The ragdoll has just come within reach."""

    def carry(self, run: "Run", cell: Cell) -> None:
        """Called in each step while the ragdoll stands on it, just before it moves."""

    def block(self) -> Model | None:
        """A look that never moves. All of these are joined into one model, so thousands cost little."""
        return None

    def track(self) -> Model | None:
        """A fixed model to draw in each cell of patrol()."""
        return None

    def look(self) -> Solid | None:
        """An entity for this one tile, which animate() and show() can move."""
        return None

    def animate(self, look: Solid, time: float) -> None:
        """Called in each frame, with what look() returned."""

    def show(self, look: Solid, run: "Run") -> None:
        """Called in each frame, for a look that depends on how the run stands."""


class Edge(Tile):
    """All that lies beyond the map. It keeps the ragdoll in, even where the border has a gap."""

    solid = True


class Maze:
    def __init__(self, name: str, rows: list[list[Tile]], tip: str = "") -> None:
        self.name, self.tip = name, tip
        self.rows = rows
        self.columns = len(rows[0])
        self.edge = Edge()
        self.size = Vec(self.columns * CELL, len(rows) * CELL)
        self.cells: dict[str, list[Cell]] = {}  # by character
        for cell, tile in self.tiles():
            self.cells.setdefault(tile.character, []).append(cell)
        self.kinds = [self[cells[0]] for cells in self.cells.values()]  # one tile for each character
        self.starts = [cell for tile in self.kinds if tile.start for cell in self.cells[tile.character]]
        self.goals = [cell for tile in self.kinds if tile.goal for cell in self.cells[tile.character]]

    def __getitem__(self, cell: Cell) -> Tile:
        column, row = cell
        return (
            self.rows[row][column] if 0 <= row < len(self.rows) and 0 <= column < self.columns else self.edge
        )

    def tiles(self) -> Iterator[tuple[Cell, Tile]]:
        for row, tiles in enumerate(self.rows):
            for column, tile in enumerate(tiles):
                yield (column, row), tile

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
        return {cell: tile.patrol(self, cell) for cell, tile in self.tiles() if tile.reach}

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
        moves = {}
        for way in DIRECTIONS.values():
            cell = beside(spot.cell, way)
            if after := self[cell].entered(way, spot.bag):
                moves[way] = Spot(self.jumps.get(cell, cell), *after)
        return {spot.way: moves[spot.way]} if spot.way in moves else moves

    @cached_property
    def solver(self) -> Solver:
        return Solver(self, self.jumps)

    @cached_property
    def best_route(self) -> list[Spot]:
        return self.solver.shortest(Spot(self.starts[0]))

    def route(self, start: Cell) -> list[Cell]:
        """The shortest way from a cell to a goal, or [] if there is none."""
        return [spot.cell for spot in self.solver.shortest(Spot(start))]
