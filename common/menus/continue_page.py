"""The Continue button, and the menu's list of autosaves."""

import time
from functools import partial
from pathlib import Path

from common import theme
from common.app.screens import Layer
from common.app.session import Session
from common.hud import Button
from common.menus.level_pages import title_of
from common.menus.menu import Menu
from common.menus.parts import FAULT_COLOR, Item, item_list
from common.words import short


class ContinueButton(Button):
    """Goes back to the latest autosave. It is shown if there is one, until a game has been continued."""

    def __init__(self, menu: Menu, session: Session) -> None:
        super().__init__(
            "Continue", partial(go_back, menu, session), bright=True, size=(0, 40), padding=(14, 0)
        )
        self.session = session
        self.file: Path | None = None  # that the open game was being saved in, at the last look
        self.wanted = False
        self.refresh()

    def refresh(self) -> None:
        autosaver = self.session.autosaver
        if self.file != autosaver.path:  # the folder is read once for each game, and not in every frame
            self.file = autosaver.path
            is_needless = autosaver.continued_from or self.session.editing
            self.wanted = not is_needless and bool(self.session.autosaves())
        # Beside the lab's time controls, a pupil would take it for Play, and leave the experiment.
        self.shown = self.visible = self.wanted and Layer.LAB not in self.session.screens


def go_back(menu: Menu, session: Session, path: Path | None = None) -> None:
    """Continue from an autosave, by default the latest. If it cannot be used, offer the others."""
    path = path or next(iter(session.autosaves()), None)
    if path is None:  # another open game has finished it since
        menu.notify("There is nothing left to continue")
        return
    try:
        menu.opening("Continue", partial(session.continue_from, path))()
    except ValueError as error:
        menu.notify(f"Cannot continue, because {short(str(error), 120)}. The file has been kept: {path}")
        list_autosaves(menu, session)


def list_autosaves(menu: Menu, session: Session) -> None:
    def item(path: Path, when: float) -> Button:
        try:
            autosave = session.autosaver.read(path)
            name, summary, color = title_of(Path(autosave.level), session.info), autosave.summary, theme.GOLD
        except ValueError as error:
            name, summary, color = "Cannot be used", str(error).capitalize(), FAULT_COLOR
        title = f"{name} · {time.strftime('%d %b %H:%M', time.localtime(when))}"
        return Item("clock", color, title, menu.closing(partial(go_back, menu, session, path)), summary)

    items = [partial(item, *autosave) for autosave in session.autosaves().items()]
    menu.show_page("Continue", [item_list({"": items})])
