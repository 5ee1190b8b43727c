"""A pointer that the arrow keys can move, for playing without a mouse."""

from common.input.controls import Controls
from common.kinematics import ZERO, Vec, clamp
from common.view import SCREEN_HEIGHT, Pixel
from drop_dummy.actions import CURSOR_DOWN, CURSOR_LEFT, CURSOR_RIGHT, CURSOR_UP

SLOWEST, FASTEST = 90.0, 520.0  # pixels a second
RUN_UP = 0.6  # seconds to speed up from SLOWEST to FASTEST, so that a tap is a small move


class Cursor:
    """The cursor starts on the crosshair, and is wherever the mouse or the keys put it last."""

    def __init__(self, controls: Controls, width: float) -> None:
        self.controls = controls
        self.by_keys = False
        self._place = Pixel(width / 2, SCREEN_HEIGHT / 2)
        self._mouse = controls.pointer
        self._moving_for = 0.0

    @property
    def place(self) -> Pixel:
        if self.controls.pointer != self._mouse:
            self._place = self._mouse = self.controls.pointer
            self.by_keys = False
        return self._place

    def follow_mouse(self) -> None:
        """Move the cursor to the mouse for a click, even if the mouse has not moved."""
        self._place, self.by_keys = self.controls.pointer, False

    def steer(self, seconds: float, width: float) -> None:
        axis = self.controls.axis
        way = Vec(axis(CURSOR_LEFT, CURSOR_RIGHT), axis(CURSOR_DOWN, CURSOR_UP)).capped(1)
        self._moving_for = 0 if way == ZERO or "shift" in self.controls.held else self._moving_for + seconds
        if way != ZERO:
            right, up = way * (seconds * (SLOWEST + (FASTEST - SLOWEST) * min(1, self._moving_for / RUN_UP)))
            x, y = self.place
            self._place = Pixel(clamp(x + right, 0, width), clamp(y - up, 0, SCREEN_HEIGHT))
            self.by_keys = True
