"""Full screen, as a window with no border that covers the monitor which holds it.

Panda3D's own full screen moves the window to the primary monitor. On Windows it also minimises
at a click elsewhere, and it blacks out a Mac's other screens.
"""

import importlib
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from panda3d.core import WindowProperties

from common.window.system import x11
from common.window.system.monitors import Rectangle, monitor_areas

BORDERLESS, AUTO_HIDE_DOCK, AUTO_HIDE_MENU_BAR = 0, 1, 4  # AppKit's constants

Undo = Callable[[], None]


def fill_screen(window: Any) -> Undo:
    """Go to full screen. This and the functions for each system return a function that undoes it."""
    ways: dict[str, Callable[[Any], Undo]] = {"win32": cover_monitor, "darwin": on_mac}
    fill = ways.get(sys.platform, on_x11)
    return fill(window)


def place_of(window: Any) -> Rectangle:
    """Where the window is, or is about to be if it has only just opened."""
    properties = WindowProperties(window.getProperties())
    properties.addProperties(window.getRequestedProperties())
    return Rectangle(*properties.origin, *properties.size)


def move(window: Any, place: Rectangle, undecorated: bool) -> None:
    window.requestProperties(WindowProperties(origin=place[:2], size=place[2:], undecorated=undecorated))


def cover_monitor(window: Any, undecorated: bool = True) -> Undo:
    place = place_of(window)
    primary = Rectangle(0, 0, window.pipe.display_width, window.pipe.display_height)
    move(window, max(monitor_areas(), key=place.overlap, default=primary), undecorated)
    return partial(move, window, place, False)


def on_x11(window: Any) -> Undo:
    """Full screen on Linux. Only the window manager, if there is one, can cover the desktop's panels."""
    if not x11.has_window_manager():
        return cover_monitor(window, undecorated=False)
    window_id = window.getWindowHandle().getIntHandle()
    x11.ask_for_fullscreen(window_id, True)
    return partial(x11.ask_for_fullscreen, window_id, False)


def on_mac(window: Any) -> Undo:
    """Full screen on a Mac. Panda3D cannot reach a second screen, so this uses AppKit."""
    application = importlib.import_module("AppKit").NSApplication.sharedApplication()
    native = next((each for each in application.windows() if "Panda" in each.className()), None)
    if native is None or native.screen() is None:
        return cover_monitor(window)
    title = native.title()

    def reshape(style: int, frame: object, options: int) -> None:
        application.setPresentationOptions_(options)
        native.setStyleMask_(style)
        native.setFrame_display_(frame, True)
        # A change of style loses the title and the keyboard.
        native.setTitle_(title)
        native.makeFirstResponder_(native.contentView())

    undo = partial(reshape, native.styleMask(), native.frame(), application.presentationOptions())
    reshape(BORDERLESS, native.screen().frame(), AUTO_HIDE_DOCK | AUTO_HIDE_MENU_BAR)
    return undo
