"""Ice. The ragdoll slides straight on, until it is off the ice or a wall stops it.

Try it: make sends() return (-way[1], way[0]), for ice that always turns right.
"""

from common.kinematics import Box, Vec
from common.stage import Model, patch
from ragdoll_maze.grid import Way
from ragdoll_maze.maze import CELL, Tile

SPEED = 5.5  # units/s
COLOR = "#aef0ff"
GLINT = "#ffffff"
FACETS = (1.0, 0.97, 1.02, 0.99, 0.95, 0.98, 1.03, 1.01)  # how bright each is


class Ice(Tile):
    characters = "~"
    speed = SPEED
    sound = "swish"

    def sends(self, way: Way) -> Way:
        return way

    def block(self) -> Model:
        rim = [Vec(x, z) for x, z in ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))]
        facets = [
            patch([Vec(0.2, -0.15), rim[number - 1] * (CELL / 2), rim[number] * (CELL / 2)])
            .painted(COLOR)
            .shaded(brightness)
            for number, brightness in enumerate(FACETS)
        ]
        sheet = Model.joined(facets).moved(y=0.02)
        for middle, length in ((Vec(-0.3, 0.3), 0.5), (Vec(-0.1, 0.26), 0.24)):
            sheet = patch(Box(middle, Vec(0.04, length), 45).corners()).moved(y=0.04).painted(GLINT) + sheet
        return sheet
