"""Keeps the things of a level in play, and takes snapshots of what they remember.

The level file's things are originals, which never change. A thing gets a copy of its own the first time that
it is asked for, and a snapshot holds only the things that differ from their originals. That is why a maze of
90,000 tiles that remember nothing costs nothing here.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from common.scripting.game_object import GameObject, Home, Key, cached_names, home_of, identity_of, set_home
from common.scripting.packing import CONTAINERS, Pickled, pack, unpack

FIRST_ADDED = 1_000_000  # the key of the first thing that is added in play

Placed = TypeVar("Placed", bound=GameObject)


class ThingState(NamedTuple):
    """One thing, as it was at one moment."""

    kind: Any
    identity: Hashable
    values: dict[str, Any]  # its attributes, packed


class Memory(NamedTuple):
    """A snapshot of a store. It never changes, so snapshots share their parts. None is a removed thing."""

    at_start: Mapping[Key, ThingState | None] = {}  # what on_start() changed
    changes: Mapping[Key, ThingState | None] = {}  # what has changed since
    next_key: int = FIRST_ADDED


def freeze(original: GameObject, key: Key = None) -> None:
    """Make a thing a read-only original. One that many places share, as a maze's tile is, has no key."""
    vars(original).update((original.__pydantic_private__ or {}) | vars(original))
    set_home(original, Home(key))


def look_attributes_of(thing: GameObject) -> Iterable[str]:
    home = home_of(thing)
    return home.look_attributes if home and home.look_attributes else ()


def is_added(key: Key) -> bool:
    return isinstance(key, int) and key >= FIRST_ADDED


class Store(Generic[Placed]):
    def __init__(self, level: object, original_at: Callable[[Key], Any]) -> None:
        self.level, self.original_at = level, original_at
        self.original_values: dict[GameObject, dict[str, Any]] = {}  # a cache of their packed attributes
        self.live: dict[Key, Placed] = {}  # the copies that hooks are given, and may change
        self.revision = 0  # goes up whenever a thing is added or removed
        self.clear()

    def clear(self) -> None:
        """Go back to the originals."""
        for thing in self.live.values():
            set_home(thing, None)
        self.live, self.memory, self.next_key = {}, Memory(), FIRST_ADDED
        self.added: dict[Key, type[Placed]] = {}
        self.removed: set[Key] = set()  # of the originals
        self.dirty: set[Key] = set()  # changed since the level's last apply_changes()
        self.unsaved: set[Key] = set()  # changed since the last snapshot
        self.watched: set[Key] = set()  # these hold a list or the like, so every snapshot compares them
        self.referrers: set[Key] = set()  # these hold another thing
        self.revision += 1

    def __contains__(self, key: Key) -> bool:
        return key in self.added if is_added(key) else key not in self.removed

    def __getitem__(self, key: Key) -> Placed:
        """A thing, as it is now. It is the same object each time, until it is removed."""
        if key not in self.live:
            state = self.state_of(key, self.memory) if key in self else None
            if state is None:
                raise KeyError(key)
            thing = state.kind.__new__(state.kind)  # with no __init__(), since the values are checked already
            thing.__setstate__({"__pydantic_fields_set__": set(state.kind.model_fields)})
            self._make_live(thing, key, state.identity)
            self._set_attributes(key, state)
        return self.live[key]

    def _make_live(self, thing: Placed, key: Key, identity: Hashable = None) -> None:
        set_home(thing, Home(key, self.level, self.note_change), identity)
        self.live[key] = thing

    def _set_attributes(self, key: Key, state: ThingState) -> None:
        """Give a thing the attributes that a state has."""
        thing, home = self.live[key], home_of(self.live[key])
        kept = {name: vars(thing)[name] for name in look_attributes_of(thing)}
        original = None if is_added(key) else self.original_at(key)
        if original is not None and state.values is self.original_values.get(original):
            # It is just like its original, so that one's cached properties are right for it too.
            kept |= {name: vars(original)[name] for name in cached_names(state.kind) & vars(original).keys()}
        elif home:
            home.has_changed = True
        values = {name: unpack(value, self.level) for name, value in state.values.items()}
        object.__setattr__(thing, "__dict__", values | kept)
        self._watch(key, state)

    def _watch(self, key: Key, state: ThingState) -> None:
        """Note a thing that can change with no assignment, as it does in `self.visited.append(cell)`."""
        for name, packed in state.values.items():
            if type(packed) is Pickled and isinstance(vars(self.live[key])[name], GameObject):
                self.referrers.add(key)
            elif type(packed) in (*CONTAINERS, Pickled) and key not in self.watched:
                self.watched.add(key)
                self.dirty.add(key)

    def note_change(self, key: Key) -> None:
        self.unsaved.add(key)
        self.dirty.add(key)

    def add(self, thing: Placed, key: Key = None) -> Placed:
        """Add a new thing. One that is in a level already is copied."""
        if home_of(thing):
            thing = thing.model_copy()
            for name, value in vars(thing).items():  # so that the two share no list
                vars(thing)[name] = unpack(pack(value, self.level), self.level)
        key = self.next_key if key is None else key
        self.next_key = max(self.next_key, key + 1)
        freeze(thing)
        self._make_live(thing, key)
        self.added[key] = type(thing)
        self.note_change(key)
        self.revision += 1
        return thing

    def remove(self, key: Key) -> None:
        self._take_out(key)
        self.note_change(key)
        self.unsaved |= self.referrers  # they must keep a copy of it now, in place of its key

    def _take_out(self, key: Key) -> None:
        if key in self.live:
            set_home(self.live.pop(key), None)
        if self.added.pop(key, None) is None and not is_added(key):
            self.removed.add(key)
        self.watched.discard(key)
        self.referrers.discard(key)
        self.revision += 1

    def state_of(self, key: Key, memory: Memory) -> ThingState | None:
        """A thing's state in a snapshot. None if it was not there."""
        for states in (memory.changes, memory.at_start):
            if key in states:
                return states[key]
        if is_added(key):
            return None
        original = self.original_at(key)
        if original not in self.original_values:
            self.original_values[original] = self._packed(original, {})
        # The cells of a maze share one original, so there the key is part of the identity.
        identity = identity_of(original) if isinstance(key, int) else (identity_of(original), key)
        return ThingState(type(original), identity, self.original_values[original])

    def _packed(self, thing: GameObject, before: dict[str, Any]) -> dict[str, Any]:
        """A thing's attributes, packed. Those that are as before are not packed again."""
        values = {}
        left_out = cached_names(type(thing)).union(look_attributes_of(thing))
        for name, value in vars(thing).items():
            if name not in left_out:
                old = before.get(name)
                same = old is value or (type(old) in CONTAINERS and type(old) is type(value) and old == value)
                values[name] = old if same else pack(value, self.level)
        return values

    def snapshot(self) -> Memory:
        """What the things remember now. If nothing has changed, it is the same object as last time."""
        if self.unsaved or self.watched:
            self._save_changes(self.unsaved | self.watched)
            self.unsaved.clear()
        return self.memory

    def _save_changes(self, keys: Iterable[Key]) -> None:
        new: dict[Key, ThingState | None] = {}
        for key in keys:
            before, state = self.state_of(key, self.memory), None
            if (thing := self.live.get(key)) is not None:
                values = self._packed(thing, before.values if before else {})
                state = ThingState(type(thing), identity_of(thing), values)
                self._watch(key, state)
            if state != before:
                new[key] = state
        if new or self.next_key != self.memory.next_key:
            at_start, changes = self.memory.at_start, {**self.memory.changes, **new}
            for key, state in new.items():
                if state is None and is_added(key) and key not in at_start:
                    del changes[key]  # it was added and then removed
            self.memory = Memory(at_start, changes, self.next_key)

    def mark_start(self) -> None:
        """Move the changes so far into `at_start`, which all later snapshots share."""
        memory = self.snapshot()
        self.memory = Memory({**memory.at_start, **memory.changes}, {}, memory.next_key)

    def restore(self, memory: Memory) -> None:
        """Go back, or forward, to a snapshot. Only the things that differ from it are touched."""
        old = self.snapshot()
        if memory is old:
            return
        keys = old.changes.keys() | memory.changes.keys()
        if old.at_start is not memory.at_start:
            keys |= old.at_start.keys() | memory.at_start.keys()
        self.memory, self.next_key = memory, memory.next_key
        wanted = {key: self.state_of(key, memory) for key in keys}
        states = {key: state for key, state in wanted.items() if state != self.state_of(key, old)}
        self.dirty |= states.keys()
        for key, state in states.items():
            if state is None or (key in self.live and identity_of(self.live[key]) != state.identity):
                self._take_out(key)
            if state is not None and (key not in self or key not in self.live):
                self.removed.discard(key)
                if is_added(key):
                    self.added[key] = state.kind
                self.revision += 1
        self.added = dict(sorted(self.added.items()))
        # Last of all, since one thing may refer to another that has only just come back.
        for key, state in states.items():
            if state is not None and key in self.live:
                self._set_attributes(key, state)
