"""A skittle: it falls over when the ball hits it hard enough, and the cup waits for that.

Try it: set strength to 15, here or for one skittle in courses/alley.toml.
"""

from common.kinematics import Circle, Contact, Vec
from common.stage import Solid, cone, sphere
from ramp_rally.rules import Ball, Hole, Obstacle


class Skittle(Obstacle):
    position: Vec
    strength = 2  # units/s
    fallen = False

    def shape(self, time: float) -> Circle:
        return Circle(self.position, 0.7)

    def touch(self, ball: Ball, contact: Contact, hole: Hole) -> None:
        if self.fallen:
            return
        if contact.closing_speed(ball.velocity) > self.strength:
            self.fallen, self.solid = True, False  # this skittle only; a restart or an undo stands it up
            hole.emit("clack", self)
        else:
            ball.bounce(contact, restitution=0.5)

    def allows_win(self, hole: Hole) -> bool:
        return self.fallen

    def look(self) -> Solid:
        body = sphere(0.7).moved(y=0.6) + cone(0.65, 1.8, sides=16).moved(y=0.85)
        return Solid(body + sphere(0.42).moved(y=2.3).painted("#ff3b4e"), gloss=0.6)

    def animate(self, look: Solid, time: float) -> None:
        look.rotation_z = 80 if self.fallen else 0
