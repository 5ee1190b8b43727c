"""Full screen, and pictures of the window."""

from typing import Any

import ursina
from panda3d.core import WindowProperties
from PIL import Image

from common.folders import documents, unused

CENTRED = (-2, -2)  # Panda3D's way to ask for the middle of the screen


class Screen:
    def __init__(self, base: Any) -> None:
        self.base = base
        self.windowed: WindowProperties | None = None  # the size to go back to, while in full screen

    def set_fullscreen(self, on: bool) -> None:
        if on and self.windowed is None:
            now, monitor, pipe = self.base.win.getProperties(), ursina.window.main_monitor, self.base.pipe
            self.windowed = WindowProperties(fullscreen=False, size=now.size, origin=CENTRED)
            size = (monitor.width, monitor.height) if monitor else (pipe.display_width, pipe.display_height)
            self.base.win.requestProperties(WindowProperties(fullscreen=True, size=size))
        elif not on and self.windowed is not None:
            self.base.win.requestProperties(self.windowed)
            self.windowed = None

    def picture(self) -> Image.Image:
        """What the window shows."""
        self.base.graphicsEngine.renderFrame()  # the last frame is shown only when the next is drawn
        shot = self.base.win.getScreenshot()
        size = (shot.getXSize(), shot.getYSize())
        return Image.frombytes("RGB", size, bytes(shot.getRamImageAs("RGB")), "raw", "RGB", 0, -1)

    def save_picture(self, name: str) -> str:
        """Save a picture in the user's folder, under a name that is not taken. Returns what to tell them."""
        folder = documents() / "pictures"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path = unused(folder, name, ".png")
            self.picture().save(path, compress_level=1)
        except OSError as error:
            return f"The picture cannot be saved in {folder}: {error.strerror}"
        return f"Picture saved as {path}"
