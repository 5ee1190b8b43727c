"""While nothing on the screen can change, the game draws hardly at all, which spares the battery."""

import time
from collections.abc import Callable
from typing import Any

from direct.showbase.DirectObject import DirectObject

from common.window.display import draw_without

SETTLING_TIME = 1.0  # seconds that panels and the camera get to finish moving
POLL_INTERVAL = 0.025  # seconds
REDRAW_EVERY = 2.0  # seconds; not every desktop remembers what was under another window


class Idle(DirectObject):
    def __init__(self, base: Any) -> None:
        self.base = base
        self.slept = False  # since the last frame
        self.wake()
        self.accept("window-event", lambda window: self.wake())

    def wake(self) -> None:
        """Go back to drawing every frame, because something has changed."""
        self.woken_at = time.monotonic()

    @property
    def minimised(self) -> bool:
        return bool(self.base.win.getProperties().getMinimized())

    def _pointer_and_window(self) -> object:
        pointer = self.base.win.getPointer(0)
        return pointer.getX(), pointer.getY(), self.base.win.getProperties()

    def wait(self, meanwhile: Callable[[], None]) -> None:
        """Return when it is time for another frame. That is at once, unless the game is idle."""
        began, before = time.monotonic(), self._pointer_and_window()
        while self.woken_at + SETTLING_TIME < time.monotonic() < began + REDRAW_EVERY:
            time.sleep(POLL_INTERVAL)
            self.slept = True
            draw_without(self.base.graphicsEngine.windows)  # Panda3D reads input only in a frame
            if self.base.win.getInputDevice(0).hasButtonEvent() or self._pointer_and_window() != before:
                self.wake()
            meanwhile()
