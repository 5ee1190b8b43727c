"""Looks over an entity file for slips that Python itself would pass in silence, or blame on the pack."""

import functools
import inspect
import numbers
import re
import reprlib
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FunctionType, ModuleType, NoneType, UnionType
from typing import Any, get_args, get_origin

from common.faults import ModError, nearest
from common.folders import LAYERS, PACK, layer_of
from common.kinematics import Box, Circle, Vec
from common.mods.layers import entity_files
from common.mods.source import code_of
from common.mods.tunables import is_finite
from common.things import Thing

# Our hooks, under the names that Ursina and other engines have for them.
OUR_NAMES = {"update": "on_step", "input": "on_key", "start": "on_start", "ready": "on_start", "draw": "look"}
SIGNS_OF_A_THING = {"characters", "key", "shape", "parts", "look", "block"}  # names in a class
# For each type that a hook may be declared to return: what will do for it, and how to say that.
RESULTS: dict[object, tuple[Any, str]] = {
    Circle: (Circle, "a Circle"),
    Box: (Box, "a Box from common.kinematics"),
    Vec: (Vec, "a Vec(x, z)"),
    float: (numbers.Real, "a number"),
    str: (str | None | bool, 'text in "quotes"'),
    tuple: (Iterable, "a tuple, such as (1, 0)"),
    list: (Iterable, "a [list]"),
    NoneType: (NoneType, "None"),
}


def check_file_names(game: str) -> None:
    """Raise ModError for a mod's Python file that would never be read."""
    for mod in LAYERS[:-1]:
        for file in (*mod.glob(f"{game}/entities/[!.]*.py.*"), *mod.glob(f"{game}/entities/[!.]*.*.py")):
            if file.suffix in (".txt", ".rtf", ".py"):
                advice = f"save it as plain text, with the name {file.name.partition('.')[0]}.py"
                message = f"this is its whole name, though the desktop may hide the end: {advice}"
                raise ModError(message, str(file), 0)
        for file in (*mod.glob(f"{game}/[!.]*.py"), *mod.glob(f"{game}/[!.]*/[!.]*.py")):
            if file.parent.name not in ("entities", "bots"):
                raise ModError(f"a mod's Python files go in {game}/entities: move it there", str(file), 0)


def check_slips(module: ModuleType, base: type[Thing]) -> None:
    """`base` is the class that the game's things are made from."""
    file = Path(inspect.getfile(module))
    check_hidden_names(module, file)
    check_layout(file, base)
    for name, value in list(vars(module).items()):
        if getattr(value, "__module__", None) != module.__name__:
            continue
        if isinstance(value, type) and issubclass(value, base):
            check_class(value, file)
        elif isinstance(value, type) and not issubclass(value, Thing):
            looks_like_a_thing = SIGNS_OF_A_THING & vars(value).keys() & set(dir(base))
            if looks_like_a_thing and is_unused(name, file):
                parent = base.__name__
                advice = f"from {base.__module__} import {parent}, and write class {name}({parent}):"
                raise ModError.at(value, f"the game does not know that {name} is a thing: add {advice}")
        elif has_self(value) and is_unused(name, file):
            message = f"{name}() is outside the class: indent it, like the other methods"
            raise ModError(message, str(file), value.__code__.co_firstlineno)


def has_self(function: object) -> bool:
    return isinstance(function, FunctionType) and function.__code__.co_varnames[:1] == ("self",)


def is_unused(name: str, file: Path, before: str = r"(?<!def )(?<!class )\b") -> bool:
    """Whether no file of a mod uses a name. `before` is a pattern for what precedes each use."""
    files = entity_files(file.parent.parent.name, [file.parents[2]]).values()
    return not any(re.search(rf"{before}{name}\b", code_of(other)) for other in files)


def check_layout(file: Path, base: type[Thing]) -> None:
    """Find a look that is made and never returned, and a hook that is inside another."""
    method = r"(?m)^([ \t]+)def (\w+)\(self\b.*\n((?:\1[ \t].*\n)*)"  # its indent, name and body
    for indent, name, body in re.findall(method, code_of(file)):
        inner = re.search(r"(?m)^\s+def (\w+)\(self\b", body)
        if name in ("look", "block") and "(" in body and not re.search(r"\b(return|raise)\b", body):
            message = f"{name}() makes something, but does not return it"
            raise ModError.on_line(file, rf"def {name}\b", message)
        if inner and inner[1] in names_in(base) and "class " not in body:
            advice = f"start its line with {len(indent)} spaces, like that one"
            message = f"{inner[1]}() is inside {name}(): {advice}"
            raise ModError.on_line(file, rf"def {inner[1]}\b", message)


def check_hidden_names(module: ModuleType, file: Path) -> None:
    """`from ursina import *` has a Circle, a Capsule and more, which hide any of ours imported before it."""
    before, star, after = code_of(file).partition("from ursina import *")
    if not star:
        return
    for source, names in re.findall(r"(?m)^from (\S+) import (\([^)]*\)|.*)", before):
        ours = vars(sys.modules.get(source, module))
        for name in ours if names == "*" else re.findall(r"\w+", names):
            value = vars(module).get(name)
            is_replaced = name in ours and value is not ours[name]
            is_hidden = is_replaced and value is vars(sys.modules["ursina"]).get(name)
            if is_hidden and not source.startswith("ursina") and re.search(rf"\b{name}\(", after):
                advice = "move this line above the other imports"
                message = f"Ursina's {name} hides the one from {source}: {advice}"
                raise ModError.on_line(file, re.escape(star), message)


def check_class(kind: type[Thing], file: Path) -> None:
    base = next(one for one in kind.__mro__ if issubclass(one, Thing) and ".entities." not in one.__module__)
    known = names_in(base)
    if "__init__" in vars(kind) and len(inspect.signature(kind.__init__).parameters) == 1:
        advice = "give first values at the top of the class, as in hits = 0, or in def on_start(self, level):"
        raise ModError.at(kind, f"a thing needs no __init__(): {advice}", "__init__")
    for name in [*vars(kind), *inspect.get_annotations(kind)]:
        own, hook = vars(kind).get(name), getattr(base, name) if name in known else None
        if name.startswith(("_", "model_")) or (hook is None and name in base.model_fields):
            continue
        if isinstance(own, type) and own in (Vec, float, int, str, bool):
            message = f"a key for level files needs a colon: write {name}: {own.__name__}"
            raise ModError.at(kind, message, name)
        if name not in known:
            check_spelling(kind, name, base, file)
        elif inspect.isroutine(hook):
            check_hook(kind, name, own, inspect.getattr_static(base, name))
        elif isinstance(own, FunctionType) and not isinstance(hook, property | functools.cached_property):
            message = f"{name} should be a value and not a method, as in {name} = {hook!r}"
            raise ModError.at(kind, message, name)


@functools.lru_cache(16)
def names_in(base: type[Thing]) -> set[str]:
    """The hooks and attributes that a base class has for its things to override."""
    return {name for name in dir(base) if hasattr(base, name)} - set(dir(Thing))


def check_spelling(kind: type[Thing], name: str, base: type[Thing], file: Path) -> None:
    """A name that nothing uses, and that is like one of the base class's, is surely meant to be that one."""
    is_method = isinstance(vars(kind).get(name), FunctionType)
    # Its definition, if that has no decorator and no type.
    start = rf"(?<!@)^[^@\n]*\n\s+def {name}\b" if is_method else rf"^\s+{name} *="
    code = code_of(file)
    if len(re.findall(rf"\b{name}\b", code)) > 1 or not re.search(start, code, re.MULTILINE):
        return
    choices = {other for other in names_in(base) if inspect.isroutine(getattr(base, other)) == is_method}
    if not is_method:
        choices.update(base.model_fields)
    guess = OUR_NAMES.get(name) or nearest(name, choices, 0.7) or nearest(f"on_{name}", choices, 0.85)
    is_free = guess in choices and guess not in {*vars(kind), *inspect.get_annotations(kind)}
    if is_free and is_unused(name, file, before="[.'\"]"):
        never = "calls" if is_method else "reads"
        raise ModError.at(kind, f"the game never {never} {name}: did you mean {guess}?", name)


signature_of = functools.lru_cache(128)(inspect.signature)


def check_hook(kind: type[Thing], name: str, own: object, hook: Any) -> None:
    signature = signature_of(getattr(hook, "__func__", hook))
    start = f"def {name}({', '.join(signature.parameters)}):"
    if not callable(own) and not hasattr(own, "__get__"):
        raise ModError.at(kind, f"{name} should be a method, which starts with {start}", name)
    if not isinstance(own, FunctionType):
        return
    if isinstance(hook, classmethod):
        raise ModError.at(kind, f"{name}() needs the line @classmethod above it", name)
    try:
        if own.__code__.co_argcount != len(signature.parameters):  # it may have defaults, or *arguments
            inspect.signature(own).bind(*signature.parameters)
    except TypeError:
        problem = "the wrong things" if has_self(own) else "no self"
        raise ModError.at(kind, f"{name}() has {problem} in its brackets: write {start}", name) from None
    hint = signature.return_annotation
    types = [get_origin(one) or one for one in (get_args(hint) if isinstance(hint, UnionType) else [hint])]
    if all(one in RESULTS for one in types) and "Part" not in str(hint):  # looks and parts have other checks
        setattr(kind, name, checking_results(kind, name, own, [RESULTS[one] for one in types]))


def checking_results(
    kind: type[Thing], name: str, method: Callable[..., Any], choices: list[tuple[Any, str]]
) -> Callable[..., Any]:
    """A hook that checks what it returns. In the pack's own files it does so only once, to save time."""
    once = layer_of(Path(inspect.getfile(kind))) == PACK
    classes = tuple(allowed for allowed, _ in choices)

    @functools.wraps(method)
    def checked(*arguments: object, **options: object) -> Any:
        result = method(*arguments, **options)
        if not isinstance(result, classes) or (isinstance(result, str) and Iterable in classes):
            got = "nothing: is there a return?" if result is None else reprlib.repr(result)
            expected = " or ".join(words for _, words in choices)
            raise ModError.at(kind, f"{name}() should return {expected}. It gave {got}", name)
        if type(result) in (Circle, Box):
            check_shape(kind, name, result)
        if once and vars(kind)[name] is checked:
            setattr(kind, name, method)
        return result

    return checked


def check_shape(kind: type[Thing], hook: str, shape: Circle | Box) -> None:
    for part, hint in type(shape).__annotations__.items():
        value = getattr(shape, part)
        allowed, words = RESULTS[hint]
        if not isinstance(value, allowed) or not is_finite(value):
            raise ModError.at(kind, f"the shape's {part} should be {words}, not {value!r}", hook)
