"""A hint that slides out by the menu button, to show a newcomer that there are more levels."""

from functools import partial

from common import theme
from common.app.screens import Layer
from common.hud import Button, Column, Hud, Label, Picture, Row
from common.menus.level_pages import Levels
from common.simulation import LONGEST_FRAME

SHOWN_FROM, SHOWN_UNTIL = 3.0, 15.0  # seconds after the first level opens
PICTURES = 3
LEAST_ROOM = 900  # pixels across; in a narrower window, the pictures would hide the level
PICTURE_SIZE = (84, 54)  # pixels


def setting_for(package: str) -> str:
    """The name under which it is saved that the player has seen a game's list of levels."""
    return f"{package}_levels_seen"


class Invitation:
    def __init__(self, hud: Hud, levels: Levels) -> None:
        self.hud, self.levels, self.session = hud, levels, levels.session
        self.seconds = 0.0
        self.button: Button | None = None  # made when it is first wanted

    def refresh(self, seconds: float) -> None:
        if not self.session.screens.modal:
            self.seconds += min(seconds, LONGEST_FRAME)
        if self.button is None and not SHOWN_FROM < self.seconds < SHOWN_UNTIL:
            return
        session, settings = self.session, self.levels.menu.preferences.settings
        busy = Layer.LAB in session.screens or Layer.AUTOPILOT in session.screens
        seen = getattr(settings, setting_for(session.info.package), False)
        wanted = self.seconds < SHOWN_UNTIL and not (busy or seen)
        if wanted and self.button is None:
            self.button = self.hud.pin(self.make_button(), "bottom right")
        if self.button is not None:
            self.button.shown = wanted
            self.pictures.shown = self.pictures.visible = self.hud.room[0] >= LEAST_ROOM * self.hud.zoom

    def make_button(self) -> Button:
        others, menu = self.levels.up_next(), self.levels.menu
        pictures = []
        for level in others[:: max(1, len(others) // PICTURES)][:PICTURES]:
            picture = Picture(None, *PICTURE_SIZE, corner=7)
            pictures.append(picture)
            menu.pictures.request(level, partial(setattr, picture, "image"))
        words = Label(f"{len(others)} more {self.session.info.users_folder.name} to play  ›", 15, bold=True)
        self.pictures = Row(*pictures, gap=5)
        button = Button(Column(self.pictures, words, align=0.5), menu.open_levels, padding=(9, 9))
        button.colors = ((theme.DIALOG, theme.GOLD), *button.colors[1:])
        button.slide = 48
        button.fade_in()
        return button
