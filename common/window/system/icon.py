"""Gives the window its icon."""

import ctypes
import sys
from pathlib import Path
from typing import Any

from panda3d.core import Filename, WindowProperties
from PIL import Image

from common.window.system import x11

X11_SIZE = 64  # pixels
IMAGE_ICON, LOAD_FROM_FILE, WM_SETICON = 1, 0x10, 0x80  # Windows's constants


def set_icon(window: Any, icon: Path) -> None:
    if sys.platform == "win32":
        # Without a name of its own, the game shares Python's button on the taskbar.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(f"TumblePack.{icon.stem}")
        # Panda3D cannot open an icon whose path is not ASCII, so ask Windows itself.
        user = ctypes.windll.user32
        handle = ctypes.c_void_p(window.getWindowHandle().getIntHandle())
        for is_big, size in enumerate((16, 48)):  # for the title bar, and for the taskbar
            picture = user.LoadImageW(None, str(icon), IMAGE_ICON, size, size, LOAD_FROM_FILE)
            user.SendMessageW(handle, WM_SETICON, is_big, ctypes.c_void_p(picture))
    elif sys.platform == "linux":
        set_x11_icon(window.getWindowHandle().getIntHandle(), icon)
    else:
        window.requestProperties(WindowProperties(icon_filename=Filename.fromOsSpecific(str(icon))))


def set_x11_icon(window_id: int, icon: Path) -> None:
    """Panda3D has no icons on Linux, so ask X11 itself. It wants the size, then each pixel as 0xAARRGGBB."""
    with Image.open(icon) as picture:
        pixels = picture.resize((X11_SIZE, X11_SIZE)).tobytes("raw", "BGRA")
    x11.set_numbers(window_id, b"_NET_WM_ICON", [X11_SIZE, X11_SIZE, *memoryview(pixels).cast("I")])
