"""A knob that is dragged along a track."""

from collections.abc import Callable

from common import theme
from common.hud.button import Button
from common.hud.panel import RoundedBox
from common.hud.widget import Widget
from common.kinematics import clamp

KNOB, TRACK = 22, 8  # pixels across


class Slider(Button):
    """Set `share`, from 0 to 1. `slide_to` is called with a share, and `slide_by` with -1 or 1 for a key."""

    def __init__(
        self, slide_to: Callable[[float], None], slide_by: Callable[[int], None], width: float
    ) -> None:
        super().__init__(Widget(), size=(width, 34), padding=(0, 0), corner=17)
        self.colors = ((theme.CLEAR, theme.CLEAR), (theme.SHADE, theme.CLEAR), (theme.SHADE, theme.CLEAR))
        self.slide_to, self.slide_by = slide_to, slide_by
        self.share = 0.0
        self.track, self.filled, self.knob = (
            RoundedBox(self, color, theme.CLEAR) for color in ("#bcd3f550", theme.GOLD, theme.WHITE)
        )
        self._drawn: object = None

    def drag(self, x: float) -> None:
        self.slide_to(clamp((x - self.pixel_x - self.height / 2) / max(1, self.width - self.height), 0, 1))

    def click(self, x: float) -> None:
        self.drag(x)

    def nudge(self, way: int) -> bool:
        self.slide_by(way)
        return True

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        drawn = (self.share, self.pixel_x, self.pixel_y, self.width, self.zoom)
        if drawn != self._drawn:
            self._drawn = drawn
            left, middle = self.pixel_x + self.height / 2, self.pixel_y + self.height / 2
            length, knob, track = self.width - self.height, KNOB * self.zoom, TRACK * self.zoom
            reached = length * clamp(self.share, 0, 1)
            self.track.fit(left, middle - track / 2, length, track, track)
            self.filled.fit(left, middle - track / 2, reached, track, track)
            self.knob.fit(left + reached - knob / 2, middle - knob / 2, knob, knob, knob)
