"""Finds the kinds of thing that a game has: one for each file in its entities folder."""

import importlib
import pkgutil

from common.mods.tunables import check_tunables
from common.things import Kind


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
