"""A coin. The gate counts only when every coin has been taken.

Try it: make allows_win() return True, so that the coins are only for show.
"""

from ursina import Entity

from common.stage import Solid, cylinder
from ragdoll_maze.maze import Cell, Tile
from ragdoll_maze.rules import Run

SPIN = 150  # degrees a second


class Coin(Tile):
    characters = "$"
    reach = 0.7

    def on_start(self, run: Run) -> None:
        run.counter("Coins left", len(run.find(Coin)))

    def touch(self, run: Run, cell: Cell) -> None:
        run.remove(self)
        run.emit("jingle")
        run.counter("Coins left", len(run.find(Coin)))

    def allows_win(self, run: Run) -> bool:
        run.say("Collect every coin first")
        return False  # a coin that has been removed is not asked

    def look(self) -> Entity:
        coin = cylinder(0.4, 0.12).moved(y=-0.06).turned(x=-55)
        return Solid(coin, color="#ffc92b", gloss=0.6, glow=0.45, y=0.75)

    def animate(self, look: Entity, time: float) -> None:
        look.rotation_y = SPIN * time
