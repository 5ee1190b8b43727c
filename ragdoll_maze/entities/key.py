"""A key. Once picked up, it opens every door that has its shape.

Try it: set SWING to 360 for keys that show off.
"""

from typing import NamedTuple

from common import theme
from common.kinematics import wave
from common.stage import Glow, Model, Solid, box, disc, lathe
from ragdoll_maze.maze import Tile
from ragdoll_maze.rules import Run

HEIGHT = 0.75  # units above the floor
SWING = 18  # degrees each way
PERIOD = 2.4  # seconds


class Cut(NamedTuple):
    sign: str  # as the HUD shows it
    sides: int
    color: str

    def outline(self, radius: float) -> Model:
        """Its shape, lying flat. With fewer sides it is larger, so that it looks as large."""
        outer, inner = radius * (1 + 3 / self.sides**2), radius * 0.55
        return lathe([(outer, 0), (outer, 0.1), (inner, 0.1), (inner, 0)], self.sides)


CUTS = {"K": Cut("●", 20, "#ff5c8a"), "J": Cut("▲", 3, "#52e07a"), "L": Cut("◆", 4, "#ffe14d")}


class Key(Tile):
    characters = "".join(CUTS)
    sound = "jingle"

    def gives(self) -> str:
        return CUTS[self.character].sign

    def look(self) -> Solid:
        cut = CUTS[self.character]
        tooth = box(0.11, 0.1, 0.26, bevel=0.02)
        blade = box(0.66, 0.1, 0.13, bevel=0.02).moved(x=0.28) + tooth.moved(0.34, 0, -0.14)
        model = cut.outline(0.32).moved(x=-0.3) + blade + tooth.moved(0.55, 0, -0.14)
        key = Solid(model.turned(x=-20), color=cut.color, glow=0.55)
        Glow(disc(0.85), parent=key, y=-0.25, color=theme.faded(cut.color, 0.44), additive=True)
        return key

    def animate(self, look: Solid, time: float) -> None:
        look.rotation_y = SWING * wave(time, PERIOD)
        look.y = HEIGHT + 0.08 * wave(time, PERIOD / 2)

    def show(self, look: Solid, run: Run) -> None:
        look.visible = self.gives() not in run.state.spot.bag
