"""Panels for the middle of the window, which take the keyboard while they are shown."""

from collections.abc import Callable, Mapping
from typing import Any

from common import theme
from common.hud.button import Button
from common.hud.label import Label
from common.hud.panel import Panel, Plate
from common.hud.widget import Row, Widget

WIDTH = 480
MOVES = {"up arrow": -1, "left arrow": -1, "down arrow": 1, "right arrow": 1, "tab": 1}


class Sheet(Panel):
    """The arrow keys go from button to button, and Enter or Space presses one."""

    slide = 14

    def __init__(self, *parts: Widget, **options: Any) -> None:
        super().__init__(*parts, **{"fill": theme.DIALOG, "corner": 22, "align": 0.5, **options})
        self.focus = 0
        self.keys_used = False  # no button shows the focus until the keyboard has been used

    def buttons(self) -> list[Button]:
        return [widget for widget in self.walk() if isinstance(widget, Button)]

    def press(self, key: str) -> bool:
        """Move the focus or press the focused button. Returns whether the key was used."""
        buttons = self.buttons()
        button = buttons[self.focus % len(buttons)]
        if key in ("enter", "space"):
            button.action()
        elif key not in MOVES:
            return False
        elif not (key in ("left arrow", "right arrow") and button.nudge(MOVES[key])):
            self.focus = (self.focus + MOVES[key]) % len(buttons)
        self.keys_used = True
        return True

    def animate(self, seconds: float) -> None:
        if not self.shown:
            self.focus, self.keys_used = 0, False
        for number, button in enumerate(self.buttons()):
            button.focused = self.keys_used and number == self.focus
        super().animate(seconds)


class Dialog(Sheet):
    """A heading, some words, perhaps a note, and buttons, of which the first is the bright one."""

    def __init__(
        self,
        heading: str,
        words: str,
        buttons: Mapping[str, Callable[[], object]],
        border: str = theme.BORDER,
    ) -> None:
        self.words = Label(words, color=theme.ICE, centred=True, wrap=WIDTH - 60)
        self.note = Label(color=theme.GOLD, bold=True, centred=True, wrap=WIDTH - 60)
        self.note.shown = False
        row = [
            Button(text, action, bright=not number, text_size=18, size=(160, 48))
            for number, (text, action) in enumerate(buttons.items())
        ]
        super().__init__(
            Label(heading, theme.HEADING, bold=True, centred=True),
            Plate(48, 4, theme.GOLD),
            self.words,
            self.note,
            Row(*row, gap=10, align=0.5),
            border=border,
            line=1 if border == theme.BORDER else 2,
            size=(WIDTH, 0),
            padding=(28, 28),
            gap=14,
        )

    def set_note(self, text: str) -> None:
        self.note.text, self.note.shown = text, bool(text)
