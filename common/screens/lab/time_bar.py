"""The lab's time controls: restart, rewind, step back, play, step, the timeline and the speed."""

from functools import partial
from typing import TYPE_CHECKING

from common import theme
from common.hud import Panel, Readout, Row, Slider
from common.screens.lab.style import BACKGROUND, button

if TYPE_CHECKING:
    from common.app.app import App

REWIND_SPEED = 2.0  # seconds back for each that the button is held
NARROWEST = 660  # pixels that it needs


class TimeBar(Panel):
    def __init__(self, app: "App") -> None:
        self.app = app
        press = app.keys.handle_in_play  # each button does what its key does
        self.rewind = button("Rewind", partial(press, ","), 76)
        self.play = button("Pause", partial(press, "p"), 68)
        self.timeline = Slider(self.scrub, lambda way: app.go_to(app.lab.rules.time + way / 4), 0)
        self.speed = Readout(18, theme.GOLD, True, 54, align=0.5)
        buttons = (
            button("Restart", app.restart, 76),
            self.rewind,
            button("Back", partial(press, "page up"), 56),
            self.play,
            button("Step", partial(press, "."), 56),
        )
        speeds = (button("−", partial(press, "-")), self.speed, button("+", partial(press, "+")))
        super().__init__(
            Row(*buttons, self.timeline, *speeds, gap=4),
            fill=BACKGROUND,
            border=theme.CLEAR,
            corner=0,
            padding=(12, 10),
        )
        self.held_for = 0.0

    def fill(self, zoom: float, right: int, height: int) -> None:
        """Lie along the window's bottom edge. The timeline takes whatever width the rest leaves."""
        zoom = min(zoom, right / NARROWEST)
        self.timeline.size = (0, 34)
        self.measure(zoom, 10_000)
        self.timeline.size = ((right - self.width) / zoom, 34)
        self.measure(zoom, 10_000)
        self.put(0, height - self.height)

    def scrub(self, share: float) -> None:
        first, last = self.app.lab.span
        self.app.go_to(first + (last - first) * share)

    def refresh(self, seconds: float) -> None:
        app, lab = self.app, self.app.lab
        self.held_for = self.held_for + seconds if self.rewind.pressed else 0.0
        if self.held_for > 0.3:  # any shorter, and it is a click
            app.go_to(lab.rules.time - seconds * REWIND_SPEED)
        first, last = lab.span
        self.timeline.share = (lab.rules.time - first) / (last - first) if last > first else 1
        self.play.lit, self.play.caption.text = app.paused, "Play" if app.paused else "Pause"
        self.speed.text = f"{lab.speed:g}×"
