"""Decides how long each Entity and each timer lasts, from the code that made it."""

import sys
from enum import Enum, auto
from typing import Any

from ursina import application

from common.simulation import in_trial

CALLERS_OF_MODS = ("common.scripting", "ursina.main", "ursina.mouse", "ursina.sequence")


class Maker(Enum):
    FILE = auto()  # the top of an entity file; what it makes lasts as long as the level
    HOOK = auto()  # a hook, update(), input() or a timer; the same
    LOOK = auto()  # look() or block(); what it makes lasts as long as the look that is returned
    SCREEN = auto()  # the game itself; what it makes lasts until the screens are built again


class Made:
    """What mods have made for the open level."""

    level = 0  # goes up when a level ends
    by_file = (
        False  # whether the top of a file has made anything, and so must be run again for the next level
    )
    by_look: list[Any] = []  # noqa: RUF012 (what look() has made besides the look, until as_look() takes it)


def current_maker() -> Maker:
    """Which kind of code is running, going by the call stack."""
    frame: Any = sys._getframe(1)
    while frame:
        module, function = frame.f_globals.get("__name__", ""), frame.f_code.co_name
        if ".entities." in module and function in ("<module>", "look", "block"):
            return Maker.FILE if function == "<module>" else Maker.LOOK
        is_main_loop = (module, function) == ("ursina.main", "step")
        if ".rules" in module or (module.startswith(CALLERS_OF_MODS) and not is_main_loop):
            return Maker.HOOK
        frame = frame.f_back
    return Maker.SCREEN


def unseen() -> bool:
    """Whether what a mod does now must leave no mark: it is only being tried out, or there is no window."""
    return in_trial() or application.base is None
