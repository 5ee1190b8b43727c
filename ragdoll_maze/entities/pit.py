"""A pit. The ragdoll falls in and turns up at the start, with its keys, while the clock runs on.

Try it: make leads_to() return maze.goals[0], for a maze that rewards the careless.
"""

from dataclasses import replace

from common.kinematics import ZERO, Box, Vec
from common.stage import Model, patch
from ragdoll_maze.maze import CELL, Cell, Maze, Tile

RIM = "#ff6a3d"
RIM_WIDTH = 0.07  # units
SHAFT = "#a8452c"


class Pit(Tile):
    characters = "O"
    sound = "fall"

    def leads_to(self, maze: Maze, cell: Cell) -> Cell:
        return maze.starts[0]

    def block(self) -> Model:
        """The floor has no real hole in it. This is a flat picture of one, with its far side showing."""
        edge, mouth = (Box(ZERO, Vec(1, 1) * (CELL - 0.04 - 2 * less)).corners() for less in (0, RIM_WIDTH))
        deep = Box(Vec(0, -0.24), Vec(0.84, 0.7)).corners()
        shaft = patch(mouth, deep).painted("#000000")
        shaft = shaft.painted(SHAFT, where=shaft.points[:, 2] > 0.5)
        hole = shaft + patch(deep).painted("#000000")
        unlit = replace(hole, normals=hole.normals * -0.5)  # facing away from the lamp, which would warm it
        return (patch(edge, mouth).painted(RIM) + unlit).moved(y=0.02)
