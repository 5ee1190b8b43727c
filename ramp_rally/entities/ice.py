"""Ice: a ball slides over it, and hardly slows down.

Try it: set GRIP to 0.6 for wet grass.
"""

from typing import Annotated

from pydantic import Field

from common.kinematics import Vec, slowed
from common.stage import Solid, patch
from common.things import Share
from ramp_rally.area import Area
from ramp_rally.entities.ball import DRAG
from ramp_rally.rules import Ball, Hole

GRIP: Share = 0.1  # the share of the fairway's drag that is left
COLOR, BANK, GLINTS, CRACKS = "#bdeaf7", "#f4fcff", "#ffffff", "#6db8dc"


class Ice(Area):
    """In a course file: [[hole.ice]] with its corners and, if you like, islands and rounding."""

    rounding: Annotated[float, Field(ge=0, le=100)] = 0.5  # sharper than water's, to tell them apart

    def carry(self, ball: Ball, hole: Hole) -> None:
        if hole.state.rolling and ball.velocity.length and self.covers(ball.position):
            if not self.covers(ball.was_at):
                hole.emit("ice", strength=ball.velocity.length / 15)
            # The ball has been slowed as on grass already, so a negative drag gives most of that back.
            ball.velocity = slowed(ball.velocity, -DRAG * ball.physics.drag * (1 - GRIP))

    def look(self) -> Solid:
        streak = patch([Vec(-0.55, -0.55), Vec(-0.07, 0.07), Vec(0.55, 0.55), Vec(0.07, -0.07)])
        glint = streak + streak.scaled(0.6).moved(0.42, 0, -0.05)
        line = patch([Vec(-0.06, 0), Vec(0, 0.75), Vec(0.06, 0)]).painted(CRACKS)
        crack = (line.turned(y=-60) + line.turned(y=80) + line.scaled(0.7).turned(y=190)).moved(-0.6, 0, 0.5)
        return self.surface(COLOR, BANK, glint.painted(GLINTS) + crack, spacing=2.2)
