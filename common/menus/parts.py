"""The buttons that the menu's pages are made of."""

from collections.abc import Callable
from functools import partial

from common.hud import Button, Widget

WIDTH = 320  # of the buttons


def wide(face: str | Widget, action: Callable[[], object], bright: bool = False) -> Button:
    return Button(face, action, bright, size=(WIDTH, 44), padding=(12, 6))


def page_turner(count: int, first: int, each: int, show: Callable[[int], object]) -> list[Widget]:
    """A button for the next page of a list, if it has more than one."""
    following = first + each if first + each < count else 0
    text = f"Page {first // each + 1} of {-(-count // each)}  ›"
    return [wide(text, partial(show, following))] if count > each else []
