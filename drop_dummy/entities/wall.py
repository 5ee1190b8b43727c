"""A wall that shatters into bricks when something hits it hard enough, or when it is clicked.

Try it: give one a strength of 5000, and find something that can still get through.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from common import theme
from common.simulation import STEP
from common.stage import Model, Solid
from common.things import Positive
from drop_dummy.body import Body, Cuboid, Part, Size, Vector
from drop_dummy.entities.brick import Brick
from drop_dummy.machine import Switched
from drop_dummy.rules import Sandbox

BRICK_AREA: Positive = 0.75  # square units of the wall for each brick...
MOST_BRICKS = 24  # ...unless that would make more than about this many
SHADES = (0, 0.22, 0.1, 0.3, 0.04)  # how much lighter the bricks are, in turn
BURST = 3.0  # units/s at which they fly apart
WATCHED = 1.7  # units round it; nothing goes further in two steps


class Wall(Switched, Body):
    """In a scene file: [[wall]] with the position of its middle. Unturned, it stands across x."""

    size: tuple[Size, Size, Size] = (0.6, 3.2, 4.8)
    strength: Annotated[float, Field(ge=0, le=1e6)] = 250  # joules: the least ½mv² that breaks it
    mass: Positive = 60  # of all its bricks
    colors = ("#d9503f",)
    group = ""
    faces_middle = True
    start_sound = ""

    def parts(self) -> tuple[Part, ...]:
        return (Part(Cuboid(*self.size), mass=0),)

    def bricks(self) -> Iterator[tuple[Vector, Cuboid, str]]:
        """Each one's place in the wall, size and colour. Every other row begins with half a brick."""
        across = 0 if self.size[0] > self.size[2] else 2  # the axis along which the rows run
        long, high = self.size[across], self.size[1]
        side = math.sqrt(max(BRICK_AREA, long * high / MOST_BRICKS) / 2)
        rows = min(MOST_BRICKS, math.ceil(high / side - 0.5) or 1)
        count = min(MOST_BRICKS, math.ceil(long / side / 2 - 0.5) or 1)
        for row in range(rows):
            joints = sorted({0, count, *(n + row % 2 / 2 for n in range(count))})
            for number, (start, end) in enumerate(pairwise(joints)):
                place, size = [0, high * ((row + 0.5) / rows - 0.5), 0], [*self.size]
                place[across] = long * ((start + end) / 2 / count - 0.5)
                size[across], size[1] = max(0.05, long * (end - start) / count), high / rows
                shade = SHADES[(2 * row + number) % len(SHADES)]
                color = theme.mix(self.color or self.colors[0], "#ffd9a8", shade)[:7]  # as "#rrggbb"
                yield Vector(*place), Cuboid(*size), color

    def starts_on(self) -> bool:
        return False

    def on_step(self, level: Sandbox) -> None:
        """It breaks just before the hit, so that the thing ploughs into loose bricks."""
        for thing in level.near(self, WATCHED):
            if thing.solid and self.breaks_under(thing, level):
                self.shatter(level, Vector(*thing.velocity).normalized())
                return
        super().on_step(level)

    def breaks_under(self, thing: Body, level: Sandbox) -> bool:
        velocity = Vector(*thing.velocity)
        if thing.mass * velocity.length**2 / 2 <= self.strength:
            return False
        way = level.gap(thing, self)
        closing = velocity.dot(way.normalized())
        return way.length < 2 * STEP * closing and thing.mass * closing**2 / 2 > self.strength

    def run(self, level: Sandbox) -> None:
        facing = Vector(0, 0, 1) if self.size[0] > self.size[2] else Vector(1, 0, 0)
        self.shatter(level, facing.turned(self.rotation) * 2)

    def shatter(self, level: Sandbox, way: Vector) -> None:
        """The bricks fly apart, and the higher they are the faster they go that way."""
        level.emit("smash", self)
        level.remove(self)
        for place, size, color in self.bricks():
            mass = max(0.01, self.mass * math.prod(size) / math.prod(self.size))
            scatter = Vector(*(level.chance.uniform(-BURST, BURST) for _ in range(3)))
            scatter += way * (BURST * (0.5 + place.y / self.size[1]))
            position = self.position + place.turned(self.rotation)
            level.add(
                Brick(
                    position=position,
                    rotation=self.rotation,
                    size=size,
                    mass=mass,
                    color=color,
                    velocity=scatter,
                )
            )

    def look(self) -> Solid:
        return Solid(
            Model.joined([size.model().painted(color).moved(*place) for place, size, color in self.bricks()])
        )
