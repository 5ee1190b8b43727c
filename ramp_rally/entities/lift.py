"""A lift: a platform that catches a ball, carries it up, and rolls it off at the top.

It is a solid column, so nothing can get beneath it.

Try it: set PUSH to 20, and it throws the ball off.
"""

from typing import Annotated

from pydantic import Field

from common import theme
from common.kinematics import Box, Vec, clamp, toward
from common.simulation import STEP, Point
from common.stage import Model, Solid, box
from common.things import Number, Positive
from ramp_rally.rules import Ball, Floor, Hole, Layout, Structure
from ramp_rally.terrain.floor import FOOT
from ramp_rally.wedge import chevron

WAIT = 0.3  # the share of its period that it waits at each end
GRIP = 14.0  # per second, at which it takes hold of the ball
PUSH: Positive = 5.5  # units/s at which the ball leaves
COLOR, ARROW, COLUMN, BANDS = theme.YELLOW, "#2a2140", "#c5cedd", "#4a5470"


class Lift(Structure):
    """In a course file: [[hole.lift]] with a position, a height and, if you like, any of the rest."""

    position: Vec
    height: Annotated[float, Field(ge=0.5, le=12)]  # how far it rises
    heading: Number = 0  # the way that the ball leaves
    size: Annotated[float, Field(ge=2.5, le=10)] = 4
    period: Annotated[float, Field(ge=2, le=6)] = 4  # seconds for up and down

    def shape(self, time: float) -> Box:
        return Box(self.position, Vec(self.size, self.size), self.heading)

    def span(self, time: float) -> tuple[float, float]:
        return self.rise(time), self.rise(time) + 0.3

    def floors(self) -> list[Floor]:
        return [Floor([corner.at_height(0) for corner in self.shape(0).corners()], open=True)]

    def travel(self) -> float:
        return self.height

    def rise(self, time: float) -> float:
        there_and_back = 1 - abs((time / self.period - WAIT / 2) % 1 * 2 - 1)
        share = clamp((there_and_back - WAIT) / (1 - 2 * WAIT), 0, 1)
        return self.height * share * share * (3 - 2 * share)  # smoothstep: it starts and stops gently

    def ends(self) -> list[Point]:
        return [(self.position + toward(self.heading) * (self.size / 2 + 0.1)).at_height(self.height)]

    def fault(self, layout: Layout) -> str | None:
        bottom = layout.height_at(self.position, self.deck_height)
        for spot in (self.position, *(at.blended(self.position, 0.1) for at in self.shape(0).corners())):
            if layout.height_at(spot) > bottom + 0.2:
                return "a higher floor is in the lift's way: put the two edge to edge"
        return None

    def carry(self, ball: Ball, hole: Hole) -> None:
        """It holds the ball in its middle until it is at the top, and then rolls it off."""
        rise = self.rise(hole.time)
        if hole.state.rolling and self.shape(0).contact(ball.position, 0.01) and ball.height > rise - 0.1:
            stays_up = self.rise(hole.time + self.size / 4 / PUSH) == self.height  # for the ball to get off
            is_on_its_way = (ball.position - self.position).dot(toward(self.heading)) > 0.3
            leaves = rise == self.height and (stays_up or is_on_its_way)
            wanted = toward(self.heading) * PUSH if leaves else (self.position - ball.position) * (GRIP / 3)
            ball.velocity = ball.velocity.blended(wanted, GRIP * STEP)

    def look(self) -> Solid:
        size = self.size - 0.04
        plate = box(size, 0.3, size).moved(y=-0.29).painted(COLOR)
        arrows = [chevron().scaled(size / 4).moved(0, 0.03, z * size).painted(ARROW) for z in (-0.17, 0.13)]
        lift = Solid(Model.joined([plate, *arrows]), glow=0.1)
        lift.column = Solid(
            box(size - 0.1, 1, size - 0.1, bevel=0).moved(y=-1).painted(COLUMN), parent=lift, y=-0.29
        )
        return lift

    def animate(self, look: Solid, time: float) -> None:
        look.y += self.rise(time)
        look.column.scale_y = look.y - FOOT
