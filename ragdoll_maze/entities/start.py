"""The start: the tile that the ragdoll begins on.

Try it: move the S in mazes/classic.txt, or change COLOR.
"""

from common.stage import Model, ring
from ragdoll_maze.maze import Tile

COLOR = "#6f9bff"


class Start(Tile):
    characters = "S"
    start = True

    def block(self) -> Model:
        return ring(0.44, 0.54).moved(y=0.01).painted(COLOR)
