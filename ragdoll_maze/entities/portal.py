"""A portal. It takes the ragdoll to its twin: the one with the same letter in the map, and as many spots.

Try it: add a fifth letter and colour to COLORS.
"""

from common import theme
from common.kinematics import toward
from common.stage import Glow, Model, Solid, box, cylinder, lathe, soft_ring
from ragdoll_maze.maze import Cell, Maze, Tile

COLORS = {"P": "#b57bff", "Q": "#35d6ff", "R": "#ff8fd0", "T": "#b6f05a"}
RADIUS = 0.6  # units
SPIN = 90  # degrees a second
SPARKS = 8
BEAM = 1.5  # units high


class Portal(Tile):
    characters = "".join(COLORS)
    sound = "warp"

    def leads_to(self, maze: Maze, cell: Cell) -> Cell:
        first, second = maze.cells[self.character]
        return second if cell == first else first

    def fault(self, maze: Maze) -> str:
        count = len(maze.cells[self.character])
        return "" if count == 2 else f"portals come in pairs, but the maze has {count} of {self.character}"

    def block(self) -> Model:
        count = list(COLORS).index(self.character) + 1
        pad = cylinder(RADIUS, 0.2).painted(COLORS[self.character])
        pad += cylinder(RADIUS + 0.11, 0.14, sides=8).painted("#2a2c44")
        for number in range(count):
            middle = toward(90 + 360 * number / count) * (0.3 if count > 1 else 0)
            pad = cylinder(0.14, 0.03, sides=12).moved(*middle.at_height(0.2)).painted("#10142a") + pad
        return pad

    def look(self) -> Solid:
        color, spark = COLORS[self.character], box(0.2, 0.07, 0.07, bevel=0).moved(y=0.4, z=RADIUS + 0.1)
        sparks = Model.joined([spark.turned(y=360 * number / SPARKS) for number in range(SPARKS)])
        whirl = Solid(sparks, color=color, glow=1)
        Glow(
            soft_ring(RADIUS + 0.06, 0.14),
            parent=whirl,
            y=0.22,
            color=theme.faded(color, 0.75),
            additive=True,
        )
        beam = lathe([(RADIUS, 0.2), (RADIUS + 0.1, BEAM)], 14).painted(theme.faded(color, 0.5))
        Glow(beam.painted("#00000000", where=beam.points[:, 1] > 0.3), parent=whirl, additive=True)
        return whirl

    def animate(self, look: Solid, time: float) -> None:
        look.rotation_y = SPIN * time
