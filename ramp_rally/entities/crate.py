"""A crate: a hard hit smashes it, and a soft one bounces off.

Try it: set KEPT_SPEED to 1, and one shot goes through any number of them.
"""

import random
from typing import Annotated, ClassVar

from pydantic import Field

from common.kinematics import Box, Contact, Vec, toward
from common.stage import Model, Solid, box, reduced_motion
from common.things import NotNegative, Number, Share
from ramp_rally.rules import Ball, Fixture, Ground, Hole

KEPT_SPEED: Share = 0.65  # of a ball that breaks through
BOUNCE: NotNegative = 0.5  # speed out for each unit of speed in, if it does not
PIECES, FLIGHT_TIME, GRAVITY = 12, 1.1, 22.0  # the planks that fly, for this many seconds, at units/s²
COLOR, BATTENS = "#e2ab62", "#96602e"


class Wreck(Ground):
    """What a smashed crate leaves. The ball rolls over it."""

    crate: "Crate"
    time: float  # when it was smashed
    velocity: Vec  # of the ball that smashed it

    def shape(self, time: float) -> Box:
        return self.crate.shape(time)._replace(heading=0)

    def look(self) -> Solid:
        size, chance = self.crate.size, random.Random(str(self.crate.position))
        chip = box(size * 0.4, 0.05, size * 0.1, bevel=0)
        chips = [chip.turned(y=chance.uniform(0, 180)).moved(z=size / 3).turned(y=90 * n) for n in range(4)]
        wreck = Solid(Model.joined(chips).painted(COLOR), backdrop=True)
        plank = box(size * 0.7, 0.12, size * 0.24, bevel=0)
        wreck.planks = []
        for number in range(PIECES):
            piece = Solid(plank.painted(COLOR if number % 3 else BATTENS), parent=wreck)
            piece.start = toward(360 * number / PIECES) * (size * 0.4)
            piece.velocity = piece.start * chance.uniform(2, 5) + self.velocity * chance.uniform(0.1, 0.4)
            piece.climb, piece.spin = chance.uniform(5, 11), [chance.uniform(-500, 500) for _ in "xyz"]
            wreck.planks.append(piece)
        return wreck

    def animate(self, look: Solid, time: float) -> None:
        age = max(0.0, time - self.time)
        for piece in look.planks:
            piece.visible = age < FLIGHT_TIME and not reduced_motion()
            if piece.visible:
                height = max(0.1, self.crate.size / 2 + piece.climb * age - GRAVITY * age**2 / 2)
                piece.position = (piece.start + piece.velocity * age).at_height(height)
                piece.rotation = [spin * (age + 0.2) for spin in piece.spin]
                piece.scale = min(1, 4 * (FLIGHT_TIME - age))


class Crate(Fixture):
    """In a course file: [[hole.crate]] with a position and, if you like, any of the rest."""

    is_simple: ClassVar[bool] = True  # so --check fails a hole with crates if it finds no way
    position: Vec
    heading: Number = 0
    size: Annotated[float, Field(ge=1, le=6)] = 2  # units
    strength: NotNegative = 6  # units/s; a ball that hits it faster than this breaks it

    def shape(self, time: float) -> Box:
        return Box(self.position, Vec(self.size, self.size), self.heading)

    def span(self, time: float) -> tuple[float, float]:
        return 0, self.size * 0.8

    def touch(self, ball: Ball, contact: Contact, hole: Hole) -> None:
        impact = contact.closing_speed(ball.velocity)
        if impact > self.strength:
            hole.remove(self)
            hole.add(Wreck(crate=self, time=hole.time, velocity=ball.velocity))
            hole.emit("smash")
            ball.velocity *= KEPT_SPEED
        else:
            hole.emit("thud", strength=impact / 8)
            ball.bounce(contact, BOUNCE)

    def look(self) -> Solid:
        """A crate of size 2, scaled. Each side has a post, two rails and a brace."""
        brace = box(0.24, 1.9, 0.08, bevel=0).moved(y=-0.95).turned(z=53).moved(0, 0.8, 0.9)
        rail = box(1.7, 0.24, 0.26, bevel=0).moved(z=0.84)
        side = box(0.3, 1.6, 0.3, bevel=0).moved(0.84, 0, 0.84) + rail + rail.moved(y=1.34) + brace
        frame = Model.joined([side.turned(y=90 * number) for number in range(4)]).painted(BATTENS)
        boards = [
            box(0.56, 1.5, 1.8).moved(x=0.6 * n).painted(COLOR).shaded(1 - 0.08 * n * n) for n in (-1, 0, 1)
        ]
        return Solid(Model.joined([frame, *boards]).grounded(1.6, 0.8).scaled(self.size / 2))
