"""A wall: a block of stone that fills its cell.

Each world has a wall of its own, such as a hedge. Change this one, and yours is drawn in all of them.

Try it: set HEIGHT to 0.2 for a garden maze, or to 3 to get properly lost.
"""

from common.stage import Model, box
from ragdoll_maze.maze import CELL, Tile

HEIGHT = 0.95  # units
BEVEL = 0.07
COLOR = "#627da6"


class Wall(Tile):
    characters = "#"
    solid = True

    def block(self) -> Model:
        # Sunk a little, so that the bevel round its foot is under the floor.
        stone = box(CELL, HEIGHT + BEVEL, CELL, BEVEL).moved(y=-BEVEL)
        return stone.painted(COLOR).grounded(HEIGHT)
