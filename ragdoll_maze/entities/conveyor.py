"""A conveyor belt. It carries the ragdoll the way that it points, and there is no walking against it.

Try it: set SPEED to 20.
"""

from common.kinematics import Box, Vec
from common.stage import Model, Solid, patch
from ragdoll_maze.grid import DIRECTIONS, Way
from ragdoll_maze.maze import CELL, Tile

SPEED = 4.5  # units/s
WAYS = {"^": "up", "V": "down", "<": "left", ">": "right"}
CRAWL = 1.2  # arrows that go by in a second; at the belt's true speed they would be a blur
BELT = "#39404f"
RAILS = "#9aa6bd"
ARROWS = "#3df0c4"
ARROW = [Vec(0, 0.26), Vec(0.42, -0.06), Vec(0.42, -0.26), Vec(0, 0.04), Vec(-0.42, -0.26), Vec(-0.42, -0.06)]


class Conveyor(Tile):
    characters = "".join(WAYS)
    speed = SPEED
    slides_as_one = True  # take this out if animate() is to turn or stretch the arrows

    def sends(self, way: Way) -> Way:
        return DIRECTIONS[WAYS[self.character]]

    @property
    def forward(self) -> Vec:
        across, down = DIRECTIONS[WAYS[self.character]]
        return Vec(across, -down)

    def block(self) -> Model:
        strips = [(0, 1.16, BELT), (-0.62, 0.08, RAILS), (0.62, 0.08, RAILS)]
        parts = [patch(Box(Vec(x, 0), Vec(wide, CELL)).corners()).painted(c) for x, wide, c in strips]
        return Model.joined(parts).moved(y=0.02).turned(y=self.forward.heading)

    def look(self) -> Solid:
        arrows = patch(ARROW).moved(z=-CELL / 4) + patch(ARROW).moved(z=CELL / 4)
        return Solid(arrows.turned(y=self.forward.heading), color=ARROWS, glow=0.5, backdrop=True, sunny=True)

    def animate(self, look: Solid, time: float) -> None:
        look.position = (self.forward * ((time * CRAWL % 1 - 0.5) * CELL / 2)).at_height(0.05)
