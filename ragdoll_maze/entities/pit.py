"""A pit. The ragdoll falls in and turns up at the start, with its keys, while the clock runs on.

Try it: make leads_to() return maze.goals[0], for a maze that rewards the careless.
"""

from dataclasses import replace

from common.kinematics import ZERO, Box, Vec
from common.stage import Model, cone, patch
from ragdoll_maze.maze import CELL, Cell, Maze, Tile

RIM = "#ff8a4a"
RIM_WIDTH = 0.06  # units
SHAFT = "#9a4a42"
SPIKES = "#d8404a"
DEPTH = 1.7  # units


class Pit(Tile):
    characters = "O"
    sound = "fall"
    no_floor = True

    def leads_to(self, maze: Maze, cell: Cell) -> Cell:
        return maze.starts[0]

    def block(self) -> Model:
        """Where two pits meet, the game takes away the rim and the side between them."""
        rim = patch(Box(Vec(0, (CELL - RIM_WIDTH) / 2), Vec(CELL, RIM_WIDTH)).corners()).painted(RIM)
        side = (
            patch(Box(ZERO, Vec(CELL, DEPTH)).corners())
            .turned(x=-90)
            .moved(0, -DEPTH / 2, CELL / 2 - RIM_WIDTH)
        )
        side = side.painted(SHAFT).painted("#000000", where=side.points[:, 1] < -1)
        spike = cone(0.17, 0.75, 4)
        spike = spike.painted("#000000").painted(SPIKES, where=spike.points[:, 1] > 0).moved(0.3, -DEPTH, 0.2)
        bottom = patch(Box(ZERO, Vec(CELL, CELL)).corners()).moved(y=-DEPTH).painted("#000000")
        bottom = replace(bottom, normals=bottom.normals * -0.5)  # or the lamp would make it brown
        edges = [(rim + side).turned(y=heading) for heading in (0, 90, 180, 270)]
        return Model.joined([*edges, spike, spike.turned(y=165), bottom])
