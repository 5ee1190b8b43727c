"""One square of a maze's scenery: the blocks and tracks of its tiles, joined into a few models."""

from functools import lru_cache

from ursina import Entity

from common.simulation import Point
from common.stage import Model, Solid
from common.stage.looks import StaticLook, as_block, as_look
from ragdoll_maze.entities import tower
from ragdoll_maze.grid import DIRECTIONS, Cell
from ragdoll_maze.maze import CELL, Maze
from ragdoll_maze.tile import FLOOR, Tile

SHADES = (1.0, 0.95, 1.04, 0.98, 0.93, 1.02, 0.97)  # no two stones are quite the same colour
SEAM = 0.15  # units; the widest bevel that a seamless wall closes up


def slides_as_one(tile: Tile) -> bool:
    return bool(vars(type(tile)).get("slides_as_one"))  # not inherited: a subclass may move in some other way


@lru_cache(512)
def block_of(tile: Tile) -> Model | StaticLook | None:
    block = as_block(tile.block(), tile)
    return block.without_side((0, -1, 0)) if isinstance(block, Model) else block


@lru_cache(512)
def track_of(tile: Tile) -> Model | None:
    return tile.track()


@lru_cache(512)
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
    def __init__(self, maze: Maze, cells: list[Cell], gone: set[Cell], low_detail: bool) -> None:
        """`gone` has the cells whose tiles have been moved or removed."""
        super().__init__()
        self.maze, self.gone, self.low_detail = maze, gone, low_detail
        self.sliding: list[tuple[Tile, Entity]] = []  # one look for all the tiles of a kind
        self.seen = {home for cell in cells for home in maze.visitors.get(cell, ())} & maze.roamers
        self.seen |= {c for c in cells if type(maze[c]).look is not Tile.look and not slides_as_one(maze[c])}
        blocks: list[Model] = []
        walls: list[Model] = [] if low_detail else blocks
        sliding: dict[Tile, list[Point]] = {}
        static: dict[StaticLook, list[Point]] = {}  # the blocks that are Entities
        for cell in cells:
            tile, middle = self.tile_at(cell), maze.middle(cell).at_height(0)
            if isinstance(shared := block_of(tile), StaticLook):
                static.setdefault(shared, []).append(middle)
            elif block := self.block_at(cell):
                (walls if tile.solid else blocks).append(block)
            for home in maze.roamers.intersection(maze.visitors.get(cell, ())) - gone:
                if track := track_of(maze[home]):
                    blocks.append(track.moved(*middle))
            if slides_as_one(tile):
                sliding.setdefault(tile, []).append(middle)
            if tile.solid and cell[0] in (0, maze.columns - 1) and cell[1] in (0, len(maze.rows) - 1):
                (as_look(tower.look(), tower) or Solid()).parent = Solid(parent=self, position=middle)
        for tile, places in sliding.items():
            if look := as_look(tile.look(), tile):
                if isinstance(look, Solid):
                    look.parent = self
                    look.repeat_at(places)
                else:
                    look = StaticLook(look).copies_at(places, self)
                self.sliding.append((tile, look))
        for shared, places in static.items():
            shared.copies_at(places, self)
        if blocks:
            Solid(Model.joined(blocks), parent=self)
        if low_detail and walls:
            Solid(Model.joined(walls), parent=self, sunny=True)

    def tile_at(self, cell: Cell) -> Tile:
        return FLOOR if cell in self.gone else self.maze[cell]

    def block_at(self, cell: Cell) -> Model | None:
        (column, row), tile = cell, self.tile_at(cell)
        sides = DIRECTIONS.values() if tile.solid else ()
        hidden = [(x, y) for x, y in sides if self.tile_at((column + x, row + y)) is tile]
        shade = SHADES[(column * 3 + row * 5 + column * row) % len(SHADES)]
        block = visible_part(tile, tuple(hidden), self.low_detail)
        return block and block.shaded(shade).moved(*self.maze.middle(cell).at_height(0))
