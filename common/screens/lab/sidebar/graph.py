"""A graph against time, whose axes fit themselves to what is on it. A click on it goes to that moment."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from common import theme
from common.hud import Button, Label, Readout, Sketch, Widget
from common.lab.data import READ_EVERY
from common.lab.logbook import Logbook
from common.lab.quantities import QUANTITIES
from common.lab.rows import SYSTEM
from common.rotations import Array
from common.screens.lab.sidebar.readouts import measured
from common.screens.lab.style import BACKGROUND, DASHES, WIDTH, Dashes, all_different, color_of, dashed
from common.simulation import STEP
from common.words import short

SPANS = (2, 4, 10)  # seconds across: it widens as the time passes, and then scrolls
SCROLL = 2  # seconds at a time, so that the picture stays still long enough to be read
LEFT, BOTTOM, LINE = 42, 20, 20  # pixels: for the labels of the axes, and for each line of the title
SAMPLE = 22  # pixels of a curve that stand before its name
TEXT_SIZE = 14
SMALLEST_RANGE = 0.1  # or the tiny jitter of a body at rest would fill the graph
SPIKE = 4  # readings; a force that is over sooner is a knock, and may go off the graph
SMOOTH_STRIDE = 3  # readings to a line...
SHARP = 0.2  # ...unless the curve bends by more pixels than this from one to the next
GRID = "#bcd3f528"
FAINT = 0.35  # the opacity of the last run's curves
LABEL_SHARES = (0, 0.5, 1)  # how far along an axis its labels are
TITLES = {
    "J": "Energy",
    "N": "Force",
    "m": "Position",
    "m/s": "Velocity",
    "m/s²": "Acceleration",
    "kg·m/s": "Momentum",
}

Span = tuple[float, float]  # the times at the left and right edges


class Curve(NamedTuple):
    key: str
    body: str  # or "", for whichever is chosen
    name: str
    color: str
    dashes: Dashes


def curves_for(keys: list[str], colors: dict[str, str]) -> list[Curve]:
    """A curve for each quantity of each body. `colors` are the bodies', if several are compared."""
    curves: list[Curve] = []
    for key, color in zip(keys, all_different([color_of(key) for key in keys]), strict=True):
        quantity = QUANTITIES[key]
        bodies = [""] if quantity.system_only or not colors else list(colors)
        for body in bodies:
            name = quantity.name
            if body:
                owner = "System" if body == SYSTEM else short(body, 10)
                name = f"{owner} {quantity.symbol}" if len(keys) > 1 else owner
            curves.append(Curve(key, body, name, colors.get(body, color), DASHES[len(curves) % len(DASHES)]))
    return curves


def time_span(now: float, latest: float) -> Span:
    if latest <= SPANS[-1]:
        return 0, next(span for span in SPANS if latest <= span)
    end = math.ceil(min(latest, now + SPANS[-1] / 2) / SCROLL) * SCROLL
    return max(0, end - SPANS[-1]), max(end, SPANS[-1])


def rounded_up(value: float) -> float:
    """Round up to a number whose half is round too, for the labels of an axis."""
    power = 10 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10) if step * power >= value)


def value_range(values: Array, has_knocks: bool) -> tuple[float, float]:
    """The values at the bottom and the top of a graph."""
    if has_knocks and len(values) > SPIKE:
        runs = np.array([values[n : n - SPIKE] for n in range(SPIKE)])  # a column for each run of readings
        lasting = abs(runs).min(0).max()
        if lasting > SMALLEST_RANGE:
            values = values[abs(values) <= 1.2 * lasting]
    low, high = values.min(initial=0), values.max(initial=0)
    most = rounded_up(max(SMALLEST_RANGE, max(high, -low) * 0.999))
    if low >= -0.02 * most:
        return 0, most
    return (-most, most) if high > 0.02 * most else (-most, 0)


def thinned(points: Array) -> Array:
    """A smooth stretch of a curve needs only a few of its points."""
    kept = np.arange(len(points)) % SMOOTH_STRIDE == 0
    kept[1:-1] |= abs(np.diff(points[:, 1], 2)) > SHARP
    kept[-1] = True
    return points[kept]


class Graph(Button):
    def __init__(self, curves: list[Curve], go_to: Callable[[float], None], has_times: bool) -> None:
        super().__init__(Widget())
        self.box.hide()
        self.curves, self.go_to, self.has_times = curves, go_to, has_times
        name, _, self.unit, *_ = QUANTITIES[curves[0].key]
        name = name if len({curve.key for curve in curves}) == 1 else TITLES.get(self.unit, name)
        has_legend = len(curves) > 1
        self.title = Label(f"{name} ({self.unit})", 15, theme.WHITE if has_legend else curves[0].color, True)
        self.legend = [Label(curve.name, 13, curve.color, bold=True) for curve in curves if has_legend]
        self.values = [Readout(TEXT_SIZE, theme.ICE, align=1) for _ in LABEL_SHARES]
        self.times = [Readout(TEXT_SIZE, theme.ICE, align=align) for align in (0.5, 0.5, 1) if has_times]
        self.sketch = Sketch()
        self.sketch.parent = self
        for label in (self.title, *self.legend, *self.values, *self.times):
            self.add(label)
        self.span: Span = (0, SPANS[0])
        self.plot_height = 0  # the sidebar sets it

    def measure(self, zoom: float, room: int) -> None:
        self.zoom, self.width = zoom, round(WIDTH * zoom)
        for part in self.parts:
            part.measure(zoom, room)
        self.offsets = []  # of each name in the legend, which runs on from the title
        x, y = self.title.width + 4 * zoom, 0.0
        for label in self.legend:
            if x + (SAMPLE + 6) * zoom + label.width > self.width:
                x, y = 0, y + LINE * zoom
            self.offsets.append((round(x + (SAMPLE + 6) * zoom), round(y + 2 * zoom)))
            x += (SAMPLE + 8) * zoom + label.width
        self.plot_top = round(y + (LINE + 7) * zoom)
        self.height = self.plot_top + self.plot_height + round((BOTTOM if self.has_times else 5) * zoom)

    @property
    def plot(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom edges of the plot."""
        top = self.pixel_y + self.plot_top
        return self.pixel_x + round(LEFT * self.zoom), top, self.pixel_x + self.width, top + self.plot_height

    def put(self, left: int, top: int) -> None:
        Widget.put(self, left, top)
        self.title.put(left, top)
        for label, (x, y) in zip(self.legend, self.offsets, strict=True):
            label.put(left + x, top + y)
        left, top, right, bottom = self.plot
        for share, value in zip(LABEL_SHARES, self.values, strict=True):
            y = round(bottom + (top - bottom) * share - value.height * 0.55)
            value.put(left - round(6 * self.zoom), y)
        for share, time in zip(LABEL_SHARES, self.times, strict=False):
            time.put(round(left + (right - left) * share), bottom + round(3 * self.zoom))

    def drag(self, x: float) -> None:
        left, _, right, _ = self.plot
        self.go_to(float(np.interp(x, (left, right), self.span)))

    def click(self, x: float) -> None:
        self.drag(x)

    def readings(self, logbook: Logbook, chosen: str) -> list[tuple[Array, Array]]:
        """The steps and the values of each curve."""
        found = []
        for key, body, *_ in self.curves:
            steps, rows = logbook.track(measured(key, body or chosen), *(round(t / STEP) for t in self.span))
            values = QUANTITIES[key].of(rows)
            known = np.isfinite(values)
            found.append((steps[known], values[known]))
        return found

    def draw(self, span: Span, now: float, chosen: str, logbook: Logbook, last_run: Logbook | None) -> None:
        self.span = self.span if self.pressed else span  # or it would scroll away from under the pointer
        this = self.readings(logbook, chosen)
        last = self.readings(last_run, chosen) if last_run else []
        everything = np.concatenate([values for _, values in this + last])
        ends = value_range(everything, has_knocks=self.unit in ("N", "m/s²"))
        self.draw_axes(ends, now)
        left, top, right, bottom = self.plot
        for run, opacity in ((last, FAINT), (this, 1.0)):
            for curve, (steps, values) in zip(self.curves, run, strict=False):
                if not len(steps):
                    continue
                across = np.interp(steps * STEP, self.span, (left, right))
                down = np.interp(values, ends, (bottom, top))
                gaps = np.flatnonzero(np.diff(steps) != READ_EVERY) + 1  # as from while the lab was closed
                for points in np.split(np.column_stack([across, down]), gaps):
                    self.draw_line(thinned(points), curve, opacity)
        for curve, label in zip(self.curves, self.legend, strict=False):
            x, y = label.pixel_x - 4 * self.zoom, label.pixel_y + label.height / 2
            self.draw_line(np.array([(x - (SAMPLE - 3) * self.zoom, y), (x, y)]), curve, 1.0)
        self.sketch.show_all()

    def draw_line(self, points: Array, curve: Curve, opacity: float) -> None:
        color = theme.mix(BACKGROUND, curve.color, opacity)
        width = 3 if opacity == 1 else 2
        self.sketch.lines(dashed(points, curve.dashes, self.zoom), color, width * self.zoom)

    def draw_axes(self, ends: tuple[float, float], now: float) -> None:
        for share, value in zip(LABEL_SHARES, self.values, strict=True):
            number = ends[0] + (ends[1] - ends[0]) * share
            value.text = (f"{number / 1000:g}k" if abs(number) >= 1000 else f"{number:zg}").replace("-", "−")
        for share, time in zip(LABEL_SHARES, self.times, strict=False):
            time.text = f"{round(self.span[0] + (self.span[1] - self.span[0]) * share, 2):g} s"
        left, top, right, bottom = (edge + 0.5 for edge in self.plot)  # the middle of a pixel is crispest
        middle, centre = (top + bottom) // 2 + 0.5, (left + right) // 2 + 0.5
        across = [(left, y, right, y) for y in (top, middle, bottom)]
        self.sketch.lines([*across, *((x, top, x, bottom) for x in (centre, right))], GRID, 1)
        zero = middle  # the time axis is where the value is 0
        if ends[0] == 0:
            zero = bottom
        elif ends[1] == 0:
            zero = top
        self.sketch.lines([(left, top, left, bottom), (left, zero, right, zero)], theme.ICE, 1)
        x = float(np.interp(now, self.span, (left, right)))
        self.sketch.lines([x, top, x, bottom], "#ffffff80", 1.5 * self.zoom)
