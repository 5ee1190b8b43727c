"""The inspector: a row for each of a thing's keys."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from common import theme
from common.hud import Button, Column, Label, Readout, Row, ScrollList, Widget
from common.hud.button import SOFT
from common.inspector.keys import KeyInfo
from common.inspector.prompts import Prompt, in_words, numbers_in
from common.menus.menu import Menu
from common.menus.parts import FAULT_COLOR, tinted
from common.words import short

ROW_HEIGHT, BUTTON_HEIGHT = 53, 32  # pixels
STEP_WIDTH, GAP = 40, 4
LETTER_WIDTH = 8  # pixels; about that of a letter in a value
CLEAR = ((theme.CLEAR, theme.CLEAR),) * 3


class Command(NamedTuple):
    """Something that can be done, for a button with an icon."""

    name: str
    icon: str
    action: Callable[[], object]
    is_on: bool = False


class Subject(NamedTuple):
    """What is being inspected."""

    title: str
    keys: Sequence[KeyInfo]
    values: Mapping[str, Any]  # as the level gives them; the other keys have their usual values
    change: Callable[[str, Any], object]  # it is given a key's name, and its value or None for the usual one
    about: str = ""
    commands: Sequence[Command] = ()
    key_at_fault: str = ""


class KeyRow(Button):
    """A key's name and unit, over the buttons that show its value and change it."""

    def __init__(self, inspector: "Inspector", key: KeyInfo, is_at_fault: bool) -> None:
        self.inspector, self.key = inspector, key
        name = f"{key.title} ({key.unit})" if key.unit else key.title
        label = Label(name, 13, FAULT_COLOR if is_at_fault else theme.ICE, bold=is_at_fault, one_line=True)
        if key.parts:
            self.values = [self.value_button(partial(self.ask_part, n)) for n in range(len(key.parts))]
        else:
            self.values = [self.value_button(self.switch if key.form == "switch" else self.ask)]
        self.steps = []
        if key.form in ("number", "whole"):
            self.steps = [small_button(sign, partial(self.nudge, way)) for sign, way in (("−", -1), ("+", 1))]
        buttons = Row(*self.steps[:1], *self.values, *self.steps[1:], gap=GAP)
        super().__init__(Column(label, buttons, gap=1), self.values[0].action, padding=(0, 0), align=0)
        self.colors = CLEAR
        self.shown_value = object()  # unequal to any value, so that the first is shown
        self.box.hide()

    def value_button(self, action: Callable[[], object]) -> Button:
        return small_button(Readout(15, theme.WHITE, bold=True, align=0.5), action)

    @property
    def value(self) -> Any:
        return self.inspector.subject.values.get(self.key.name, self.key.default)

    def change(self, value: object) -> None:
        self.inspector.subject.change(self.key.name, value)

    def prompt(self) -> Prompt:
        return Prompt(
            self.inspector.menu, self.key, self.value, partial(self.inspector.subject.change, self.key.name)
        )

    def ask(self) -> None:
        self.prompt().ask()

    def ask_part(self, part: int) -> None:
        self.prompt().ask_number(part)

    def switch(self) -> None:
        self.change(not self.value)

    def nudge(self, way: int) -> bool:
        if self.steps:
            self.change(self.key.stepped(numbers_in(self.key, self.value)[0], way))
        return bool(self.steps)

    def measure(self, zoom: float, room: int) -> None:
        width = room / zoom - len(self.steps) * (STEP_WIDTH + GAP) + GAP
        for button in self.values:
            button.size = (width / len(self.values) - GAP - 0.5, BUTTON_HEIGHT)
        super().measure(zoom, room)

    def animate(self, seconds: float) -> None:
        if (value := self.value) != self.shown_value:
            self.shown_value = value
            self.show_value(value)
        super().animate(seconds)

    def show_value(self, value: Any) -> None:
        key, button = self.key, self.values[0]
        if key.parts:
            for button, part, number in zip(self.values, key.parts, numbers_in(key, value), strict=True):
                name = f"{part} " if part.isalpha() else ""
                button.caption.text = name + ("auto" if value is None else f"{round(number, 2):.4g}")
            return
        words = in_words(value)
        room = max(4, int(button.size[0] / LETTER_WIDTH))
        if isinstance(value, list) and not 0 < len(words) - 2 <= room:
            words = f"A list of {len(value)}" if value else "None"
        button.caption.text = short(words, room) or "…"
        button.lit = value is True
        if key.form == "color":
            is_color = value is not None and not key.problem(value)
            button.colors = tinted(theme.faded(value, 1)) if is_color else SOFT
            if is_color:
                button.caption.text = ""


def small_button(face: str | Widget, action: Callable[[], object]) -> Button:
    button = Button(face, action, size=(STEP_WIDTH, BUTTON_HEIGHT), padding=(0, 0), corner=8)
    button.colors = SOFT
    return button


class Inspector(ScrollList):
    """Call inspect() whenever the subject or its values may have changed. The menu shows its prompts."""

    subject: Subject

    def __init__(self, menu: Menu, width: float, height: float) -> None:
        super().__init__([], (width, ROW_HEIGHT), (width, height), gap=3)
        self.menu = menu
        self.keys_shown: list[KeyInfo] | None = None
        self.fault_shown = ""

    def inspect(self, subject: Subject) -> None:
        self.subject = subject
        keys = list(subject.keys)
        if (keys, subject.key_at_fault) != (self.keys_shown, self.fault_shown):
            rows = [partial(KeyRow, self, key, key.name == subject.key_at_fault) for key in keys]
            if keys == self.keys_shown:
                self.refresh([("", rows)])  # it stays scrolled to where it is
            else:
                self.fill([("", rows)])
            self.keys_shown, self.fault_shown = keys, subject.key_at_fault
