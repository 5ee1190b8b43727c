"""Opens the window."""

import io
from contextlib import redirect_stdout
from typing import Any

import ursina
from panda3d.core import WindowProperties

from common.assets import asset

WINDOW_SIZE = (1280, 720)
SCREEN_SHARE = 0.9  # the most of the screen that the window takes, unless a size is asked for


def open_window(title: str, size: tuple[int, int] | None) -> Any:
    """Start Ursina, less the parts of it that the games do not use. A process can do this only once."""
    # Ursina searches this folder for models, and runs the code in some kinds: keep it to our own.
    ursina.application.asset_folder = asset()
    with redirect_stdout(io.StringIO()):  # it chatters as it starts
        base = ursina.Ursina(
            title=title,
            icon="",
            size=size or WINDOW_SIZE,
            development_mode=False,
            editor_ui_enabled=False,
            fullscreen=False,
            borderless=False,
        )
    base.ignore("aspectRatioChanged")  # the HUD lays itself out
    ursina.window.editor_ui.enabled = False
    ursina.window.input_entity.enabled = False  # its F10, F11 and F12 are for debugging
    ursina.camera.overlay.enabled = False  # invisible, but costs a whole screen of pixels
    ursina.mouse.enabled = False  # the games do their own picking
    if size is None:
        fit_screen(base)
    return base


def fit_screen(base: Any) -> None:
    screen = ursina.window.main_monitor
    if screen and (screen.width < WINDOW_SIZE[0] or screen.height < WINDOW_SIZE[1] / SCREEN_SHARE):
        scale = SCREEN_SHARE * min(screen.width / WINDOW_SIZE[0], screen.height / WINDOW_SIZE[1])
        width, height = round(WINDOW_SIZE[0] * scale), round(WINDOW_SIZE[1] * scale)
        corner = (screen.x + (screen.width - width) // 2, screen.y + (screen.height - height) // 2)
        base.win.requestProperties(WindowProperties(size=(width, height), origin=corner))
