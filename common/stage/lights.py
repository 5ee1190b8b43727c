"""The description of a stage's lighting."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from common import theme
from common.simulation import Point
from common.things import Color, NotNegative, Number, Share, Thing

USUAL_STRENGTH = 0.7  # of a light that is given as just a colour


def with_strength(light: object) -> object:
    return (light, USUAL_STRENGTH) if isinstance(light, str) else light


def check_direction(direction: Point) -> Point:
    if direction[0] == direction[2] == 0:
        raise ValueError("must be a little to one side, such as [-1, 20, 0]")
    return direction


def check_range(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] >= ends[1]:
        raise ValueError("needs the smaller number first")
    return ends


Light = Annotated[tuple[Color, Annotated[float, Field(ge=0, le=100)]], BeforeValidator(with_strength)]
Direction = Annotated[tuple[Number, Number, Number], AfterValidator(check_direction)]
Range = Annotated[tuple[NotNegative, NotNegative], AfterValidator(check_range)]


class Lights(Thing):
    """Each light is a colour and a strength. At strength 1, white light shows a thing in its own colour."""

    background: Color = "#cfe6f5"  # the fog has this colour too
    sky: Light = ("#cfe4ff", 0.5)  # soft light from above...
    ground: Light = ("#8a9a80", 0.5)  # ...and from below: together, a hemisphere light
    sun: Light = ("#fff0d2", 0.85)  # the only light that casts shadows
    sun_from: Direction = (-18, 24, -12)
    rim: Light = ("#ffffff", 0.0)
    rim_from: Direction = (0, 1, 1)
    lamp: Light = ("#ffffff", 0.0)  # a point light, which Stage.move_lamp() moves
    fog_range: Range | None = None  # linear fog: where it starts, and where it hides all
    fog_density: Share = 0.0  # exponential fog, per unit of distance


def linear(color: str, strength: float) -> Point:
    """A screen colour as linear light (gamma decoding). Half grey gives a fifth of the light of white."""
    red, green, blue = (strength * share**2.2 for share in theme.rgba(color)[:3])
    return red, green, blue
