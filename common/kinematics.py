"""Motion on flat ground, written by hand: friction, bounces, shapes to bump into, and springs.

The golf ball and the maze's ragdoll are both a circle that slides about, so both games use this.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from common.simulation import STEP, Point
from common.things import Number


class Vec(NamedTuple):
    """A place or a velocity on the ground: x to the right, z away from the camera."""

    x: Number  # in a level file; in play, any float
    z: Number

    def __add__(self, other: "Vec") -> "Vec":  # type: ignore[override]
        return Vec(self.x + other.x, self.z + other.z)

    def __sub__(self, other: "Vec") -> "Vec":
        return Vec(self.x - other.x, self.z - other.z)

    def __mul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return Vec(self.x * factor, self.z * factor)

    def __rmul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return self * factor

    def dot(self, other: "Vec") -> float:
        return self.x * other.x + self.z * other.z

    @property
    def length(self) -> float:
        return math.hypot(self.x, self.z)

    @property
    def heading(self) -> float:
        """Its direction in degrees: 0 points away from the camera, 90 to the right."""
        return math.degrees(math.atan2(self.x, self.z))

    def turned(self, degrees: float) -> "Vec":
        """This vector, turned clockwise as seen from above."""
        if not degrees:
            return self
        sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        return Vec(self.x * cos + self.z * sin, self.z * cos - self.x * sin)

    def capped(self, longest: float) -> "Vec":
        """This vector, shortened to `longest`, if it is longer."""
        length = self.length
        return self * (longest / length) if length > longest else self

    def blended(self, other: "Vec", share: float) -> "Vec":
        return self + (other - self) * share

    def at_height(self, y: float) -> Point:
        return self.x, y, self.z


ZERO = Vec(0.0, 0.0)


def toward(heading: float) -> Vec:
    """A vector of length 1 along a heading."""
    return Vec(0.0, 1.0).turned(heading)


def spiral(count: int, spacing: float) -> Iterator[Vec]:
    """Places round the origin, evenly spread and nearest first: for finding somewhere that is free."""
    return (toward(turn * 137.5) * (spacing * turn**0.5) for turn in range(count))


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))


def wave(time: float, period: float) -> float:
    """A sine wave: from 0 up to 1, down to -1 and back, once in each period."""
    return math.sin(math.tau * time / period)


def ease(value: float, target: float, rate: float, seconds: float) -> float:
    """Exponential easing: move towards a target by the same share each second, whatever the frame rate."""
    return target + (value - target) * math.exp(-rate * seconds)


def slowed(velocity: Vec, drag: float, friction: float = 0.0) -> Vec:
    """The velocity one step later. Drag (per second) grows with speed; friction (units/s²) does not."""
    speed = velocity.length
    left = speed * math.exp(-drag * STEP) - friction * STEP
    return velocity * (left / speed) if left > 0 else ZERO


class Contact(NamedTuple):
    """How a circle overlaps a shape."""

    normal: Vec  # the direction in which to push the circle out
    depth: float  # how far to push it
    velocity: Vec = ZERO  # of the surface that it touches

    def closing_speed(self, velocity: Vec) -> float:
        """How fast something with this velocity moves into the surface; 0 if it is moving away."""
        return max(0.0, (self.velocity - velocity).dot(self.normal))


def bounced(velocity: Vec, contact: Contact, restitution: float) -> Vec:
    """The velocity after a bounce. Restitution is the speed out for each unit of speed in."""
    return velocity + contact.normal * (contact.closing_speed(velocity) * (1 + restitution))


def _overlap(x: float, z: float, reach: float) -> Contact | None:
    """The contact for a centre that lies (x, z) from a shape's nearest point and must keep `reach` away."""
    distance = math.hypot(x, z)
    if distance >= reach:
        return None
    return Contact(Vec(x / distance, z / distance) if distance else Vec(0.0, -1.0), reach - distance)


class Circle(NamedTuple):
    centre: Vec
    radius: float
    heading: float = 0.0

    def contact(self, point: Vec, radius: float) -> Contact | None:
        """How a circle at `point` overlaps this shape, or None if it does not."""
        return _overlap(point.x - self.centre.x, point.z - self.centre.z, radius + self.radius)


class Box(NamedTuple):
    centre: Vec
    size: Vec  # width, and length along the heading
    heading: float = 0.0
    corner: float = 0.0  # the radius of its corners

    def contact(self, point: Vec, radius: float) -> Contact | None:
        """How a circle at `point` overlaps this shape, or None if it does not."""
        if math.dist(point, self.centre) > (self.size.x + self.size.z) / 2 + radius:
            return None  # a quick answer for the usual case
        x, z = (point - self.centre).turned(-self.heading)
        # A box with round corners is everything within `corner` of a smaller, sharp box.
        half_x, half_z = self.size.x / 2 - self.corner, self.size.z / 2 - self.corner
        past_x, past_z = abs(x) - half_x, abs(z) - half_z
        reach = radius + self.corner
        if past_x > 0 or past_z > 0:
            contact = _overlap(x - clamp(x, -half_x, half_x), z - clamp(z, -half_z, half_z), reach)
        elif past_x > past_z:  # the centre is inside: leave by the nearest side
            contact = Contact(Vec(math.copysign(1, x), 0.0), reach - past_x)
        else:
            contact = Contact(Vec(0.0, math.copysign(1, z)), reach - past_z)
        return contact and Contact(contact.normal.turned(self.heading), contact.depth)

    def corners(self) -> list[Vec]:
        x, z = self.size * 0.5
        return [self.centre + Vec(*at).turned(self.heading) for at in ((x, z), (x, -z), (-x, -z), (-x, z))]


Shape = Circle | Box


def surface_velocity(before: Shape, now: Shape, point: Vec) -> Vec:
    """How fast a moving shape's surface travels at a point, from where the shape was a step ago."""
    was_at = before.centre + (point - now.centre).turned(before.heading - now.heading)
    return (point - was_at) * (1 / STEP)


class Segment(NamedTuple):
    start: Vec
    end: Vec

    def contact(self, point: Vec, radius: float) -> Contact | None:
        """How a circle at `point` overlaps this line, or None if it does not."""
        (start_x, start_z), (end_x, end_z) = self
        along_x, along_z = end_x - start_x, end_z - start_z
        x, z = point.x - start_x, point.z - start_z
        share = clamp((x * along_x + z * along_z) / (along_x**2 + along_z**2), 0, 1)
        return _overlap(x - along_x * share, z - along_z * share, radius)

    def crosses(self, other: "Segment") -> bool:
        """Whether each line has its two ends on opposite sides of the other."""
        return self._splits(other) and other._splits(self)

    def _splits(self, other: "Segment") -> bool:
        (x, z), (to_x, to_z) = self
        first, second = ((at.x - x) * (to_z - z) - (at.z - z) * (to_x - x) for at in other)
        return first * second < 0


class Outline:
    """A patch of ground of any shape, given by its corners in order, either way round."""

    def __init__(self, corners: Sequence[Vec]) -> None:
        pairs = [
            (a, b) for a, b in zip(corners, [*corners[1:], corners[0]], strict=True) if math.dist(a, b) > 1e-6
        ]
        if sum(a.x * b.z - a.z * b.x for a, b in pairs) > 0:  # twice the area, if it runs anticlockwise
            pairs = [(b, a) for a, b in reversed(pairs)]
        self.edges = [Segment(*pair) for pair in pairs]  # clockwise
        self.corners = [edge.start for edge in self.edges]

    def bounds(self) -> Box:
        """Its bounding box: the smallest rectangle round it that is not turned."""
        low, high = (Vec(*map(pick, zip(*self.corners, strict=True))) for pick in (min, max))
        return Box(low.blended(high, 0.5), high - low)

    def grown(self, distance: float) -> list[Vec]:
        """The corners, with each edge moved outward by a distance."""
        outward = [toward((end - start).heading - 90) for start, end in self.edges]
        return [
            corner + (before + after) * (distance / max(0.2, 1 + before.dot(after)))
            for corner, before, after in zip(self.corners, [outward[-1], *outward[:-1]], outward, strict=True)
        ]

    def contains(self, point: Vec) -> bool:
        """Whether a point is inside. If so, a ray from it crosses the edges an odd number of times."""
        inside = False
        for start, end in self.edges:
            if (start.z > point.z) != (end.z > point.z):
                inside ^= point.x < start.x + (end.x - start.x) * (point.z - start.z) / (end.z - start.z)
        return inside


@dataclass
class Spring:
    """A damped spring: a number that moves towards a target, overshoots it and wobbles."""

    stiffness: float  # per second²: higher is quicker
    damping: float  # per second: lower wobbles for longer
    value: float = 0.0
    speed: float = 0.0
    previous: float = 0.0  # the value one step ago

    def step(self, target: float) -> None:
        self.previous = self.value
        self.speed += ((target - self.value) * self.stiffness - self.speed * self.damping) * STEP
        self.value += self.speed * STEP

    def shown(self, blend: float) -> float:
        """The value to draw, between the last two steps."""
        return self.previous + (self.value - self.previous) * blend
