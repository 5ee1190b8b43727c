"""A motor: a hinge that turns by itself, or while a key is held.

Try it: set WHEEL_SPEED to 5, and build a racing car.
"""

from typing import Self

from common import theme
from drop_dummy.entities.hinge import KEY_PAIRS, Hinge
from drop_dummy.link import End, MotorSpeed

WHEEL_SPEED: MotorSpeed = 1.2  # turns a second


class Motor(Hinge):
    """In a scene file: [[motor]], with the keys of a hinge."""

    motor: MotorSpeed | None = 0.5
    colors = (theme.ORANGE,)
    hint = "Drag from a wheel to a plank to make a car, or from a thing into the air to spin it"

    @classmethod
    def joining(cls, first: End, second: End) -> Self:
        """A car waits for its keys, or it would drive off while it was being built."""
        if first.mass and second.body and second.body.axle:
            return cls(ends=(first, second), motor=WHEEL_SPEED, keys=KEY_PAIRS[0])
        return cls(ends=(first, second), torque=min(100 * max(first.mass, second.mass, 3), 1e6))
