"""Things in levels, and how a game finds their kinds: one for each file in its entities folder."""

import importlib
import pkgutil
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from common.colors import hex_color
from common.tunables import check_tunables

LARGEST = 1000  # no length, speed or mass in a level is larger than this

Number = Annotated[float, Field(ge=-LARGEST, le=LARGEST)]
Positive = Annotated[float, Field(ge=0.01, le=LARGEST)]
NotNegative = Annotated[float, Field(ge=0, le=LARGEST)]
Share = Annotated[float, Field(ge=0, le=1)]
Color = Annotated[str, AfterValidator(hex_color)]


class Thing(BaseModel):
    """Anything that a level file describes. Its annotated fields are the keys that the file may give.

    A thing never changes. What does change in play belongs to the simulation, so snapshots cover it.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


Kind = TypeVar("Kind", bound=Thing)


def find_kinds(package: str, base: type[Kind]) -> dict[str, type[Kind]]:
    """The subclasses of `base` in a package's files, by the name of the file."""
    kinds = {}
    for file in pkgutil.iter_modules(importlib.import_module(package).__path__):
        module = importlib.import_module(f"{package}.{file.name}")
        check_tunables(module)
        for value in vars(module).values():
            if isinstance(value, type) and issubclass(value, base) and value.__module__ == module.__name__:
                kinds[file.name.lower()] = value
    return kinds
