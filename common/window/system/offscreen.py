"""Lets a game draw into memory in place of a window, for the pictures of levels."""

from functools import partial
from typing import Any


def use_no_window() -> None:
    """Call this after start_engine(). A buffer has no keyboard or pointer, so it is given idle ones."""
    import ursina.main
    from panda3d.core import (
        ButtonMap,
        ButtonThrower,
        GraphicsOutput,
        MouseWatcher,
        NativeWindowHandle,
        NodePath,
        PointerData,
        WindowProperties,
    )

    from common.window import opening

    def start(real: Any, **options: Any) -> Any:
        base = real(**options, window_type="offscreen")
        base.buttonThrowers, base.mouseWatcherNode = [NodePath(ButtonThrower("keys"))], MouseWatcher()
        return base

    ursina.main.Ursina = partial(start, ursina.main.Ursina)
    vars(opening)["set_icon"] = lambda window, icon: None
    GraphicsOutput.DtoolClassDict.update(
        getPointer=lambda buffer, device: PointerData(),
        getKeyboardMap=lambda buffer: ButtonMap(),
        getProperties=lambda buffer: WindowProperties(),
        getWindowHandle=lambda buffer: NativeWindowHandle.makeInt(0),
    )
