"""Decides how long each Entity and each timer lasts, from the code that made it."""

import sys
from enum import Enum, auto
from typing import Any, ClassVar

from ursina import application, scene

from common.scripting.level import Level
from common.simulation import Starts, in_trial


class Maker(Enum):
    FILE = auto()  # the top of an entity file; what it makes lasts as long as the level
    URSINA = auto()  # update(), input(), on_click or a timer; the same
    HOOK = auto()  # what it makes lasts until the level's things start again
    LOOK = auto()  # look() or block(); what it makes lasts as long as the look that is returned
    SCREEN = auto()  # the game itself; what it makes lasts until the screens are built again


class Made:
    """What mods have made for the open level."""

    level = 0  # goes up when a level ends
    by_file = False  # whether the top of a file has made anything, and so must be run for each level
    by_look: ClassVar[list[Any]] = []  # what look() has made, until as_look() takes it


def current_maker() -> Maker:
    """Which kind of code is running, going by the call stack."""
    frame: Any = sys._getframe(1)
    while frame:
        module, function = frame.f_globals.get("__name__", ""), frame.f_code.co_name
        if ".entities." in module and function in ("<module>", "look", "block"):
            return Maker.FILE if function == "<module>" else Maker.LOOK
        if ".rules" in module or module == "common.scripting.level":
            return Maker.HOOK
        if module in ("ursina.main", "ursina.mouse") and function != "step":  # step() is the main loop
            return Maker.URSINA
        frame = frame.f_back
    return Maker.SCREEN


def note_maker(made: Any) -> None:
    """Mark a new Entity or Sequence with how long it is to last."""
    maker = current_maker()
    Made.by_file |= maker == Maker.FILE
    if maker == Maker.LOOK and not unseen():
        Made.by_look.append(made)
    elif maker != Maker.SCREEN:
        vars(made).update(_level=Made.level, _start=Starts.count if maker == Maker.HOOK else None)
        frame: Any = sys._getframe(1) if maker == Maker.HOOK else None
        while frame and not isinstance(frame.f_locals.get("self"), Level):
            frame = frame.f_back
        vars(made)["_owner"] = frame and frame.f_locals["self"]


def show_only(level: object) -> None:
    """Each golfer has a copy of the hole. Hide what hooks have made on all but this one."""
    for entity in scene.entities:
        marks = vars(entity)
        if marks.get("_owner") is level and marks.pop("_waiting", False):
            entity.enabled = True
        elif marks.get("_owner") not in (None, level) and entity.enabled:
            entity.enabled, marks["_waiting"] = False, True


def unseen() -> bool:
    """Whether what a mod does now must leave no mark: it is only being tried out, or there is no window."""
    return in_trial() or application.base is None
