"""What the menu's pages are made of."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from common import theme
from common.hud import Button, Column, Icon, IconButton, Label, Panel, Row, ScrollList, Sheet, Widget
from common.hud.button import DARK, SOFT

WIDTH = 360  # pixels, of the buttons on a narrow page
LIST_WIDTH, LIST_HEIGHT = 520, 400  # pixels
ITEM, TALL_ITEM = 58, 70  # the height of a line in a list, and of one with room for more words
FAULT_COLOR = "#ff9d94"


class Section(NamedTuple):
    """One of the large choices on the first page."""

    name: str
    icon: str
    color: str
    blurb: str


PLAY = Section("Play", "play", theme.GREEN, "Choose a level")
MAKE = Section("Make", "pencil", theme.mix(theme.ORANGE, theme.YELLOW, 0.2), "Levels and mods")
LEARN = Section("Learn", "flask", theme.CYAN, "Lab and lessons")
SETTINGS = Section("Settings", "gear", theme.mix(theme.PURPLE, theme.WHITE, 0.35), "Sound and controls")


class Entry(NamedTuple):
    """A button in one of the sections."""

    section: Section
    icon: str
    action: Callable[[], object]
    blurb: str = ""  # Play has no room for one


class Grid(Widget):
    """Buttons that share a width equally. Where they would be narrower than `least`, there are more rows."""

    def __init__(self, buttons: Sequence[Button], width: float, height: float, least: float) -> None:
        super().__init__(*buttons)
        self.buttons, self.size, self.least = buttons, (width, height), least

    def measure(self, zoom: float, room: int) -> None:
        self.width, self.gap = min(room, round(self.size[0] * zoom)), round(8 * zoom)
        most_columns = max(1, int(self.width / zoom / self.least))
        count = math.ceil(len(self.buttons) / most_columns)  # of rows
        each = math.ceil(len(self.buttons) / max(1, count))
        self.rows = [self.buttons[each * number : each * (number + 1)] for number in range(count)]
        for row in self.rows:
            for button in row:
                room = (self.width + self.gap) // len(row) - self.gap
                button.size = (room / zoom, self.size[1])
                button.measure(zoom, room)
        self.height = sum(row[0].height + self.gap for row in self.rows) - self.gap

    def put(self, left: int, top: int) -> None:
        super().put(left, top)
        for row in self.rows:
            for column, button in enumerate(row):
                button.put(left + column * (self.width + self.gap) // len(row), top)
            top += row[0].height + self.gap


class Page(Sheet):
    """A sheet with a title at its top left, and perhaps a button at its top right."""

    def __init__(self, title: Widget, corner: Widget, parts: list[Widget]) -> None:
        self.header, self.corner_part = Row(title, corner, gap=16, padding=(0, 3)), corner
        fill = theme.faded(theme.mix(theme.DIALOG, theme.BLUE, 0.1), 0.97)
        super().__init__(self.header, *parts, fill=fill, padding=(20, 16), gap=8)
        for button in self.buttons():
            button.colors = SOFT if button.colors is DARK else button.colors
        if isinstance(corner, Button) and len(self.buttons()) > 1:
            self.focus = 1  # the first button after the corner's

    def put(self, left: int, top: int) -> None:
        super().put(left, top)
        edge, header, corner = round(self.padding[0] * self.zoom), self.header, self.corner_part
        header.put(left + edge, header.pixel_y)
        corner.put(left + self.width - edge - corner.width, corner.pixel_y)
        for part in self.parts:
            if isinstance(part, Label):
                part.put(left + edge, part.pixel_y)


def note(text: str, color: str = theme.ICE, wrap: float = LIST_WIDTH) -> Label:
    return Label(text, 14, color, wrap=wrap)


def wide(face: str | Widget, action: Callable[[], object], bright: bool = False) -> Button:
    return Button(face, action, bright, size=(WIDTH, 44), padding=(12, 6))


def tool(icon: str, name: str, action: Callable[[], object], bright: bool = False) -> Button:
    return IconButton(
        icon, name, action, bright, beside=True, icon_size=18, text_size=15, color=theme.ICE, padding=(9, 6)
    )


def in_pairs(entries: Mapping[str, Callable[[], object]]) -> list[Widget]:
    """Rows of two buttons. An odd one at the end is as wide as two."""
    buttons = [Button(text, action, padding=(4, 6)) for text, action in entries.items()]
    return [Grid(buttons, WIDTH, 44, WIDTH / 3 + 1)] if buttons else []


def tinted(color: str) -> tuple[tuple[str, str], ...]:
    """A bright button's fills and borders, made of one colour. Its words should be dark."""
    lighter, darker = theme.mix(color, theme.WHITE, 0.35), theme.mix(color, theme.INK, 0.2)
    return (color, color), (lighter, theme.WHITE), (darker, darker)


def emblem(icon: str, color: str, size: float = 40) -> Widget:
    """An icon on a square of its own colour."""
    fill = theme.faded(color, 0.18)
    symbol = Icon(icon, size * 0.6, color)
    return Panel(
        symbol, fill=fill, border=theme.CLEAR, size=(size, size), padding=(0, 0), corner=10, align=0.5
    )


class Item(Button):
    """A line of a list: an emblem, a title over a few words, and a word such as "On" at the right."""

    def __init__(
        self,
        icon: str,
        color: str,
        title: str,
        action: Callable[[], object],
        words: str = "",
        state: str = "",
    ) -> None:
        self.words = Label(words, theme.SMALL, color if color == FAULT_COLOR else theme.ICE, one_line=True)
        self.words.shown = bool(words)
        face = Column(Label(title, bold=True, one_line=True), self.words, gap=0)
        super().__init__(face, action, padding=(62, 0), align=0)
        self.colors, self.emblem = SOFT, emblem(icon, color)
        self.state = Label(state, 14, color, bold=True)
        self.add(self.emblem)
        self.add(self.state)

    def measure(self, zoom: float, room: int) -> None:
        self.zoom = zoom
        self.width, self.height = (round(size * zoom) for size in self.size)
        self.words.most_lines = 2 if self.size[1] >= TALL_ITEM else 1
        self.emblem.measure(zoom, room)
        self.state.measure(zoom, room)
        self.face.measure(zoom, self.width - self.state.width - round((self.padding[0] + 20) * zoom))

    def put(self, left: int, top: int) -> None:
        Widget.put(self, left, top)
        self.box.fit(left, top, self.width, self.height, self.corner * self.zoom, self.line * self.zoom)
        edge = round(10 * self.zoom)
        lefts = (round(self.padding[0] * self.zoom), edge, self.width - self.state.width - edge * 3 // 2)
        for part, x in zip(self.parts, lefts, strict=True):
            part.put(left + x, top + (self.height - part.height) // 2)


def item_list(
    groups: Mapping[str, Sequence[Callable[[], Button]]], width: float = LIST_WIDTH, height: float = ITEM
) -> ScrollList:
    """One column, under the headings of the groups that are not empty."""
    filled = [(heading, makers) for heading, makers in groups.items() if makers]
    return ScrollList(filled, (width, height), (width, LIST_HEIGHT), gap=6)


def entry_list(entries: Mapping[str, Entry]) -> ScrollList:
    items = [partial(Item, e.icon, e.section.color, name, e.action, e.blurb) for name, e in entries.items()]
    return item_list({"": items})
