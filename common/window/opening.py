"""Opens the window, or says in plain words why it cannot."""

import io
import os
import sys
import traceback
from typing import Any

import ursina.main
from panda3d.core import WindowProperties

from common.folders import asset
from common.launch.fatal_error import stop
from common.window import patches
from common.window.system.icon import set_icon
from common.window.system.monitors import WINDOW_SIZE, monitor_areas, opening_place
from common.window.system.quiet_output import capture_output

OLDEST_OPENGL = (2, 1)

NO_DISPLAY = (
    "There is no display to open a window on. Start the game from a desktop, "
    "or run it without a window: --headless --seconds 10"
)
NO_OPENGL = (
    "The game needs OpenGL 2.1 or later, and this computer's graphics driver does not offer it. "
    "Install or update the driver (on Debian or Ubuntu: sudo apt install libgl1 libgl1-mesa-dri). "
    "In a virtual machine or a remote desktop, turn on 3D graphics."
)


def open_window(title: str, size: tuple[int, int] | None) -> Any:
    """Open the window, and return Ursina's application object. A process can do this only once."""
    patches.before_opening_window()
    base = start_ursina(title, size or WINDOW_SIZE)
    icon = asset(f"icons/{title.lower().replace(' ', '_')}.ico")
    if icon.exists():  # a game that has been given a new title has none
        set_icon(base.win, icon)
    if size is None:
        fit_screen(base)
    patches.after_opening_window(base)
    return base


def start_ursina(title: str, size: tuple[int, int]) -> Any:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):  # Panda3D would try someone else's screen
        stop(NO_DISPLAY, "The environment variable DISPLAY is not set.")
    output = io.StringIO()
    try:
        with capture_output(output):
            base = ursina.main.Ursina(
                title=title,
                size=size,
                development_mode=False,
                editor_ui_enabled=False,
                fullscreen=False,
                borderless=False,
            )
    except Exception as error:  # Panda3D raises nothing more exact
        details = output.getvalue() + traceback.format_exc()
        if "not open display" in details:
            stop(NO_DISPLAY, details)
        if "open window" in str(error) or "graphics pipe" in str(error):
            stop(NO_OPENGL, details)
        raise
    # Without OpenGL, Panda3D falls back on DirectX or its own "TinyPanda". Neither can run our shaders.
    kind, card = base.pipe.getInterfaceName(), base.win.getGsg()
    version = (card.getDriverVersionMajor(), card.getDriverVersionMinor())
    if kind != "OpenGL" or version < OLDEST_OPENGL:
        stop(NO_OPENGL, f"{output.getvalue()}Found {kind} {version}: {card.getDriverRenderer()}")
    return base


def fit_screen(base: Any) -> None:
    """Enlarge the window by the desktop's scale factor, or shrink it to fit a small monitor."""
    if areas := monitor_areas():
        place = opening_place(areas[0], base.pipe.getDisplayZoom())
        if place[2:] != WINDOW_SIZE:
            base.win.requestProperties(WindowProperties(origin=place[:2], size=place[2:]))
            base.graphicsEngine.openWindows()  # applies the request now, before any switch to full screen
