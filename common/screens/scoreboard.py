"""Shows what a level's things ask for: their counters, and a dialog when one of them ends the level."""

from collections.abc import Callable

from common import theme
from common.hud import Dialog, Hud, Label, Panel, Row
from common.scripting.level import MOST_COUNTERS, Status

WRAP = 220  # pixels, for a counter's label or its value
ENDINGS = {"won": ("You win!", theme.GOLD), "lost": ("You lose", theme.PINK)}


class Scoreboard:
    """Its widgets are made when they are first needed, since most levels need none."""

    def __init__(self, hud: Hud, endings: tuple[str, ...], restart: Callable[[], object]) -> None:
        self.hud, self.endings, self.restart = hud, endings, restart
        self.panel: Panel | None = None
        self.rows: list[tuple[Row, Label, Label]] = []
        self.dialogs: dict[str, Dialog] = {}
        self.closed = False  # whether the player has put the dialog away

    def refresh(self, status: Status) -> None:
        if status.counters or self.panel is not None:
            self.show_counters(status.counters)
        if not status.outcome:
            self.closed = False
        if status.outcome in self.endings and status.outcome not in self.dialogs:
            heading, color = ENDINGS[status.outcome]
            buttons = {"Play again": self.restart, "Look around": self.close}
            self.dialogs[status.outcome] = self.hud.pin(Dialog(heading, "", buttons, color), "centre")
        for outcome, dialog in self.dialogs.items():
            dialog.shown = outcome == status.outcome and not self.closed
            if dialog.shown:
                dialog.words.text, dialog.words.shown = status.verdict, bool(status.verdict)

    def close(self) -> None:
        self.closed = True

    def show_counters(self, counters: tuple[tuple[str, str], ...]) -> None:
        if self.panel is None:
            for _ in range(MOST_COUNTERS):
                label = Label(color=theme.ICE, wrap=WRAP)
                value = Label(color=theme.GOLD, bold=True, wrap=WRAP)
                self.rows.append((Row(label, value, gap=12), label, value))
            self.panel = self.hud.pin(Panel(*(row for row, _, _ in self.rows), gap=2), "top left")
        self.panel.shown = bool(counters)
        for number, (row, label, value) in enumerate(self.rows):
            row.shown = row.visible = number < len(counters)
            if row.shown:
                label.text, value.text = counters[number]
