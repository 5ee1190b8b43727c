"""Colours as people write them: "#ff8800", "#f80", or a name from web pages such as "red"."""

import difflib
import re

from PIL import ImageColor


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
