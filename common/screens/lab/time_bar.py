"""The lab's time controls: restart, rewind, step back, play, step, the timeline and the speed."""

from collections.abc import Callable

from common import theme
from common.app.playback import Playback
from common.hud import Button, Panel, Readout, Row, Slider
from common.input import actions
from common.screens.lab.style import BACKGROUND, button

REWIND_SPEED = 2.0  # seconds rewound for each second that the button is held
NARROWEST = 660  # pixels of width that the bar needs


class TimeBar(Panel):
    def __init__(self, playback: Playback, restart: Callable[[], None]) -> None:
        def button_for(action: actions.Action, width: int = 36) -> Button:
            return button(action.button, playback.handlers[action], width)

        self.playback = playback
        self.rewind, self.play = button_for(actions.REWIND, 76), button_for(actions.PAUSE, 68)
        self.timeline = Slider(self.scrub, lambda way: playback.go_to(playback.rules.time + way / 4), 0)
        self.speed = Readout(18, theme.GOLD, True, 54, align=0.5)
        back, step = button_for(actions.STEP_BACK, 56), button_for(actions.STEP, 56)
        buttons = (button("Restart", restart, 76), self.rewind, back, self.play, step)
        speeds = (button_for(actions.SLOWER), self.speed, button_for(actions.FASTER))
        super().__init__(
            Row(*buttons, self.timeline, *speeds, gap=4),
            fill=BACKGROUND,
            border=theme.CLEAR,
            corner=0,
            padding=(12, 10),
        )
        self.held_for = 0.0

    def fill(self, zoom: float, right: int, height: int) -> None:
        """Place the bar along the window's bottom edge. The timeline takes the width that is left."""
        zoom = min(zoom, right / NARROWEST)
        self.timeline.size = (0, 34)
        self.measure(zoom, 10_000)
        self.timeline.size = ((right - self.width) / zoom, 34)
        self.measure(zoom, 10_000)
        self.put(0, height - self.height)

    def scrub(self, share: float) -> None:
        first, last = self.playback.history.span
        self.playback.go_to(first + (last - first) * share)

    def refresh(self, seconds: float) -> None:
        playback = self.playback
        self.held_for = self.held_for + seconds if self.rewind.pressed else 0.0
        if self.held_for > 0.3:  # any shorter, and it is a click
            playback.go_to(playback.rules.time - seconds * REWIND_SPEED)
        first, last = playback.history.span
        self.timeline.share = (playback.rules.time - first) / (last - first) if last > first else 1
        self.play.lit = playback.paused
        self.play.caption.text = "Play" if playback.paused else actions.PAUSE.button
        self.speed.text = f"{playback.speed:g}×"
