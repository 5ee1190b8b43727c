"""The score panel with its power meter, the message bar, Restart and the two dialogs."""

from collections.abc import Callable

from common import theme
from common.hud import Button, Dialog, Hud, Label, Meter, Panel
from common.view import Pixel
from ramp_rally.round import Round

METER_WIDTH = 210  # pixels
INSTRUCTIONS = (
    "Drag from the ball to aim, then release to swing. Use ramps, dodge the sweepers, and sink the putt."
)


def counted(number: int, word: str) -> str:
    return f"{number} {word}{'' if number == 1 else 's'}"


class GolfHud(Hud):
    def __init__(self, round: Round, more_levels: Callable[[], None]) -> None:
        super().__init__()
        self.score = Label(color=theme.ICE)
        self.meter = Meter(METER_WIDTH)
        title = Label("RAMP RALLY GOLF", theme.TITLE, bold=True)
        self.panel = self.pin(Panel(title, self.score, self.meter), "top left")
        self.restart = self.pin(Button("Restart", round.restart), "top right")
        self.message = Label(centred=True)
        self.bar = self.pin(Panel(self.message, padding=(22, 10), corner=21), "bottom")
        self.start = self.pin(Dialog("Ramp Rally", INSTRUCTIONS, {"Tee Off": round.tee_off}), "centre")
        buttons = {"Play Again": round.tee_off, "More levels": more_levels}
        self.finish = self.pin(Dialog("Course Clear", "", buttons, theme.GOLD), "centre")

    def follow(self, round: Round, power: float, ball: Pixel) -> None:
        self.score.text = round.summary()
        self.message.text = round.hole.state.message
        self.meter.value = power
        self.restart.shown = round.started
        self.start.shown = not round.started
        self.finish.shown = round.finished
        if round.finished:
            holes = "the hole" if len(round.scores) == 1 else f"all {len(round.scores)} holes"
            self.finish.words.text = f"You finished {holes} in {counted(round.total_strokes, 'stroke')}."
        for panel in (self.panel, self.bar):  # never hide the ball
            panel.opacity = 0.3 if panel.covers(*self.real(ball)) else 1.0
