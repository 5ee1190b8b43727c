"""A hinge: its second end turns about an axis, freely or by a motor.

Try it: set motor to 1, and every hinge turns by itself.
"""

from functools import cache
from typing import Any

from common import theme
from common.kinematics import clamp
from common.stage import Model, box, lathe
from drop_dummy.link import Axis, KeyPair, Limits, Link, MotorSpeed, Pivot, Torque, tube
from drop_dummy.rules import Sandbox

DRIVEN_SPEED = 2.0  # turns a second, for a hinge that has keys but no `motor`
KEY_PAIRS = ("k", "j"), ("t", "g")  # that the player can give one: forward and backward
AXLE_PIECE = 3.0  # units; few pieces mean few triangles
STEEL, CASING = "#9aa6bf", "#39415a"


@cache
def axle() -> Model:
    return tube(0.1, AXLE_PIECE, sides=4).painted(STEEL)


@cache
def nut() -> Model:
    return lathe([(0.16, -0.04), (0.16, 0.1), (0, 0.14)], 5)


@cache
def motor_drum() -> Model:
    """A dark drum with a cogwheel on its end, which shows it turning."""
    drum = lathe([(0, -0.02), (0.27, -0.02), (0.27, 0.17), (0, 0.17)], 10).painted(CASING)
    teeth = [box(0.14, 0.08, 0.7, bevel=0).turned(y=60 * n) for n in range(3)]
    cog = Model.joined([*teeth, lathe([(0.23, 0), (0.23, 0.09), (0, 0.09)], 10)])
    return drum + cog.moved(y=0.16) + nut().scaled(0.6).moved(y=0.24).painted(CASING)


class Hinge(Link):
    """In a scene file: [[hinge]] with its ends and an axis."""

    axis: Axis = (0, 0, 1)  # the direction of its axle
    limits: Limits | None = None  # degrees from where it is placed, as in [-30, 90]
    motor: MotorSpeed | None = None  # turns a second
    torque: Torque = 300.0  # N·m; the most that the motor gives
    keys: KeyPair | None = None  # the first runs the motor forward, and the second backward
    coasts: bool = False  # whether it turns freely while neither key is held; if not, the motor brakes
    colors = (theme.CYAN,)
    piece_length = AXLE_PIECE
    hint = "Drag from a wheel to a plank, from one plank to another, or from a thing into the air"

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

    def choices(self, level: Sandbox) -> dict[str, dict[str, Any]]:
        speed = self.motor or 1.0
        keyed = {f"Keys {b.upper()} {a.upper()}": {"motor": speed, "keys": (a, b)} for a, b in KEY_PAIRS}
        return {
            "Run": {"motor": speed, "keys": None},
            "Reverse": {"motor": -speed},
            "Stop": {"motor": 0, "keys": None},
            "Faster": {"motor": clamp(speed * 1.5, -20, 20)},
            "Slower": {"motor": speed / 1.5},
            "Turn freely": {"motor": None, "keys": None},
            **keyed,
            **super().choices(level),
        }

    def look(self) -> Model:
        return axle()

    def end_look(self) -> Model:
        return nut() if self.motor is None and not self.keys else motor_drum()
