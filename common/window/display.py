"""Switches full screen on and off, and takes screenshots."""

import ctypes
import io
from collections.abc import Iterable
from typing import Any

from PIL import Image
from ursina import application

from common.folders import documents, unused, write_safely
from common.window.system import opengl
from common.window.system.fullscreen import Undo, fill_screen


def draw_without(parts: Iterable[Any]) -> None:
    """Draw a frame that leaves out some windows, buffers or display regions."""
    paused = [part for part in parts if part.isActive()]
    for part in paused:
        part.setActive(False)
    application.base.graphicsEngine.renderFrame()
    for part in paused:
        part.setActive(True)


class Display:
    def __init__(self, base: Any) -> None:
        self.base = base
        self.leave_fullscreen: Undo | None = None
        self.pixels = bytearray()  # kept, because fresh memory is slow to fill

    def set_fullscreen(self, on: bool) -> None:
        if on and not self.leave_fullscreen:
            self.leave_fullscreen = fill_screen(self.base.win)
        elif not on and self.leave_fullscreen:
            self.leave_fullscreen()
            self.leave_fullscreen = None

    def picture(self) -> Image.Image:
        """A screenshot of the window."""
        self.base.graphicsEngine.renderFrame()
        self.base.graphicsEngine.flipFrame()  # a screenshot is of what the window shows
        shot = self.base.win.getScreenshot()
        size, order = (shot.getXSize(), shot.getYSize()), "BGRX"[: shot.getNumComponents()]
        return Image.frombytes("RGB", size, memoryview(shot.getRamImage()), "raw", order, 0, -1)

    def last_frame(self) -> Image.Image | None:
        """The frame that was drawn last, upside down and with red and blue swapped, until the next call.

        Panda3D's screenshot would wait for a frame to be drawn. This one is finished already.
        """
        width, height = size = tuple(self.base.win.getSize())
        if len(self.pixels) != 4 * width * height:  # the window has not been drawn at this size yet
            self.pixels = bytearray(4 * width * height)
        elif self.pixels and self.base.win.isActive() and opengl.library():
            into = (ctypes.c_char * len(self.pixels)).from_buffer(self.pixels)
            opengl.call("glReadPixels", 0, 0, width, height, opengl.BGRA, opengl.BYTES, into)
            return Image.frombuffer("RGBX", size, self.pixels, "raw", "RGBX", 0, 1)
        return None


def save_picture(picture: Image.Image, name: str) -> str:
    """Save a picture in the user's folder, under a name that is not taken. Returns what to tell them."""
    folder = documents() / "pictures"
    png = io.BytesIO()
    picture.save(png, "PNG", compress_level=1)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = unused(folder, name, ".png")
        write_safely(path, png.getvalue())
    except OSError as error:
        return f"The picture cannot be saved in {folder}: {error.strerror}"
    return f"Picture saved as {path}"
