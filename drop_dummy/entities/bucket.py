"""A bucket: a square tub that is open at the top.

Try it: hang one on a rope that has a strength, and fill it with boxes.
"""

from common.things import Positive
from drop_dummy.body import Body, Cuboid, Part, Size

THICKNESS = 0.2  # units


class Bucket(Body):
    """In a scene file: [[bucket]] with the position of the middle of its floor."""

    width: Size = 2.0  # inside
    height: Size = 1.2
    mass: Positive = 10
    colors = ("#3f9be0",)
    sound = "bonk"

    def parts(self) -> list[Part]:
        out, up, share = (self.width + THICKNESS) / 2, (self.height - THICKNESS) / 2, self.mass / 5
        parts = [Part(Cuboid(self.width, THICKNESS, self.width), share)]
        for side in (-out, out):
            parts.append(Part(Cuboid(THICKNESS, self.height, self.width), share, (side, up, 0)))
            parts.append(Part(Cuboid(2 * out + THICKNESS, self.height, THICKNESS), share, (0, up, side)))
        return parts
