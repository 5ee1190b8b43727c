"""A switch, and the doors that it opens for a while. Try it: set OPEN_TIME to 6."""

from common.simulation import STEP
from common.stage import Solid, box, cylinder
from ragdoll_maze.maze import CELL, Tile

OPEN_TIME = 8  # seconds


class TimedDoor(Tile):
    characters = "="
    solid = True
    seconds_left = 0

    def on_step(self, run):
        self.seconds_left = max(0, self.seconds_left - STEP)
        self.solid = self.seconds_left == 0
        run.counter("Door shuts in", None if self.solid else self.seconds_left)

    def look(self):
        return Solid(box(CELL, 1, CELL), color="#ff7043", glow=0.2)

    def animate(self, look, time):
        look.y = 0 if self.solid else -0.95


class Switch(Tile):
    characters = "!"
    reach = 0.7

    def touch(self, run, cell):
        run.emit("clack", self)
        for door in run.find(TimedDoor):
            door.seconds_left = OPEN_TIME

    def look(self):
        return Solid(cylinder(0.5, 0.15), color="#ff7043", glow=0.6)
