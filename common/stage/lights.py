"""The description of a stage's lighting."""

from typing import NamedTuple

from common import theme
from common.simulation import Point


class Lights(NamedTuple):
    """Each light is a colour and a strength. At strength 1, white light shows a thing in its own colour."""

    background: str  # the fog has this colour too
    sky: tuple[str, float]  # soft light from above...
    ground: tuple[str, float]  # ...and from below: together, a hemisphere light
    sun: tuple[str, float]  # the only light that casts shadows
    sun_from: Point
    rim: tuple[str, float] = (theme.WHITE, 0.0)
    rim_from: Point = (0, 1, 1)
    lamp: tuple[str, float] = (theme.WHITE, 0.0)  # a point light, which Stage.move_lamp() moves
    fog_range: tuple[float, float] | None = None  # linear fog: where it starts, and where it hides all
    fog_density: float = 0.0  # exponential fog, per unit of distance


def linear(color: str, strength: float) -> Point:
    """A screen colour as linear light (gamma decoding). Half grey gives a fifth of the light of white."""
    red, green, blue = (strength * share**2.2 for share in theme.rgba(color)[:3])
    return red, green, blue
