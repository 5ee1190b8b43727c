"""Packs a remembered value into a form that later steps cannot change, and unpacks it again.

Most values are numbers or short lists, which are simply copied. The rest are pickled, with three differences
from plain pickle: another thing is written as its key; what cannot be copied, such as an Entity, is kept by
reference; and only ALLOWED_CLASSES can be loaded, so that an autosave cannot name a function to run.
"""

import io
import pickle
import re
import sys
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType
from typing import Any, NamedTuple

from panda3d.core import NodePath

from common.scripting.game_object import GameObject, Key, NullLook, home_of

SCALARS = {bool, int, float, str, bytes, type(None)}
CONTAINERS = (list, set, dict)
# Each is a module's name and a class's, with a space between, as name_of() gives.
ALLOWED_CLASSES = re.compile(
    r"(\w+\.entities\.[\w.]+|\w+\.(grid|vector|maze|bot_view)|common\.kinematics) [A-Z]\w*"
    r"|builtins (int|float|str|list|set|dict|range)|collections (deque|Counter|defaultdict|OrderedDict)"
    r"|random Random|numpy (ndarray|dtype)|numpy\._core\.multiarray (_reconstruct|scalar)"
    r"|numpy\.dtypes \w+DType|ursina\.(vec[234] Vec[234]|color Color)"
)


class Pickled(NamedTuple):
    data: bytes
    references: tuple[object, ...] = ()


def is_immutable(value: object) -> bool:
    return type(value) in SCALARS or (isinstance(value, tuple | frozenset) and all(map(is_immutable, value)))


def pack(value: Any, level: object) -> Any:
    """The value itself if it cannot change, a copy if it is a flat list, set or dict, or else a pickle."""
    if is_immutable(value):
        return value
    if type(value) in CONTAINERS and all(map(is_immutable, value.items() if type(value) is dict else value)):
        return value.copy()
    return pickled(value, level)


def unpack(packed: Any, level: Any, renamed: Callable[[Key], Key] = lambda key: key) -> Any:
    """`renamed` gives the key that a thing has now, from the one that it had when this was packed."""
    if isinstance(packed, Pickled):
        return Unpickler(packed, level, renamed).load()
    return packed.copy() if type(packed) in CONTAINERS else packed


def pickled(value: object, level: object) -> Pickled:
    pickler = Pickler(level)
    pickler.dump(value)
    return Pickled(pickler.file.getvalue(), tuple(pickler.references))


def name_of(kind: Any) -> str:
    return f"{kind.__module__} {kind.__qualname__}"


def class_named(name: str) -> Any:
    """The class with a name, as it is after any reload."""
    module, _, inner = name.partition(" ")
    found = getattr(sys.modules.get(module), inner, None) if ALLOWED_CLASSES.fullmatch(name) else None
    if found is None or name_of(found) != name:
        raise LookupError(f"there is no class {name}")
    return found


def look_up(what: str, which: Any) -> Any:
    """A placeholder. A pickle records a call of it, and on loading, Unpickler.look_up() is called instead."""


class Pickler(pickle.Pickler):
    def __init__(self, level: object) -> None:
        self.file, self.level, self.references = io.BytesIO(), level, list[object]()
        super().__init__(self.file, protocol=4)

    def reducer_override(self, value: Any) -> Any:
        """Pickle calls this for each object. The result is a function and arguments that will rebuild it."""
        home = home_of(value) if isinstance(value, GameObject) else None
        is_code = isinstance(value, type | FunctionType | BuiltinFunctionType)
        if value is self.level:
            return look_up, ("level", None)
        if home and home.key is not None:
            return look_up, ("thing", home.key)
        if is_code and ALLOWED_CLASSES.fullmatch(name_of(value)):
            return look_up, ("class", name_of(value))
        is_allowed = ALLOWED_CLASSES.fullmatch(name_of(type(value))) and not isinstance(value, NodePath)
        if value is look_up or is_allowed:
            return NotImplemented  # which leaves it to pickle
        self.references.append(value)
        return look_up, ("reference", len(self.references) - 1)


class Unpickler(pickle.Unpickler):
    def __init__(self, packed: Pickled, level: Any, renamed: Callable[[Key], Key]) -> None:
        super().__init__(io.BytesIO(packed.data))
        self.references, self.level, self.renamed = packed.references, level, renamed

    def find_class(self, module: str, name: str) -> Any:
        """Whichever function a pickle names, it gets look_up(), so it cannot run any other."""
        return self.look_up

    def look_up(self, what: str, which: Any) -> Any:
        if what == "level":
            return self.level
        if what == "thing":
            return self.level.things[self.renamed(which)]
        if what == "class":
            return class_named(which)
        found = self.references[which]
        if isinstance(found, NodePath) and (self.level.is_trial or not found):  # `not` means destroyed
            return NullLook()
        return found
