"""The base class of every obstacle, tile and body: its hooks, and how it tells its level of a change."""

import contextlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, ClassVar, Self

from pydantic import ConfigDict

from common.kinematics import Vec
from common.scripting.inferred_types import TypeInferring
from common.things import Thing

Key = Any  # what a level keeps a thing under: a number, or a maze's cell


@dataclass(slots=True)
class Home:
    """A thing's link to its level. An original, from the level file, has no level and never changes."""

    key: Key
    level: Any = None
    on_change: Callable[[Key], None] | None = None
    has_changed: bool = False
    look_attributes: set[str] | None = None  # those that look() has set; None until it has been called


class NullLook:
    """A null object: it replaces an Entity where nothing is drawn, as in a trial shot, and does nothing."""

    def ignore(self, *arguments: object, **options: object) -> Self:
        return self

    __getattr__ = __call__ = __add__ = __sub__ = __mul__ = __truediv__ = __rmul__ = __getitem__ = ignore

    def __setattr__(self, name: str, value: object) -> None:
        pass

    def __iter__(self) -> Any:
        return iter(())


@cache
def cached_names(kind: type) -> frozenset[str]:
    """A class's cached properties. They are worked out from its memory, and are no part of it."""
    members = (member for base in kind.__mro__ for member in vars(base).items())
    return frozenset(name for name, value in members if isinstance(value, cached_property))


class GameObject(Thing, metaclass=TypeInferring):
    """A thing in play. Whatever a hook stores on `self` is that one thing's memory, which snapshots cover.

    `level` is the hole in golf, the run in the maze and the sandbox in Drop Dummy.
    """

    __slots__ = ("_home", "_identity")
    model_config = ConfigDict(frozen=False, arbitrary_types_allowed=True)

    solid: ClassVar[bool] = True

    def on_start(self, level: Any) -> None:
        """Called when the level starts or restarts, and for an added thing when it is added."""

    def on_step(self, level: Any) -> None:
        """Called in each step, 120 times a second."""

    def on_key(self, level: Any, key: str) -> None:
        """A key has gone down or up. Its name is as in Ursina: "e", "e up", "space"."""

    def on_click(self, level: Any) -> None:
        """The player has clicked on this thing."""

    def allows_win(self, level: Any) -> bool:
        """The cup or the gate counts only while every thing allows it."""
        return True

    def animate(self, look: Any, time: float) -> None:
        """Called in each frame, with what look() returned."""

    # The rest is for the pack. Python calls these methods by itself.

    def __new__(cls, /, *arguments: Any, **keys: Any) -> Self:
        thing = super().__new__(cls)
        set_home(thing, None, identity=object())
        return thing

    def __setattr__(self, name: str, value: Any) -> None:
        """Called for each `self.name = value`. This is how the level learns that a thing has changed."""
        home = home_of(self)
        if home and not home.on_change and not name.startswith("_"):
            raise AttributeError(
                f"this {type(self).__name__} is the level file's original, so its {name} cannot change: "
                "change `self` in a hook such as touch(), or a thing that find() or at() gives you"
            )
        if type(value) in (tuple, list) and isinstance(vars(self).get(name), Vec):
            value = Vec(*value)
        object.__setattr__(self, name, value)
        if not name.startswith("_") and name not in cached_names(type(self)):
            for cached in cached_names(type(self)):  # they may depend on the old value
                vars(self).pop(cached, None)
        if home and home.on_change:
            home.has_changed = True
            home.on_change(home.key)

    def __getattr__(self, name: str) -> Any:
        """Called only for an attribute that is missing."""
        if name.startswith("_") or hasattr(type(self), name):  # private, or else a property has failed
            with contextlib.suppress(KeyError, TypeError):
                return object.__getattribute__(self, "__pydantic_private__")[name]
            return object.__getattribute__(self, name)
        home, look = home_of(self), getattr(type(self), "look", None)
        is_undrawn = home and home.level and home.look_attributes is None
        if is_undrawn and look and name in look.__code__.co_names:
            return NullLook()  # look() would set it, but this thing is not on the screen
        advice = "give it a first value in the class, or in on_start()"
        raise AttributeError(f"{type(self).__name__} has no {name!r}: {advice}", name=name, obj=self)

    def __eq__(self, other: object) -> bool:
        """A thing stays the same thing, however it changes."""
        return isinstance(other, GameObject) and identity_of(self) == identity_of(other)

    def __hash__(self) -> int:
        return hash(identity_of(self))


def home_of(thing: GameObject) -> Home | None:
    """None if the thing is in no level."""
    return thing._home


def identity_of(thing: GameObject) -> Hashable:
    return thing._identity


def set_home(thing: GameObject, home: Home | None, identity: Hashable = None) -> None:
    object.__setattr__(thing, "_home", home)
    if identity:
        object.__setattr__(thing, "_identity", identity)


def has_hook(kind: type[GameObject], name: str) -> bool:
    """Whether a class has a hook of its own, in place of the one that does nothing."""
    return getattr(kind, name) is not getattr(GameObject, name)


def ask_for_look(thing: GameObject) -> Any:
    """Call a thing's look(). New attributes that it sets belong to the picture, so a rewind leaves them."""
    home, before, make_look = home_of(thing), set(vars(thing)), thing.look
    if home is None:
        return make_look()
    home.look_attributes = home.look_attributes or set()
    look = make_look()
    home.look_attributes |= vars(thing).keys() - before - cached_names(type(thing))
    return look
