"""Colours as people write them: "#ff8800", "#f80", a name from web pages such as "red", or color.orange."""

import difflib
import re
from typing import Any

from PIL import ImageColor

Rgba = tuple[float, float, float, float]
AnyColor = Any  # text as above, "#rrggbbaa", or three or four numbers such as one of Ursina's colours


def hex_color(color: str) -> str:
    """The same colour as "#rrggbb". Raises ValueError if it is not one."""
    if re.fullmatch("#[0-9a-fA-F]{6}", color):
        return color
    name = re.sub("[ _-]", "", color.lower())  # so "light blue" is "lightblue"
    if name in ImageColor.colormap or re.fullmatch("#[0-9a-f]{3}", name):
        return "#" + bytes(ImageColor.getrgb(name)).hex()
    guesses = difflib.get_close_matches(name[:40], ImageColor.colormap, n=1, cutoff=0.75)
    raise ValueError(
        f'is not a colour: write a name like "{guesses[0] if guesses else "red"}", or a code like "#ff8800"'
    )


def rgba(color: AnyColor) -> Rgba:
    """Red, green, blue and opacity, each from 0 to 1."""
    try:
        if isinstance(color, str):
            code = color if re.fullmatch("#?[0-9a-fA-F]{6}([0-9a-fA-F]{2})?", color) else hex_color(color)
            levels = bytes.fromhex(code.removeprefix("#") + "ff")
            return levels[0] / 255, levels[1] / 255, levels[2] / 255, levels[3] / 255
        red, green, blue, opacity = map(float, color if len(color) == 4 else (*color, 1))
    except (TypeError, ValueError) as error:
        advice = 'is not a colour: write "red", "#ff8800" or color.orange'
        reason = error if isinstance(color, str) else advice
        raise ValueError(f"{color!r} {reason}") from None
    full = 255 if max(red, green, blue) > 2 else 1  # older tutorials write color.rgb(255, 136, 0)
    return red / full, green / full, blue / full, opacity / 255 if opacity > 2 else opacity


def as_text(color: AnyColor) -> AnyColor:
    """One of Ursina's colours as "#rrggbb". Anything else stays as it is."""
    return code_of(rgba(color)[:3]) if hasattr(color, "tint") else color


def code_of(shares: tuple[float, ...]) -> str:
    return "#" + bytes(round(255 * min(1, max(0, share))) for share in shares).hex()
