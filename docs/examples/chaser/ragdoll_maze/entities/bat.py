"""A bat. It wakes at your first move, and flies straight at you over the walls.

Try it: set SPEED to 3, or put a second Y in mazes/bat-cave.txt.
"""

from common.kinematics import wave
from common.simulation import STEP
from common.stage import Solid, cone, sphere
from ragdoll_maze.maze import Tile

SPEED = 1.3  # units/s


class Bat(Tile):
    characters = "Y"
    reach = 0.6

    def on_step(self, run):
        if run.elapsed > 0:
            way = run.doll.position - self.position
            self.position += way.capped(SPEED * STEP)

    def touch(self, run, cell):
        run.lose("The bat got you.")

    def look(self):
        bat = Solid(sphere(0.3), color="#b06cff", glow=0.4)
        wing = cone(0.34, 0.85, sides=3)
        self.wings = [Solid(wing, parent=bat, color="#e0459b", glow=0.4) for _ in range(2)]
        for x in (-0.12, 0.12):
            Solid(sphere(0.08), parent=bat, position=(x, 0.15, -0.22), color="yellow", glow=1)
        return bat

    def animate(self, look, time):
        look.y = 1.5 + 0.1 * wave(time, 0.4)
        for side, wing in zip((-1, 1), self.wings, strict=True):
            wing.rotation_z = side * (80 + 30 * wave(time, 0.4))
