"""The lab's colours and buttons. A quantity has one colour, in its read-out, its graph and its arrow."""

from collections.abc import Callable

from common import theme
from common.hud import Button

WIDTH = 372  # pixels, of what is in the sidebar
BACKGROUND = "#171e33"
HEIGHT_COLOR = theme.CYAN
SPEED_COLOR = theme.GREEN
ACCELERATION_COLOR = theme.ORANGE
KINETIC_COLOR = "#ff8fb3"
POTENTIAL_COLOR = "#7fb2ff"
TOTAL_COLOR = theme.GOLD
OUTLINE = "#0a1020"  # round a mark, so that it shows on a light floor too


def button(text: str, action: Callable[[], object] = lambda: None, width: float = 36) -> Button:
    return Button(text, action, size=(width, 36), padding=(6, 0), corner=10)


def figure(value: float, unit: str) -> str:
    """Format a value with its unit: fewer decimals for large values, and kJ for large energies."""
    if unit == "J" and abs(value) >= 10_000:
        value, unit = value / 1000, "kJ"
    return f"{value:z.{2 if abs(value) < 100 else 1 if abs(value) < 1000 else 0}f} {unit}"
