"""Writes what a level's things remember as JSON values, and reads it back: for autosaves and reloads."""

import base64
import contextlib
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from common.scripting.game_object import Key
from common.scripting.packing import Pickled, class_named, name_of, pickled, unpack
from common.scripting.store import Memory, Store, is_added


class SavedThing(BaseModel, defer_build=True):
    key: int | str | tuple[int, int]
    kind: str  # its class; "" if it has been removed
    values: dict[str, str] = {}  # its attributes, pickled and in base 64


def write_memory(store: Store[Any], whole: bool, memory: Memory | None = None) -> list[SavedThing]:
    """All that differs from the level file; or, if not `whole`, only what has changed since on_start().

    A reload takes the second, so that a number which on_start() sets is set by the new code.
    """
    memory, saved = memory or store.snapshot(), []
    states = {**memory.at_start, **memory.changes} if whole else memory.changes
    for key, state in states.items():
        first = None if whole else store.state_of(key, memory._replace(changes={}))
        values = changed_as_text(state.values, first.values if first else {}) if state else {}
        saved.append(SavedThing(key=key, kind=name_of(state.kind) if state else "", values=values))
    return saved


def changed_as_text(values: dict[str, Any], first: dict[str, Any]) -> dict[str, str]:
    """Those of a thing's packed values that differ from the first ones, as text."""
    texts = {}
    for name, value in values.items():
        if name not in first or first[name] != value:
            packed = value if isinstance(value, Pickled) else pickled(value, None)
            if not packed.references:  # an Entity cannot be carried over: on_start() makes it anew
                texts[name] = base64.b64encode(packed.data).decode()
    return texts


def read_memory(
    store: Store[Any], saved: list[SavedThing], whole: bool, new_key: Callable[[Key], Key] = lambda key: key
) -> None:
    """Load saved memory into a level that has just started. What no longer fits the code is left out.

    `new_key` gives the key that one of the level file's things has now, or None if it is gone.
    """

    def renamed(key: Key) -> Key:
        return key if is_added(key) or isinstance(key, str) else new_key(key)

    by_key = {key: thing for thing in saved if (key := renamed(thing.key)) is not None}
    if whole:
        for key in store.added.keys() - by_key.keys():
            store.remove(key)
    # All things come before any value, since a value may refer to another thing.
    present = [key for key, thing in by_key.items() if add_or_remove(store, thing, key)]
    for key in present:
        for name, text in by_key[key].values.items():
            with contextlib.suppress(Exception):  # unpickling can raise anything, if a class has changed
                setattr(store[key], name, unpack(Pickled(base64.b64decode(text)), store.level, renamed))
    for key, live in list(store.live.items()):
        if not type(live).model_fields.keys() <= vars(live).keys():  # its class now needs a key that it lacks
            store.remove(key)


def add_or_remove(store: Store[Any], thing: SavedThing, key: Key) -> bool:
    """Remove or add a thing, as it was saved. Returns whether one of its kind now has that key."""
    if key in store and (not thing.kind or (is_added(key) and name_of(store.added[key]) != thing.kind)):
        store.remove(key)
    if thing.kind and is_added(key) and key not in store:
        with contextlib.suppress(LookupError):  # its class is gone
            store.add(class_named(thing.kind).model_construct(), key)
    return key in store and name_of(type(store[key])) == thing.kind
