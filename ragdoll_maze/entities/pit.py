"""A pit. The ragdoll falls in and turns up at the start, with its keys, while the clock runs on.

Try it: make leads_to() return maze.goals[0], for a maze that rewards the careless.
"""

from dataclasses import replace

import numpy as np

from common.kinematics import ZERO, Box, Vec
from common.stage import Model, patch
from ragdoll_maze.maze import CELL, Cell, Maze, Tile

RIM = "#e8683f"
RIM_WIDTH = 0.045  # units
SHAFT = "#8a5a5e"


class Pit(Tile):
    characters = "O"
    sound = "fall"

    def leads_to(self, maze: Maze, cell: Cell) -> Cell:
        return maze.starts[0]

    def block(self) -> Model:
        """The floor has no real hole in it. This is a flat picture of one, with its far side showing."""
        edge, mouth = (Box(ZERO, Vec(1, 1) * (CELL - 0.04 - 2 * less)).corners() for less in (0, RIM_WIDTH))
        deep = Box(Vec(0, -0.23), Vec(1.1, 0.82)).corners()
        hole = (patch(mouth, deep) + patch(deep)).painted("#000000")
        far_side = hole.points[:, 2] > 0.5
        # The black part faces away from the lamp, which would make it brown.
        hole = replace(hole, normals=np.where(far_side[:, None], hole.normals, hole.normals * -0.5))
        return (patch(edge, mouth).painted(RIM) + hole.painted(SHAFT, far_side)).moved(y=0.02)
