"""Builds what you see of a maze: its chunks, the looks of its tiles, and the world round it.

A large maze is built in square chunks as the camera comes near them, so its size makes no difference.
"""

import itertools
import math

from ursina import Entity

from common.kinematics import ZERO, Box, Outline, Vec, ease, wave
from common.scripting.game_object import Key
from common.scripting.store import is_added
from common.stage import Glow, Model, Solid, Stage, loft, patch
from common.stage.looks import as_look
from common.stage.thing_look import ThingLook, flash_look_of, match_looks
from common.window.scene_cleaner import remove
from common.worlds.shade import shade_along
from common.worlds.site import Site
from common.worlds.surroundings import Surroundings
from common.worlds.world import World
from ragdoll_maze.entities import wall
from ragdoll_maze.grid import Cell
from ragdoll_maze.maze import CELL, Maze
from ragdoll_maze.rules import Run
from ragdoll_maze.view.chunk import Chunk, block_of, slides_as_one, track_of
from ragdoll_maze.view.decor import Decor, is_standard

SLAB, SLAB_MARGIN, SLAB_THICKNESS = "#1b2340", 2.2, 0.6  # what the classic maze stands on, in units
FOOTING = 2.5  # units that the outer walls go down, for where the ground falls away
GROUND_LEVEL = -0.03  # units
DRIFT_WIDTH = 30.0  # units
SINK_RATE = 7.0  # per second, for the gate after a win
SUNK_SCALE = 0.02  # of the gate's height
CHUNK, CLASSIC_CHUNK = 6, 15  # cells each way; the classic maze is always seen whole, so it is one chunk


def wall_height(maze: Maze) -> float:
    """The height of the tallest wall, which a mod may have changed."""
    blocks = [block_of(tile) for tile in maze.kinds if tile.solid]
    return max([getattr(wall, "HEIGHT", 0), *(b.points[:, 1].max() for b in blocks if isinstance(b, Model))])


def distance_to_square(point: Vec, half: float) -> float:
    """The square is centred on the origin, and reaches `half` each way."""
    return math.hypot(max(0, abs(point.x) - half), max(0, abs(point.z) - half))


class Scenery(Solid):
    def __init__(self, maze: Maze, world: World, classic: bool) -> None:
        super().__init__()
        self.maze = maze
        self.decor = Decor(world, classic)
        self.chunk_size = CLASSIC_CHUNK if classic else CHUNK
        self.chunks: dict[Cell, Chunk] = {}
        self.wanted: set[Cell] = set()  # the chunks that the camera can see
        self.gone: set[Cell] = set()  # the cells whose blocks have been moved or removed
        self.dug: set[Cell] = set()  # the cells that holes have been added or moved to
        self.looks: dict[Key, ThingLook] = {}
        self.loose_blocks: dict[ThingLook, Entity | None] = {}  # of the tiles that were added or moved
        self.built_for: object = None

        edge = Box(ZERO, maze.size).corners()
        if classic or maze.is_dark:
            world = world.model_copy(update={"ground": None, "water": None, "prop": []})
        if maze.is_dark:
            world = world.model_copy(update={"sky": None})
        if classic:
            self.add_slab()
        else:
            footing = loft([[at.at_height(y) for at in edge] for y in (-FOOTING, 0)], lid=False)
            Solid(footing.painted(self.decor.colors.wall).shaded(0.4), parent=self, backdrop=True, sunny=True)
            Glow(shade_along(Outline(edge), 0.9, 0.55), parent=self, y=0.01)
        site = Site([Outline(edge)], GROUND_LEVEL, 0.2, 58, seed=maze.floor_cells, drift_width=DRIFT_WIDTH)
        self.surroundings = Surroundings(world, site)
        self.surroundings.parent = self

    def add_slab(self) -> None:
        size = self.maze.size
        slab = Box(ZERO, size + Vec(2, 2) * SLAB_MARGIN).corners()
        # The sun is at the front left, so no shadow falls on those two margins.
        shaded = Box(Vec(0.45, 0.45) * SLAB_MARGIN, size + Vec(1, 1) * SLAB_MARGIN).corners()
        Solid(patch(shaded, Box(ZERO, size).corners()), parent=self, color=SLAB, backdrop=True)
        sides = loft([[at.at_height(y) for at in slab] for y in (-SLAB_THICKNESS, 0)], lid=False)
        Solid(patch(slab, shaded) + sides, parent=self, color=SLAB, backdrop=True, sunny=True)

    def cover(self, ground: Box) -> None:
        """From now on, show the chunks that lie in a rectangle."""
        maze, size = self.maze, self.chunk_size
        _, near_right, _, far_left = ground.corners()
        (left, top), (right, bottom) = maze.cell_at(far_left), maze.cell_at(near_right)
        across = range(max(0, left) // size, min(right, maze.columns - 1) // size + 1)
        down = range(max(0, top) // size, min(bottom, len(maze.rows) - 1) // size + 1)
        self.wanted = set(itertools.product(across, down))

    def chunk_of(self, cell: Cell) -> Cell:
        return cell[0] // self.chunk_size, cell[1] // self.chunk_size

    def build_chunks(self, run: Run) -> None:
        maze = self.maze
        left = {key for key in run.displaced if not is_added(key)}
        gone = {at for at in left if block_of(maze[at]) or track_of(maze[at]) or slides_as_one(maze[at])}
        # A wall's neighbours have no faces towards it, and a patrol's track lies on other cells.
        affected = [
            near for cell in gone ^ self.gone for near in maze.around(cell) + maze.patrols.get(cell, [])
        ]
        dug = {cell for key in run.displaced if (cell := run.changed[key]) and run.peek(key).no_floor}
        affected += dug ^ self.dug
        self.gone, self.dug = gone, dug
        kept = self.wanted - {self.chunk_of(cell) for cell in affected}
        for key in self.chunks.keys() - kept:
            self.chunks.pop(key).remove()
        for key in self.wanted - self.chunks.keys():
            self.add_chunk(key)

    def add_chunk(self, key: Cell) -> None:
        maze, size = self.maze, self.chunk_size
        x, y = key
        columns = range(x * size, min((x + 1) * size, maze.columns))
        rows = range(y * size, min((y + 1) * size, len(maze.rows)))
        self.chunks[key] = Chunk(maze, columns, rows, self.gone, self.dug, self.decor)
        self.chunks[key].parent = self

    def build_looks(self, run: Run) -> None:
        near = {
            key for key in run.displaced if (cell := run.changed[key]) and self.chunk_of(cell) in self.wanted
        }
        seen: set[Key] = {cell for chunk in self.chunks.values() for cell in chunk.seen} - run.displaced
        moved = {home for home, _ in run.state.spot.pieces if home in run.things}  # however far from home
        match_looks(self.looks, {key: run.things[key] for key in seen | near | run.patrolling | moved}, self)
        loose = {self.looks[key] for key in near}
        for look in self.loose_blocks.keys() - loose:
            if (block := self.loose_blocks.pop(look)) and not block.isEmpty():
                remove(block)
        for look in loose - self.loose_blocks.keys():
            model = look.thing.block()
            if not self.decor.is_classic and look.thing.solid and is_standard(model):
                model = self.decor.wall(look.thing.cell)
            self.loose_blocks[look] = block = as_look(model, look.thing, "block")
            if block:
                block.parent = look
        for key, look in self.looks.items():
            look.position = run.place_of(key, run.elapsed).at_height(0)

    def light(self, pools: list[tuple[Vec, float]]) -> None:
        """Light a dark maze within a radius of some places. A chunk that is all dark is not drawn."""
        Stage.light_pools(self, [(*place, radius) for place, radius in pools])
        half = self.chunk_size * CELL / 2
        for (x, y), chunk in self.chunks.items():
            first_cell = self.maze.middle((x * self.chunk_size, y * self.chunk_size))
            middle = first_cell + Vec(1, -1) * (half - CELL / 2)
            is_lit = any(distance_to_square(place - middle, half) < radius for place, radius in pools)
            if is_lit != chunk.visible:
                chunk.visible = is_lit

    def flash(self, source: object) -> None:
        flash_look_of(source, self.looks)

    def refresh(self, run: Run, time: float, elapsed: float, seconds: float, calm: bool) -> None:
        run.apply_changes()
        now = self.wanted, run.arrangement, run.things.revision, {home for home, _ in run.state.spot.pieces}
        if now != self.built_for:
            self.built_for = now
            self.build_chunks(run)
            self.build_looks(run)
        for key, look in self.looks.items():
            if key in run.displaced or key in self.maze.roamers or key in self.maze.homes:
                look.position = run.place_of(key, elapsed).at_height(0)
            if look.thing.goal and not self.decor.is_classic:  # it sinks, or it would hide the celebration
                scale = SUNK_SCALE if run.state.won else 1
                look.scale_y = ease(look.scale_y, scale, SINK_RATE, math.inf if calm else seconds)
            look.refresh(time, seconds)
            if look.is_there:
                look.thing.show(look.look, run)
        flicker = 1 if calm else 0.85 + 0.1 * wave(time, 0.37) + 0.05 * wave(time, 0.16)
        for chunk in self.chunks.values():
            if chunk.halos:
                chunk.halos.setAlphaScale(flicker)
            for tile, shared in chunk.sliding:
                tile.animate(shared, time)
                tile.show(shared, run)
