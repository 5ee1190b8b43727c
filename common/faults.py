"""Turns an exception into what a modder needs: the file, the line and the message."""

import inspect
import linecache
import re
import traceback
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from common.folders import PACK, layer_of
from common.levels.errors import LevelError


class ModError(Exception):
    """Something in a .py file makes no sense, and we know where."""

    def __init__(self, message: str, file: str, line: int, also: Path | None = None) -> None:
        """`also` is the other file in a clash."""
        super().__init__(message)
        self.file, self.line, self.also = file, line, also

    @classmethod
    def at(cls, kind: type, message: str, name: str = "", also: Path | None = None) -> "ModError":
        """An error that points at the line of a class that defines a name, or else at its first line."""
        linecache.checkcache()
        lines, first = inspect.getsourcelines(kind)
        defines = (n for n, line in enumerate(lines) if name and re.match(rf"\s+(def )?{name}\b", line))
        return cls(message, inspect.getfile(kind), first + next(defines, 0), also)


class Fault(NamedTuple):
    place: str
    message: str
    code: str = ""  # the line itself

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" + (f"\n    {self.code}" if self.code else "")


def describe(error: Exception) -> Fault:
    if isinstance(error, LevelError):
        return Fault(error.place.file or "The level", error.message)
    message = f"{type(error).__name__}: {error}"
    if isinstance(error, ModError):
        file, line, message = error.file, error.line, str(error)
    elif isinstance(error, SyntaxError) and error.filename:
        file, line, message = error.filename, error.lineno or 1, f"{type(error).__name__}: {error.msg}"
    else:
        frames = reversed(traceback.extract_tb(error.__traceback__))
        frame = max(frames, key=lambda frame: likelihood(Path(frame.filename)))
        file, line = frame.filename, frame.lineno or 1
    if isinstance(error, ValidationError):
        fault = error.errors()[0]
        key = fault["loc"][0] if fault["loc"] else error.title
        message = f"{key} is {fault['input']!r}, but {fault['msg'].removeprefix('Input ')}"
    linecache.checkcache(file)
    return Fault(f"{shown_path(Path(file))}, line {line}", message, linecache.getline(file, line).strip())


def shown_path(file: Path) -> str:
    """A file's path from the top of the pack, or from the folder that holds its mod."""
    layer = layer_of(file)
    return file.relative_to(PACK if layer == PACK else layer.parent).as_posix() if layer else str(file)


@cache
def is_for_modders(file: Path) -> bool:
    """Whether a file is in an entities folder, or is in the pack and invites changes with "Try it:"."""
    lines = linecache.getlines(str(file)) if file.is_relative_to(PACK) else []
    return file.parent.name == "entities" or any(line.startswith("Try it:") for line in lines)


def likelihood(file: Path) -> int:
    """How likely a file is to be the one that the modder changed. The deepest of the likeliest is blamed."""
    if (layer := layer_of(file)) != PACK:
        return 4 if layer else 0
    top = file.relative_to(PACK).parts[0]
    if is_for_modders(file) or file == PACK / "common" / "theme.py":
        return 3
    return 2 if (PACK / top / "entities").is_dir() else 1 if top == "common" else 0
