"""A crate: it breaks when the ball hits it hard.

Try it: set strength to 20, here or for one crate in courses/crates.toml.
"""

from common.kinematics import Box, Contact, Vec
from common.stage import Model, Solid, box
from ramp_rally.rules import Ball, Hole, Obstacle


class Crate(Obstacle):
    position: Vec
    heading = 0.0  # degrees
    size = 2.0  # units
    strength = 6  # units/s
    broken = False

    def shape(self, time: float) -> Box:
        return Box(self.position, Vec(self.size, self.size), self.heading)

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
        posts = [box(0.2, 0.95, 0.2).moved(x, 0, z) for x in (-0.4, 0.4) for z in (-0.4, 0.4)]
        model = Model.joined(posts).painted("#8a5a2b") + box(0.9, 0.9, 0.9).painted("#d9a05b")
        return Solid(model.scaled(self.size))

    def animate(self, look: Solid, time: float) -> None:
        look.scale_y = 0.04 if self.broken else 1  # squashed flat
