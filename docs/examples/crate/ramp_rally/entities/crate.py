"""A crate: it breaks when the ball hits it hard.

Try it: set strength to 20, here or for one crate in courses/crates.toml.
"""

from common.kinematics import Box, Contact, Vec
from common.stage import Solid, box
from ramp_rally.rules import Ball, Hole, Obstacle


class Crate(Obstacle):
    position: Vec
    strength = 6  # units/s
    broken = False

    def shape(self, time: float) -> Box:
        return Box(self.position, Vec(2, 2))

    def touch(self, ball: Ball, contact: Contact, hole: Hole) -> None:
        if self.broken:
            return
        if contact.closing_speed(ball.velocity) > self.strength:
            self.broken, self.solid = True, False  # this crate only; a restart or an undo mends it
            ball.velocity *= 0.7
            hole.emit("bonk", self)
        else:
            ball.bounce(contact, restitution=0.5)

    def look(self) -> Solid:
        crate = Solid(box(1.8, 1.8, 1.8), color="#d9a05b")
        for x, z in ((-0.8, -0.8), (-0.8, 0.8), (0.8, -0.8), (0.8, 0.8)):
            Solid(box(0.4, 1.9, 0.4), parent=crate, x=x, z=z, color="#8a5a2b")
        return crate

    def animate(self, look: Solid, time: float) -> None:
        look.scale_y = 0.04 if self.broken else 1  # squashed flat
