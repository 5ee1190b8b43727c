"""A spook. It drifts to and fro over bare floor, and sends the ragdoll back to the start if it catches it.

It goes by the player's clock, so it is in the same place at the same time in every run.

Try it: set SPEED to 5, and run --check to see which mazes can still be done.
"""

import math

from common import theme
from common.kinematics import ZERO, Box, Vec, wave
from common.stage import Glow, Model, Solid, disc, lathe, patch, sphere
from common.things import Positive
from ragdoll_maze.grid import Way, beside
from ragdoll_maze.maze import CELL, Cell, Maze, Tile
from ragdoll_maze.rules import Run

SPEED: Positive = 2.0  # units/s
WAYS: dict[str, Way] = {"W": (1, 0), "N": (0, 1)}  # west to east, and north to south: how each sets off
COLOR = "#f2eeff"
HALO = "#ff3d6e"
TRACK = "#c9578a"
SHEET = [(0, 0.3), (0.56, 0.2), (0.46, 0.6), (0.44, 1.0), (0.34, 1.28), (0.18, 1.42), (0, 1.46)]


class Spook(Tile):
    characters = "".join(WAYS)
    reach = 0.7
    sound = "boo"

    def patrol(self, maze: Maze, cell: Cell) -> list[Cell]:
        across, down = WAYS[self.character]
        cells = [cell]
        for way in ((-across, -down), (across, down)):
            cells.reverse()
            while type(tile := maze[beside(cells[-1], way)]) is Tile or tile.lies_on_floor:
                cells.append(beside(cells[-1], way))
        return cells

    def leads_to(self, maze: Maze, cell: Cell) -> Cell | None:
        """A spook with no room to move always catches the ragdoll, so its cell leads to the start."""
        return maze.starts[0] if len(maze.patrol_of(self, cell)) == 1 else None

    def place(self, maze: Maze, cell: Cell, elapsed: float) -> Vec:
        cells = maze.patrol_of(self, cell)
        first, last = cells[0], cells[-1]
        length = math.dist(first, last) or 1  # in cells
        gone = math.dist(first, cell) + elapsed * SPEED / CELL
        return maze.middle(first).blended(maze.middle(last), 1 - abs(gone / length % 2 - 1))

    def touch(self, run: Run, cell: Cell) -> None:
        run.emit(self.sound)
        run.send_to(run.start)

    def track(self) -> Model:
        across, down = WAYS[self.character]
        dash = patch(Box(ZERO, Vec(0.09 + 0.6 * across, 0.09 + 0.6 * down)).corners())
        return dash.moved(y=0.02).painted(TRACK)

    def look(self) -> Solid:
        body = lathe(SHEET, 14, smooth=True).painted(COLOR)
        for x, y, z, size in ((-0.17, 1.24, -0.27, 0.13), (0.17, 1.24, -0.27, 0.13), (0, 0.94, -0.36, 0.15)):
            body += sphere(size, 10).painted("#1a0a24").moved(x, y, z)
        for x in (-0.52, 0.52):
            body += sphere(0.15, 10).painted(COLOR).moved(x, 0.9, -0.12)
        spook = Solid(body, glow=0.45)
        Glow(disc(1.0, 0.4), parent=spook, y=0.12, color=theme.faded(HALO, 0.69), additive=True)
        return spook

    def animate(self, look: Solid, time: float) -> None:
        look.rotation_y = 25 * wave(time, 2.1)
        look.y = 0.06 * wave(time, 1.3)
