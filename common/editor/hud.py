"""The editor's panels: tools along the top, the palette on the left and the inspector on the right."""

from collections.abc import Callable, Sequence

from common import theme
from common.editor.marks import FAULT, Marks
from common.editor.palette import WIDTH as PALETTE_WIDTH
from common.editor.palette import Palette
from common.hud import Button, Column, Hud, Icon, IconButton, Label, Notice, Panel, Row, Widget
from common.hud.button import DARK, SOFT
from common.hud.hud import LARGE
from common.inspector import Command, Inspector, Subject
from common.levels.advice import Advice
from common.menus.menu import Menu, menu_button
from common.screens.panel_cache import PanelCache
from common.view import SCREEN_HEIGHT, Margins, Pixel
from common.window.scene_cleaner import remove
from common.words import short

BACKGROUND, BAR_COLOR = "#171e33", "#10162a"
EDGE = 8  # pixels, inside the side panels and round what floats over the stage
BAR_HEIGHT, TOOL_SIZE = 56, (54, 48)
INSPECTOR_WIDTH = 226
FLOATING_SIZE = 38  # pixels, of a button over the stage
NARROWEST = 1040  # pixels of width that it all needs; in a narrower window it shrinks
STATES = {
    "thinking": ("clock", theme.ICE),
    "good": ("tick", theme.GREEN),
    "unsure": ("search", theme.YELLOW),
    "fault": ("warning", FAULT),
}


class Commands(Row):
    """A row of buttons that is made again only when their names change."""

    def __init__(self, make: Callable[[Command], Button], gap: float = 3) -> None:
        super().__init__(gap=gap)
        self.make = make
        self.buttons: list[Button] = []
        self.names: object = None

    def offer(self, commands: Sequence[Command]) -> None:
        names = [(command.name, command.icon) for command in commands]
        if names != self.names:
            for button in self.buttons:
                remove(button)
            self.names, self.parts = names, []
            self.buttons = [self.add(self.make(command)) for command in commands]
            self.show_at_once(bool(commands))
        for button, command in zip(self.buttons, commands, strict=True):
            button.action, button.lit = command.action, command.is_on

    def content(self) -> object:
        return id(self), self.names


def tool_button(command: Command) -> Button:
    button = IconButton(
        command.icon, command.name, icon_size=20, text_size=11.5, size=TOOL_SIZE, padding=(3, 3)
    )
    button.colors, button.corner = SOFT, 9
    return button


def floating_button(command: Command) -> Button:
    """It has a name, or an icon, or both."""
    if not command.icon:
        return Button(command.name, text_size=15, size=(0, FLOATING_SIZE), padding=(12, 0))
    size = (FLOATING_SIZE, FLOATING_SIZE)
    padding = (10 if command.name else 0, 0)
    return IconButton(
        command.icon, command.name, beside=True, icon_size=18, text_size=14, size=size, padding=padding
    )


class EditorHud(Hud):
    def __init__(self, menu: Menu, palette: Palette, play: Callable[[], object]) -> None:
        super().__init__()
        self.reparentTo(self.getParent(), -1)  # so that the menu is drawn over it
        self.marks = Marks(self)
        self.cache = PanelCache(self, BACKGROUND)
        self.bar = self.pin(Panel(fill=BAR_COLOR, border=theme.CLEAR, corner=0), "top left")
        self.palette = self.pin(palette, "top left")
        self.title = Label(size=17, bold=True, one_line=True, wrap=PALETTE_WIDTH - 16)
        self.saved = Label(size=12, color=theme.ICE)
        self.name_button = Button(
            Column(self.title, self.saved, gap=-2), size=(PALETTE_WIDTH, 48), padding=(8, 0), align=0
        )
        self.name_button.colors = ((theme.CLEAR, theme.CLEAR), *SOFT[1:])
        self.history, self.tools, self.filing = (Commands(tool_button) for _ in range(3))
        self.top_row = self.pin(Row(self.name_button, self.history, self.tools, gap=16), "top left")
        self.pin(self.filing, "top right")

        self.heading = Label(size=19, bold=True, one_line=True)
        self.about = Label(size=12, color=theme.ICE, wrap=INSPECTOR_WIDTH)
        self.commands = Commands(tool_button)
        self.header = self.pin(Column(self.heading, self.about, self.commands, gap=4), "top right")
        self.inspector = self.pin(Inspector(menu, INSPECTOR_WIDTH, 2000), "top right")
        self.play = IconButton("play", "Play", play, bright=True, beside=True, icon_size=18, text_size=18)
        self.play.size = (INSPECTOR_WIDTH - 54, 40)
        self.corner = self.pin(Row(self.play, menu_button(menu.open)), "bottom right")
        self.cache.take([widget for widget, _ in self.pinned])

        self.pages, self.camera, self.offers = (Commands(floating_button, gap=4) for _ in range(3))
        self.sign, self.words = Icon("clock", 20), Label(size=15, wrap=470)
        self.status = Button(Row(self.sign, self.words, gap=8), padding=(12, 8))
        self.status.colors = ((theme.DIALOG, theme.BORDER), *DARK[1:])
        self.bottom_row = self.pin(Row(self.status, self.offers), "bottom")
        self.pin(self.pages, "top")
        self.pin(self.camera, "bottom left")
        self.notice = self.pin(Notice(), "top")

    def on_destroy(self) -> None:
        super().on_destroy()
        self.cache.remove()

    def inspect(self, subject: Subject) -> None:
        self.heading.text, self.about.text = subject.title, short(subject.about, 160)
        self.about.show_at_once(bool(subject.about))
        self.commands.offer(subject.commands)
        self.inspector.inspect(subject)

    def show_advice(self, advice: Advice) -> None:
        self.sign.icon, color = STATES[advice.state]
        self.sign.quad.paint(color)
        self.words.text = short(advice.words, 300)

    @property
    def covered(self) -> Margins:
        """The edges of the window that the panels cover, in the games' pixels."""
        width, height = self.window_size
        left, top, right, _ = self.marks.free
        return Margins(top * SCREEN_HEIGHT / height, max(left, width - right) * SCREEN_HEIGHT / height, 0)

    def on_stage(self, pointer: Pixel) -> bool:
        x, y = self.real(pointer)
        left, top, right, bottom = self.marks.free
        return left <= x < right and top <= y < bottom

    def _lay_out(self) -> None:
        width, height = self.window_size
        zoom = self.zoom = min(height / SCREEN_HEIGHT * (LARGE if self.large else 1), width / NARROWEST)
        edge, top = round(EDGE * zoom), round(BAR_HEIGHT * zoom)
        left = round(PALETTE_WIDTH * zoom) + 2 * edge
        right = width - round(INSPECTOR_WIDTH * zoom) - 2 * edge
        self.marks.free = (left, top, right, height)
        self.cache.fit(
            width, height, [(0, top, left, height), (right, top, width, height), (0, 0, width, top)]
        )
        self.bar.width, self.bar.height = width, top
        self.bar.put(0, 0)

        def place(widget: Widget, x: float, y: float, across: float, down: float, room: int = 10_000) -> None:
            """`across` and `down` say which of its points goes there, from 0 to 1."""
            widget.measure(zoom, room)
            widget.put(round(x - widget.width * across), round(y - widget.height * down))

        place(self.top_row, edge, top / 2, 0, 0.5)
        place(self.filing, width - edge, top / 2, 1, 0.5)
        self.palette.tallest = (height - top - edge) / zoom
        place(self.palette, edge, top + edge / 2, 0, 0)
        place(self.header, right + edge, top + edge, 0, 0, width - right - 2 * edge)
        place(self.corner, width - 2 * edge, height - 2 * edge, 1, 1)  # where the game has its way back
        below = self.header.pixel_y + self.header.height + edge
        self.inspector.tallest = max(60, (self.corner.pixel_y - below - edge) / zoom)
        place(self.inspector, right + edge, below, 0, 0)

        middle, room = (left + right) / 2, right - left - 2 * edge
        place(self.pages, middle, top + edge, 0.5, 0, room)
        pages_height = self.pages.height + edge if self.pages.shown else 0
        place(self.notice, middle, top + edge + pages_height, 0.5, 0, room)
        one_button = round(FLOATING_SIZE * zoom)  # with so little room, the row becomes a column
        place(self.camera, right - edge, height - edge, 1, 1, one_button)
        self.offers.measure(zoom, room)
        offers_width = self.offers.width if self.offers.shown else 0
        self.words.wrap = (room - self.camera.width - offers_width) / zoom - 76
        place(self.bottom_row, left + edge, height - edge, 0, 1)
