"""A locked door. It is a wall until the ragdoll has the key of its shape, and then it sinks away.

Try it: set SINK_TIME to 0.01 for a door that is simply gone, or HEIGHT to 3.
"""

from common.stage import Model, Solid, box
from common.things import Positive
from ragdoll_maze.entities.key import CUTS, Cut
from ragdoll_maze.grid import Bag
from ragdoll_maze.maze import CELL, Maze, Tile
from ragdoll_maze.rules import Run

KEY_FOR = {"D": "K", "B": "J", "C": "L"}  # each door's character, and its key's
HEIGHT = 1.0  # units
SINK_TIME: Positive = 0.35  # seconds
MARK = "#10142a"
IRON = "#4a4e68"


class Door(Tile):
    characters = "".join(KEY_FOR)

    @property
    def cut(self) -> Cut:
        return CUTS[KEY_FOR[self.character]]

    def admits(self, bag: Bag) -> bool:
        return self.cut.sign in bag

    def fault(self, maze: Maze) -> str:
        key = KEY_FOR[self.character]
        return "" if key in maze.cells else f"the door {self.character} has no key: put a {key} in the maze"

    def block(self) -> Model:
        """The mark that is left on the floor when the door has sunk."""
        return self.cut.outline(0.4).moved(y=-0.08).painted(self.cut.color).shaded(0.45)

    def look(self) -> Solid:
        door = box(CELL - 0.24, HEIGHT, CELL - 0.24, bevel=0.08).painted(self.cut.color).grounded(HEIGHT, 0.4)
        post = box(0.24, HEIGHT + 0.08, 0.24, bevel=0.05).moved(0.57, 0, 0.57).painted(IRON)
        band = box(CELL - 0.18, 0.13, CELL - 0.18, bevel=0).moved(y=HEIGHT * 0.4).painted(IRON)
        posts = Model.joined([post.turned(y=heading) for heading in (0, 90, 180, 270)])
        mark = self.cut.outline(0.38).moved(y=HEIGHT - 0.05).painted(MARK)
        return Solid(mark + posts + door + band, glow=0.2)

    def show(self, look: Solid, run: Run) -> None:
        sunk = run.has_held(self.cut.sign) / SINK_TIME
        look.y, look.visible = -HEIGHT * min(1, sunk), sunk < 1
