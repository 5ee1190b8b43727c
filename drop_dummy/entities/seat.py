"""A swing seat, which faces the way that a rider does. Hang it from the top of its two posts.

Try it: hang one from a single spring, and put a rider in it.
"""

from functools import cache

from common.stage import Model, box
from common.things import Positive
from drop_dummy.body import Body, Cuboid, Part

WIDTH, DEPTH, THICKNESS = 1.5, 0.8, 0.16  # units
BACK, POSTS = 0.9, 1.6  # units high. The posts reach above a rider's middle, so that it hangs upright.


@cache
def chair() -> Model:
    post = box(0.1, POSTS, 0.1, bevel=0)
    back = box(WIDTH, BACK, 0.12, bevel=0).moved(z=DEPTH / 2)
    pan = box(WIDTH, THICKNESS, DEPTH, bevel=0).moved(y=-THICKNESS / 2)
    return pan + back + post.moved(-WIDTH / 2) + post.moved(WIDTH / 2)


class Seat(Body):
    """In a scene file: [[seat]] with the position of the middle of its pan."""

    mass: Positive = 8
    colors = ("#fff6e6",)
    sound = "clack"

    def parts(self) -> tuple[Part, ...]:
        pan, back = Cuboid(WIDTH, THICKNESS, DEPTH), Cuboid(WIDTH, BACK, 0.12)
        return Part(pan, self.mass / 2), Part(back, self.mass / 2, (0, BACK / 2, DEPTH / 2))

    def look(self) -> Model:
        return chair()
