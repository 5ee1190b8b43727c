"""A candle. A maze that has one is dark: you see only by the ragdoll's lamp, and round each candle.

Try it: set candlelight to 8.
"""

from common import theme
from common.kinematics import wave
from common.stage import Glow, Model, Solid, cone, cylinder, disc, reduced_motion, sphere
from ragdoll_maze.maze import Tile

WAX, FLAME = "#fff0d0", "#ffc04a"
STICKS = [(-0.46, 0.48, 0.62), (-0.22, 0.54, 0.4), (-0.52, 0.22, 0.3)]  # x, z and height, in units


class Candle(Tile):
    characters = "/"
    candlelight = 3.0
    lies_on_floor = True

    def block(self) -> Model:
        sticks = [cylinder(0.1, height, sides=6).moved(x, 0, z) for x, z, height in STICKS]
        return Model.joined(sticks).painted(WAX)

    def look(self) -> Solid:
        flame = sphere(0.08, 6).moved(y=0.1) + cone(0.075, 0.24, 5).moved(y=0.12)
        flames = Model.joined([flame.moved(x, height, z) for x, z, height in STICKS])
        look = Solid(flames, color=FLAME, glow=1)
        halo = disc(1.0).moved(-0.3, 0.08, 0.3)
        Glow(halo, parent=look, color=theme.faded(FLAME, 0.45), additive=True)
        return look

    def animate(self, look: Solid, time: float) -> None:
        look.scale_y = 1 if reduced_motion() else 1 + 0.03 * wave(time, 0.37)
