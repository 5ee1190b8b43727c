"""One square of a maze's scenery: its floor and its tiles' blocks and tracks, joined into a few models."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from ursina import Entity

from common.kinematics import ZERO, Box, Vec
from common.simulation import Point
from common.stage import Glow, Model, Solid, Stage, lathe, patch
from common.stage.looks import StaticLook, as_block, as_look
from ragdoll_maze.entities import tower
from ragdoll_maze.grid import DIRECTIONS, Cell
from ragdoll_maze.maze import CELL, Maze
from ragdoll_maze.tile import FLOOR, Tile
from ragdoll_maze.view.decor import LAMP_PLACE, Decor, built, is_standard, shaded_in_corners, variant_at

SHADES = (1.0, 0.95, 1.04, 0.98, 0.93, 1.02, 0.97)  # no two blocks are quite the same colour
RIM = 0.15  # units; the widest rim that is taken away between two holes
FLAT = 0.1  # units; a lower block casts no shadow, and is drawn with the floor
LAMP_MARGIN = 2  # cells from which a lamp's light reaches a chunk
SQUARE = patch(Box(ZERO, Vec(CELL, CELL)).corners())


def slides_as_one(tile: Tile) -> bool:
    return bool(vars(type(tile)).get("slides_as_one"))  # not inherited: a subclass may move in some other way


@lru_cache(512)
def block_of(tile: Tile) -> Model | StaticLook | None:
    return as_block(tile.block(), tile)


@lru_cache(512)
def track_of(tile: Tile) -> Model | None:
    return tile.track()


@lru_cache(512)
def is_plain_wall(tile: Tile) -> bool:
    return tile.solid and is_standard(block_of(tile))


@lru_cache(2048)
def visible_part(model: Model, joined_sides: tuple[Cell, ...], overlap: float, hole: bool) -> Model:
    """A block without the faces that nobody can see. They would cost as much to draw as the rest."""
    for way in (np.array((across, 0, -down)) for across, down in joined_sides):
        if hole:
            model = model.flush_with(way, CELL / 2, RIM, capped=False)
        else:
            stretch = np.maximum(0, model.points @ way) * (overlap / (CELL / 2))
            model = replace(model, points=model.points + np.outer(stretch, way))
            is_at_side = model.points @ way > CELL / 2 - 0.01
            model = model.only(~is_at_side[model.triangles].all(1))
    return model.without_side((0, -1, 0))


@lru_cache(8)
def halo(color: str) -> Model:
    glow = lathe([(0.75, 0), (0.3, 0), (0, 0)], 8).painted(color)
    glow.colors[:, 3] = np.interp(np.linalg.norm(glow.points, axis=1), (0, 0.3, 0.75), (0.6, 0.2, 0))
    return glow.turned(x=-30).moved(y=0.5, z=-0.1)


class Chunk(Solid):
    def __init__(
        self, maze: Maze, columns: range, rows: range, gone: set[Cell], dug: set[Cell], decor: Decor
    ) -> None:
        """`gone` has the cells whose tiles have been moved or removed, and `dug` those with a new hole."""
        super().__init__()
        self.maze, self.decor = maze, decor
        self.gone, self.dug = gone, dug
        cells = [(x, y) for y in reversed(rows) for x in columns]  # nearest first: hidden pixels are skipped
        self.sliding: list[tuple[Tile, Entity]] = []  # one look for all the tiles of a kind
        # The tiles that need a look of their own while this chunk is on show.
        self.seen = {home for cell in cells for home in maze.visitors.get(cell, ())} & maze.roamers
        self.seen |= {c for c in cells if type(maze[c]).look is not Tile.look and not slides_as_one(maze[c])}
        self.halos: Glow | None = None
        self.add_models(cells, columns, rows)
        self.add_entities(cells)

    def tile_at(self, cell: Cell) -> Tile:
        return FLOOR if cell in self.gone else self.maze[cell]

    def is_dressed(self, cell: Cell) -> bool:
        """Whether a cell has the world's wall, in place of its tile's block."""
        return not self.decor.is_classic and is_plain_wall(self.tile_at(cell))

    def block_at(self, cell: Cell) -> Model | None:
        column, row = cell
        tile = self.tile_at(cell)
        dressed = self.is_dressed(cell)
        model = self.decor.wall(cell) if dressed else block_of(tile)
        if not isinstance(model, Model):
            return None
        sides = DIRECTIONS.values() if tile.solid or tile.no_floor else ()
        joined = tuple((x, y) for x, y in sides if self.tile_at((column + x, row + y)) is tile)
        model = visible_part(model, joined, self.decor.style.overlap if dressed else 0.0, tile.no_floor)
        return model if dressed or tile.no_floor else model.shaded(SHADES[variant_at(cell) % len(SHADES)])

    def add_models(self, cells: list[Cell], columns: range, rows: range) -> None:
        maze, decor = self.maze, self.decor
        walls: list[Model] = []  # the world's
        blocks: list[Model] = []
        marks: list[Model] = []  # flat blocks, and tracks
        floors: list[Model] = []
        lids: list[Model] = []
        for cell in cells:
            tile = self.tile_at(cell)
            middle = maze.middle(cell).at_height(0)
            if (block := self.block_at(cell)) and len(block.points):
                if self.is_dressed(cell):
                    walls.append(block.moved(*middle))
                elif abs(block.points[:, 1]).max() > FLAT:
                    blocks.append(block.moved(*middle))
                else:
                    marks.append(block.moved(*middle))
            for home in maze.roamers.intersection(maze.visitors.get(cell, ())) - self.gone:
                if track := track_of(maze[home]):
                    marks.append(track.moved(*middle))
            if tile.no_floor or cell in self.dug:
                lids.append(SQUARE.moved(*middle))
            elif not (tile.solid and is_plain_wall(tile)):
                floors.append(decor.floor(cell, type(tile) is Tile).moved(*middle))

        across, down = (range(span.start - LAMP_MARGIN, span.stop + LAMP_MARGIN) for span in (columns, rows))
        lamps = {
            (x, y): tuple(np.add(maze.middle((x, y)).at_height(0), LAMP_PLACE))
            for x in across
            for y in down
            if decor.has_lamp(maze, (x, y)) and self.is_dressed((x, y))
        }
        if walls:
            own = [place for (x, y), place in lamps.items() if x in columns and y in rows]
            fittings = [built(decor.style.lamp, decor.colors).moved(*place) for place in own]
            model = Model.joined([*fittings, decor.lit(Model.joined(walls), [*lamps.values()])])
            Solid(model, parent=self, baked=True)
            if own and not maze.is_dark:
                glows = Model.joined([halo(decor.colors.lamp).moved(*place) for place in own])
                self.halos = Glow(glows, parent=self, additive=True)
        baked = not Stage.current.shadows.on
        if blocks:
            Solid(Model.joined(blocks), parent=self, baked=baked)
        if marks or floors:
            is_wall = np.array([[self.tile_at((x, y)).solid for y in down] for x in across], float)
            floor = shaded_in_corners(Model.joined(marks + floors), maze, is_wall, (across.start, down.start))
            Solid(decor.lit(floor, [*lamps.values()]), parent=self, backdrop=True, baked=baked)
        if lids:  # clear, but drawn before the world's ground, which would otherwise show inside a hole
            lid = Glow(Model.joined(lids), parent=self, color="#00000002")
            lid.setDepthWrite(True)
            lid.setBin("surroundings", -1)

    def add_entities(self, cells: list[Cell]) -> None:
        maze, decor = self.maze, self.decor
        sliding: dict[Tile, list[Point]] = {}
        static: dict[StaticLook, list[Point]] = {}  # the blocks that are Entities
        for cell in cells:
            tile = self.tile_at(cell)
            middle = maze.middle(cell).at_height(0)
            if isinstance(shared := block_of(tile), StaticLook):
                static.setdefault(shared, []).append(middle)
            if slides_as_one(tile):
                sliding.setdefault(tile, []).append(middle)
            if tile.solid and cell[0] in (0, maze.columns - 1) and cell[1] in (0, len(maze.rows) - 1):
                if decor.style.corner and self.is_dressed(cell):
                    Solid(built(decor.style.corner, decor.colors), parent=self, position=middle, baked=True)
                elif look := as_look(tower.look(), tower):
                    look.parent = Solid(parent=self, position=middle)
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
