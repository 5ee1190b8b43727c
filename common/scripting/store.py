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


class Entry(NamedTuple):
    """One thing, as it was at one moment."""

    kind: Any
    identity: Hashable
    values: dict[str, Any]  # its attributes, packed


class Memory(NamedTuple):
    """A snapshot of a store. It never changes, so snapshots share their parts. None is a removed thing."""

    opening: Mapping[Key, Entry | None] = {}  # what on_start() changed
    changes: Mapping[Key, Entry | None] = {}  # what has changed since
    next_key: int = FIRST_ADDED


def freeze(original: GameObject, key: Key = None) -> None:
    """Make a thing an original. One that stands for many, as a maze's tile does, has no key."""
    vars(original).update((original.__pydantic_private__ or {}) | vars(original))
    set_home(original, Home(key))


def is_added(key: Key) -> bool:
    return isinstance(key, int) and key >= FIRST_ADDED


class Store(Generic[Placed]):
    def __init__(self, level: object, original_at: Callable[[Key], Any]) -> None:
        self.level, self.original_at = level, original_at
        self.original_values: dict[GameObject, dict[str, Any]] = {}
        self.live: dict[Key, Placed] = {}
        self.revision = 0  # goes up whenever a thing comes or goes
        self.clear()

    def clear(self) -> None:
        """Go back to the originals."""
        for thing in self.live.values():
            set_home(thing, None)
        self.live, self.memory, self.next_key = {}, Memory(), FIRST_ADDED
        self.added: dict[Key, type[Placed]] = {}
        self.removed: set[Key] = set()  # of the originals
        self.news: set[Key] = set()  # changed since the level last looked
        self.unsaved: set[Key] = set()  # changed since the last snapshot
        self.watched: set[Key] = set()  # these hold a list or the like, which can change without our knowing
        self.referrers: set[Key] = set()  # these hold another thing
        self.revision += 1

    def __contains__(self, key: Key) -> bool:
        return key in self.added if is_added(key) else key not in self.removed

    def __getitem__(self, key: Key) -> Placed:
        """A thing, as it is now. It is the same object each time, until it is removed."""
        if key not in self.live:
            entry = self.entry(key, self.memory) if key in self else None
            if entry is None:
                raise KeyError(key)
            thing = entry.kind.__new__(entry.kind)
            thing.__setstate__({"__pydantic_fields_set__": set(entry.kind.model_fields)})
            self._adopt(thing, key, entry.identity)
            self._fill(key, entry)
        return self.live[key]

    def _adopt(self, thing: Placed, key: Key, identity: Hashable = None) -> None:
        set_home(thing, Home(key, self.level, self.note_change), identity)
        self.live[key] = thing

    def _fill(self, key: Key, entry: Entry) -> None:
        """Give a thing the attributes that an entry has."""
        thing, home = self.live[key], home_of(self.live[key])
        kept = {name: vars(thing)[name] for name in (home and home.drawn) or ()}
        if not is_added(key) and entry.values is self.original_values.get(original := self.original_at(key)):
            kept |= {name: vars(original)[name] for name in cached_names(entry.kind) & vars(original).keys()}
        elif home:
            home.has_changed = True
        values = {name: unpack(value, self.level) for name, value in entry.values.items()}
        object.__setattr__(thing, "__dict__", values | kept)
        self._watch(key, entry)

    def _watch(self, key: Key, entry: Entry) -> None:
        for name, packed in entry.values.items():
            if type(packed) is Pickled and isinstance(vars(self.live[key])[name], GameObject):
                self.referrers.add(key)
            elif type(packed) in (*CONTAINERS, Pickled) and key not in self.watched:
                self.watched.add(key)
                self.news.add(key)

    def note_change(self, key: Key) -> None:
        self.unsaved.add(key)
        self.news.add(key)

    def add(self, thing: Placed, key: Key = None) -> Placed:
        """Take a new thing in. One that is in a level already is copied."""
        if home_of(thing):
            thing = thing.model_copy()
            vars(thing).update(
                {name: unpack(pack(v, self.level), self.level) for name, v in vars(thing).items()}
            )
        key = self.next_key if key is None else key
        self.next_key = max(self.next_key, key + 1)
        freeze(thing)
        self._adopt(thing, key)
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

    def entry(self, key: Key, memory: Memory) -> Entry | None:
        """How a thing stood in a snapshot. None if it was not there."""
        for entries in (memory.changes, memory.opening):
            if key in entries:
                return entries[key]
        if is_added(key):
            return None
        original = self.original_at(key)
        if original not in self.original_values:
            self.original_values[original] = self._packed(original, {})
        identity = identity_of(original) if isinstance(key, int) else (identity_of(original), key)
        return Entry(type(original), identity, self.original_values[original])

    def _packed(self, thing: GameObject, before: dict[str, Any]) -> dict[str, Any]:
        """A thing's attributes, packed. Those that are as before are not packed again."""
        home, values = home_of(thing), {}
        left_out = cached_names(type(thing)) | ((home and home.drawn) or set())
        for name, value in vars(thing).items():
            if name not in left_out:
                old = before.get(name)
                same = old is value or (type(old) in CONTAINERS and type(old) is type(value) and old == value)
                values[name] = old if same else pack(value, self.level)
        return values

    def snapshot(self) -> Memory:
        if self.unsaved or self.watched:
            self._save_changes(self.unsaved | self.watched)
            self.unsaved.clear()
        return self.memory

    def _save_changes(self, keys: Iterable[Key]) -> None:
        new: dict[Key, Entry | None] = {}
        for key in keys:
            before, entry = self.entry(key, self.memory), None
            if (thing := self.live.get(key)) is not None:
                entry = Entry(
                    type(thing), identity_of(thing), self._packed(thing, before.values if before else {})
                )
                self._watch(key, entry)
            if entry != before:
                new[key] = entry
        if new or self.next_key != self.memory.next_key:
            opening, changes = self.memory.opening, {**self.memory.changes, **new}
            for key, entry in new.items():
                if entry is None and is_added(key) and key not in opening:
                    del changes[key]  # it has come and gone
            self.memory = Memory(opening, changes, self.next_key)

    def mark_opening(self) -> None:
        """Set what has changed so far apart, so that later snapshots need not copy it."""
        memory = self.snapshot()
        self.memory = Memory({**memory.opening, **memory.changes}, {}, memory.next_key)

    def restore(self, memory: Memory) -> None:
        old = self.snapshot()
        if memory is old:
            return
        keys = old.changes.keys() | memory.changes.keys()
        if old.opening is not memory.opening:
            keys |= old.opening.keys() | memory.opening.keys()
        self.memory, self.next_key = memory, memory.next_key
        entries = {key: entry for key in keys if (entry := self.entry(key, memory)) != self.entry(key, old)}
        self.news |= entries.keys()
        for key, entry in entries.items():
            if entry is None or (key in self.live and identity_of(self.live[key]) != entry.identity):
                self._take_out(key)
            if entry is not None and (key not in self or key not in self.live):
                self.removed.discard(key)
                self.added |= {key: entry.kind} if is_added(key) else {}
                self.revision += 1
        self.added = dict(sorted(self.added.items()))
        # Last of all, since one thing may refer to another that has only just come back.
        for key, entry in entries.items():
            if entry is not None and key in self.live:
                self._fill(key, entry)
