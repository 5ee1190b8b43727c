"""A button that lights up under the pointer and sinks when it is pressed."""

from collections.abc import Callable
from typing import Any

from common import theme
from common.hud.label import Label
from common.hud.panel import Panel
from common.hud.widget import Widget

# The fill and the border: at rest, under the pointer, and pressed.
DARK = ((theme.PANEL, "#bcd3f580"), ("#26365ce6", theme.ICE), ("#e08a1ef0", theme.GOLD))
BRIGHT = ((theme.GOLD, theme.GOLD), ("#ffe38a", theme.WHITE), ("#f0a52a", "#f0a52a"))
SOFT = (("#a9c4ff1c", theme.CLEAR), ("#a9c4ff40", theme.ICE), ("#e08a1e90", theme.GOLD))  # on a dark sheet
FOCUS_LINE = 3  # pixels; the keyboard's place is shown by a thick border, and not by colour alone


class Button(Panel):
    """It calls `action` when it is clicked. For a button to hold down, read `pressed` instead."""

    def __init__(
        self,
        face: str | Widget,
        action: Callable[[], object] = lambda: None,
        bright: bool = False,
        text_size: float = theme.BODY,
        **options: Any,
    ) -> None:
        if isinstance(face, str):
            face = Label(face, text_size, theme.INK if bright else theme.WHITE, bold=True, centred=True)
        self.face = face
        super().__init__(self.face, **{"padding": (20, 10), "corner": 12, "align": 0.5, **options})
        self.action = action
        self.colors: tuple[tuple[str, str], ...] = BRIGHT if bright else DARK
        self.hovered = self.pressed = self.focused = False
        self.lit = False  # drawn as pressed, such as while its key is held
        self._resting_line = self.line
        self._painted: object = None

    @property
    def caption(self) -> Label:
        return next(part for part in self.face.walk() if isinstance(part, Label))

    def click(self, x: float) -> None:
        """Called when the button is released. `x` is in real pixels from the window's left edge."""
        self.action()

    def drag(self, x: float) -> None:
        """Called in each frame while it is pressed."""

    def nudge(self, way: int) -> bool:
        """The left (-1) or right (1) key was pressed on it. Returns whether the button used it."""
        return False

    def steer(self, key: str) -> bool:
        """A key was pressed while it had the focus. Returns whether the button used it."""
        return key in ("left arrow", "right arrow") and self.nudge(-1 if key == "left arrow" else 1)

    def appearance(self) -> object:
        return super().appearance(), self._painted

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        if self.pressed or self.lit:
            fill, border = self.colors[2]
        elif self.hovered or self.focused:
            fill, border = self.colors[1]
        else:
            fill, border = self.colors[0]
        if (fill, border, self.focused) != self._painted:
            self._painted = (fill, border, self.focused)
            self.box.paint(fill, theme.WHITE if self.focused else border)
            self.line = FOCUS_LINE if self.focused else self._resting_line
            self.face.y = -1 if self.pressed else 0
            self.put(self.pixel_x, self.pixel_y)
