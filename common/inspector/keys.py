"""Describes a thing's keys from its class alone: their types give the limits, and their comments the units.

speed: Annotated[float, Field(ge=1, le=30)] = 5  # units/s along the belt
"""

import contextlib
import inspect
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints
from weakref import WeakKeyDictionary

from pydantic import TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from common.colors import hex_color
from common.levels.tables import bad_value
from common.things import LARGEST, Thing
from common.words import capitalised

# A comment that begins with one of these words gives its key that unit.
UNITS = {
    "degrees a second": "°/s",
    "turns a second": "turns/s",
    "degrees": "°",
    "seconds": "s",
    "newtons": "N",
    "joules": "J",
    "metres": "m",
    "N for each m/s": "N·s/m",
    **{unit: unit for unit in ("units/s²", "units/s", "units", "kg/m³", "kg", "m/s²", "m/s", "N/m", "N·m")},
}
# The unit of a key with no such comment, by the last word of its name.
USUAL_UNITS = {
    "°": "angle heading pitch rotation",
    "kg": "mass",
    "s": "delay period",
    "units/s": "speed velocity",
    "units": "at crater cup distance end exit height length position radius reach size start tee width",
}
STEPS = ((2, 0.1), (10, 0.5), (50, 1), (200, 10), (2000, 50), (math.inf, 500))  # below each size, a step
ANGLE_STEP = 5  # degrees
NO_LIMIT = LARGEST * 1000  # stands for a limit that a key's type does not give
LONGEST_TEXT = 60  # characters, unless a key's type says
SAMPLE = 2  # for a number that has no usual value

Form = Literal["number", "whole", "numbers", "switch", "choice", "color", "text", "other"]
Limits = tuple[float, float]


@dataclass(frozen=True)
class KeyInfo:
    name: str
    form: Form = "number"
    unit: str = ""
    limits: tuple[Limits, ...] = ((-LARGEST, LARGEST),)  # one pair for each of its numbers, or its length
    parts: tuple[str, ...] = ()  # the names of its numbers, if it has several
    choices: tuple[object, ...] = ()
    default: Any = None
    is_needed: bool = False  # whether a level file must give it
    about: str = ""
    annotation: Any = field(default=Any, compare=False)

    @property
    def title(self) -> str:
        return capitalised(self.name.replace("_", " "))

    @property
    def sample(self) -> Any:
        """A value to begin with, for a key that a level file must give."""
        if self.form in ("number", "whole", "numbers"):
            numbers = [max(least, min(most, SAMPLE)) for least, most in self.limits]
            return numbers if self.parts else numbers[0]
        return self.choices[0] if self.choices else {"switch": False, "color": "#ffffff"}.get(self.form, "")

    @cached_property
    def checker(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.annotation, config={"arbitrary_types_allowed": True})

    def problem(self, value: object) -> str:
        """What is wrong with a value for this key, if anything."""
        try:
            self.checker.validate_python(value)
        except ValidationError as error:
            return f"{self.title} {bad_value({**error.errors()[0], 'loc': ()}, {}).problem}"
        return ""

    def stepped(self, number: float, way: int) -> float:
        """The next round number up (1) or down (-1). The steps grow with the number."""
        if self.unit == "°":
            step: float = ANGLE_STEP
        elif self.form == "whole":
            step = 1
        else:
            step = next(step for size, step in STEPS if abs(number + way * 1e-6) < size)
        steps = math.floor(number / step + 1e-6) + 1 if way > 0 else math.ceil(number / step - 1e-6) - 1
        least, most = self.limits[0]
        return tidy(max(least, min(most, steps * step)))


def tidy(value: Any) -> Any:
    """A value as a person would type it: few decimals, none for a whole number, and lists for tuples."""
    if isinstance(value, float):
        return round(value) if round(value, 3) == round(value) else round(float(value), 3)
    if isinstance(value, dict):
        return {str(key): tidy(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [tidy(item) for item in value]
    return tidy(value.tolist()) if hasattr(value, "tolist") else value


_known: WeakKeyDictionary[type, dict[str, KeyInfo]] = WeakKeyDictionary()  # a reload makes new classes


def keys_of(kind: type[Thing]) -> dict[str, KeyInfo]:
    """A kind's keys. Those that it needs come first, then its own, and then those that all things have."""
    if kind not in _known:
        notes = comments_in(kind)
        keys = [described(name, one, notes.get(name, [])) for name, one in kind.model_fields.items()]
        own = [name for base in kind.__mro__ for name in vars(base).get("__annotations__", ())]
        keys.sort(key=lambda key: (not key.is_needed, own.index(key.name) if key.name in own else 0))
        _known[kind] = {key.name: key for key in keys}
    return _known[kind]


def comments_in(kind: type) -> dict[str, list[str]]:
    """The comments at the end of each key's line, in a class and then in those that it is made from."""
    found: dict[str, list[str]] = {}
    for base in (base for base in kind.__mro__ if issubclass(base, Thing)):
        with contextlib.suppress(OSError, TypeError):  # a class that was made by code has no source
            for name, comment in re.findall(r"(?m)^\s+(\w+) *[:=].*  # (.+)$", inspect.getsource(base)):
                found.setdefault(name, []).append(comment)
    return found


def unit_of(name: str, comments: list[str]) -> str:
    for comment in comments:
        for words, unit in UNITS.items():
            if re.match(rf"{words}(?![\w/])", comment):
                return unit
    last_word = name.rpartition("_")[2]
    return next((unit for unit, names in USUAL_UNITS.items() if last_word in names.split()), "")


def described(name: str, given: FieldInfo, comments: list[str]) -> KeyInfo:
    default = None if given.is_required() else given.get_default(call_default_factory=True)
    annotation = given.rebuild_annotation()
    key = with_type(KeyInfo(name), annotation, default)
    return replace(
        key,
        unit=unit_of(name, comments) if key.form in ("number", "numbers") else "",
        default=tidy(default),
        is_needed=given.is_required(),
        about=given.description or next((text for text in comments if text not in UNITS), ""),
        annotation=annotation,
    )


def options_in(annotation: Any, rules: Sequence[Any] = ()) -> Iterator[tuple[Any, list[Any]]]:
    """Each type that an annotation allows, apart from None, with the rules that Annotated adds to it."""
    if get_origin(annotation) is Annotated:
        inner, *more = get_args(annotation)
        more = [rule for one in more for rule in (one.metadata if isinstance(one, FieldInfo) else [one])]
        yield from options_in(inner, [*more, *rules])
    elif get_origin(annotation) in (Union, UnionType):
        for option in get_args(annotation):
            yield from options_in(option, rules)
    elif annotation is not NoneType:
        yield annotation, list(rules)


def limits_in(rules: list[Any]) -> Limits:
    def bound(name: str, strict: str, inward: float, usual: float) -> float:
        found = [getattr(rule, name) for rule in rules if hasattr(rule, name)]
        found += [getattr(rule, strict) + inward for rule in rules if hasattr(rule, strict)]
        return found[-1] if found else usual

    return bound("ge", "gt", 0.001, -NO_LIMIT), bound("le", "lt", -0.001, NO_LIMIT)


def with_type(key: KeyInfo, annotation: Any, default: object) -> KeyInfo:
    """A key with the form and the limits that its type gives it."""
    options = list(options_in(annotation))
    kinds = {kind for kind, _ in options}
    rules = [rule for _, own in options for rule in own]
    if kinds == {bool}:
        return replace(key, form="switch")
    if kinds <= {int, float}:
        return replace(key, form="whole" if kinds == {int} else "number", limits=(limits_in(rules),))
    if kinds == {str}:
        is_color = any(getattr(rule, "func", None) is hex_color for rule in rules) or key.name == "color"
        longest = next((rule.max_length for rule in rules if hasattr(rule, "max_length")), LONGEST_TEXT)
        return replace(key, form="color" if is_color else "text", limits=((0, longest),))
    if all(kind is bool or get_origin(kind) is Literal for kind in kinds):
        choices = [one for kind, _ in options for one in ((False, True) if kind is bool else get_args(kind))]
        return replace(key, form="choice", choices=tuple(choices))
    parts = parts_in(options[0][0], default) if len(options) == 1 else {}
    numbers = [with_type(key, part, None) for part in parts.values()]
    if len(numbers) in (2, 3) and all(one.form in ("number", "whole") for one in numbers):
        limits = tuple(one.limits[0] for one in numbers)
        return replace(key, form="numbers", parts=tuple(parts), limits=limits)
    return replace(key, form="other")


def parts_in(kind: Any, default: object) -> dict[str, Any]:
    """The names and the types of the items of a short tuple. Any other type has none."""
    if hasattr(kind, "_fields"):  # a NamedTuple, such as Vec
        return get_type_hints(kind, include_extras=True)
    if kind is Any and isinstance(default, tuple) and len(default) <= 3:  # a mod's `offset = (0, 1, 0)`
        return dict(zip("xyz", map(type, default), strict=False))
    items = get_args(kind) if get_origin(kind) is tuple else ()
    names = {2: "12", 3: "xyz"}.get(len(items), "")
    return dict(zip(names, items, strict=False))
