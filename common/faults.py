"""Turns an exception into what a modder needs: the file, the line and the message."""

import inspect
import linecache
import traceback
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from common.folders import PACK
from common.levels.errors import LevelError


class ModError(Exception):
    """Something in a .py file makes no sense, and we know where."""

    def __init__(self, message: str, file: str, line: int) -> None:
        super().__init__(message)
        self.file, self.line = file, line

    @classmethod
    def at(cls, kind: type, message: str) -> "ModError":
        """An error that points at the first line of a class."""
        linecache.checkcache()
        return cls(message, inspect.getfile(kind), inspect.getsourcelines(kind)[1])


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
    name = Path(file).relative_to(PACK).as_posix() if Path(file).is_relative_to(PACK) else file
    return Fault(f"{name}, line {line}", message, linecache.getline(file, line).strip())


@cache
def is_for_modders(file: Path) -> bool:
    """Whether a file is in an entities folder, or is in the pack and invites changes with "Try it:"."""
    lines = linecache.getlines(str(file)) if file.is_relative_to(PACK) else []
    return file.parent.name == "entities" or any(line.startswith("Try it:") for line in lines)


def likelihood(file: Path) -> int:
    """How likely a file is to be the one that the modder changed. The deepest of the likeliest is blamed."""
    if not file.is_relative_to(PACK):
        return 0
    top = file.relative_to(PACK).parts[0]
    if is_for_modders(file) or file == PACK / "common" / "theme.py":
        return 3
    return 2 if (PACK / top / "entities").is_dir() else 1 if top == "common" else 0
