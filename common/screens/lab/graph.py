"""A graph against time, whose axes fit themselves to what is on it."""

import math

import numpy as np
from numpy.typing import NDArray

from common import theme
from common.hud import Label, Readout, Sketch, Widget
from common.hud.sketch import joined_up
from common.lab.data import READ_EVERY
from common.rotations import Array
from common.screens.lab.style import WIDTH
from common.simulation import STEP

SPANS = (2, 4, 10)  # seconds across: it widens as the time passes, and then scrolls
SCROLL = 2  # seconds at a time, so that the picture stays still long enough to be read
LEFT, TOP, BOTTOM = 46, 26, 20  # pixels round the plot, for the labels
TICK_SIZE = 14
SMALLEST_RANGE = 0.1  # or the tiny jitter of a body at rest would fill the graph
SMOOTH_STRIDE = 5  # readings to a line...
SHARP = 0.2  # ...unless the curve bends by more pixels than this from one to the next
GRID = "#bcd3f528"


def time_span(now: float, latest: float) -> tuple[float, float]:
    """The times at the left and right edges."""
    if latest <= SPANS[-1]:
        return 0, next(span for span in SPANS if latest <= span)
    end = math.ceil(min(latest, now + SPANS[-1] / 2) / SCROLL) * SCROLL
    return max(0, end - SPANS[-1]), max(end, SPANS[-1])


def rounded_up(value: float) -> float:
    """Round up to a number whose half is round too, for the labels of an axis."""
    power = 10 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10) if step * power >= value)


def curve(points: Array, gaps: NDArray[np.bool_]) -> Array:
    """Lines through the points, except into one that follows a gap. A smooth stretch needs only a few."""
    kept = gaps | np.roll(gaps, -1) | (np.arange(len(points)) % SMOOTH_STRIDE == 0)
    kept[1:-1] |= abs(np.diff(points[:, 1], 2)) > SHARP
    kept[-1:] = True
    return joined_up(points[kept])[~gaps[kept][1:]]


class Graph(Widget):
    def __init__(self, title: str, curves: dict[str, str]) -> None:
        """`curves` are the colours by name. With more than one, the names are shown as a key."""
        self.colors = list(curves.values())
        self.title = Label(title, color=self.colors[0] if len(curves) == 1 else theme.WHITE, bold=True)
        self.key = [Label(name, TICK_SIZE, color, bold=True) for name, color in curves.items() if name]
        self.values = [Readout(TICK_SIZE, theme.ICE, align=1) for _ in range(3)]
        self.times = [Readout(TICK_SIZE, theme.ICE, align=align) for align in (0.5, 0.5, 1)]
        super().__init__(self.title, *self.key, *self.values, *self.times)
        self.zoom = 1.0

    def measure(self, zoom: float, room: int) -> None:
        """The sidebar sets the height."""
        self.zoom, self.width = zoom, round(WIDTH * zoom)
        for part in self.parts:
            part.measure(zoom, room)

    @property
    def plot(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom edges of the plot."""
        left, top, bottom = (round(size * self.zoom) for size in (LEFT, TOP, BOTTOM))
        x, y = self.pixel_x, self.pixel_y
        return x + left, y + top, x + self.width, y + self.height - bottom

    def put(self, left: int, top: int) -> None:
        super().put(left, top)
        gap = round(7 * self.zoom)
        left, plot_top, right, bottom = self.plot
        self.title.put(left, top)
        end = right
        for label in reversed(self.key):
            label.put(end - label.width, top + self.title.height - label.height)
            end -= label.width + gap
        for share, value, time in zip((0, 0.5, 1), self.values, self.times, strict=True):
            value.put(left - gap, round(bottom + (plot_top - bottom) * share - value.height * 0.6))
            time.put(round(left + (right - left) * share), bottom + 1)

    def draw(
        self, sketch: Sketch, span: tuple[float, float], now: float, steps: Array, curves: Array
    ) -> None:
        """`curves` has a row for each colour, with a value for each step."""
        highest = rounded_up(max(SMALLEST_RANGE, curves.max(initial=0) * 0.999))
        lowest = -highest if curves.min(initial=0) < -0.02 * highest else 0
        for share, value, time in zip((0, 0.5, 1), self.values, self.times, strict=True):
            number = lowest + (highest - lowest) * share
            value.text = f"{number / 1000:g}k" if abs(number) >= 10_000 else f"{number:g}"
            time.text = f"{span[0] + (span[1] - span[0]) * share:g} s"

        left, top, right, bottom = (edge + 0.5 for edge in self.plot)  # the middle of a pixel is crispest
        sketch.lines([(left, y, right, y) for y in (top, (top + bottom) // 2 + 0.5)], GRID, 1)
        sketch.lines([(x, top, x, bottom) for x in ((left + right) // 2 + 0.5, right)], GRID, 1)
        sketch.lines([(left, top, left, bottom), (left, bottom, right, bottom)], theme.ICE, 1)
        x = float(np.interp(now, span, (left, right)))
        sketch.lines([x, top, x, bottom], "#ffffff80", 1.5 * self.zoom)

        across = np.interp(steps * STEP, span, (left, right))
        gaps = np.diff(steps, prepend=0) != READ_EVERY  # there are no readings from while the lab was closed
        for number in reversed(range(len(curves))):  # a total is drawn first and wide, so it hides nothing
            down = np.interp(curves[number], (lowest, highest), (bottom, top))
            width = 6 if number == 2 else 3
            sketch.lines(curve(np.column_stack([across, down]), gaps), self.colors[number], width * self.zoom)
