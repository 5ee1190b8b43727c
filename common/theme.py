"""The pack's colours, fonts and spacing.

Colours are "#rrggbb", or "#rrggbbaa" to be see-through. Sizes are pixels of a window 720 high.
"""

from common.colors import AnyColor, code_of
from common.colors import rgba as rgba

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


def mix(first: AnyColor, second: AnyColor, share: float) -> str:
    """The colour that lies `share` of the way from the first to the second."""
    return code_of(tuple(a + (b - a) * share for a, b in zip(rgba(first), rgba(second), strict=True)))


def faded(color: AnyColor, opacity: float) -> str:
    """The same colour, but see-through: an opacity of 0 cannot be seen, and 1 is solid."""
    return code_of((*rgba(color)[:3], opacity))
