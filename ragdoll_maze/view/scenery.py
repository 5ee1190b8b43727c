"""Builds what you see of a maze: its floor, its tiles and its towers.

A large maze is built in square chunks as the camera comes near them, so its size makes no difference.
"""

import itertools

from ursina import Entity

from common.kinematics import ZERO, Box, Vec
from common.scripting.game_object import Key
from common.scripting.store import is_added
from common.stage import Solid, Stage, loft, patch
from common.stage.looks import as_look
from common.stage.thing_look import ThingLook, match_looks
from common.window.scene_cleaner import remove
from ragdoll_maze.grid import Cell
from ragdoll_maze.maze import Maze
from ragdoll_maze.rules import Run
from ragdoll_maze.view.chunk import Chunk, block_of, slides_as_one, track_of

FLOOR = "#1b2340"
LIGHTER_FLOOR = "#2b3760"  # away from the classic maze, so that bare floor is never taken for a hole
FLOOR_MARGIN = 2.2  # units beyond the outer walls
FLOOR_THICKNESS = 0.6
CHUNK = 5  # cells each way, in a maze that is not shown whole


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
        self.wanted: set[Cell] = set()  # the chunks that the camera can see
        self.gone: set[Cell] = set()  # the cells whose blocks have been moved or removed
        self.looks: dict[Key, ThingLook] = {}
        self.loose_blocks: dict[ThingLook, Entity | None] = {}  # of the tiles that were added or moved
        self.built_for: object = None

        slab = Box(ZERO, maze.size + Vec(2, 2) * FLOOR_MARGIN)
        # The sun is at the front left, so no shadow falls on those two margins.
        shaded = Box(Vec(0.45, 0.45) * FLOOR_MARGIN, maze.size + Vec(1, 1) * FLOOR_MARGIN)
        Solid(patch(shaded.corners()), parent=self, color=floor, backdrop=True)
        sides = loft([[at.at_height(y) for at in slab.corners()] for y in (-FLOOR_THICKNESS, 0)], lid=False)
        margin = patch(slab.corners(), shaded.corners()) + sides
        Solid(margin, parent=self, color=floor, backdrop=True, sunny=True)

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
        maze, size = self.maze, self.chunk_size
        left = {key for key in run.displaced if not is_added(key)}
        gone = {c for c in left if block_of(maze[c]) or track_of(maze[c]) or slides_as_one(maze[c])}
        # A wall's neighbours have no faces towards it, and a patrol's track lies on other cells.
        affected = [
            near for cell in gone ^ self.gone for near in maze.around(cell) + maze.patrols.get(cell, [])
        ]
        self.gone = gone
        for key in self.chunks.keys() - (self.wanted - set(map(self.chunk_of, affected))):
            self.chunks.pop(key).remove()
        for x, y in self.wanted - self.chunks.keys():
            columns = range(x * size, min((x + 1) * size, maze.columns))
            rows = range(y * size, min((y + 1) * size, len(maze.rows)))
            # Nearest row first, so that hidden pixels are skipped.
            cells = [(column, row) for row in reversed(rows) for column in columns]
            self.chunks[x, y] = Chunk(maze, cells, gone, self.low_detail)
            self.chunks[x, y].parent = self

    def build_looks(self, run: Run) -> None:
        near = {
            key for key in run.displaced if (cell := run.changed[key]) and self.chunk_of(cell) in self.wanted
        }
        seen: set[Key] = {cell for chunk in self.chunks.values() for cell in chunk.seen} - run.displaced
        match_looks(self.looks, {key: run.things[key] for key in seen | near | run.strays}, self)
        loose = {self.looks[key] for key in near}
        for look in self.loose_blocks.keys() - loose:
            if (block := self.loose_blocks.pop(look)) and not block.isEmpty():
                remove(block)
        for look in loose - self.loose_blocks.keys():
            self.loose_blocks[look] = block = as_look(look.thing.block(), look.thing, "block")
            if block:
                block.parent = look
        for key, look in self.looks.items():
            look.position = run.place_of(key, run.elapsed).at_height(0)

    def flash(self, source: object) -> None:
        for look in self.looks.values():
            look.whiteness = 1.0 if look.thing == source else look.whiteness

    def refresh(self, run: Run, time: float, elapsed: float, seconds: float) -> None:
        run.catch_up()
        if self.built_for != (now := (self.wanted, run.arrangement, run.things.revision)):
            self.built_for = now
            self.build_chunks(run)
            self.build_looks(run)
        for key, look in self.looks.items():
            if key in run.displaced or key in self.maze.roamers:
                look.position = run.place_of(key, elapsed).at_height(0)
            look.refresh(time, seconds)
            if look.is_there:
                look.thing.show(look.look, run)
        for chunk in self.chunks.values():
            for tile, shared in chunk.sliding:
                tile.animate(shared, time)
                tile.show(shared, run)
