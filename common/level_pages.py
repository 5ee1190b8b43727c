"""The menu's list of levels."""

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from common import theme
from common.folders import reveal
from common.hud import Label, Row, Widget
from common.hud.choice import cell
from common.menu_parts import WIDTH, page_turner, wide
from common.words import short

if TYPE_CHECKING:
    from common.app import App

LEVELS_A_PAGE = 6
LONGEST_NAME = 22  # characters of a level's name


def title_of(level: Path) -> str:
    """A file called 03-thin-ice.txt shows as "3 Thin ice"."""
    name = re.sub(r"[-_]+", " ", level.stem).lstrip("0") or level.stem
    name = re.sub(r"^[\d ]*\w", lambda start: start[0].upper(), name)
    return short(name, LONGEST_NAME)


def levels_page(app: "App", first: int) -> tuple[str, list[Widget]]:
    levels = app.about.levels()
    parts: list[Widget] = []
    for path in levels[first : first + LEVELS_A_PAGE]:
        name = ("▶ " if path == app.session.level else "") + title_of(path)
        result = app.best(path)
        note = "Yours" if path.parent == app.about.users_folder else ""
        note = note if result is None else app.game.level_note(path, result)
        best = Label(note, theme.SMALL, theme.GOLD)
        face = Row(cell(Label(name, bold=True), WIDTH - 130, 0), cell(best, 100, 1), gap=0)
        parts.append(wide(face, app.menu.closing(partial(app.session.open, path))))
    parts += page_turner(len(levels), first, LEVELS_A_PAGE, partial(app.menu.open, "levels"))
    return "Levels", [*parts, wide("Open my levels folder", partial(open_levels_folder, app))]


def open_levels_folder(app: "App") -> None:
    folder = app.about.users_folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        app.notify(f"Cannot make {folder}: {error.strerror}")
        return
    reveal(folder)
    app.notify(f"Levels that you put in {folder} are listed here")
