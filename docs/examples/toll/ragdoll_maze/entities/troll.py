"""Apples, and a troll who lets you by once you have picked nearly all. Try it: set SPARE to 3."""

from common.stage import Solid, capsule, sphere
from ragdoll_maze.maze import Tile

SPARE = 1  # apples that may be left on the ground


class Apple(Tile):
    characters = "A"
    reach = 0.7

    def touch(self, run, cell):
        run.remove(self)
        run.counter("Apples left", len(run.find(Apple)))

    def look(self):
        return Solid(sphere(0.35), color="#ff3d4a", gloss=0.6, glow=0.3, y=0.5)


class Troll(Tile):
    characters = "M"
    solid = True
    reach = 1.2

    def touch(self, run, cell):
        self.solid = len(run.find(Apple)) > SPARE

    def allows_win(self, run):
        return bool(run.find(Apple))  # leave one for the birds

    def look(self):
        return Solid(capsule(0.6, 0.7).moved(y=0.9), color="#8a9a5a", glow=0.3)

    def animate(self, look, time):
        look.scale_y = 1 if self.solid else 0.1
