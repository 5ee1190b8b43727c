"""Boxes to type in. A Hud passes them what is typed, on any keyboard layout."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import Any

from ursina import application

from common import theme
from common.hud.button import Button
from common.hud.label import Label
from common.hud.panel import RoundedBox
from common.hud.widget import ANY_WIDTH, Column, Row, Widget
from common.kinematics import clamp

INSET = 12  # pixels from a field's edge to its text
ENDS_TYPING = ("enter", "tab", "up arrow", "down arrow", "escape")
RUB_OUT = "⌫"
AZERTY_DIGITS = str.maketrans("&é\"'(-§è_!çà", "123456678890")  # what those keys give without Shift
COLORS = (("#00000060", "#bcd3f550"), ("#00000060", theme.ICE), ("#00000090", theme.GOLD))


def is_azerty() -> bool:
    """Whether the keyboard is French or Belgian: those have an A where others have a Q."""
    return application.base.win.getKeyboardMap().getMappedButton("q").getName() == "a"


class TextField(Button):
    """One line of text. A click or Enter starts the typing, and so does any letter if it is `eager`."""

    def __init__(
        self,
        hint: str,
        changed: Callable[[str], object] = lambda text: None,
        width: float = 240,
        longest: int = 40,
        eager: bool = False,
        text_size: float = theme.BODY,
    ) -> None:
        self.hint = Label(hint, text_size, theme.faded(theme.ICE, 0.6), one_line=True)
        super().__init__(
            self.hint, self.begin, size=(width, text_size + 24), padding=(INSET, 0), align=0, gap=0
        )
        self.colors, self.changed, self.longest, self.eager = COLORS, changed, longest, eager
        self.words = self.add(Label("", text_size))
        self.bar = RoundedBox(self, theme.GOLD, theme.CLEAR)
        self.typed, self.caret = "", 0  # the caret is a number of characters from the start
        self.typing = False
        self._first = 0  # the first character that there is room to show

    def content(self) -> object:
        return id(self), self.typed, self.caret, self.typing

    def begin(self) -> None:
        self.typing, self.caret = True, len(self.typed)

    def end(self) -> None:
        self.typing = False

    def click(self, x: float) -> None:
        self.begin()
        text = self.words.text
        gaps = [abs(self.words.pixel_x + self.words.width_of(text[:n]) - x) for n in range(len(text) + 1)]
        self.caret = self._first + gaps.index(min(gaps))

    def type(self, sign: str) -> None:
        if sign.isprintable() and (self.typed or sign != " "):
            if not self.typing:
                self.begin()
            self.edit(self.typed[: self.caret] + sign, self.typed[self.caret :])

    def press(self, key: str) -> None:
        """Answer a key that moves the caret or deletes."""
        before, after = self.typed[: self.caret], self.typed[self.caret :]
        moves = {"left arrow": -1, "right arrow": 1, "home": -len(before), "end": len(after)}
        if key == "backspace":
            self.edit(before[:-1], after)
        elif key == "delete":
            self.edit(before, after[1:])
        elif key in moves:
            self.caret = int(clamp(self.caret + moves[key], 0, len(self.typed)))

    def edit(self, before: str, after: str = "") -> None:
        """Set the text on each side of the caret, unless that would be too long."""
        if len(before + after) <= self.longest:
            self.typed, self.caret = before + after, len(before)
            self.changed(self.typed)

    def measure(self, zoom: float, room: int) -> None:
        self.zoom = zoom
        self.hint.shown = not self.typed
        self.width, self.height = min(room, round(self.size[0] * zoom)), round(self.size[1] * zoom)
        room, words = self.width - round(2 * INSET * zoom), self.words
        self.hint.measure(zoom, room)
        words.measure(zoom, ANY_WIDTH)
        starts = (n for n in range(self.caret) if words.width_of(self.typed[n : self.caret]) <= room)
        self._first = next(starts, self.caret)
        words.text = self.typed[self._first :]
        while words.text and words.width_of(words.text) > room:
            words.text = words.text[:-1]
        words.measure(zoom, ANY_WIDTH)

    def put(self, left: int, top: int) -> None:
        Widget.put(self, left, top)
        self.box.fit(left, top, self.width, self.height, self.corner * self.zoom, self.line * self.zoom)
        left, top = left + round(INSET * self.zoom), top + (self.height - self.words.height) // 2
        self.hint.put(left, top)
        self.words.put(left, top)
        left += self.words.width_of(self.typed[self._first : self.caret])
        caret_width = max(1, round(2 * self.zoom)) if self.typing else 0
        self.bar.fit(left, top, caret_width, self.words.height, 0)
        self.lit = self.typing


class NumberField(TextField):
    """A number within limits. The first digit typed replaces it, and the left and right keys step it."""

    def __init__(
        self, name: str, number: float, limits: tuple[float, float], step: float = 1, **options: Any
    ) -> None:
        super().__init__(name, longest=16, **options)
        self.limits, self.step = limits, step
        self.set(number)

    def set(self, number: float) -> None:
        self.number = clamp(number, *self.limits)  # it is always the last good one
        self.typed, self.untouched = f"{self.number:.12g}", True
        self.caret = len(self.typed)

    def begin(self) -> None:
        super().begin()
        self.untouched = True

    def end(self) -> None:
        super().end()
        if self.typed.strip("-.") == "" or float(self.typed) != self.number:  # it was below its limit
            self.set(self.number)

    def nudge(self, way: int) -> bool:
        self.set(self.number + way * self.step)
        return True

    def type(self, sign: str) -> None:
        sign = sign.replace(",", ".")  # a decimal comma
        if is_azerty() and not (sign == "-" and self.limits[0] < 0):
            sign = sign.translate(AZERTY_DIGITS)
        if sign.isdecimal() or sign == "-" or (sign == "." and self.step % 1):
            if self.untouched:
                self.typed, self.caret = "", 0
            self.typing = True
            super().type(sign)

    def edit(self, before: str, after: str = "") -> None:
        """A key that would make it no number, or too large a one, is refused."""
        with contextlib.suppress(ValueError):
            number = float(before + after if (before + after).strip("-.") else 0)
            if min(0, self.limits[0]) <= number <= max(0, self.limits[1]):
                self.number, self.untouched = clamp(number, *self.limits), False
                super().edit(before, after)

    def keypad(self, *extra: Button) -> Widget:
        """Buttons that type into it, for a pointer or a gamepad."""

        def tap(sign: str) -> None:
            if sign == RUB_OUT:
                self.press("backspace")
            else:
                self.type(sign)
            self.typing = False  # or it would keep the arrow keys

        signs = "1234567890" + ("." if self.step % 1 else "") + ("-" if self.limits[0] < 0 else "") + RUB_OUT
        keys = [*(Button(sign, partial(tap, sign), padding=(0, 0)) for sign in signs), *extra]
        for key in keys:
            key.size = ((self.size[0] - 3 * theme.GAP) / 4, 44)
        return Column(*(Row(*keys[first : first + 4]) for first in range(0, len(keys), 4)))
