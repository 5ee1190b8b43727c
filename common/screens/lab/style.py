"""The lab's colours, dashes and buttons. A quantity has one colour in its read-out, graph and arrow."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from common import theme
from common.hud import Button, Column, Label, Row, Widget
from common.hud.sketch import joined_up
from common.rotations import Array

WIDTH = 320  # pixels, of what is in the sidebar
BUTTON_HEIGHT, GAP = 36, 4  # pixels
DIMMED = 0.4  # the opacity of a button that has nothing to do
BACKGROUND = "#171e33"
OUTLINE = "#0a1020"  # round a mark, so that it shows on a light floor too
COLORS = {  # by a quantity's key; any other is white
    "height": theme.CYAN,
    "speed": theme.GREEN,
    "acceleration": theme.ORANGE,
    "momentum": "#c9a2ff",
    "kinetic": "#ff8fb3",
    "potential": "#7fb2ff",
    "elastic": "#5fe6d0",
    "heat": "#ff8a5c",
    "total": theme.GOLD,
    "force": theme.YELLOW,
    "weight": "#7fb2ff",
    "contact": "#ff8fb3",
    "friction": "#ff7a6b",
    "tension": "#5fe6d0",
    "spring": "#b6f05a",
    "drag": "#d5dcea",
}
PREFIXES = {"v": "speed", "a": "acceleration", "p": "momentum", "f": "force"}  # as in "vx"
SPARE_COLORS = (theme.CYAN, "#ff8fb3", theme.GOLD, theme.GREEN, "#c9a2ff", theme.ORANGE, theme.WHITE)

Dashes = tuple[float, ...]  # pixels drawn, pixels left out, and so on; a solid line has none
DASHES: tuple[Dashes, ...] = ((), (7, 7), (0, 6), (10, 6, 0, 6), (16, 8))


def color_of(key: str) -> str:
    """A component has the colour of its vector."""
    vector = PREFIXES.get(key[:-1]) or key[:-2]  # from "vx", or from "friction_x"
    return COLORS.get(key) or COLORS.get(vector, theme.WHITE)


def all_different(colors: Sequence[str]) -> list[str]:
    """The colours, with a spare one in place of each that is missing or repeated."""
    spare = (color for color in SPARE_COLORS if color not in colors)
    return [color if color and color not in colors[:n] else next(spare) for n, color in enumerate(colors)]


def dashed(points: Array, dashes: Dashes, zoom: float) -> Array:
    """The lines that draw a path through the points."""
    if not dashes:
        return joined_up(points)
    along = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    ends = np.cumsum((0, *dashes)) * zoom
    cuts = (np.arange(0, along[-1], ends[-1])[:, None] + ends[:-1]).ravel()
    return np.column_stack([np.interp(cuts, along, axis) for axis in points.T]).reshape(-1, 2, 2)


def round_step(least: float) -> float:
    """The first of ... 0.5, 1, 2, 5, 10 ... that is large enough, for the marks on a scale."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least)


def button(text: str | Widget, action: Callable[[], object] = lambda: None, width: float = 36) -> Button:
    return Button(text, action, text_size=15, size=(width, BUTTON_HEIGHT), padding=(2, 0), corner=10)


def in_rows(buttons: Sequence[Button], across: int) -> Column:
    """Buttons of one width, which fill the sidebar."""
    for each in buttons:
        each.size = ((WIDTH + GAP) / across - GAP, BUTTON_HEIGHT)
    rows = (Row(*buttons[first : first + across], gap=GAP) for first in range(0, len(buttons), across))
    return Column(*rows, gap=GAP)


def caption(text: str) -> Label:
    return Label(text, 14, theme.ICE, wrap=WIDTH)


def decimals_for(value: float, unit: str) -> int:
    if unit == "kg" and value < 1:
        return 3
    if abs(value) < 100:
        return 2
    return 1 if abs(value) < 1000 else 0


def figure(value: float, unit: str = "") -> str:
    """A value with its unit: fewer decimals for large values, and kJ for large energies."""
    if math.isnan(value):
        return "−"
    if unit == "J" and abs(value) >= 10_000:
        value, unit = value / 1000, "kJ"
    number = f"{value:z.{decimals_for(value, unit)}f}".replace("-", "−")
    return f"{number}{unit}" if unit in ("", "°") else f"{number} {unit}"
