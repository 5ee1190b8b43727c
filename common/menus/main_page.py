"""The menu's first page."""

from collections.abc import Callable

from common import theme
from common.game_info import GameInfo
from common.hud import Label
from common.menus.menu import MAIN_PAGE, Menu
from common.menus.parts import in_pairs, wide


def show(
    menu: Menu, info: GameInfo, resume: Callable[[], object], entries: dict[str, Callable[[], object]]
) -> None:
    parts = [
        Label(info.blurb, color=theme.ICE, centred=True),
        wide("Resume", menu.closing(resume), bright=True),
        *in_pairs(entries),
    ]
    menu.show_page(info.title, parts, name=MAIN_PAGE, back=False)
