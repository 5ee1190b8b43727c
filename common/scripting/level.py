"""What a thing's hooks can ask of the level in play. A hole, a run and the sandbox are all Levels."""

import random
import sys
from collections.abc import Callable, Iterable
from typing import Any, Generic

from common.faults import ModError
from common.scripting.game_object import GameObject, Key, has_hook, home_of
from common.scripting.store import Placed, Store, freeze

HOOKS = ("on_start", "on_step", "on_key", "on_click", "allows_win")  # those that can change the game
MOST_WITH_HOOK = {"on_start": 10_000, "on_step": 2000, "on_key": 2000}  # things in one level
MOST_ADDED = 2000  # things at one time
MOST_COUNTERS = 8
LONGEST_TEXT = 200  # characters in a counter or a message; more are cut off
MESSAGE_TIME = 4.0  # seconds for which a message shows


class SharedMemory(GameObject):
    """What the whole level remembers, as in `level.memory.score = 0`."""


class Status(GameObject):
    """What the things have asked the HUD to show. It is kept like a thing, so that snapshots cover it."""

    counters: tuple[tuple[str, str], ...] = ()  # each label, with its value
    saying: str = ""
    said_at: float = 0.0  # seconds
    outcome: str = ""  # "won" or "lost", once a thing has ended the level
    verdict: str = ""  # the message that came with that
    chance: Any = None


BUILT_IN_THINGS = {"memory": SharedMemory(), "status": Status()}
for built_in in BUILT_IN_THINGS.values():
    freeze(built_in)


def truncated(text: object) -> str:
    return str(text)[:LONGEST_TEXT]


class Level(Generic[Placed]):
    seed = 0
    is_trial = False  # whether this is a copy to try something on, which nobody sees or hears

    def load_things(
        self, placed: Iterable[tuple[Placed, list[Key]]] = (), original_at: Callable[[Key], Any] = {}.get
    ) -> None:
        """Take the level file's things: each original with its keys, and a look-up from key to original."""
        self.placed = list(placed)
        self.things = Store[Placed](self, lambda key: BUILT_IN_THINGS.get(key) or original_at(key))
        self._cache: dict[object, tuple[Placed, ...]] = {}  # the results of _select()
        self._cache_revision = -1  # the store's revision when the cache was filled

    @property
    def time(self) -> float:
        """Seconds since the level started."""
        raise NotImplementedError

    # For the hooks

    @property
    def memory(self) -> Any:
        return self.things["memory"]

    @property
    def chance(self) -> random.Random:
        """Random numbers that a rewind takes back, and that --seed repeats."""
        if self.status.chance is None:
            self.status.chance = random.Random(self.seed)
        return self.status.chance

    def find(self, kind: type | str) -> tuple[Any, ...]:
        """The things of a class, or of the class with a name, such as "wall"."""
        if isinstance(kind, type):
            return self._select(kind, lambda other: issubclass(other, kind))
        if not isinstance(kind, str):
            raise TypeError(
                f'find() needs a class or its name, as in find(Coin) or find("coin"), not {kind!r}'
            )
        name = kind.lower().replace("_", "").replace(" ", "")

        def has_name(other: type) -> bool:
            return any(base.__name__.lower() == name for base in other.__mro__)

        def is_in_file(other: type) -> bool:
            """A file's name stands for its things, unless one of its classes has that name."""
            is_a_class = hasattr(sys.modules.get(other.__module__), kind.title().replace("_", ""))
            return other.__module__.endswith(f".{kind}") and not is_a_class

        return self._select(("class", name), has_name) or self._select(("file", kind), is_in_file)

    def add(self, thing: Placed) -> Placed:
        """Put a new thing into the level, and call its on_start()."""
        if not isinstance(thing, GameObject):
            raise TypeError(f"add() needs a thing, as in add(Coin(...)) with its brackets, not {thing!r}")
        if len(self.things.added) >= MOST_ADDED:
            raise ValueError(f"a level may have {MOST_ADDED:,} added things at a time: remove() some")
        thing = self.things.add(thing)
        self.place(thing)
        thing.on_start(self)
        return thing

    def remove(self, thing: Placed) -> None:
        """Take a thing out of the level. It does nothing if the thing is gone already."""
        if not isinstance(thing, GameObject):
            raise TypeError(f"remove() needs one thing, such as self or one that find() gave, not {thing!r}")
        if home := home_of(thing):
            if home.key is None:
                raise ValueError("this is the map's original tile: remove one that find() or at() gives you")
            self.things.remove(home.key)

    def counter(self, label: str, value: object) -> None:
        """Show a label and a value on the HUD. A value of None takes it away."""
        counters = dict(self.status.counters)
        counters[truncated(label)] = truncated(f"{value:.1f}" if isinstance(value, float) else value)
        if value is None:
            del counters[truncated(label)]
        if len(counters) > MOST_COUNTERS:
            raise ValueError(f"the HUD has room for {MOST_COUNTERS} counters: keep each label the same")
        if tuple(counters.items()) != self.status.counters:
            self.status.counters = tuple(counters.items())

    def say(self, message: str) -> None:
        """Show a message for a few seconds."""
        self.status.saying, self.status.said_at = truncated(message), self.time

    def win(self, message: str = "") -> None:
        """End the level as won, whatever allows_win() says."""
        self._end("won", message)

    def lose(self, message: str = "") -> None:
        self._end("lost", message)

    def _end(self, outcome: str, message: str) -> None:
        if not self.status.outcome:
            self.status.outcome, self.status.verdict = outcome, truncated(message)

    # For the games

    @property
    def status(self) -> Status:
        return self.things["status"]  # type: ignore[return-value]

    @property
    def saying(self) -> str:
        return self.status.saying if 0 <= self.time - self.status.said_at < MESSAGE_TIME else ""

    def place(self, thing: Placed) -> None:
        """A thing has just been added. Override it to give the thing its place in the game's own rules."""

    def has(self, thing: GameObject) -> bool:
        home = home_of(thing)
        return home is not None and home.level is self

    def copy_things_from(self, other: "Level[Placed]") -> None:
        """Make this level a trial: a copy of another, whose things can change without affecting that one."""
        self.is_trial = True
        self.load_things(other.placed, other.things.original_at)
        self.things.original_values = other.things.original_values
        self.things.restore(other.things.snapshot())

    def with_hook(self, hook: str) -> tuple[Placed, ...]:
        """The things whose class defines a hook."""
        if self._cache_revision == self.things.revision and hook in self._cache:
            return self._cache[hook]  # a quick answer, since each step asks
        return self._select(hook, lambda kind: has_hook(kind, hook), MOST_WITH_HOOK.get(hook))

    def call(self, hook: str, *arguments: object) -> bool:
        """Call a hook on each thing that has it. Returns whether there were any."""
        things = self.with_hook(hook)
        for thing in things:
            if self.has(thing):  # an earlier one may have removed it
                getattr(thing, hook)(self, *arguments)
        return bool(things)

    def start_things(self) -> None:
        for hook in MOST_WITH_HOOK:
            self.with_hook(hook)  # a level that is past a limit is refused before anything runs
        self.call("on_start")
        self.things.mark_start()

    def press(self, key: str) -> bool:
        """Pass a key on to the things. Returns whether any was listening."""
        return not self.status.outcome and self.call("on_key", key)

    def click(self, thing: Placed) -> None:
        if not self.status.outcome:
            thing.on_click(self)

    @property
    def may_win(self) -> bool:
        for thing in self.with_hook("allows_win"):
            answer: object = thing.allows_win(self)
            if answer is None:
                raise ModError.at(type(thing), "allows_win() gave no answer: it should return True or False")
            if not answer:
                return False
        return True

    @property
    def scripted_kinds(self) -> list[type[Placed]]:
        """The kinds in the level file whose hooks can change the game in ways that no solver foresees."""
        kinds = dict.fromkeys(type(original) for original, _ in self.placed)
        return [kind for kind in kinds if any(has_hook(kind, hook) for hook in HOOKS)]

    def _select(
        self, name: object, test: Callable[[Any], bool], most: int | None = None
    ) -> tuple[Placed, ...]:
        """The things whose class passes a test, cached under a name until one is added or removed."""
        things = self.things
        if self._cache_revision != things.revision:
            self._cache, self._cache_revision = {}, things.revision
        if name not in self._cache:
            keys = [key for one, keys in self.placed if test(type(one)) for key in keys if key in things]
            keys += [key for key, kind in things.added.items() if test(kind)]
            if most and len(keys) > most:
                message = f"{len(keys):,} things in this level have {name}(), and the limit is {most:,}"
                raise ModError.at(type(things[keys[-1]]), message)
            self._cache[name] = tuple(things[key] for key in keys)
        return self._cache[name]
