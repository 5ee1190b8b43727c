"""The bar along the bottom of the lab: the time controls, the timeline, and the way to the menu."""

from collections.abc import Callable
from functools import partial

from common import theme
from common.app.playback import Playback
from common.hud import Button, Icon, Panel, Readout, Row, Widget
from common.hud.widget import ANY_WIDTH
from common.input import actions
from common.screens.lab.style import GAP, button
from common.screens.lab.timeline import Timeline

REWIND_SPEED = 2.0  # seconds rewound for each second that the button is held
LONGEST_CLICK = 0.3  # seconds; after that, the button is being held
LENS = "ring 10,10,8; line 16,16 21.5,21.5; line 6.5,10 13.5,10"
TIMELINE_HEIGHT = 36  # pixels


class TimeBar(Panel):
    def __init__(self, playback: Playback, restart: Callable[[], None], others: list[Button]) -> None:
        def button_for(action: actions.Action, width: int = 36) -> Button:
            return button(action.button, playback.handlers[action], width)

        self.playback = playback
        self.rewind, self.play = button_for(actions.REWIND, 72), button_for(actions.PAUSE, 68)
        self.speed = Readout(18, theme.GOLD, bold=True, width=54, align=0.5)
        back, step = button_for(actions.STEP_BACK, 56), button_for(actions.STEP, 56)
        buttons = (button("Restart", restart, 72), self.rewind, back, self.play, step)
        speeds = (button_for(actions.SLOWER), self.speed, button_for(actions.FASTER))
        self.spacer = Widget()
        self.top_row = Row(*buttons, *speeds, self.spacer, *others, gap=GAP)

        self.clock = Readout(22, theme.WHITE, bold=True, width=104)
        self.timeline = Timeline(playback)
        self.zoom_out = button(Icon(LENS, 22), partial(self.timeline.zoom_by, -1))
        self.zoom_in = button(Icon(LENS + "; line 10,6.5 10,13.5", 22), partial(self.timeline.zoom_by, 1))
        self.bottom_row = Row(self.clock, self.timeline, self.zoom_out, self.zoom_in, gap=GAP)
        super().__init__(
            self.top_row,
            self.bottom_row,
            fill=theme.CLEAR,
            border=theme.CLEAR,
            corner=0,
            padding=(10, 6),
            gap=2,
        )
        self.box.hide()
        self.held_for = 0.0

    def fill(self, zoom: float, width: int, height: int) -> None:
        """Place the bar along the window's bottom edge. The timeline takes the width that is left."""
        self.spacer.width = 0
        self.timeline.size = (0, TIMELINE_HEIGHT)
        self.measure(zoom, ANY_WIDTH)
        if self.width > width:
            zoom *= 0.98 * width / self.width
            self.measure(zoom, ANY_WIDTH)
        self.spacer.width = width - self.width
        spare = self.top_row.width + self.spacer.width - self.bottom_row.width
        self.timeline.size = (spare / zoom, TIMELINE_HEIGHT)
        self.measure(zoom, ANY_WIDTH)
        self.put(0, height - self.height)

    def steer(self, seconds: float) -> None:
        self.held_for = self.held_for + seconds if self.rewind.pressed else 0.0
        if self.held_for > LONGEST_CLICK:
            self.playback.go_to(self.playback.rules.time - seconds * REWIND_SPEED)
        self.timeline.refresh(seconds)

    def refresh(self) -> None:
        playback = self.playback
        self.timeline.refresh(0)
        self.play.lit = playback.paused
        self.play.caption.text = "Play" if playback.paused else actions.PAUSE.button
        self.speed.text = f"{playback.speed:g}×"
        now = playback.rules.time
        self.clock.text = f"{now:.3f} s" if now < 100 else f"{now:.1f} s"
