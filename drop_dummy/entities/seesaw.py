"""A seesaw: a board that turns on two pins through its middle.

Try it: delete one of its pins, or give it a length of 16 for a longer throw.
"""

from common import theme
from common.things import Positive
from drop_dummy.body import Body, Cuboid, Part, Size
from drop_dummy.entities.pin import Pin
from drop_dummy.fitting import Fitting

WIDTH: Positive = 2.4  # units
THICKNESS: Positive = 0.4


class Seesaw(Body):
    """In a scene file: [[seesaw]] with the position of its middle. Tip it with rotation = [0, 0, degrees]."""

    length: Size = 11
    mass: Positive = 20
    colors = (theme.GOLD, theme.GREEN, theme.BLUE)
    friction = 1.3
    sound = "clack"

    def parts(self) -> tuple[Part, ...]:
        return (Part(Cuboid(self.length, THICKNESS, WIDTH), self.mass),)

    def comes_with(self) -> tuple[Fitting, ...]:
        return Pin(at=(0, 0, -WIDTH / 2)), Pin(at=(0, 0, WIDTH / 2))
