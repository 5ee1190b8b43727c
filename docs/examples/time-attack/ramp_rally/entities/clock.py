"""A clock that starts at your first stroke, and gems that add to it. Try it: set seconds to 5."""

from common.kinematics import Circle, Vec
from common.simulation import STEP
from common.stage import Solid, cone
from ramp_rally.rules import Ground, Obstacle


class Gem(Ground):
    position: Vec
    worth = 5  # seconds

    def shape(self, time):
        return Circle(self.position, 0.8, heading=90 * time)

    def touch(self, ball, contact, hole):
        hole.memory.seconds += self.worth
        hole.emit("boost")
        hole.remove(self)

    def look(self):
        half = cone(0.7, 0.9, sides=5)
        return Solid((half + half.turned(x=180)).moved(y=1.2), color="#ffe14d", glow=0.5)


class Clock(Obstacle):
    seconds = 15

    def on_start(self, hole):
        hole.memory.seconds = self.seconds

    def on_step(self, hole):
        if hole.strokes > 0:
            hole.memory.seconds = max(0, hole.memory.seconds - STEP)
        hole.counter("Time left", hole.memory.seconds)
        if hole.memory.seconds == 0:
            hole.lose("Out of time")
