"""A maze is a grid of tiles. Cells are (column, row) from the top left."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from common.kinematics import Box, Vec
from common.stage import Model, Solid
from common.things import Thing

if TYPE_CHECKING:
    from ragdoll_maze.rules import Run

CELL = 1.45  # units across

Cell = tuple[int, int]
DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Tile(Thing):
    """What a character in a maze file means. As it stands, it is bare floor."""

    characters: ClassVar[str] = " ."  # any one of these, in either letter case
    solid: ClassVar[bool] = False
    start: ClassVar[bool] = False  # the ragdoll begins here
    goal: ClassVar[bool] = False  # a maze needs a route to one of these
    reach: ClassVar[float] = 0.0  # units from the cell's middle at which touch() is called

    def touch(self, run: "Run", cell: Cell) -> None:
        """The ragdoll has just come within reach."""

    def carry(self, run: "Run", cell: Cell) -> None:
        """Called in each step while the ragdoll stands on it, just before it moves."""

    def block(self) -> Model | None:
        """A look that never moves. All of these are joined into one model, so thousands cost little."""
        return None

    def look(self) -> Solid | None:
        """A look of its own, for animate() to move."""
        return None

    def animate(self, look: Solid, time: float) -> None:
        """Called in each frame."""


class Edge(Tile):
    """All that lies beyond the map. It keeps the ragdoll in, even where the border has a gap."""

    solid = True


class Maze:
    def __init__(self, name: str, rows: list[list[Tile]]) -> None:
        self.name = name
        self.rows = rows
        self.columns = len(rows[0])
        self.edge = Edge()
        self.size = Vec(self.columns * CELL, len(rows) * CELL)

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

    def route(self, start: Cell) -> list[Cell]:
        """The shortest way from a cell to a goal, or [] if there is none."""
        came_from = {start: start}
        queue = [start]
        for cell in queue:  # it grows as we go, nearest cells first
            if self[cell].goal:
                route = [cell]
                while route[-1] != start:
                    route.append(came_from[route[-1]])
                return route[::-1]
            for across, down in DIRECTIONS.values():
                step = (cell[0] + across, cell[1] + down)
                if step not in came_from and not self[step].solid:
                    came_from[step] = cell
                    queue.append(step)
        return []
