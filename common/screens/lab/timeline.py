"""The timeline: a ruler of seconds that is dragged to any step of the recording, and that zooms."""

import math

import numpy as np

from common import theme
from common.app.playback import Playback
from common.hud import Readout, Sketch, Slider
from common.kinematics import clamp
from common.screens.lab.style import round_step
from common.simulation import STEP

ZOOMS = (math.inf, 8.0, 2.0, 0.5)  # seconds across; at the last, a finger can choose a single step
SHORTEST = 2.0  # seconds across, before it is zoomed
LABEL_ROOM = 70  # pixels for each label, at least
MOST_LABELS = 16
KEY_STEPS = 40  # presses of an arrow key from end to end
SCROLL_RATE = 1.0  # widths a second, while the knob is held at an end


class Timeline(Slider):
    def __init__(self, playback: Playback) -> None:
        super().__init__(self.scrub, self.step_by, width=0)
        self.playback = playback
        self.level = 0  # in ZOOMS
        self.start, self.across = 0.0, SHORTEST  # seconds: at its left end, and from end to end
        self.past_end = 0  # -1 or 1 while the knob is held at an end
        self.ticks = Sketch()
        self.labels = [Readout(12, theme.ICE, align=0.5) for _ in range(MOST_LABELS)]
        for part in (self.ticks, *self.labels):  # not among its parts, which a button would lay out
            part.parent = self
        self.marked: object = None

    @property
    def zoomed_span(self) -> tuple[float, float] | None:
        return (self.start, self.start + self.across) if self.level else None

    def go_to(self, moment: float) -> None:
        self.playback.go_to(moment, exactly=True)

    def step_by(self, way: int) -> None:
        self.go_to(self.playback.rules.time + way * self.across / KEY_STEPS)

    def scrub(self, share: float) -> None:
        self.past_end = {0.0: -1, 1.0: 1}.get(share, 0)
        self.go_to(self.start + self.across * share)

    def zoom_by(self, way: int) -> None:
        """Zoom in (1) or out (-1), round the present moment. A level that would show it all is skipped."""
        first, last = self.playback.history.span
        levels = [0, *(n for n, across in enumerate(ZOOMS) if across < max(SHORTEST, last - first))]
        further = [level for level in levels[::way] if (level - self.level) * way > 0]
        self.level = further[0] if further else self.level
        self.start = self.playback.rules.time - ZOOMS[self.level] / 2

    def refresh(self, seconds: float) -> None:
        (first, last), now = self.playback.history.span, self.playback.rules.time
        if not self.level:  # it grows in whole seconds, so that its marks stay still long enough to be read
            self.start = math.floor(first)
            self.across = max(SHORTEST, 2 * math.ceil((last - self.start) / 2))
        else:
            self.across = ZOOMS[self.level]
            if self.pressed:
                self.start += self.past_end * self.across * SCROLL_RATE * seconds
            elif not self.start - STEP <= now <= self.start + self.across + STEP:
                self.start = now - self.across / 2
            self.start = max(first, min(self.start, last - self.across / 2))
        self.share = clamp((now - self.start) / self.across, 0, 1)

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        marked = (self.start, self.across, self.pixel_x, self.pixel_y, self.width)
        if marked != self.marked:
            self.marked = marked
            self.mark()

    def mark(self) -> None:
        """Draw the ticks above the track, and their times under it."""
        left, length, zoom = self.pixel_x + self.height / 2, max(1, self.width - self.height), self.zoom
        middle, end = self.pixel_y + self.height / 2, self.start + self.across

        def every(step: float) -> dict[float, float]:
            """The multiples of a step that are in view, each with its x."""
            times = np.arange(math.ceil(self.start / step - 1e-6), end / step + 1e-6) * step
            return {time: left + (time - self.start) / self.across * length for time in times.tolist()}

        step = round_step(self.across / min(MOST_LABELS - 1, length / zoom / LABEL_ROOM))
        fine = STEP if self.across == ZOOMS[-1] else step / 5
        for places, tall in ((every(fine), 10), (every(step), 14)):
            lines = [(x, middle - 6 * zoom, x, middle - tall * zoom) for x in places.values()]
            self.ticks.lines(lines, "#bcd3f5a0", 1.2 * zoom)
        self.ticks.show_all()
        labelled = list(every(step).items())
        for number, label in enumerate(self.labels):
            label.visible = number < len(labelled)
            if label.visible:
                time, x = labelled[number]
                label.text = f"{time:zg} s"
                label.measure(zoom, 0)
                label.put(round(x), round(middle + 7 * zoom))
