"""Pages that ask for one value. Each can be answered by typing, or by one pointer alone."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from common import theme
from common.hud import Button, Column, NumberField, ScrollList, TextField, Widget
from common.hud.field import RUB_OUT
from common.inspector.keys import NO_LIMIT, KeyInfo, tidy
from common.levels.errors import LevelError
from common.levels.toml.document import table_text
from common.levels.toml.text import parse_toml
from common.menus.menu import Menu
from common.menus.parts import Grid, note, tinted
from common.words import capitalised

NARROW, WIDE = 270, 620  # pixels across: a page for a number, and one with letters
LETTERS = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-")
SIGNS = ("1234567890", '[]{}"=_#!?', "äöüßéèàçñå", "+*/():&,.-")
HUES = (theme.RED, theme.ORANGE, theme.YELLOW, theme.GREEN, theme.TEAL, theme.BLUE, theme.PURPLE, theme.PINK)
GREYS = ("#ffffff", "#c9d1dc", "#8a94a6", "#4b5568", "#1c2230", "#f3d2a2", "#c07a45", "#6b4226")
LONGEST_VALUE = 2000  # characters

Done = Callable[[Any], object]  # it is given None for the key's usual value


def as_text(value: object) -> str:
    """A value as it stands in a level file, on one line."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_text, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {as_text(item)}" for key, item in value.items()) + "}"
    return table_text([], {"value": value}).partition("=")[2].strip()


def in_words(value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "auto", True: "Yes", False: "No"}[value]
    if isinstance(value, int | float):
        return f"{value:.6g}"
    return value if isinstance(value, str) else as_text(value)


def range_in_words(least: float, most: float, unit: str) -> str:
    """Such as "From 1 to 30 units/s". It is empty if there is no limit and no unit."""
    words = []
    if least > -NO_LIMIT:
        words.append(f"from {least:g}")
    if most < NO_LIMIT:
        words.append(f"to {most:g}" if words else f"up to {most:g}")
    return capitalised(" ".join([*words, unit]).strip())


class Prompt:
    """Asks for one key's value. A wrong answer is explained, and the page stays open."""

    def __init__(self, menu: Menu, key: KeyInfo, value: Any, done: Done) -> None:
        self.menu, self.key, self.value, self.done = menu, key, value, done

    def show(self, parts: list[Widget], accept: Callable[[], object] | None, title: str = "") -> None:
        key = self.key
        width = WIDE if key.form in ("text", "other") else NARROW
        buttons = [Button("OK", accept, bright=True)] if accept else []
        if not key.is_needed:
            buttons.append(Button("As usual", partial(self.answer, None), padding=(4, 6)))
        about = [note(capitalised(key.about), wrap=width)] if key.about else []
        parts = [*about, *parts, *([Grid(buttons, width, 44, 100)] if buttons else [])]
        first = buttons[0] if accept else None
        self.menu.show_page(
            title or key.title, parts, name="value", back=self.menu.close, aside=width == NARROW, first=first
        )

    def answer(self, value: object) -> None:
        if value is not None and (problem := self.key.problem(value)):
            self.menu.notify(problem)
        else:
            self.menu.close()
            self.done(value)

    def ask(self) -> None:
        ways = {
            "choice": self.ask_choice,
            "color": self.ask_color,
            "text": self.ask_text,
            "other": self.ask_toml,
        }
        ways.get(self.key.form, self.ask_number)()

    def ask_number(self, part: int = 0) -> None:
        """`part` counts the numbers of a key that has several, from 0."""
        key = self.key
        least, most = key.limits[part]
        numbers = numbers_in(key, self.value)
        step = 1 if key.form == "whole" else 0.5
        box = NumberField(
            key.title, numbers[part], (least, most), step, width=NARROW, eager=True, text_size=24
        )

        def accept() -> None:
            numbers[part] = int(box.number) if box.number.is_integer() else box.number
            self.answer(numbers if key.parts else numbers[0])

        box.number = float(box.number)
        words = range_in_words(least, most, key.unit)
        notes = [note(words)] if words else []
        title = f"{key.title} {key.parts[part]}" if key.parts else ""
        self.show([*notes, box, box.keypad()], accept, title)

    def ask_choice(self) -> None:
        def button(choice: object) -> Button:
            mark = "✓ " if choice == self.value else ""
            return Button(mark + capitalised(in_words(choice)), partial(self.answer, choice))

        makers = [partial(button, choice) for choice in self.key.choices]
        self.show([ScrollList([("", makers)], (NARROW, 42), (NARROW, 420), 6)], None)

    def ask_color(self) -> None:
        shades = [theme.mix(hue, other, 0.4) for other in (theme.WHITE, theme.INK) for hue in HUES]
        swatches = []
        for color in (*HUES, *shades, *GREYS):
            swatches.append(Button(Widget(), partial(self.answer, color[:7]), padding=(0, 0), corner=8))
            swatches[-1].colors = tinted(color)
        box = filled_field(str(self.value or ""), NARROW, 20)
        self.show([Grid(swatches, NARROW, 32, NARROW / 8), box], lambda: self.answer(box.typed or None))

    def ask_text(self) -> None:
        is_automatic = self.value == self.key.default  # such as "ball 2", which nobody wants to add to
        box = filled_field("" if is_automatic else str(self.value or ""), WIDE, int(self.key.limits[0][1]))
        self.show([box, Keyboard(box)], lambda: self.answer(box.typed.strip()))

    def ask_toml(self) -> None:
        """Any other value is typed as it would be in the level's file."""

        def accept() -> None:
            try:
                self.answer(tidy(parse_toml(f"value = {box.typed}")["value"]) if box.typed else None)
            except LevelError as error:
                self.menu.notify(capitalised(error.problem.partition(", in: ")[0]))

        text = "" if self.value is None else as_text(self.value)
        box = filled_field(text, WIDE, max(LONGEST_VALUE, len(text)))
        self.show([box, Keyboard(box, SIGNS)], accept)


def numbers_in(key: KeyInfo, value: object) -> list[float]:
    """A key's numbers. Where it has none, or the file is at fault, they are as near to 0 as is allowed."""
    given: Sequence[Any] = value if isinstance(value, list | tuple) else [value]
    if len(given) == len(key.limits) and all(isinstance(one, int | float) for one in given):
        return list(given)
    return [max(least, min(most, 0)) for least, most in key.limits]


def filled_field(text: str, width: float, longest: int) -> TextField:
    box = TextField("", width=width, longest=max(longest, len(text)), eager=True, text_size=20)
    box.edit(text)
    box.begin()
    return box


class Keyboard(Column):
    """Buttons that type into a field, for a touch screen."""

    def __init__(self, box: TextField, rows: Sequence[str] = LETTERS) -> None:
        self.field = box
        self.signs = "".join(rows)
        self.is_upper = not box.typed
        self.keys = [Button("", partial(self.tap, n), padding=(0, 0)) for n in range(len(self.signs))]
        others: dict[str, Callable[[], object]] = {
            "Aa": self.switch_case,
            "#+=": self.switch_signs,
            "Space": partial(box.type, " "),
            RUB_OUT: partial(box.press, "backspace"),
            "Clear": partial(box.edit, ""),
        }
        last_row = [Button(name, action, padding=(0, 0)) for name, action in others.items()]
        super().__init__(
            Grid(self.keys, WIDE, 42, WIDE / len(rows[0]) - 1), Grid(last_row, WIDE, 42, 40), gap=8
        )
        self.relabel()

    def tap(self, number: int) -> None:
        self.field.type(self.keys[number].caption.text)
        self.is_upper = False
        self.relabel()

    def switch_case(self) -> None:
        self.is_upper = not self.is_upper
        self.relabel()

    def switch_signs(self) -> None:
        self.signs = "".join(SIGNS if self.signs == "".join(LETTERS) else LETTERS)
        self.relabel()

    def relabel(self) -> None:
        for key, sign in zip(self.keys, self.signs, strict=True):
            key.caption.text = sign.upper() if self.is_upper and sign != "ß" else sign
