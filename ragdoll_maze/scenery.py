"""Builds what you see of a maze: its floor, its tiles and its towers."""

from functools import cache

from common.kinematics import ZERO, Box, Vec
from common.stage import Model, Solid, loft, patch
from ragdoll_maze.entities import tower
from ragdoll_maze.maze import DIRECTIONS, Cell, Maze, Tile

FLOOR = "#1b2340"
FLOOR_MARGIN = 2.2  # units beyond the outer walls
FLOOR_THICKNESS = 0.6
SHADES = (1.0, 0.95, 1.04, 0.98, 0.93, 1.02, 0.97)  # no two stones are quite the same colour


@cache
def visible_part(tile: Tile, hidden_sides: tuple[tuple[int, int], ...]) -> Model | None:
    """A tile's block, less the faces that nobody can see. They would cost as much to draw as the rest."""
    model = tile.block()
    for direction in [(0, -1, 0), *((across, 0, -down) for across, down in hidden_sides)]:
        model = model and model.without_side(direction)
    return model


class Scenery(Solid):
    def __init__(self, maze: Maze) -> None:
        super().__init__()
        self.maze = maze
        self.lay_floor()
        self.animated: list[tuple[Tile, Solid]] = []
        blocks = []
        for cell, tile in maze.tiles():
            if block := self.block_at(cell):
                blocks.append(block)
            if look := tile.look():
                self.stand(look, cell)
                self.animated.append((tile, look))
        Solid(Model.joined(blocks[::-1]), parent=self)  # nearest first, so that hidden pixels are skipped

        for column in (0, maze.columns - 1):
            for row in (0, len(maze.rows) - 1):
                if maze[column, row].solid:
                    self.stand(tower.look(), (column, row))

    def lay_floor(self) -> None:
        whole = Box(ZERO, self.maze.size + Vec(2, 2) * FLOOR_MARGIN)
        # The sun is at the front left, so no shadow falls on those two margins.
        shaded = Box(Vec(0.45, 0.45) * FLOOR_MARGIN, self.maze.size + Vec(1, 1) * FLOOR_MARGIN)
        Solid(patch(shaded.corners()), parent=self, color=FLOOR, backdrop=True)
        sides = loft(
            [[corner.at_height(y) for corner in whole.corners()] for y in (-FLOOR_THICKNESS, 0)], lid=False
        )
        margins = patch(whole.corners(), shaded.corners()) + sides
        Solid(margins, parent=self, color=FLOOR, backdrop=True, sunny=True)

    def block_at(self, cell: Cell) -> Model | None:
        (column, row), tile = cell, self.maze[cell]
        hidden = [
            (x, y) for x, y in DIRECTIONS.values() if tile.solid and self.maze[column + x, row + y] is tile
        ]
        block = visible_part(tile, tuple(hidden))
        shade = SHADES[(column * 3 + row * 5 + column * row) % len(SHADES)]
        return block and block.shaded(shade).moved(*self.maze.middle(cell).at_height(0))

    def stand(self, look: Solid, cell: Cell) -> None:
        look.parent = self
        look.x, look.z = self.maze.middle(cell)

    def follow(self, time: float) -> None:
        for tile, look in self.animated:
            tile.animate(look, time)
