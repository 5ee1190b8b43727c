"""The menu screen. It shows one page at a time; the other files here make the pages."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from common import theme
from common.app.notices import Notices
from common.app.preferences import Preferences
from common.app.screens import Layer, Screen, ScreenStack
from common.folders import documents, reveal
from common.hud import Button, Column, Hud, Label, Notice, Plate, Row, Sheet, Widget
from common.input import actions
from common.input.controls import Controls
from common.menus.loading import LoadingScreen, Shade
from common.menus.parts import PLAY, Page, Section, emblem, tool
from common.storage.level_pictures import LevelPictures
from common.window.scene_cleaner import remove

MAIN_PAGE = "main"
LEAST_ZOOM = 0.7  # so that its words can be read in a small window
LONGEST_FADE_STEP = 1 / 30  # seconds; or the slow frame that opens a level would use up a whole fade


def menu_button(action: Callable[[], object]) -> Button:
    bars = Column(*(Plate(16, 2, theme.WHITE) for _ in range(3)), gap=3)
    return Button(bars, action, size=(40, 40), padding=(0, 0))


class Menu(Hud, Screen):
    layer = Layer.MENU
    modal = True
    show_main_page: Callable[[], object]  # these two are set anew for each game
    sections: Mapping[Section, Callable[[], object]]  # the function that shows each one's page

    def __init__(
        self,
        screens: ScreenStack,
        controls: Controls,
        preferences: Preferences,
        notices: Notices,
        pictures: LevelPictures,
    ) -> None:
        super().__init__()
        self.screens, self.controls, self.preferences = screens, controls, preferences
        self.notices, self.notify, self.pictures = notices, notices.notify, pictures
        self.least_zoom = LEAST_ZOOM
        self.page = ""  # the name of the one on show, if any
        self.section: Section | None = None  # the one that the page is in
        self.shade = self.pin(Shade(), "centre")
        self.loading = self.pin(LoadingScreen(), "centre")
        self.notice = self.pin(Notice(), "top")
        self.sheet: Sheet | None = None
        self.forget_closed_page()

    def open(self, section: Section | None = None) -> None:
        self.section = section
        show = self.sections[section] if section else self.show_main_page
        show()

    def open_levels(self) -> None:
        self.open(PLAY)

    def show_last_section(self) -> None:
        self.open(self.section)

    def close(self) -> None:
        self.screens.close(self.layer)

    def closing(self, action: Callable[[], object]) -> Callable[[], object]:
        """The same action, but it closes the menu first."""

        def close_and_act() -> None:
            self.close()
            action()

        return close_and_act

    def opening(self, title: str, action: Callable[[], object]) -> Callable[[], object]:
        """An action that opens a level. That takes a moment, so the level's title covers the window."""

        def cover_and_act() -> None:
            self.close()
            self.forget_closed_page()
            self.loading.calm = self.preferences.settings.reduced_motion
            self.loading.cover(title, lambda: self.draw(0))
            action()

        return cover_and_act

    def guarded(self, action: Callable[..., object], *arguments: object) -> Callable[[], None]:
        """A button's action that writes files, and gives a notice if it cannot."""

        def act() -> None:
            try:
                action(*arguments)
            except OSError as error:
                self.notify(f"Cannot write {error.filename or documents()}: {error.strerror}")

        return act

    def show_folder(self, folder: Path) -> None:
        reveal(folder)
        self.notify(f"It is in {folder}")

    def show_listed_folder(self, folder: Path, things: str) -> None:
        """Make and show a folder whose contents a page lists. `things` names those, such as "Levels"."""
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self.notify(f"Cannot make {folder}: {error.strerror}")
            return
        reveal(folder)
        self.notify(f"{things} that you put in {folder} are listed here")

    def show_section(self, section: Section, parts: list[Widget], extra: str = "", **options: Any) -> None:
        """Show the page of one of the large choices. `extra` is a word or two beside its title."""
        words = Label(section.name, 26, bold=True), Label(extra, 20, theme.GOLD, bold=True)
        title = Row(emblem(section.icon, section.color), *words, gap=12)
        self.show_page(title, parts, back=self.open, **options)

    def show_page(
        self,
        heading: str | Widget,
        parts: list[Widget],
        name: str = "game",
        back: bool | Callable[[], object] = True,
        on_key: Callable[[str], bool] = lambda key: False,
        each_frame: Callable[[], object] = lambda: None,
        corner: Widget | None = None,
        aside: bool = False,
        first: Button | None = None,
    ) -> None:
        """`back` is where Back and Esc lead: by default, to the section. False gives no Back button.

        `on_key` hears each key first, and returns True if it has used it.
        A page that is `aside` leaves the game in view. The focus starts on `first`, if that is given.
        """
        keys_used = self.sheet is not None and self.sheet.keys_used
        self._remove_sheet()
        self.page_keys, self.each_frame, self.aside = on_key, each_frame, aside
        usual_way_back = self.show_last_section if back else self.open
        self.go_back = back if callable(back) else usual_way_back
        if corner is None:
            corner = tool("left", "Back", self.go_back) if back else Widget()
        title = Label(heading, 26, bold=True, wrap=520) if isinstance(heading, str) else heading
        self.sheet = self.pin(Page(title, corner, parts), "right" if aside else "centre")
        self.sheet.keys_used = keys_used
        if first is not None:
            self.sheet.focus = self.sheet.buttons().index(first)
        if not self.page:
            self.sheet.fade_in()
            self.screens.let_go()
        self.page, self._laid_out = name, None
        self.screens.open(self)

    def forget_closed_page(self) -> None:
        """A page's buttons refer to the game that it was made for, and would keep that in memory."""
        if not self.page:
            self._remove_sheet()
            self.page_keys, self.each_frame = lambda key: False, lambda: None
            self.go_back, self.aside = self.open, False

    def _remove_sheet(self) -> None:
        if self.sheet is not None:
            remove(self.pinned.pop()[0])
        self.sheet = None

    def on_close(self) -> None:
        self.page, self.section = "", None

    def on_widgets(self, key: str) -> bool:
        return self.page_keys(key) or self.handle(key, self.controls.pointer)

    def on_key(self, key: str) -> bool:
        return actions.perform(key, {actions.MENU: self.close if self.page == MAIN_PAGE else self.go_back})

    def before_picture(self) -> None:
        self.visible = False

    def draw(self, seconds: float) -> None:
        if self.page:
            self.each_frame()
        self.pictures.frame()
        self.visible, self.large = True, self.preferences.settings.large_text
        self.notice.say(self.notices.text if self.page else "")
        self.shade.shown = bool(self.page) and not self.aside
        if self.sheet is not None:
            self.sheet.shown = bool(self.page)
            if not (self.page or self.sheet.visible):  # it has faded out
                self.forget_closed_page()
        self.lay_out(self.controls.pointer, self.preferences.eased(min(seconds, LONGEST_FADE_STEP)))
