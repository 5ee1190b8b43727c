"""The maze on the editor's stage: the game's own scenery, or a flat map when too much of it is in view."""

import contextlib
import time
from functools import lru_cache

import numpy as np
from ursina import Entity

from common.kinematics import ZERO, Box, Vec
from common.stage import Glow, Model, Solid, Stage, patch
from common.stage.looks import as_look
from common.stage.picture import Picture
from common.view import Pixel, View
from common.worlds.world import World
from ragdoll_maze.editor.painting import Area, cells_in
from ragdoll_maze.editor.tiles import TileSet
from ragdoll_maze.entities.ragdoll import Ragdoll, RagdollLook
from ragdoll_maze.grid import Cell
from ragdoll_maze.levels.writing import Grid
from ragdoll_maze.maze import CELL, Maze, Tile
from ragdoll_maze.view import flat_map
from ragdoll_maze.view.acting import LOOK_UP, Acting
from ragdoll_maze.view.camera import TALLEST
from ragdoll_maze.view.chunk import LAMP_MARGIN, block_of
from ragdoll_maze.view.scenery import CHUNK, Scenery

MOST_CELLS = 900  # in view; with more, the flat map is shown, or frames would be slow
BUILDING_TIME = 0.004  # seconds of a frame, after which no more chunks are begun
PATROL_MARGIN = 12  # cells beyond the view from which a spook's track is still drawn
LINE, GRID_COLOR = 0.05, "#ffffff1c"  # units across
FLAT_HEIGHT = 0.05  # units, so that the flat map is above the ground
GAMMA = 2.2  # between a model's colours and a picture's
NOWHERE: Area = slice(0), slice(0)


class LiveMaze(Maze):
    """A maze that follows the paint, with only what the scenery asks of it. It is never dark."""

    def __init__(self, grid: Grid, tiles: TileSet) -> None:
        self.grid, self.tile_set = grid, tiles
        super().__init__("", [[]])
        self.rows = [[]] * grid.shape[0]  # only their number is used
        self.columns = grid.shape[1]
        self.size = Vec(*grid.shape[::-1]) * CELL

    def __getitem__(self, cell: Cell) -> Tile:
        column, row = cell
        if 0 <= row < len(self.rows) and 0 <= column < self.columns:
            return self.tile_set[self.grid.item(row, column)]
        return self.edge

    def find_patrols(self, area: Area) -> None:
        """Find only the patrols that begin in an area, since a large maze may have thousands."""
        self.patrols = {}
        rows, columns = area
        for column, row in cells_in(self.tile_set.where(self.grid[area], "reach")):
            home = column + columns.start, row + rows.start
            with contextlib.suppress(LookupError):  # a mod's may look for a tile that is not painted yet
                self.patrols[home] = self[home].patrol(self, home)
        for name in ("visitors", "roamers"):  # they are worked out again when next asked for
            vars(self).pop(name, None)


def look_of(tile: Tile, parent: Entity) -> Solid:
    """A tile's look, standing still. The start has the ragdoll on it."""
    holder = Solid(parent=parent)
    sample = type(tile)(character=tile.character)
    sample.set_place((0, 0), ZERO)
    if look := as_look(sample.look(), sample):
        look.parent = holder
        sample.animate(look, 0)
    if tile.start:
        doll = RagdollLook()
        doll.follow(Ragdoll(ZERO), 1, 0, 1)
        doll.parent = holder
        if hasattr(doll, "face"):  # a mod's may have its own
            acting = Acting(doll)
            acting.show_mood("happy")
            acting.wear("hair")
            doll.head.rotation_x = -LOOK_UP
    return holder


def grid_lines(maze: Maze) -> Model:
    """Faint lines on the floor, between the cells."""
    width, depth = maze.size
    corner = maze.size * -0.5
    along, across = (patch(Box(ZERO, size).corners()) for size in (Vec(LINE, depth), Vec(width, LINE)))
    lines = [along.moved(x=corner.x + column * CELL) for column in range(maze.columns + 1)]
    return Model.joined(lines + [across.moved(z=corner.z + row * CELL) for row in range(len(maze.rows) + 1)])


def area_round(area: Area, margin: int) -> Area:
    rows, columns = (slice(max(0, span.start - margin), span.stop + margin) for span in area)
    return rows, columns


def area_of(chunk: Cell) -> Area:
    x, y = chunk
    return slice(y * CHUNK, (y + 1) * CHUNK), slice(x * CHUNK, (x + 1) * CHUNK)


class MazePicture(Scenery):
    """A picture is made again for another size or world. Paint rebuilds only the chunks that it touches."""

    maze: LiveMaze

    def __init__(self, grid: Grid, tiles: TileSet, world: World) -> None:
        super().__init__(LiveMaze(grid, tiles), world, classic=False)
        self.tiles = tiles
        self.flat = Picture(self.maze.size)
        self.flat.parent = self
        self.flat.y = FLAT_HEIGHT
        self.lines = Glow(grid_lines(self.maze), parent=self, color=GRID_COLOR, y=0.015)
        self.samples: dict[str, Solid] = {}  # one look for each character, which all of its cells share
        self.contents: dict[Cell, tuple[bytes, object]] = {}  # what each chunk was built from
        self.stale: list[Cell] = []  # the chunks to build, the most urgent last
        self.in_view = NOWHERE
        self.is_flat = False

    def show(self, grid: Grid, view: View, corners: list[Pixel]) -> None:
        """`corners` are those of the stage, in the window."""
        maze = self.maze
        ground = np.array([view.ground_under(corner) for corner in corners])
        half = np.array(maze.size) / 2
        low = (ground.min(0) - 1).clip(-half, half)
        high = ground.max(0).clip(-half, half)
        left, bottom = maze.cell_at(Vec(*low))
        right, top = maze.cell_at(Vec(*high))
        in_view = slice(max(0, top), bottom + 1), slice(max(0, left), right + 1)
        if grid is maze.grid and in_view == self.in_view:
            return
        maze.grid = grid
        self.in_view = in_view
        self.is_flat = grid[in_view].size > MOST_CELLS
        self.cover(Box(Vec(*(low + high) / 2), Vec(*(high - low))))
        if self.is_flat:
            self.wanted = set()
        else:
            maze.find_patrols(area_round(in_view, PATROL_MARGIN))
            Stage.current.shadows.cover(Vec(*low - CELL).at_height(0), Vec(*high + CELL).at_height(TALLEST))
        for key in self.chunks.keys() - self.wanted:
            self.chunks.pop(key).remove()
            del self.contents[key]
        self.find_stale()

    def find_stale(self) -> None:
        """A chunk whose own cells have changed comes before one that only has new shade or tracks."""
        urgency = {}
        for key in self.wanted:
            old, new = self.contents.get(key, (b"", None)), self.contents_of(key)
            if old != new:
                urgency[key] = old[0] != new[0], key in self.chunks
        self.stale = sorted(urgency, key=urgency.__getitem__)

    def contents_of(self, key: Cell) -> tuple[bytes, object]:
        """A chunk's own cells, and what else it is built from: the cells round it, and the tracks on it."""
        maze, area = self.maze, area_of(key)
        tracks = {
            (cell, maze[home].character)
            for home in maze.roamers
            for cell in maze.patrols[home]
            if self.chunk_of(cell) == key
        }
        nearby = maze.grid[area_round(area, LAMP_MARGIN + 1)].tobytes()
        return maze.grid[area].tobytes(), (nearby, tracks)

    def build(self, seconds: float) -> None:
        """Build some of the chunks that are out of date. Until all are there, the flat map fills the gaps."""
        deadline = time.perf_counter() + seconds
        while self.stale and time.perf_counter() < deadline:
            if (key := self.stale.pop()) in self.chunks:
                self.chunks[key].remove()
            self.add_chunk(key)
        self.flat.visible = self.is_flat or len(self.chunks) < len(self.wanted)
        self.lines.visible = not self.is_flat
        self.flat.y = FLAT_HEIGHT if self.is_flat else -0.01

    def add_chunk(self, key: Cell) -> None:
        super().add_chunk(key)
        chunk, maze = self.chunks[key], self.maze
        rows, columns = area_of(key)
        self.contents[key] = self.contents_of(key)
        for tile, look in chunk.sliding:
            tile.animate(look, 0)
        starts = cells_in(self.tiles.where(maze.grid[rows, columns], "start"))
        for cell in chunk.seen | {(x + columns.start, y + rows.start) for x, y in starts}:
            if self.chunk_of(cell) == key:
                place = chunk.attachNewNode("look")
                place.setPos(*maze.middle(cell).at_height(0))
                self.sample_of(maze[cell]).instanceTo(place)

    def sample_of(self, tile: Tile) -> Solid:
        if tile.character not in self.samples:
            self.samples[tile.character] = look_of(tile, self)
            self.samples[tile.character].stash()  # only its instances are drawn
        return self.samples[tile.character]

    def flat_colors(self) -> np.ndarray:
        """Red, green and blue for each cell of the flat map."""
        table = np.zeros((max(map(ord, self.tiles)) + 1, 3), np.uint8)
        for character, tile in self.tiles.items():
            table[ord(character)] = flat_color(tile)
        return table.take(self.maze.grid.view(np.uint32), 0)


@lru_cache(512)
def flat_color(tile: Tile) -> list[int]:
    """The colour of a tile's block, if it has one."""
    if tile.solid or type(tile) is Tile:
        return flat_map.as_bytes(flat_map.WALL if tile.solid else flat_map.FLOOR)
    if isinstance(block := block_of(tile), Model) and len(block.points):
        brightest = block.colors[block.colors[:, :3].sum(1).argmax(), :3]
        return [int(255 * min(1, share) ** (1 / GAMMA)) for share in brightest]
    return flat_map.as_bytes(flat_map.NEEDED if getattr(tile, "needed", False) else flat_map.TILE)
