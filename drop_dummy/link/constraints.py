"""The two ways in which a link can hold its ends, and the types of the keys that describe them."""

import re
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from common.simulation import Point
from common.things import Number

SHORTEST, LONGEST = 0.05, 100.0  # units
WIDEST = 170  # degrees each way; nearer to 180, a hinge could not tell which limit it had passed
KEY_NAME = "[a-z0-9]|(up|down|left|right) arrow"


def check_axis(axis: Point) -> Point:
    if max(map(abs, axis)) < 1e-6:
        raise ValueError("should be a direction, such as [0, 0, 1], and not all zeros")
    return axis


def check_limits(limits: tuple[float, float]) -> tuple[float, float]:
    if not -WIDEST <= limits[0] <= limits[1] <= WIDEST:
        raise ValueError(f"should be the least and the most degrees, from -{WIDEST} to {WIDEST}")
    return limits


def check_keys(keys: tuple[str, ...]) -> tuple[str, ...]:
    if len(keys) != 2 or keys[0] == keys[1] or not all(re.fullmatch(KEY_NAME, key) for key in keys):
        raise ValueError('should be two small letters, digits or arrows, as in ["j", "k"] or "up arrow"')
    if "m" in keys:
        raise ValueError('cannot have "m", which always mutes the sound')
    return keys


Length = Annotated[float, Field(ge=SHORTEST, le=LONGEST)]
Stiffness = Annotated[float, Field(ge=0.01, le=1_000_000)]  # N/m
Damping = Annotated[float, Field(ge=0, le=100_000)]  # N for each m/s
Strength = Annotated[float, Field(ge=0.01, le=10_000_000)]  # N
Torque = Annotated[float, Field(ge=0, le=1_000_000)]  # N·m
MotorSpeed = Annotated[float, Field(ge=-20, le=20)]  # turns a second
Axis = Annotated[tuple[Number, Number, Number], AfterValidator(check_axis)]
Limits = Annotated[tuple[Number, Number], AfterValidator(check_limits)]
KeyPair = Annotated[tuple[str, ...], AfterValidator(check_keys)]


class Distance(NamedTuple):
    """Keeps the distance between the ends within a range. With a stiffness, it can be stretched beyond."""

    shortest: Annotated[float, Field(ge=0, le=LONGEST)]
    longest: Annotated[float, Field(ge=0, le=LONGEST)]
    stiffness: Stiffness | None = None
    damping: Damping = 0.0


class Pivot(NamedTuple):
    """Holds the ends together, and lets them turn only about one axis."""

    axis: Axis = (1, 0, 0)  # in the arena, as the link is added
    limits: Limits | None = None  # degrees; (0, 0) allows no turning at all
    speed: MotorSpeed | None = None  # None if it has no motor
    torque: Torque = 0.0  # the most that the motor can give

    @property
    def can_turn(self) -> bool:
        """False for a weld."""
        return self.limits != (0, 0)
