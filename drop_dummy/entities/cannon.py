"""A cannon: a click fires a ball. A ragdoll that touches it is loaded, and is fired instead.

Try it: give one every = 0.3 and a speed of 40.
"""

import math
from typing import Annotated

from pydantic import Field

from common import theme
from common.rotations import combined, from_angles, to_angles
from common.simulation import STEP
from common.stage import Model, Solid, box, lathe
from common.things import NotNegative, Positive
from drop_dummy.body import Body, Cuboid, Cylinder, Part, Vector
from drop_dummy.entities.ball import Ball
from drop_dummy.machine import Machine
from drop_dummy.rules import Sandbox

PIVOT = Vector(0, 1.45, 0)  # of its barrel, from its foot
BORE, BREECH, MUZZLE = 0.6, -0.4, 1.55  # units: the radius inside the barrel, and its ends from the pivot
BALL_RADIUS = 0.42
SEAT = 1.3  # units from the pivot to the middle of what is loaded
LOADS_WITHIN, STARTS_WITHIN = 0.2, 1.2  # units from a ragdoll: in play, and as the scene opens
LOOK_EVERY = 6  # steps between looks for a ragdoll
RELOAD = 1.0  # seconds after a shot before it takes another ragdoll
MOST_BALLS = 8  # it takes its oldest ball back after this many
BARREL = ((0, -1.3), (0.6, -1.15), (0.9, -0.7), (0.8, 1.2), (0.95, 1.25), (0.95, 1.55), (BORE, 1.55))
TYRE = ((0.68, -0.12), (0.95, -0.12), (0.95, 0.12), (0.68, 0.12), (0.68, -0.12))  # (radius, height) points
WOOD, IRON = "#c8853c", "#2b3448"


class Cannon(Machine):
    """In a scene file: [[cannon]] with the position of the middle of its foot."""

    angle: Annotated[float, Field(ge=0, le=90)] = 35  # degrees above the level
    speed: Annotated[float, Field(ge=1, le=100)] = 17  # units/s
    every: NotNegative = 0  # seconds from shot to shot while it is on; with 0 it fires once
    ball_mass: Positive = 20
    mass: Positive = 500
    colors = ("#e5483c",)
    friction = 0.9
    start_sound = ""

    def parts(self) -> list[Part]:
        """Its carriage, and a barrel that is really hollow: too narrow inside for knees to bend much."""
        tilt = (0, 0, 90 - self.angle)
        share = self.moving_mass / 30  # the base has 22 shares, and the other eight parts have one each
        long, middle = MUZZLE - BREECH, (MUZZLE + BREECH) / 2
        barrel = [(Cuboid(1.4, 0.7, 1.4), Vector(0, BREECH - 0.35, 0))]
        barrel += [(Cuboid(0.26, long, 1.2), Vector(x * (BORE + 0.13), middle, 0)) for x in (-1, 1)]
        barrel += [(Cuboid(1.2, long, 0.4), Vector(0, middle, z * (BALL_RADIUS + 0.22))) for z in (-1, 1)]
        return [
            Part(Cuboid(3, 0.3, 2), 22 * share, (0, 0.15, 0)),
            Part(Cuboid(1.1, 0.5, 2), share, (0, 0.55, 0)),
            *(Part(Cylinder(0.94, 0.24), share, (0, 0.95, z), (90, 0, 0)) for z in (-1.1, 1.1)),
            *(Part(shape, share, PIVOT + place.turned(tilt), tilt) for shape, place in barrel),
        ]

    def starts_on(self) -> bool:
        return bool(self.every)

    def on_start(self, level: Sandbox) -> None:
        self.fired_at = -1000.0  # seconds: long ago
        self.balls: list[Body] = []
        self.load(level, [thing for thing in level.near(self, STARTS_WITHIN, exact=True) if not thing.pose])
        super().on_start(level)  # last, so that what it has loaded does not count as a touch

    def on_step(self, level: Sandbox) -> None:
        if round(level.time / STEP) % LOOK_EVERY == 0 and level.time > self.fired_at + RELOAD:
            self.load(level, level.near(self, LOADS_WITHIN, exact=True))
        super().on_step(level)

    def switch(self, level: Sandbox, on: bool) -> None:
        """It fires at once, since a tap on its key may be over before the next step."""
        super().switch(level, on)
        if on:
            self.run(level)

    def run(self, level: Sandbox) -> None:
        if level.time > self.fired_at + self.every - STEP / 2:
            self.fire(level)
        if not self.every:
            self.on, self.switch_time = False, None

    def along(self, distance: float) -> Vector:
        """The place in the barrel that is this far from its pivot."""
        aim = Vector(math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle)), 0)
        return self.position + (PIVOT + aim * distance).turned(self.rotation)

    def contents(self, level: Sandbox) -> list[Body]:
        places = [self.along(distance) for distance in (0, 0.5, 1, 1.5)]
        nearby = level.near(self, 0, asleep=True)
        return [one for one in nearby if min(math.dist(one.position, place) for place in places) < BORE]

    def load(self, level: Sandbox, things: list[Body]) -> None:
        dolls = [thing for thing in things if thing.group == "Ragdolls" and not level.is_held(thing)]
        if dolls and not self.contents(level):
            level.straighten(dolls[0])
            turn = combined(from_angles(*self.rotation), from_angles(0, 0, 90 - self.angle))
            dolls[0].rotation, dolls[0].position = tuple(to_angles(turn)), self.along(SEAT)
            level.emit("pop", dolls[0], 0.6)

    def fire(self, level: Sandbox) -> None:
        self.fired_at = level.time
        shots = self.contents(level)
        if not shots:
            ball = Ball(
                position=self.along(SEAT),
                radius=BALL_RADIUS,
                mass=self.ball_mass,
                bounce=0.3,
                color="#4a5468",
            )
            shots = [level.add(ball)]
            self.balls += shots
            if len(self.balls) > MOST_BALLS:
                level.remove(self.balls.pop(0))
        kick = (self.along(1) - self.along(0)) * self.speed
        for shot in shots:
            shot.velocity = self.velocity + kick
        level.push(self, kick * -sum(shot.mass for shot in shots))
        level.emit("bang", shots[0])

    def look(self) -> Solid:
        barrel = lathe(BARREL, 14).painted(self.color or self.colors[0])
        barrel = barrel.painted(theme.GOLD, where=barrel.points[:, 1] > 1.22)
        barrel += lathe([(0.9, -0.3), (0.9, -0.05), (0.8, -0.05)], 14).painted(theme.GOLD)
        barrel += lathe([(BORE, MUZZLE), (BORE, BREECH), (0, BREECH)], 14).painted(IRON)
        spokes = [box(1.5, 0.14, 0.14, bevel=0).moved(y=-0.07).turned(y=turn) for turn in (0, 60, 120)]
        wheel = Model.joined([lathe(TYRE, 14), *spokes]).painted(WOOD)
        wheel += lathe([(0, -0.2), (0.22, -0.2), (0.22, 0.2), (0, 0.2)], 8).painted(IRON)
        frame = box(3, 0.3, 2, bevel=0) + box(1.1, 1.1, 1.95, bevel=0)
        wheels = [wheel.turned(x=90).moved(0, 0.95, z) for z in (-1.1, 1.1)]
        barrel = barrel.turned(z=90 - self.angle).moved(*PIVOT)
        return Solid(Model.joined([barrel, frame.painted(WOOD).shaded(0.7), *wheels]), gloss=0.3)
