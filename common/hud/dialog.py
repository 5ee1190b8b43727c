"""Panels for the middle of the window, which take the keyboard while they are shown."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from common import theme
from common.hud.button import Button
from common.hud.gallery.scroll_list import ScrollList
from common.hud.label import Label
from common.hud.panel import Panel, Plate
from common.hud.widget import Row, Widget

WIDTH = 480  # pixels
MOVES = {"up arrow": -1, "left arrow": -1, "down arrow": 1, "right arrow": 1, "tab": 1}


def extent(widget: Widget, upright: bool) -> tuple[int, int, int, int]:
    """A widget's place and size along a move, and then its place and size across it."""
    if upright:
        return widget.pixel_y, widget.height, widget.pixel_x, widget.width
    return widget.pixel_x, widget.width, widget.pixel_y, widget.height


def distance(start: Widget, end: Widget, key: str) -> float:
    """How far it is to a widget in an arrow key's direction, or infinity if it is not that way."""
    upright = key in ("up arrow", "down arrow")
    start_along, start_length, start_across, start_width = extent(start, upright)
    end_along, end_length, end_across, end_width = extent(end, upright)
    ahead = end_along - start_along - start_length if MOVES[key] > 0 else start_along - end_along - end_length
    is_aside = start_across >= end_across + end_width or end_across >= start_across + start_width
    if ahead < -1 or (is_aside and not upright):
        return math.inf
    return ahead + abs(start_across - end_across) / (10 if is_aside else 1000)


class Sheet(Panel):
    """The arrow keys go from button to button, and Enter or Space presses one."""

    slide = 14
    by_position = True  # False makes the arrow keys visit every button in turn, as Tab does

    def __init__(self, *parts: Widget, **options: Any) -> None:
        super().__init__(*parts, **{"fill": theme.DIALOG, "corner": 22, "align": 0.5, **options})
        self.focus = 0
        self.keys_used = False  # no button shows the focus until the keyboard has been used

    def buttons(self) -> list[Button]:
        """Those that the focus visits. A scrolling list counts as one, unless it is empty."""
        buttons = [widget for widget in self.walk() if isinstance(widget, Button)]
        lists = [button for button in buttons if isinstance(button, ScrollList)]
        left_out = {id(part) for each in lists for part in (each.face.parts if each.makers else [each])}
        return [button for button in buttons if id(button) not in left_out]

    def press(self, key: str) -> bool:
        """Move the focus or press the focused button. Returns whether the key was used."""
        buttons = self.buttons()
        if not buttons:
            return False
        button = buttons[self.focus % len(buttons)]
        if key in ("enter", "space"):
            button.action()
        elif not button.steer(key):
            if key not in MOVES:
                return False
            self.focus = (self.focus + MOVES[key]) % len(buttons)
            if self.by_position and key != "tab":
                distances = [distance(button, other, key) for other in buttons]
                if min(distances) < math.inf:
                    self.focus = distances.index(min(distances))
            if isinstance(entered := buttons[self.focus], ScrollList):
                entered.reveal()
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
