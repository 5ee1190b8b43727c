"""A wall: a low, straight board to bank a shot off. A ball from a jump flies over it.

Try it: set BOUNCE to 0.1 for a hedge.
"""

from common.kinematics import Box, Contact, Vec
from common.stage import Solid, bar
from common.things import NotNegative, Positive
from ramp_rally.entities.ball import launch_speed
from ramp_rally.rules import Ball, Fixture, Hole

THICKNESS: Positive = 0.7  # units
HEIGHT: Positive = 1.0
BOUNCE: NotNegative = 0.92  # speed out for each unit of speed in; livelier than a rail
COLOR, TRIM = "#c07a45", "#f3d2a2"


class Wall(Fixture):
    """In a course file: [[hole.wall]] with a start and an end."""

    start: Vec
    end: Vec

    def shape(self, time: float) -> Box:
        line = self.end - self.start
        size = Vec(THICKNESS, line.length + THICKNESS)
        return Box(self.start + line * 0.5, size, line.heading, corner=THICKNESS / 2)

    def span(self, time: float) -> tuple[float, float]:
        return 0, HEIGHT

    def touch(self, ball: Ball, contact: Contact, hole: Hole) -> None:
        hole.emit("rail", strength=contact.closing_speed(ball.velocity) / launch_speed(1))
        ball.bounce(contact, BOUNCE)

    def look(self) -> Solid:
        board = bar(THICKNESS, HEIGHT, self.shape(0).size.z, corner=THICKNESS / 2, bevel=0.12).painted(COLOR)
        return Solid(board.painted(TRIM, where=board.points[:, 1] >= HEIGHT).grounded(HEIGHT, 0.75))
