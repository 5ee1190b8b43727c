"""The HUD pins widgets to the window's edges, keeps them apart, and passes clicks to its buttons."""

from typing import TypeVar

from panda3d.core import TransparencyAttrib
from ursina import Entity, application, camera

from common import theme
from common.hud.button import Button
from common.hud.dialog import Dialog
from common.hud.widget import Widget
from common.view import SCREEN_HEIGHT, Pixel

NARROWEST = 400  # the HUD shrinks rather than lay itself out in fewer pixels across than this
ANCHORS = {
    "top left": (0.0, 0.0),
    "top right": (1.0, 0.0),
    "centre": (0.5, 0.5),
    "bottom": (0.5, 1.0),
}

Pinned = TypeVar("Pinned", bound=Widget)


class Hud(Entity):
    def __init__(self) -> None:
        super().__init__(parent=camera.ui, add_to_scene_entities=False, shader=None)
        self.setBin("unsorted", 0)  # later widgets are drawn over earlier ones
        self.setDepthTest(False)
        self.setDepthWrite(False)
        self.setTwoSided(True)
        self.setTransparency(TransparencyAttrib.M_alpha)
        self.pinned: list[tuple[Widget, str]] = []
        self.pressed: Button | None = None
        self.window_size = (1, 1)
        self._laid_out: object = None

    def pin(self, widget: Pinned, anchor: str) -> Pinned:
        """Add a widget at one of the ANCHORS. If there is no room, it makes way for earlier ones."""
        widget.parent = self
        self.pinned.append((widget, anchor))
        return widget

    def widgets(self) -> list[Widget]:
        """All that are shown."""
        return [part for widget, _ in self.pinned for part in widget.walk()]

    def real(self, pointer: Pixel) -> tuple[float, float]:
        """A place in the window's real pixels."""
        scale = self.window_size[1] / SCREEN_HEIGHT
        return pointer.x * scale, pointer.y * scale

    def button_at(self, pointer: Pixel) -> Button | None:
        at = self.real(pointer)
        return next((w for w in reversed(self.widgets()) if isinstance(w, Button) and w.covers(*at)), None)

    def handle(self, key: str, pointer: Pixel) -> bool:
        """Answer a key or a click. True means that it was for the HUD, and not for the game."""
        if key == "left mouse down":
            self.pressed = self.button_at(pointer)
            return self.pressed is not None
        if key == "left mouse up" and self.pressed is not None:
            button, self.pressed = self.pressed, None
            if button is self.button_at(pointer):
                button.action()
            return True
        if key == "focus lost":
            self.pressed = None
        dialogs = [widget for widget in self.widgets() if isinstance(widget, Dialog)]
        if key == "enter" and dialogs:
            dialogs[-1].button.action()
            return True
        return False

    def refresh(self, pointer: Pixel, seconds: float) -> None:
        widgets = self.widgets()
        width, height = application.base.win.getSize()
        self.window_size = (max(1, width), max(1, height))
        layout = (self.window_size, [widget.content() for widget in widgets])
        if layout != self._laid_out:
            self._laid_out = layout
            self._lay_out()
        hovered = self.button_at(pointer)
        for widget in widgets:
            if isinstance(widget, Button):
                widget.hovered, widget.pressed = widget is hovered, widget is self.pressed
        for widget, _ in self.pinned:
            widget.animate(seconds)

    def _lay_out(self) -> None:
        width, height = self.window_size
        camera.ui_lens.setFilmSize(camera.ui.scale_x * width / height, camera.ui.scale_y)
        self.scale = (1 / height, 1 / height, 1)  # one unit is one real pixel
        self.position = (-width / height / 2, 0.5, 0)
        zoom = min(height / SCREEN_HEIGHT, width / NARROWEST)
        margin = round(theme.MARGIN * zoom)
        placed: list[Widget] = []
        for widget, anchor in self.pinned:
            if not widget.shown:
                continue
            across, down = ANCHORS[anchor]
            widget.measure(zoom, width - 2 * margin)
            left = margin + round((width - 2 * margin - widget.width) * across)
            widget.put(left, margin + round((height - 2 * margin - widget.height) * down))
            if anchor == "centre":
                continue
            while other := next((other for other in placed if widget.overlaps(other)), None):
                below, above = (
                    other.pixel_y + other.height + margin // 2,
                    other.pixel_y - widget.height - margin // 2,
                )
                widget.put(left, above if down else below)
            placed.append(widget)
