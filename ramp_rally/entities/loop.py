"""A loop: a ball that is fast enough goes round it, and a slower one rolls back out. It works both ways.

Try it: give one a radius of 3, and only a boosted ball gets round.
"""

import math
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from common import theme
from common.kinematics import Box, Contact, Vec, toward
from common.simulation import Point
from common.stage import Model, Solid, box, loft
from common.things import Color, Number
from ramp_rally.entities.ball import RADIUS
from ramp_rally.rules import Ball, Hole, Structure

LANE = 2.2  # units: the width of its track. The way in is on the left, and the way out on the right.
PIECES = 28
BOUNCE = 0.7  # speed out for each unit of speed in, off its outside
SIDE, PLINTH = 0.22, 0.55  # units high: the track's sides, and the walls round its foot
RIMS, BANDS, FOOT = theme.WHITE, "#fff3c4", "#4a5470"


class Loop(Structure):
    """In a course file: [[hole.loop]] with a position and, if you like, any of the rest."""

    solid: ClassVar[bool] = True
    position: Vec
    heading: Number = 0
    radius: Annotated[float, Field(ge=1.4, le=4)] = 1.8
    color: Color = theme.ORANGE

    def shape(self, time: float) -> Box:
        return Box(self.position, Vec(2 * LANE + 0.4, 2 * self.radius + 0.6), self.heading)

    def span(self, time: float) -> tuple[float, float]:
        return 0, 2 * self.radius + 0.2

    def line(self, radius: float, aside: float = 0.0) -> list[Point]:
        """Points from the way in to the way out, round a circle of some radius about the loop's axis."""
        end, points = self.shape(0).size.z / 2, []
        for piece in range(PIECES + 1):
            share, angle = piece / PIECES, math.tau * piece / PIECES
            x = LANE * (share * share * (3 - 2 * share) - 0.5) + aside
            points.append((x, self.radius - radius * math.cos(angle), radius * math.sin(angle)))
        return [(*points[0][:2], -end), *points, (*points[-1][:2], end)]

    def touch(self, ball: Ball, contact: Contact, hole: Hole) -> None:
        """A ball that meets the way in, from either end, rides round. Any other bounces off."""
        heading = self.heading + (180 if contact.normal.dot(toward(self.heading)) > 0 else 0)
        aside = (ball.position - self.position).turned(-heading).x + LANE / 2  # from the way in's middle
        is_at_an_end = contact.normal.dot(toward(heading)) < -0.99
        if is_at_an_end and abs(aside) < LANE / 2 - RADIUS / 2 and ball.height < 0.3:
            _, *line, (x, y, z) = self.line(self.radius - RADIUS)
            line = [*line, (x, y, z + RADIUS + 0.1)]  # it ends clear of the loop
            path = [(self.position + Vec(x, z).turned(heading)).at_height(y - RADIUS) for x, y, z in line]
            hole.ride(path, contact.closing_speed(ball.velocity))
            hole.emit("swish")
        else:
            hole.emit("rail", strength=contact.closing_speed(ball.velocity) / 20)
            ball.bounce(contact, BOUNCE)

    def look(self) -> Solid:
        half, length = LANE / 2, self.shape(0).size.z / 2

        def strip(aside: float, width: float, inward: float, outward: float) -> Model:
            """A bar along the track, which reaches some way inward from its surface and some way outward."""
            section = [
                (-width / 2, inward),
                (-width / 2, -outward),
                (width / 2, -outward),
                (width / 2, inward),
            ]
            lines = [self.line(self.radius - depth, aside + x) for x, depth in section]
            return loft(np.swapaxes(lines, 0, 1), lid=False)

        track = strip(0, LANE, 0.03, 0.12).painted(self.color)
        is_band = np.arange(len(track.points)) // 16 % 4 == 2  # a piece has four faces of four points
        rims = [strip(side * half, 0.18, SIDE, 0.16).painted(RIMS) for side in (-1, 1)]
        # Low walls close the two corners that are neither a way in nor a way out.
        end = box(LANE, PLINTH, 0.3).moved(half + 0.2, 0, 0.15 - length)
        foot = (end + box(0.2, PLINTH, length * 0.6).moved(LANE + 0.1, 0, -length * 0.7)).painted(FOOT)
        return Solid(
            Model.joined([track.painted(BANDS, where=is_band), *rims, foot, foot.turned(y=180)]), glow=0.15
        )
