"""The buttons that the menu's pages are made of."""

from collections.abc import Callable, Mapping
from functools import partial

from common.hud import Button, Row, Widget

WIDTH = 320  # of the buttons


def wide(face: str | Widget, action: Callable[[], object], bright: bool = False) -> Button:
    return Button(face, action, bright, size=(WIDTH, 44), padding=(12, 6))


def page_turner(count: int, first: int, each: int, show: Callable[[int], object]) -> list[Widget]:
    """A button for the next page of a list, if it has more than one."""
    following = first + each if first + each < count else 0
    text = f"Page {first // each + 1} of {-(-count // each)}  ›"
    return [wide(text, partial(show, following))] if count > each else []


def in_pairs(entries: Mapping[str, Callable[[], object]]) -> list[Widget]:
    """Rows of two buttons. An odd one at the end is as wide as two."""
    halves = [
        Button(text, action, size=(WIDTH / 2 - 4, 44), padding=(4, 6)) for text, action in entries.items()
    ]
    if len(halves) % 2:
        halves[-1].size = (WIDTH, 44)
    return [Row(*halves[first : first + 2], gap=8) for first in range(0, len(halves), 2)]
