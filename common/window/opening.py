"""Opens the window, or says in plain words why it cannot."""

import ctypes
import io
import os
import sys
import traceback
from typing import Any

import ursina
from panda3d.core import WindowProperties

from common.folders import asset
from common.launch.fatal_error import stop
from common.window.engine import settle_in
from common.window.system import opengl
from common.window.system.icon import set_icon
from common.window.system.monitors import WINDOW_SIZE, monitor_areas, opening_place
from common.window.system.quiet_output import caught_in

OLDEST_OPENGL = (2, 1)
BEFORE_DRAWING, AFTER_DRAWING = 49, 51  # places among a frame's tasks; Panda3D draws the picture at 50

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
    """Start Ursina, less the parts of it that the games do not use. A process can do this only once."""
    # Ursina searches this folder for models, and runs the code in some kinds: keep it to our own.
    ursina.application.asset_folder = asset()
    base = start_ursina(title, size or WINDOW_SIZE)
    icon = asset(f"icons/{title.lower().replace(' ', '_')}.ico")
    if icon.exists():  # a game that has been given a new title has none
        set_icon(base.win, icon)
    base.ignore("aspectRatioChanged")  # the HUD lays itself out
    ursina.window.editor_ui.enabled = False
    ursina.window.input_entity.enabled = False  # its F10, F11 and F12 are for debugging
    ursina.camera.overlay.enabled = False  # invisible, but costs a whole screen of pixels
    ursina.mouse.enabled = False  # the games do their own picking
    base.win.setClearStencilActive(False)
    base.cam2d.node().getDisplayRegion(0).setClearDepthActive(False)  # the HUD ignores depth
    if on_llvmpipe():
        draw_in_the_background(base)
    if size is None:
        fit_screen(base)
    detach_input_method(base.win)
    settle_in()
    return base


def start_ursina(title: str, size: tuple[int, int]) -> Any:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):  # Panda3D would try someone else's screen
        stop(NO_DISPLAY, "The environment variable DISPLAY is not set.")
    type(ursina.window).icon = None  # takes away Ursina's own way to set one, which warns on Windows
    chatter = io.StringIO()
    try:
        with caught_in(chatter):
            base = ursina.Ursina(
                title=title,
                size=size,
                development_mode=False,
                editor_ui_enabled=False,
                fullscreen=False,
                borderless=False,
            )
    except Exception as error:  # Panda3D raises nothing more exact
        details = chatter.getvalue() + traceback.format_exc()
        if "not open display" in details:
            stop(NO_DISPLAY, details)
        if "open window" in str(error) or "graphics pipe" in str(error):
            stop(NO_OPENGL, details)
        raise
    # Without OpenGL, Panda3D falls back on DirectX or its own "TinyPanda". Neither can run our shaders.
    kind, card = base.pipe.getInterfaceName(), base.win.getGsg()
    version = (card.getDriverVersionMajor(), card.getDriverVersionMinor())
    if kind != "OpenGL" or version < OLDEST_OPENGL:
        stop(NO_OPENGL, f"{chatter.getvalue()}Found {kind} {version}: {card.getDriverRenderer()}")
    return base


def on_llvmpipe() -> bool:
    """Whether there is no graphics card, and Mesa's software renderer stands in for one."""
    return "llvmpipe" in ursina.application.base.win.getGsg().getDriverRenderer()


def draw_in_the_background(base: Any) -> None:
    """llvmpipe starts on a frame only when asked to show it. Ask sooner, and it works while Python does."""

    def flush(task: Any) -> int:
        opengl.call("glFlush")
        return task.cont

    base.taskMgr.add(flush, "flush", sort=AFTER_DRAWING)


def fit_screen(base: Any) -> None:
    """Grow with the desktop's scale, and shrink on a small monitor."""
    if areas := monitor_areas():
        place = opening_place(areas[0], base.pipe.getDisplayZoom())
        if place[2:] != WINDOW_SIZE:
            base.win.requestProperties(WindowProperties(origin=place[:2], size=place[2:]))
            base.graphicsEngine.openWindows()  # carries it out now, before any switch to full screen


def detach_input_method(window: Any) -> None:
    """On Windows, Chinese, Japanese or Korean input would take the letter keys. No game has a text field."""
    if sys.platform == "win32":
        handle = ctypes.c_void_p(window.getWindowHandle().getIntHandle())
        ctypes.windll.imm32.ImmAssociateContext(handle, None)
