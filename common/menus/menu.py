"""The menu screen. It shows one page at a time; the other files here make the pages."""

from collections.abc import Callable

from common import theme
from common.app.notices import Notices
from common.app.preferences import Preferences
from common.app.screens import Layer, Screen, ScreenStack
from common.hud import Button, Column, Hud, Label, Notice, Panel, Plate, Sheet, Widget
from common.input import actions
from common.input.controls import Controls
from common.menus.parts import wide
from common.window.scene_cleaner import remove

MAIN_PAGE = "main"


def menu_button(action: Callable[[], object]) -> Button:
    bars = Column(*(Plate(16, 2, theme.WHITE) for _ in range(3)), gap=3)
    return Button(bars, action, size=(40, 40), padding=(0, 0))


class Menu(Hud, Screen):
    layer = Layer.MENU
    modal = True
    show_main_page: Callable[[], object]  # these two are set anew for each game
    show_levels: Callable[[], object]

    def __init__(
        self, screens: ScreenStack, controls: Controls, preferences: Preferences, notices: Notices
    ) -> None:
        super().__init__()
        self.screens, self.controls, self.preferences = screens, controls, preferences
        self.notices, self.notify = notices, notices.notify
        self.page = ""  # the name of the one on show, if any
        self.shade = self.pin(Shade(), "centre")
        self.notice = self.pin(Notice(), "top")
        self.sheet: Sheet | None = None
        self.forget_closed_page()

    def open(self) -> None:
        self.show_main_page()

    def open_levels(self) -> None:
        self.show_levels()

    def close(self) -> None:
        self.screens.close(self.layer)

    def closing(self, action: Callable[[], object]) -> Callable[[], object]:
        """The same action, but it closes the menu first."""

        def close_and_act() -> None:
            self.close()
            action()

        return close_and_act

    def show_page(
        self,
        heading: str,
        parts: list[Widget],
        name: str = "game",
        back: bool = True,
        on_key: Callable[[str], bool] = lambda key: False,
        each_frame: Callable[[], object] = lambda: None,
    ) -> None:
        """`on_key` hears each key first, and returns True if it has used it."""
        keys_used = self.sheet is not None and self.sheet.keys_used
        self._remove_sheet()
        self.page_keys, self.each_frame = on_key, each_frame
        title = Label(heading, 28, bold=True, centred=True)
        parts = [*parts, wide("Back", self.open)] if back else parts
        self.sheet = self.pin(Sheet(title, *parts, padding=(22, 20), gap=8), "centre")
        self.sheet.keys_used = keys_used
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

    def _remove_sheet(self) -> None:
        if self.sheet is not None:
            remove(self.pinned.pop()[0])
        self.sheet = None

    def on_close(self) -> None:
        self.page = ""

    def on_widgets(self, key: str) -> bool:
        return self.page_keys(key) or self.handle(key, self.controls.pointer)

    def on_key(self, key: str) -> bool:
        return actions.perform(key, {actions.MENU: self.close if self.page == MAIN_PAGE else self.open})

    def before_picture(self) -> None:
        self.visible = False

    def draw(self, seconds: float) -> None:
        if self.page:
            self.each_frame()
        self.visible, self.large = True, self.preferences.settings.large_text
        self.notice.say(self.notices.text if self.page else "")
        self.shade.shown = bool(self.page)
        if self.sheet is not None:
            self.sheet.shown = bool(self.page)
        self.lay_out(self.controls.pointer, self.preferences.eased(seconds))


class Shade(Panel):
    """Dims the whole window."""

    def __init__(self) -> None:
        super().__init__(fill="#05081480", border=theme.CLEAR, corner=0, padding=(0, 0), gap=0)
        self.shown = False

    def put(self, left: int, top: int) -> None:
        self.box.fit(-10, -10, 10_000, 10_000, 0)
