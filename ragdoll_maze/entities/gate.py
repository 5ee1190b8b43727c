"""The golden gate. Reach it to clear the maze.

Try it: set SWAY to 180 and SWAY_PERIOD to 1 for a gate that has lost its mind.
"""

from common import theme
from common.kinematics import wave
from common.stage import Glow, Solid, box, disc
from ragdoll_maze.maze import Cell, Tile
from ragdoll_maze.rules import Run

HEIGHT = 1.75  # units
WIDTH = 1.06
POST = 0.14  # thickness
SWAY = 13  # degrees each way
SWAY_PERIOD = 3.2  # seconds
COLOR = "#ffad2b"
HALO = "#ff961c"


class Gate(Tile):
    characters = "GE"
    goal = True
    reach = 0.65

    def touch(self, run: Run, cell: Cell) -> None:
        run.win()

    def look(self) -> Solid:
        post = box(POST, HEIGHT, POST, bevel=0.03)
        beam = box(WIDTH + 0.36, 0.18, 0.2, bevel=0.04).moved(y=HEIGHT)
        gate = Solid(
            post.moved(x=-WIDTH / 2) + post.moved(x=WIDTH / 2) + beam, color=COLOR, glow=0.35, gloss=0.5
        )
        Glow(disc(1.2), parent=gate, y=0.02, color=theme.faded(HALO, 0.82), additive=True)
        Glow(
            disc(1.9).turned(x=-40),
            parent=gate,
            y=1.2,
            color=theme.faded(HALO, 0.35),
            additive=True,
            on_top=True,
        )
        return gate

    def animate(self, look: Solid, time: float) -> None:
        look.rotation_y = SWAY * wave(time, SWAY_PERIOD)
