"""Builds what you see of a maze: its floor, its tiles and its towers.

A large maze is built in square chunks as the camera comes near them, so its size makes no difference.
"""

import itertools
from functools import cache

from ursina import Entity

from common.kinematics import ZERO, Box, Vec
from common.simulation import Point
from common.stage import Model, Solid, Stage, loft, patch
from common.stage.looks import StaticLook, as_block, as_look
from ragdoll_maze.entities import tower
from ragdoll_maze.grid import DIRECTIONS, Cell
from ragdoll_maze.maze import CELL, Maze, Tile
from ragdoll_maze.rules import Run

FLOOR = "#1b2340"
LIGHTER_FLOOR = "#2b3760"  # away from the classic maze, so that bare floor is never taken for a hole
FLOOR_MARGIN = 2.2  # units beyond the outer walls
FLOOR_THICKNESS = 0.6
SHADES = (1.0, 0.95, 1.04, 0.98, 0.93, 1.02, 0.97)  # no two stones are quite the same colour
SEAM = 0.15  # units; the widest bevel that a seamless wall closes up
CHUNK = 5  # cells each way, in a maze that is not shown whole


@cache
def block_of(tile: Tile) -> Model | StaticLook | None:
    block = as_block(tile.block(), tile)
    return block.without_side((0, -1, 0)) if isinstance(block, Model) else block


@cache
def track_of(tile: Tile) -> Model | None:
    return tile.track()


@cache
def visible_part(tile: Tile, hidden_sides: tuple[Cell, ...], seamless: bool) -> Model | None:
    """A tile's block, without the faces that nobody can see. They would cost as much to draw as the rest."""
    model = block_of(tile)
    if not isinstance(model, Model):
        return None
    # Where a wall turns, a little of the side shows past its neighbours' bevels.
    turns = any(across for across, _ in hidden_sides) and any(down for _, down in hidden_sides)
    for across, down in hidden_sides:
        model = model.without_side((across, 0, -down))
        if seamless:
            model = model.flush_with((across, 0, -down), CELL / 2, SEAM, capped=turns)
    return model


class Chunk(Solid):
    def __init__(self, maze: Maze, cells: list[Cell], low_detail: bool) -> None:
        super().__init__()
        self.maze, self.low_detail = maze, low_detail
        self.animated: list[tuple[Tile, Entity]] = []
        self.visitors = {home for cell in cells for home in maze.visitors.get(cell, ())} & maze.roamers
        blocks: list[Model] = []
        walls: list[Model] = [] if low_detail else blocks
        sliding: dict[Tile, list[Point]] = {}
        static: dict[StaticLook, list[Point]] = {}  # the blocks that are Entities
        for cell in cells:
            if isinstance(shared := block_of(maze[cell]), StaticLook):
                static.setdefault(shared, []).append(maze.middle(cell).at_height(0))
            elif block := self.block_at(cell):
                (walls if maze[cell].solid else blocks).append(block)
            for home in maze.roamers.intersection(maze.visitors.get(cell, ())):
                if track := track_of(maze[home]):
                    blocks.append(track.moved(*maze.middle(cell).at_height(0)))
            if vars(type(maze[cell])).get("slides_as_one"):  # a subclass may move in some other way
                sliding.setdefault(maze[cell], []).append(maze.middle(cell).at_height(0))
            elif cell not in maze.roamers and (look := as_look(maze[cell].look(), maze[cell])):
                self.animated.append((maze[cell], self.put_on_cell(look, cell)))
            if maze[cell].solid and cell[0] in (0, maze.columns - 1) and cell[1] in (0, len(maze.rows) - 1):
                self.put_on_cell(tower.look(), cell)
        for tile, places in sliding.items():
            if look := as_look(tile.look(), tile):
                if isinstance(look, Solid):
                    look.parent = self
                    look.repeat_at(places)
                else:
                    look = StaticLook(look).copies_at(places, self)
                self.animated.append((tile, look))
        for shared, places in static.items():
            shared.copies_at(places, self)
        if blocks:
            Solid(Model.joined(blocks), parent=self)
        if low_detail and walls:
            Solid(Model.joined(walls), parent=self, sunny=True)

    def block_at(self, cell: Cell) -> Model | None:
        (column, row), tile = cell, self.maze[cell]
        sides = DIRECTIONS.values() if tile.solid else ()
        hidden = [(x, y) for x, y in sides if self.maze[column + x, row + y] is tile]
        shade = SHADES[(column * 3 + row * 5 + column * row) % len(SHADES)]
        block = visible_part(tile, tuple(hidden), self.low_detail)
        return block and block.shaded(shade).moved(*self.maze.middle(cell).at_height(0))

    def put_on_cell(self, look: Entity, cell: Cell) -> Entity:
        """Give a look a parent at the cell's middle, so that animate() can move it relative to the cell."""
        look.parent = Solid(parent=self, position=self.maze.middle(cell).at_height(0))
        return look


class Scenery(Solid):
    def __init__(self, maze: Maze, whole: bool, classic: bool) -> None:
        super().__init__()
        floor = FLOOR if classic else LIGHTER_FLOOR
        self.maze = maze
        self.chunk_size = max(maze.columns, len(maze.rows)) if whole else CHUNK
        # Other mazes fill more of the window than the classic one. To keep up at low quality, their walls
        # have no seams between the stones, and cast shadows but take none.
        self.low_detail = not classic and Stage.current.quality.name == "low"
        self.chunks: dict[Cell, Chunk] = {}
        self.roamers: dict[Cell, Entity] = {}  # the looks of moving tiles, which belong to no one chunk

        slab = Box(ZERO, maze.size + Vec(2, 2) * FLOOR_MARGIN)
        # The sun is at the front left, so no shadow falls on those two margins.
        shaded = Box(Vec(0.45, 0.45) * FLOOR_MARGIN, maze.size + Vec(1, 1) * FLOOR_MARGIN)
        Solid(patch(shaded.corners()), parent=self, color=floor, backdrop=True)
        sides = loft([[at.at_height(y) for at in slab.corners()] for y in (-FLOOR_THICKNESS, 0)], lid=False)
        margin = patch(slab.corners(), shaded.corners()) + sides
        Solid(margin, parent=self, color=floor, backdrop=True, sunny=True)

    def cover(self, ground: Box) -> None:
        """Build the chunks that lie in a rectangle, and take the others away."""
        maze, size = self.maze, self.chunk_size
        _, near_right, _, far_left = ground.corners()
        (left, top), (right, bottom) = maze.cell_at(far_left), maze.cell_at(near_right)
        across = range(max(0, left) // size, min(right, maze.columns - 1) // size + 1)
        down = range(max(0, top) // size, min(bottom, len(maze.rows) - 1) // size + 1)
        wanted = set(itertools.product(across, down))
        if wanted == self.chunks.keys():
            return
        for key in self.chunks.keys() - wanted:
            self.chunks.pop(key).remove()
        for x, y in wanted - self.chunks.keys():
            columns = range(x * size, min((x + 1) * size, maze.columns))
            rows = range(y * size, min((y + 1) * size, len(maze.rows)))
            # Nearest row first, so that hidden pixels are skipped.
            cells = [(column, row) for row in reversed(rows) for column in columns]
            self.chunks[x, y] = Chunk(maze, cells, self.low_detail)
            self.chunks[x, y].parent = self
        near = {home for chunk in self.chunks.values() for home in chunk.visitors}
        for home in self.roamers.keys() - near:
            self.roamers.pop(home).parent.remove()
        for home in near - self.roamers.keys():
            if look := as_look(maze[home].look(), maze[home]):
                look.parent, self.roamers[home] = Solid(parent=self), look

    def refresh(self, run: Run, time: float, elapsed: float) -> None:
        looks = [pair for chunk in self.chunks.values() for pair in chunk.animated]
        for home, look in self.roamers.items():
            look.parent.position = self.maze[home].place(self.maze, home, elapsed).at_height(0)
            looks.append((self.maze[home], look))
        for tile, look in looks:
            tile.animate(look, time)
            tile.show(look, run)
