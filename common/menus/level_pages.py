"""The menu's list of levels."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from common import theme
from common.app.session import Session
from common.folders import reveal
from common.hud import Column, Label, Row, Widget
from common.hud.choice import cell
from common.levels.finding import bare_name
from common.menus.menu import Menu
from common.menus.parts import WIDTH, page_turner, wide
from common.words import short

LEVELS_A_PAGE = 6
LONGEST_NAME = 22  # characters of a level's name
LONGEST_PATH = 40  # characters of the path under it


def title_of(level: Path) -> str:
    """A file called 03-thin-ice.txt shows as "3 Thin ice"."""
    name = re.sub(r"[-_]+", " ", bare_name(level)).lstrip("0") or level.stem
    name = re.sub(r"^[\d ]*\w", lambda start: start[0].upper(), name)
    return short(name, LONGEST_NAME)


def whereabouts(level: Path, folder: Path, namesakes: int) -> str:
    """Its path in the player's folder, where its title is not enough to tell which file it is."""
    if not level.is_relative_to(folder):
        return ""
    if level.parent == folder and namesakes == 1 and bare_name(level) == level.stem:
        return ""
    path, half = level.relative_to(folder).as_posix(), LONGEST_PATH // 2
    if short(path, LONGEST_PATH) == path:
        return path
    return short(path, half) + short(path[::-1], half)[-2::-1]  # both ends may be what tells it from others


def list_levels(menu: Menu, session: Session, note_for: Callable[[Path], str], first: int = 0) -> None:
    """`note_for` gives a level's best result in words, or nothing if it has none."""
    folder = session.info.users_folder
    own = session.info.levels_in(folder, menu.notify)
    levels = session.info.layered_levels() + own
    titles = Counter(map(title_of, levels))
    parts: list[Widget] = []
    if session.records.mod and session.mods_in_use:
        words = "A mod is on. Your usual best results come back when you turn it off."
        parts.append(Label(words, 14, theme.ICE, centred=True, wrap=WIDTH))
    for path in levels[first : first + LEVELS_A_PAGE]:
        name = Label(("▶ " if path == session.level else "") + title_of(path), bold=True)
        best = Label(note_for(path) or ("Yours" if path in own else ""), theme.SMALL, theme.GOLD)
        face: Widget = Row(cell(name, WIDTH - 130, 0), cell(best, 100, 1), gap=0)
        if where := whereabouts(path, folder, titles[title_of(path)]):
            face = Column(face, Label(where, theme.SMALL, theme.ICE, wrap=WIDTH - 30), gap=0)
        parts.append(wide(face, menu.closing(partial(session.open, path))))
    parts += page_turner(len(levels), first, LEVELS_A_PAGE, partial(list_levels, menu, session, note_for))
    parts.append(wide("Open my levels folder", partial(open_levels_folder, menu, folder)))
    menu.show_page("Levels", parts, name="levels")


def open_levels_folder(menu: Menu, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        menu.notify(f"Cannot make {folder}: {error.strerror}")
        return
    reveal(folder)
    menu.notify(f"Levels that you put in {folder} are listed here")
