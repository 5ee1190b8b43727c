"""The menu, which is the same in all three games."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from common import theme
from common.app.keys import SHARED_KEYS
from common.folders import documents, reveal, unused
from common.hud import Button, Choice, Column, Hud, Label, Notice, Panel, Plate, Row, Sheet, Widget
from common.hud.choice import cell
from common.menus.continue_page import list_autosaves
from common.menus.lesson_pages import list_lessons
from common.menus.level_pages import levels_page
from common.menus.parts import WIDTH, wide
from common.mods.copying import copy_game
from common.view import Pixel
from common.window.quality import LEVELS
from common.window.scene_cleaner import remove

if TYPE_CHECKING:
    from common.app.app import App

VOLUME_STEP = 10
SWITCHES = {"fullscreen": "Full screen", "large_text": "Larger text", "reduced_motion": "Reduced motion"}


def menu_button(action: Callable[[], object]) -> Button:
    bars = Column(*(Plate(16, 2, theme.WHITE) for _ in range(3)), gap=3)
    return Button(bars, action, size=(40, 40), padding=(0, 0))


class Menu(Hud):
    def __init__(self, app: "App") -> None:
        super().__init__()
        self.app = app
        self.page = ""  # none while the menu is closed
        self.choices: dict[str, Choice] = {}
        self.shade = self.pin(Shade(), "centre")
        self.notice = self.pin(Notice(), "top")
        self.sheet: Sheet | None = None

    def open(self, page: str = "main", first_level: int = 0) -> None:
        pages: dict[str, Callable[[], tuple[str, list[Widget]]]] = {
            "main": self.main_page,
            "levels": partial(levels_page, self.app, first_level),
            "controls": self.controls_page,
            "settings": self.settings_page,
        }
        self.show_page(*pages[page](), name=page)

    def show_page(
        self,
        heading: str,
        parts: list[Widget],
        name: str = "game",
        on_key: Callable[[str], bool] = lambda key: False,
        back: bool = True,
    ) -> None:
        """`on_key` hears each key first, and returns True if it has used it."""
        self.on_key = on_key
        if back and name != "main":
            parts = [*parts, wide("Back", self.open)]
        keys_used = self.sheet is not None and self.sheet.keys_used
        if self.sheet is not None:
            remove(self.pinned.pop()[0])
        title = Label(heading, 28, bold=True, centred=True)
        self.sheet = self.pin(Sheet(title, *parts, padding=(22, 20), gap=8), "centre")
        self.sheet.keys_used = keys_used
        if not self.page:
            self.sheet.fade_in()
            self.app.let_go()
        self.page, self._laid_out = name, None

    def handle(self, key: str, pointer: Pixel) -> bool:
        return self.on_key(key) or super().handle(key, pointer)

    def close(self) -> None:
        self.page = ""

    def back(self) -> None:
        """What Esc does."""
        if self.page == "main":
            self.close()
        else:
            self.open()

    def closing(self, action: Callable[[], object]) -> Callable[[], object]:
        def close_and_act() -> None:
            self.close()
            action()

        return close_and_act

    def main_page(self) -> tuple[str, list[Widget]]:
        app = self.app
        entries: dict[str, Callable[[], object]] = {
            **({"Continue…": partial(list_autosaves, app)} if app.session.autosaves() else {}),
            "Restart": self.closing(app.restart),
            "Levels": partial(self.open, "levels"),
            "Close the lab" if app.lab.open else "Lab": self.closing(app.toggle_lab),
            "Lessons": partial(list_lessons, app),
            **app.game.menu_entries(),
            "Full screen": app.toggle_fullscreen,  # a Mac keeps F11 and F12 for itself
            "Take a picture": app.take_picture,
            "Controls": partial(self.open, "controls"),
            "Settings": partial(self.open, "settings"),
            "Mod this game": self.mod_this_game,
            "Quit": sys.exit,
        }
        halves = [
            Button(text, action, size=(WIDTH / 2 - 4, 44), padding=(4, 6)) for text, action in entries.items()
        ]
        if len(halves) % 2:
            halves[-1].size = (WIDTH, 44)
        return app.info.title, [
            Label(app.info.blurb, color=theme.ICE, centred=True),
            wide("Resume", self.closing(app.resume), bright=True),
            *(Row(*halves[first : first + 2], gap=8) for first in range(0, len(halves), 2)),
        ]

    def mod_this_game(self) -> None:
        info = self.app.info
        copy = unused(documents() / "mods", info.title)
        try:
            copy_game(info, copy)
        except OSError as error:
            self.app.notify(f"Cannot copy the game to {copy}: {error.strerror}")
            return
        reveal(copy / info.package)
        self.app.notify(
            f"Your copy is in {copy / info.package}. Play it from there, and edit a file in entities."
        )

    def controls_page(self) -> tuple[str, list[Widget]]:
        labels = self.app.controls.labels()
        rows = [
            Row(
                cell(Label(keys.format_map(labels), 14, theme.GOLD, bold=True, wrap=118), 124, 0),
                cell(Label(meaning, 14, wrap=WIDTH - 124), WIDTH - 124, 0),
                gap=0,
            )
            for keys, meaning in self.app.game.keys + SHARED_KEYS
        ]
        return "Controls", [Column(*rows, gap=7, padding=(0, 6))]

    def settings_page(self) -> tuple[str, list[Widget]]:
        names = {"volume": "Volume", "quality": "Quality", **SWITCHES}
        self.choices = {key: Choice(name, partial(self.change, key), WIDTH) for key, name in names.items()}
        return "Settings", list(self.choices.values())

    def change(self, name: str, way: int) -> None:
        settings = self.app.settings
        if name == "volume":
            self.app.set("muted", False)
            self.app.set(name, max(0, min(100, settings.volume + way * VOLUME_STEP)))
        elif name == "quality":
            names = ["auto", *LEVELS]
            self.app.set(name, names[(names.index(settings.quality) + way) % len(names)])
        else:
            self.app.set(name, not getattr(settings, name))

    def refresh(self) -> None:
        self.shade.shown = bool(self.page)
        if self.sheet is not None:
            self.sheet.shown = bool(self.page)
        if self.page == "settings":
            settings = self.app.settings
            self.choices["volume"].value.text = "Muted" if settings.muted else f"{settings.volume}%"
            self.choices["quality"].value.text = settings.quality.title()
            for name in SWITCHES:
                self.choices[name].value.text = "On" if getattr(settings, name) else "Off"


class Shade(Panel):
    """Dims the whole window."""

    def __init__(self) -> None:
        super().__init__(fill="#05081480", border=theme.CLEAR, corner=0, padding=(0, 0), gap=0)
        self.shown = False

    def put(self, left: int, top: int) -> None:
        self.box.fit(-10, -10, 10_000, 10_000, 0)
