"""Ice. The ragdoll slides straight on, until it is off the ice or a wall stops it.

Try it: make sends() return (-way[1], way[0]), for ice that always turns right.
"""

from common.kinematics import ZERO, Box, Vec
from common.stage import Model, patch
from ragdoll_maze.grid import Way
from ragdoll_maze.maze import CELL, Tile

SPEED = 5.5  # units/s
COLOR = "#8fe3ff"
GLINT = "#f0fcff"


class Ice(Tile):
    characters = "~"
    speed = SPEED
    sound = "swish"

    def sends(self, way: Way) -> Way:
        return way

    def block(self) -> Model:
        sheet = patch(Box(ZERO, Vec(CELL - 0.05, CELL - 0.05)).corners()).moved(y=0.02).painted(COLOR)
        for middle, length in ((Vec(-0.22, 0.26), 0.62), (Vec(0.05, 0.2), 0.34)):
            sheet = patch(Box(middle, Vec(0.06, length), 45).corners()).moved(y=0.04).painted(GLINT) + sheet
        return sheet
