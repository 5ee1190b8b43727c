"""A striped canopy, for the top of a fairground ride. Put it on a hinge that has a motor.

Try it: set STRIPES to 6, or hang one from a few balloons.
"""

from typing import Annotated

import numpy as np
from pydantic import Field

from common import theme
from common.kinematics import toward
from common.stage import Model, Solid, lathe, sphere
from common.things import Positive
from drop_dummy.body import Body, Cylinder, Part, Size

STRIPES: Annotated[int, Field(ge=4, le=48)] = 18
# (radius, height) points for a radius of 1: its underside, its rim and its roof
OUTLINE = ((0, -0.08), (1, -0.08), (1, 0.08), (0.55, 0.2), (0.22, 0.36), (0, 0.56))


class Canopy(Body):
    """In a scene file: [[canopy]] with the position of the middle of its rim and, if you like, a radius."""

    radius: Size = 2.5
    mass: Positive = 100
    colors = ("#f0384f",)

    def parts(self) -> tuple[Part, ...]:
        return (Part(Cylinder(self.radius, max(0.05, self.radius * 0.16)), self.mass),)

    def look(self) -> Solid:
        roof = lathe(OUTLINE, STRIPES)
        is_painted = np.arange(len(roof.triangles)) // 2 % STRIPES % 2 == 0  # a face is two triangles
        cloth = roof.only(is_painted).painted(self.color or self.colors[0])
        cloth += roof.only(~is_painted).painted("#fff6e6")
        lamps = [sphere(0.045, 6).moved(*toward(360 * n / STRIPES).at_height(0)) for n in range(STRIPES)]
        gold = Model.joined([*lamps, sphere(0.07, 8).moved(y=0.58)]).painted(theme.GOLD)
        return Solid((cloth + gold).scaled(self.radius))
