"""A hinge: its second end turns about an axis, freely or by a motor.

Try it: set motor to 1, and every hinge turns by itself.
"""

from common import theme
from drop_dummy.link import Axis, KeyPair, Limits, Link, MotorSpeed, Pivot, Torque
from drop_dummy.rules import Sandbox

DRIVEN_SPEED = 2.0  # turns a second, for a hinge that has keys but no `motor`


class Hinge(Link):
    """In a scene file: [[hinge]] with its ends and an axis."""

    axis: Axis = (0, 0, 1)
    limits: Limits | None = None  # degrees from where it is placed, as in [-30, 90]
    motor: MotorSpeed | None = None  # turns a second
    torque: Torque = 300.0  # N·m; the most that the motor gives
    keys: KeyPair | None = None  # the first runs the motor forward, and the second backward
    coasts: bool = False  # whether it turns freely while neither key is held; if not, the motor brakes
    colors = (theme.YELLOW,)

    def listens_to(self) -> tuple[str, ...]:
        return self.keys or ()

    def constraint(self, level: Sandbox) -> Pivot:
        speed = self.motor
        if self.keys:
            forward, backward = (key in level.held_keys for key in self.keys)
            speed = (forward - backward) * (DRIVEN_SPEED if speed is None else speed)
            if self.coasts and not (forward or backward):
                speed = None
        return Pivot(self.axis, self.limits, speed, self.torque)
