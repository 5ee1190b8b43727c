"""A heading, some words and a button, for the middle of the window."""

from collections.abc import Callable

from common import theme
from common.hud.button import Button
from common.hud.label import Label
from common.hud.panel import Panel, Plate

WIDTH = 480


class Dialog(Panel):
    """While one is shown, Enter presses its button."""

    def __init__(
        self, heading: str, words: str, button: str, action: Callable[[], object], border: str = theme.BORDER
    ) -> None:
        self.heading = Label(heading, theme.HEADING, bold=True, centred=True)
        self.words = Label(words, color=theme.ICE, centred=True, wrap=WIDTH - 60)
        self.button = Button(button, action, bright=True, text_size=18, size=(170, 48))
        super().__init__(
            self.heading,
            Plate(48, 4, theme.GOLD),
            self.words,
            self.button,
            fill=theme.DIALOG,
            border=border,
            line=1 if border == theme.BORDER else 2,
            corner=22,
            size=(WIDTH, 0),
            padding=(30, 28),
            gap=14,
            align=0.5,
        )
