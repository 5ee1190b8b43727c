"""A button that lights up under the pointer and sinks when it is pressed."""

from collections.abc import Callable
from typing import Any

from common import theme
from common.hud.label import Label
from common.hud.panel import Panel

# The fill and the border: at rest, under the pointer, and pressed.
DARK = ((theme.PANEL, "#bcd3f580"), ("#26365ce6", theme.ICE), ("#e08a1ef0", theme.GOLD))
BRIGHT = ((theme.GOLD, theme.GOLD), ("#ffe38a", theme.WHITE), ("#f0a52a", "#f0a52a"))


class Button(Panel):
    """It calls `action` when it is clicked. For a button to hold down, read `pressed` instead."""

    def __init__(
        self,
        text: str,
        action: Callable[[], object] = lambda: None,
        bright: bool = False,
        text_size: float = theme.BODY,
        **options: Any,
    ) -> None:
        self.label = Label(text, text_size, theme.INK if bright else theme.WHITE, bold=True, centred=True)
        super().__init__(self.label, **{"padding": (20, 10), "corner": 12, "align": 0.5, **options})
        self.action = action
        self.colors = BRIGHT if bright else DARK
        self.hovered = self.pressed = False
        self.lit = False  # looks pressed, because its key is
        self._painted: tuple[str, str] | None = None

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        colors = self.colors[2 if self.pressed or self.lit else 1 if self.hovered else 0]
        if colors != self._painted:
            self._painted = colors
            self.box.paint(*colors)
            self.label.y = -1 if self.pressed else 0
