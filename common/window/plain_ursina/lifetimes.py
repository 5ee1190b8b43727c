"""Decides how long each Entity and each timer lasts, from the code that made it."""

import sys
from enum import Enum, auto
from typing import Any, ClassVar

from panda3d.core import NodePath
from ursina import Entity, Sequence, application, camera, mouse, scene

from common.scripting.level import Level
from common.simulation import Starts, in_trial
from common.window.plain_ursina.appearance import Original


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


def calling_level() -> object:
    """The simulation whose hook is running, going by the call stack, or None."""
    frame: Any = sys._getframe(1)
    while frame:
        if isinstance(caller := frame.f_locals.get("self"), Level):
            return caller
        frame = frame.f_back
    return None


def note_maker(made: Any) -> None:
    """Mark a new Entity or Sequence with how long it is to last.

    `_level` is the level that it lasts for. What a hook makes also has the `_start` that it lasts for,
    and an `_owner`, which is the simulation that called the hook.
    """
    maker = current_maker()
    Made.by_file |= maker == Maker.FILE
    if maker == Maker.LOOK and not unseen():
        Made.by_look.append(made)
    elif maker == Maker.HOOK:
        vars(made).update(_level=Made.level, _start=Starts.count, _owner=calling_level())
    elif maker != Maker.SCREEN:
        vars(made).update(_level=Made.level, _start=None, _owner=None)


def show_only(level: object) -> None:
    """Each golfer has a copy of the hole. Hide what hooks have made on all but this one."""
    for entity in scene.entities:
        marks = vars(entity)
        owner = marks.get("_owner")
        if owner is level and marks.pop("_waiting", False):
            entity.enabled = True
        elif owner not in (None, level) and entity.enabled:
            entity.enabled = False
            marks["_waiting"] = True  # for its golfer's turn; one that a mod has disabled stays so


def made_by(level: object) -> list[Entity]:
    """The entities that a level's hooks have made."""
    return [entity for entity in scene.entities if vars(entity).get("_owner") is level]


def unseen() -> bool:
    """Whether what a mod does now must not be seen or heard: it is in a trial, or there is no window."""
    return in_trial() or application.base is None


# Replacements for Ursina's functions, which patches.py puts in place. `original` is Ursina's own.


def make_entity(original: Original, kind: type, *arguments: Any, **options: Any) -> Entity:
    """Note who made an entity, so that it goes at the right time. One made in a trial is never shown."""
    entity = original(kind, *arguments, **options)
    note_maker(entity)
    if entity.add_to_scene_entities:  # the game's own entities are not in that list
        entity.setTag("shadow", "cut out")
        Entity.__setattr__ = set_unless_in_trial  # for every entity, from here on
    entity._shown = not unseen()
    if not entity._shown:
        for holder in (scene.entities, getattr(entity.parent, "_children", [])):
            if holder and holder[-1] is entity:
                holder.pop()
        scene.collidables.discard(entity)
        entity.clearPythonTag("Entity")  # a cycle that the garbage collector cannot see
        entity.reparentTo(NodePath("nowhere"))
    return entity


def set_unless_in_trial(entity: Entity, name: str, value: Any) -> None:
    """A trial cannot change an entity that is on show, as `sign.text = "1 coin"` would, or show its own."""
    is_guarded = in_trial() and "_shown" in vars(entity)  # it has no `_shown` while it is being made
    if is_guarded and (entity._shown or name.endswith("parent")):
        return
    NodePath.__setattr__(entity, name, value)


def unless_unseen(original: Original, thing: Any, *arguments: Any, **options: Any) -> Any:
    return None if unseen() else original(thing, *arguments, **options)


def make_timer(original: Original, timer: Sequence, *arguments: Any, **options: Any) -> None:
    """invoke() and animate() make a Sequence, which lasts as an entity would."""
    original(timer, *arguments, **options)
    note_maker(timer)
    if unseen():
        application.sequences.pop()


def destroy(original: Original, entity: Entity, force_destroy: bool = False) -> None:
    """Take the children too, which Ursina 8 leaves running, and cut timers short, which Ursina 7 finishes."""
    if in_trial() or entity.isEmpty() or entity is camera or (entity.eternal and not force_destroy):
        return
    for child in (*entity.children, *entity.loose_children, *vars(entity).pop("_belongings", ())):
        destroy(original, child, force_destroy)
    while entity.animations:
        entity.animations.pop().kill()
    if mouse.hovered_entity is entity:
        mouse.hovered_entity = None
    entity.ignore = True
    try:
        original(entity, force_destroy)
    except Exception:  # a broken entity, or a mistake in on_destroy(), must not stop the next level opening
        if current_maker() != Maker.SCREEN or not entity.add_to_scene_entities:
            raise
        scene.entities[:] = [other for other in scene.entities if other is not entity]
        scene.collidables.discard(entity)
        entity.removeNode()
