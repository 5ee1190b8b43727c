"""The ball: how hard it is hit, and how it rolls, hops and stops.

Try it: set DRAG to 0.2 for a frozen fairway, or GRAVITY to 6 for golf on the Moon.
"""

import math
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from common import theme
from common.kinematics import ZERO, Contact, Vec, bounced, clamp, slowed
from common.rotations import UPRIGHT, about, combined, unit
from common.simulation import STEP, Physics, Point
from common.stage import Glow, Solid, Sparks, disc, lathe, sphere
from common.things import NotNegative, Positive, Share

RADIUS: Annotated[float, Field(ge=0.1, le=2)] = 0.4  # units
TURF = 0.2  # the height of the fairway's surface
BASE_SPEED: NotNegative = 7.0  # units/s: a shot leaves at BASE_SPEED + POWER_SPEED × power...
POWER_SPEED: NotNegative = 15.0
GENTLE_POWER: Positive = 0.25  # ...but below this power it eases down to nothing, so a short putt can drop
TOP_SPEED = min(32, 0.9 * RADIUS / STEP)  # units/s; any faster, and it could pass through a rail
DRAG: NotNegative = 0.8  # per second
FRICTION: NotNegative = 0.5  # units/s²
REST_SPEED: NotNegative = 0.2  # units/s
GRAVITY: Positive = 26.0  # units/s²
SLOPE_PULL = 0.55  # the share of gravity that pulls it down a slope; a rolling ball feels less than all
FASTEST_HOP = 6.5  # units/s, upward
LANDING_BOUNCE: Share = 0.35
HOP_OFF: Positive = 2.0  # units/s, upward and outward, from the top of a wall or the like
TRAIL_SPEED = 4.0  # units/s; faster than this, it leaves a trail
TRAIL_SPACING = 0.2  # units
TRAIL_TIME = 0.26  # seconds
TRAIL_COLOR = "#b8f4ff"


def launch_speed(power: float) -> float:
    """The speed of a shot, for a power from 0 to 1."""
    power = clamp(power, 0, 1)
    return (BASE_SPEED + POWER_SPEED * max(power, GENTLE_POWER)) * min(1, power / GENTLE_POWER)


@dataclass
class Ball:
    position: Vec
    velocity: Vec = ZERO
    height: float = 0.0  # of its underside, above the fairway
    climb: float = 0.0  # its upward speed
    floor: float = 0.0  # the height of whatever is under it
    previous: Point = field(init=False)  # its centre a step ago
    physics = Physics(GRAVITY)  # the lab's sliders change this

    def __post_init__(self) -> None:
        self.previous = self.centre()

    def centre(self) -> Point:
        return self.position.x, TURF + self.height + RADIUS, self.position.z

    @property
    def was_at(self) -> Vec:
        """Its position a step ago."""
        return Vec(self.previous[0], self.previous[2])

    @property
    def grounded(self) -> bool:
        return self.height <= self.floor + 0.01

    def bounce(self, contact: Contact, restitution: float) -> None:
        self.velocity = bounced(self.velocity, contact, self.physics.bouncy(restitution))

    def roll(self, slope: Vec, extra_drag: float) -> None:
        gravity, drag, friction, _ = self.physics
        if slope != ZERO:
            self.velocity += slope * (-gravity * SLOPE_PULL * STEP / (1 + slope.dot(slope)))
        friction *= gravity / GRAVITY  # a ball that weighs less presses less on the grass
        self.velocity = slowed(self.velocity, DRAG * drag + extra_drag, FRICTION * friction).capped(TOP_SPEED)
        self.position += self.velocity * STEP

    def fall(self, floor: float) -> None:
        rise = (floor - self.floor) / STEP  # a floor that rises under the ball throws it upward
        self.floor = floor
        self.climb -= self.physics.gravity * STEP
        self.height += self.climb * STEP
        if self.height <= floor:
            self.height = floor
            rebound = -self.climb * self.physics.bouncy(LANDING_BOUNCE) if self.climb < -3 else 0
            self.climb = min(rise + rebound, FASTEST_HOP)

    def hops_off(self, top: float, contact: Contact) -> bool:
        """If it has just come down on top of something, it hops towards the edge. Returns whether it has."""
        if self.height - self.climb * STEP < top - 0.01 or self.climb >= 0:
            return False
        self.height, self.climb = top, max(HOP_OFF, -self.climb * LANDING_BOUNCE)
        self.velocity += contact.normal * HOP_OFF
        return True

    def has_stopped(self, slope: Vec) -> bool:
        return self.velocity.length < REST_SPEED and self.grounded and slope.length < 0.02


class BallLook(Solid):
    def __init__(self) -> None:
        stripe = lathe([(RADIUS * 0.99, -0.07), (RADIUS * 1.02, 0), (RADIUS * 0.99, 0.07)], smooth=True)
        super().__init__(sphere(RADIUS) + stripe.painted(theme.BLUE).turned(z=60), gloss=0.8, glow=0.2)
        self.shadow = Glow(disc(RADIUS * 1.9, core=RADIUS * 0.7), color="#00100870")
        self.spin = unit(UPRIGHT)

    def follow(self, ball: Ball, blend: float, sparks: Sparks) -> None:
        x, y, z = (a + (b - a) * blend for a, b in zip(ball.previous, ball.centre(), strict=True))
        moved = Vec(x - self.x, z - self.z)
        if moved.length > 1e-4:  # it turns about a line across its path, once for each circumference
            self.spin = unit(
                combined(about((moved.z, 0, -moved.x), math.degrees(moved.length / RADIUS)), self.spin)
            )
            self.turn_to(self.spin.tolist())
        if ball.velocity.length > TRAIL_SPEED and moved.length < 4:  # a longer move is a teleport
            dots = math.ceil(moved.length / TRAIL_SPACING)
            for dot in range(dots):
                spot = (Vec(x, z) - moved * ((dot + 1) / dots)).at_height(y)
                sparks.burst(
                    spot, [TRAIL_COLOR], count=1, speed=0, rise=0, size=RADIUS * 0.62, life=TRAIL_TIME
                )
        self.position = (x, y, z)
        self.shadow.position = (x, TURF + 0.02, z)
        self.shadow.visible = ball.height >= 0
