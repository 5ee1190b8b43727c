"""The pack's colours, fonts and spacing.

Colours are "#rrggbb", or "#rrggbbaa" to be see-through. Sizes are pixels of a window 720 high.
"""

import re

from common.colors import hex_color

NAVY = "#101421"
WHITE = "#ffffff"
INK = "#1a1405"  # dark text on a bright button
ICE = "#bcd3f5"  # less important text
GOLD = "#ffcf4d"
YELLOW = "#ffe14d"
ORANGE = "#ff8a24"
RED = "#f5483f"
PINK = "#ff4577"
PURPLE = "#9b5df0"
BLUE = "#3f8cff"
CYAN = "#35d6ff"
TEAL = "#14c4b0"
GREEN = "#4ade6a"
CLEAR = "#00000000"

PANEL = "#0a1020cc"
DIALOG = "#0a1020ec"
BORDER = "#bcd3f53c"
SHADE = "#ffffff20"  # the empty part of a meter

FONT = "fonts/Inter-Medium.otf"
BOLD_FONT = "fonts/Inter-Bold.otf"
SMALL = 13
BODY = 16
TITLE = 20
HEADING = 34

MARGIN = 16  # from the window's edge to a panel
PADDING = (18, 14)  # from a panel's edge to what is in it: across, down
GAP = 6
CORNER = 14

Rgba = tuple[float, float, float, float]


def rgba(color: str) -> Rgba:
    """Red, green, blue and opacity, each from 0 to 1."""
    if not re.fullmatch("#([0-9a-fA-F]{2}){3,4}", color):
        try:
            color = hex_color(color)
        except ValueError as error:
            raise ValueError(f"{color!r} {error}") from None
    red, green, blue, opacity, *_ = bytes.fromhex(color.removeprefix("#") + "ff")
    return red / 255, green / 255, blue / 255, opacity / 255


def mix(first: str, second: str, share: float) -> str:
    """The colour that lies `share` of the way from the first to the second."""
    pairs = zip(rgba(first), rgba(second), strict=True)
    return "#" + bytes(round(255 * (a + (b - a) * share)) for a, b in pairs).hex()
