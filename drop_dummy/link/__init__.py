"""What can join two bodies, or a body and a fixed point. Entity files import what they need from here."""

from drop_dummy.link.base import End, Link, knob, tube
from drop_dummy.link.constraints import (
    Axis,
    Damping,
    Distance,
    KeyPair,
    Length,
    Limits,
    MotorSpeed,
    Pivot,
    Stiffness,
    Torque,
)

__all__ = [
    "Axis",
    "Damping",
    "Distance",
    "End",
    "KeyPair",
    "Length",
    "Limits",
    "Link",
    "MotorSpeed",
    "Pivot",
    "Stiffness",
    "Torque",
    "knob",
    "tube",
]
