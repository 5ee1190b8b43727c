"""A platform: a block that never moves.

Try it: give the one in scenes/classic.toml a size of [3, 8, 3], and push a ragdoll off the top.
"""

from drop_dummy.body import Body, Cuboid, Part, Size

COLOR = "#47536b"


class Platform(Body):
    """In a scene file: [[platform]] with the position of its middle and, if you like, a size."""

    size: tuple[Size, Size, Size] = (3, 1.2, 3)
    colors = (COLOR,)
    group = ""
    friction = 1.0
    bounce = 1.0  # a bounce is the product of both bodies' numbers, so 1 leaves it to the other

    def parts(self) -> tuple[Part, ...]:
        return (Part(Cuboid(*self.size), mass=0),)
