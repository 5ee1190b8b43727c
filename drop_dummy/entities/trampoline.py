"""A trampoline: whatever lands on it is thrown back up.

Try it: give one a kick of 25, or tip it with a rotation to aim it at another.
"""

from typing import TYPE_CHECKING, Annotated

import numpy as np
from pydantic import Field

from common.kinematics import ZERO, Box, Vec
from common.stage import Model, box, patch, ring
from drop_dummy.body import Body, Cuboid, Part, Size, Vector

if TYPE_CHECKING:
    from drop_dummy.rules import Sandbox

HEIGHT = 0.7  # units
MAT_SHARE = 0.84  # of its width; the rest is the soft rim
GRIP = 0.45  # the share of a thing's sideways speed that a bounce takes away
RIM_COLOR = "#5a66b0"


class Trampoline(Body):
    """In a scene file: [[trampoline]] with the position of its middle and, if you like, a size."""

    size: Size = 4.6
    kick: Annotated[float, Field(ge=0, le=40)] = 15  # units/s at which things leave it
    colors = ("#62c4ff",)
    group = ""
    is_soft = True  # a thing must stay on it for a step, to be kicked

    def parts(self) -> tuple[Part, ...]:
        return (Part(Cuboid(self.size, HEIGHT, self.size), mass=0),)

    def on_step(self, level: "Sandbox") -> None:
        if not (contacts := level.contacts(self)):
            return
        up = np.array(Vector(0, 1, 0).turned(self.rotation))
        for thing in dict.fromkeys(one.thing for one in contacts if one.thing and up @ one.direction > 0.7):
            velocity = np.array(thing.velocity)
            rising = float(velocity @ up)
            if rising < self.kick / 2:  # or it is already on its way
                level.kick(thing, up * (self.kick - rising) - GRIP * (velocity - up * rising))
                level.emit("boing", self, 0.5)

    def look(self) -> list[Model]:
        """The rim and the ring are a darker shade of the mat's colour."""
        frame = box(self.size, HEIGHT, self.size, bevel=0).without_side((0, 1, 0))
        outer, inner = (Box(ZERO, Vec(side, side)).corners() for side in (self.size, self.size * MAT_SHARE))
        marks = patch(outer, inner) + ring(self.size * 0.13, self.size * 0.16, 20).moved(y=0.015)
        top = marks.painted(RIM_COLOR) + patch(inner)
        return [(frame.painted(RIM_COLOR) + top.moved(y=HEIGHT)).moved(y=-HEIGHT / 2)]
