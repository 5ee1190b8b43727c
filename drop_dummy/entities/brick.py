"""A brick: a light block of any size, for building.

Try it: set friction to 0.05, and see whether the tower in scenes/wrecking-ball.toml still stands.
"""

from common.things import Positive
from drop_dummy.body import Body, Cuboid, Part, Size


class Brick(Body):
    """In a scene file: [[brick]] with a position and, if you like, a size."""

    size: tuple[Size, Size, Size] = (3, 0.8, 0.8)
    mass: Positive = 5
    colors = ("#d9503f", "#f7b267", "#b5383c")
    sound = "clack"

    def parts(self) -> tuple[Part, ...]:
        return (Part(Cuboid(*self.size), self.mass),)
