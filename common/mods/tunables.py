"""Checks the numbers in an entity file before they can hang or crash a simulation.

No tunable may be NaN or infinite. One with a type, as in `MASS: Positive = 2`, must also fit that type.
"""

import inspect
import math
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError

from common.faults import ModError


def check_tunables(module: ModuleType) -> None:
    types = inspect.get_annotations(module)
    for name, value in vars(module).items():
        if isinstance(value, type) and issubclass(value, BaseModel) and value.__module__ == module.__name__:
            check_class(module, value)
        elif name.isupper():
            check(module, name, value, types.get(name))


def check_class(module: ModuleType, kind: type[BaseModel]) -> None:
    """Check a class's own defaults and attributes against the types that it or its bases give them."""
    types = {
        name: hint for base in reversed(kind.__mro__) for name, hint in inspect.get_annotations(base).items()
    }
    own = inspect.get_annotations(kind)
    fields = {name: field for name, field in kind.model_fields.items() if not field.is_required()}
    defaults = {name: field.get_default(call_default_factory=True) for name, field in fields.items()}
    for name, value in [*vars(kind).items(), *((name, defaults[name]) for name in own if name in defaults)]:
        if name in types and not name.startswith(("_", "model_")):
            hint = types[name]
            check(module, name, value, get_args(hint)[0] if get_origin(hint) is ClassVar else hint)


def check(module: ModuleType, name: str, value: object, hint: Any) -> None:
    problem = None if is_finite(value) else "should be an ordinary number"
    if hint is not None and not isinstance(hint, str) and not problem:
        try:
            checker(hint).validate_python(value)
        except ValidationError as error:
            value, problem = error.errors()[0]["input"], error.errors()[0]["msg"].removeprefix("Input ")
    if problem:
        shown = repr(value) if len(repr(value)) < 40 else "a bad value"
        sets = rf"(?m)^[ \t]*[\w, ]*\b{name}\b[^=(\n]*="
        raise ModError.on_line(Path(inspect.getfile(module)), sets, f"{name} has {shown}, which {problem}")


@lru_cache(64)
def checker(hint: Any) -> TypeAdapter[Any]:
    return TypeAdapter(hint)


def is_finite(value: object) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return all(map(is_finite, value))
    return not isinstance(value, float) or math.isfinite(value)
