"""The HUD pins widgets to the window's edges, keeps them apart, and passes clicks to its buttons."""

from typing import TypeVar

from direct.showbase.DirectObject import DirectObject
from panda3d.core import TransparencyAttrib
from ursina import Entity, application, camera

from common import theme
from common.hud.button import Button
from common.hud.dialog import Sheet
from common.hud.field import ENDS_TYPING, TextField
from common.hud.gallery.scroll_list import ScrollList
from common.hud.label import Label
from common.hud.panel import Panel
from common.hud.widget import Widget
from common.view import SCREEN_HEIGHT, Pixel

NARROWEST = 400  # the HUD shrinks rather than lay itself out in fewer pixels across than this
LARGE = 1.35  # times the usual size, for a projector
LARGE_NARROWEST = 370
ANCHORS = {
    "top left": (0.0, 0.0),
    "top": (0.5, 0.0),
    "top right": (1.0, 0.0),
    "centre": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottom left": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottom right": (1.0, 1.0),
}
NOTCHES = {"scroll up": -1, "scroll down": 1}
LIST_SPARE = 50  # pixels more than one row; a sheet that would leave its list less shrinks instead

Pinned = TypeVar("Pinned", bound=Widget)


class Hud(Entity):
    def __init__(self) -> None:
        super().__init__(parent=camera.ui, add_to_scene_entities=False, shader=None)
        self.scale = (1e-6, 1e-6, 1)  # until it has been laid out
        self.setBin("unsorted", 0)  # later widgets are drawn over earlier ones
        self.setDepthTest(False)
        self.setDepthWrite(False)
        self.setTwoSided(True)
        self.setTransparency(TransparencyAttrib.M_alpha)
        self.pinned: list[tuple[Widget, str]] = []
        self.gives_way: list[Widget] = []  # those of them that would hide an experiment in the lab
        self.cleared: list[Widget] = []  # those that are out of sight for now, whether they are shown or not
        self.pressed: Button | None = None
        self.pulled: ScrollList | None = None  # the list that the last press was in
        self.fields: list[TextField] = []  # those that are shown
        self.keyboard = DirectObject()  # it listens only while there are any
        self.window_size = (1, 1)
        self.room = (1, 1)  # the size of the area that the lab leaves free, from the top left
        self.large = False
        self.least_zoom = 0.0  # in a small window, where it is better to scroll than to shrink
        self.zoom = 1.0
        self._laid_out: object = None

    def pin(self, widget: Pinned, anchor: str, first: bool = False) -> Pinned:
        """Add a widget at one of the ANCHORS. If there is no room, it makes way for earlier ones."""
        widget.parent = self
        self.pinned.insert(0 if first else len(self.pinned), (widget, anchor))
        return widget

    def clear_away(self, widgets: list[Widget]) -> None:
        if widgets != self.cleared:
            for widget in (*self.cleared, *widgets):
                widget.visible = widget.shown and widget not in widgets
            self.cleared = widgets

    @property
    def in_use(self) -> list[tuple[Widget, str]]:
        """The pinned widgets that have not been cleared away, each with its anchor."""
        return [pinned for pinned in self.pinned if pinned[0] not in self.cleared]

    def widgets(self) -> list[Widget]:
        """All the widgets that are shown."""
        return [part for widget, _ in self.in_use for part in widget.walk()]

    def real(self, pointer: Pixel) -> tuple[float, float]:
        """Convert a place from the games' pixels (720 high) to the window's real pixels."""
        scale = self.window_size[1] / SCREEN_HEIGHT
        return pointer.x * scale, pointer.y * scale

    def at(self, pointer: Pixel, kind: type[Pinned]) -> Pinned | None:
        """The topmost widget of a kind under the pointer."""
        at = self.real(pointer)
        found = [part for widget, _ in self.in_use for part in widget.under(*at) if isinstance(part, kind)]
        return found[-1] if found else None

    def button_at(self, pointer: Pixel) -> Button | None:
        return self.at(pointer, Button)

    def handle(self, key: str, pointer: Pixel) -> bool:
        """Answer a key or a click. True means that it was for the HUD, and not for the game."""
        if self.fields and self._edit(key):
            return True
        if key in NOTCHES and (scrolled := self.at(pointer, ScrollList)) is not None:
            scrolled.scroll(NOTCHES[key])
            return True
        if key == "left mouse down":
            self.pressed, self.pulled = self.button_at(pointer), self.at(pointer, ScrollList)
            if self.pulled is not None:
                self.pulled.grab(*self.real(pointer))
            return self.pressed is not None
        if key == "left mouse up" and self.pressed is not None:
            button, self.pressed = self.pressed, None
            if button is self.button_at(pointer):
                button.click(self.real(pointer)[0])
            return True
        if key == "focus lost":
            self.pressed = None
        sheets = [widget for widget in self.widgets() if isinstance(widget, Sheet)]
        return bool(sheets) and sheets[-1].press(key)

    def _listen(self, fields: list[TextField]) -> None:
        self.fields = fields
        self.keyboard.ignoreAll()
        if fields:
            self.keyboard.accept("keystroke", self._type)
            self.keyboard.accept("buttonHold", lambda key: key == "backspace" and self._edit(key))

    def on_destroy(self) -> None:
        self._listen([])

    def _field(self) -> TextField | None:
        """The field that typing goes to."""
        fields = [field for field in self.fields if not field.isEmpty() and (field.typing or field.eager)]
        return max(fields, key=lambda field: field.typing, default=None)

    def _type(self, sign: str) -> None:
        if (field := self._field()) is not None and (field.typing or sign != " "):
            field.type(sign)

    def _edit(self, key: str) -> bool:
        """Offer a key to a field. While it is typed in, it keeps the keys from the game."""
        if (field := self._field()) is None:
            return False
        if not field.typing and key != "backspace":
            return len(key) == 1
        if key in ENDS_TYPING or key == "left mouse down":
            field.end()
            return key == "escape" and not field.eager
        field.press(key)
        return not (key in NOTCHES or key.endswith((" up", " down")) or key in ("f11", "f12"))

    def lay_out(self, pointer: Pixel, seconds: float, room: tuple[int, int] | None = None) -> None:
        widgets = self.widgets()
        width, height = application.base.win.getSize()
        self.window_size = (max(1, width), max(1, height))
        self.room = room or self.window_size
        layout = (self.window_size, self.room, self.large, [widget.content() for widget in widgets])
        if layout != self._laid_out:
            self._laid_out = layout
            self._fit_window()
            self._lay_out()
            widgets = self.widgets()  # a list may have made some, and removed others
            self._listen([widget for widget in widgets if isinstance(widget, TextField)])
        buttons = [widget for widget in widgets if isinstance(widget, Button)]
        # A key may have hidden a button while the pointer held it.
        self.pressed = next((button for button in buttons if button is self.pressed), None)
        if self.pressed is not None:
            self.pressed.drag(self.real(pointer)[0])
            if self.pulled is not None and self.pulled.pull(self.real(pointer)[1]):
                self.pressed = self.pulled
        at = self.real(pointer)
        hovered = self.button_at(pointer) if any(button.covers(*at) for button in buttons) else None
        for button in buttons:
            button.hovered, button.pressed = button is hovered, button is self.pressed
        for widget, _ in self.in_use:
            widget.animate(seconds)

    def _fit_window(self) -> None:
        width, height = self.window_size
        camera.ui_lens.setFilmSize(camera.ui.scale_x * width / height, camera.ui.scale_y)
        self.scale = (1 / height, 1 / height, 1)  # one unit is one real pixel
        self.position = (-width / height / 2, 0.5, 0)

    def _lay_out(self) -> None:
        width, height = self.room
        size, narrowest = (LARGE, LARGE_NARROWEST) if self.large else (1, NARROWEST)
        self.zoom = min(size * max(self.least_zoom, self.window_size[1] / SCREEN_HEIGHT), width / narrowest)
        margin = round(theme.MARGIN * self.zoom)
        shown = [(widget, anchor) for widget, anchor in self.in_use if widget.shown]
        placed: list[Widget] = []
        for widget, anchor in shown:
            if isinstance(widget, Sheet):
                continue
            across, down = ANCHORS[anchor]
            widget.measure(self.zoom, width - 2 * margin)
            left = margin + round((width - 2 * margin - widget.width) * across)
            widget.put(left, margin + round((height - 2 * margin - widget.height) * down))
            if anchor == "centre":
                continue
            while other := next((other for other in placed if widget.overlaps(other)), None):
                below = other.pixel_y + other.height + margin // 2
                widget.put(left, other.pixel_y - widget.height - margin // 2 if down else below)
            placed.append(widget)
        for widget, anchor in shown:
            if isinstance(widget, Sheet):
                self._fit_between(widget, placed, margin, *ANCHORS[anchor])

    def _fit_between(self, sheet: Sheet, others: list[Widget], margin: int, x: float, y: float) -> None:
        """Put a sheet between the widgets above and below it, and shrink it if it does not fit."""
        width, height = self.room
        lists = [widget for widget in sheet.walk() if isinstance(widget, ScrollList)]
        for shrink in range(100, 30, -6):
            for each in lists:
                each.tallest = each.size[1]
            zoom = self.zoom * shrink / 100
            sheet.measure(zoom, width - 2 * margin)
            left = margin + int((width - 2 * margin - sheet.width) * x)
            in_line = [w for w in others if w.pixel_x < left + sheet.width and left < w.pixel_x + w.width]
            top = max((w.pixel_y + w.height for w in in_line if w.pixel_y < height / 2), default=0)
            bottom = min((w.pixel_y for w in in_line if w.pixel_y >= height / 2), default=height)
            highest, lowest = top + margin // 2, bottom - margin // 2 - sheet.height
            if lists and lowest < highest:  # a list gives up height first
                first = lists[0]
                first.tallest = max(first.cell[1] + LIST_SPARE, (first.height + lowest - highest - 1) / zoom)
                sheet.measure(zoom, width - 2 * margin)
                lowest = bottom - margin // 2 - sheet.height
            if highest <= lowest:
                break
        sheet.put(left, max(highest, min(lowest, int((height - sheet.height) * y))))


class Notice(Panel):
    """A line of news, such as "Sound off". With no text it fades away."""

    slide = -8

    def __init__(self) -> None:
        self.label = Label(size=15, centred=True, wrap=440)
        super().__init__(self.label, fill=theme.DIALOG, border=theme.GOLD, padding=(18, 9), corner=19)
        self.shown = False

    def say(self, text: str) -> None:
        self.shown = bool(text)
        self.label.text = text or self.label.text
