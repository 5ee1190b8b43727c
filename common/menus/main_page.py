"""The menu's first page."""

from collections.abc import Callable

from common import theme
from common.folders import documents, reveal, unused
from common.game_info import GameInfo
from common.hud import Button, Label, Row
from common.menus.menu import MAIN_PAGE, Menu
from common.menus.parts import WIDTH, wide
from common.mods.copying import copy_game


def show(
    menu: Menu, info: GameInfo, resume: Callable[[], object], entries: dict[str, Callable[[], object]]
) -> None:
    halves = [
        Button(text, action, size=(WIDTH / 2 - 4, 44), padding=(4, 6)) for text, action in entries.items()
    ]
    if len(halves) % 2:
        halves[-1].size = (WIDTH, 44)
    parts = [
        Label(info.blurb, color=theme.ICE, centred=True),
        wide("Resume", menu.closing(resume), bright=True),
        *(Row(*halves[first : first + 2], gap=8) for first in range(0, len(halves), 2)),
    ]
    menu.show_page(info.title, parts, name=MAIN_PAGE, back=False)


def mod_this_game(info: GameInfo, notify: Callable[[str], object]) -> None:
    copy = unused(documents() / "mods", info.title)
    try:
        copy_game(info, copy)
    except OSError as error:
        notify(f"Cannot copy the game to {copy}: {error.strerror}")
        return
    reveal(copy / info.package)
    notify(f"Your copy is in {copy / info.package}. Play it from there, and edit a file in entities.")
