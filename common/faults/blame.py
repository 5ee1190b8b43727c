"""Finds the file and the line to blame for an exception: the modder's, wherever it was raised."""

import inspect
import linecache
import re
import traceback
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from pydantic import ValidationError

from common.faults.advice import advice_for
from common.folders import LAYERS, PACK, layer_of
from common.levels.errors import LevelError
from common.things import Thing

# The likelihood() of a file, by where it is. EDITABLE is for the pack's files that are meant to be edited.
ELSEWHERE, IN_COMMON, IN_GAME, EDITABLE, IN_MOD = range(5)
CALLS_SEARCHED = 3  # the deepest calls of a traceback, for an attribute that a mod has set


class ModError(Exception):
    """Something in a mod's file makes no sense, and we know where."""

    def __init__(self, message: str, file: str, line: int, also: Path | None = None) -> None:
        """A line of 0 means the whole file. `also` is the other file in a clash."""
        super().__init__(message)
        self.file, self.line, self.also = file, line, also

    @classmethod
    def at(cls, kind: type, message: str, name: str = "", also: Path | None = None) -> "ModError":
        """An error that points at the line of a class that defines a name, or else at its first line."""
        pattern = rf"(?m)^[ \t]*class {kind.__name__}\b.*"
        if name:
            lines_between = r"(?:\n(?:[\s#].*)?)*?"  # each is blank, indented or a comment
            definition = rf"\n[ \t]+(?:def )?{name}\b"
            pattern += f"(?:{lines_between}{definition})?"
        return cls.on_line(Path(inspect.getfile(kind)), pattern, message, also)

    @classmethod
    def on_line(cls, file: Path, pattern: str, message: str, also: Path | None = None) -> "ModError":
        """An error that points at the line where a pattern's first match ends."""
        linecache.checkcache(str(file))
        text = "".join(linecache.getlines(str(file)))
        found = re.search(pattern, text)
        line = text.count("\n", 0, found.end()) + 1 if found else 1
        return cls(message, str(file), line, also)


class Fault(NamedTuple):
    place: str
    message: str
    code: str = ""  # the line itself

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" + (f"\n    {self.code}" if self.code else "")


def describe(error: Exception) -> Fault:
    if isinstance(error, LevelError):
        return Fault(error.place.file or "The level", error.message)
    blamed = as_mod_error(error)
    if not blamed.line:
        return Fault(shown_path(Path(blamed.file)), str(blamed))
    linecache.checkcache(blamed.file)
    code = linecache.getline(blamed.file, blamed.line).strip()
    return Fault(f"{shown_path(Path(blamed.file))}, line {blamed.line}", str(blamed), code)


def blamed_files(error: Exception) -> list[Path]:
    blamed = as_mod_error(error)
    return [Path(blamed.file), blamed.also] if blamed.also else [Path(blamed.file)]


def as_mod_error(error: Exception) -> ModError:
    if isinstance(error, ModError):
        return error
    if isinstance(error, SyntaxError) and error.filename:
        message = f"{type(error).__name__}: {error.msg}{advice_for(error, None)}"
        return ModError(message, error.filename, error.lineno or 1)
    message = message_of(error)
    frames = deepest_first(error)
    frame, line = max(frames, key=lambda pair: likelihood(Path(pair[0].f_code.co_filename)))
    file = frame.f_code.co_filename
    if likelihood(Path(file)) < EDITABLE:
        if blamed := blame_a_thing(error, message) or blame_a_value(error, message):
            return blamed
        if LAYERS[:-1]:  # the mods that are in use
            message += ".\nA mod may have given the game a value that it cannot use"
    return ModError(message + advice_for(error, frame), file, line)


def message_of(error: Exception) -> str:
    """Python's own message, made shorter where that helps."""
    if isinstance(error, ValidationError):
        fault = error.errors()[0]
        key = fault["loc"][0] if fault["loc"] else error.title
        if fault["type"] == "missing":
            return f"{error.title}() needs {key}=..."
        return f"{key} is {fault['input']!r}, but {fault['msg'].removeprefix('Input ')}"
    message = f"{type(error).__name__}: {error}"
    if isinstance(error, ImportError) and error.path:
        return message.removesuffix(f" ({error.path})")
    return message


def deepest_first(error: Exception) -> list[tuple[FrameType, int]]:
    """The frame and the line number of each call that led to an error."""
    return list(traceback.walk_tb(error.__traceback__))[::-1]


def names_used(error: Exception) -> Iterator[tuple[FrameType, list[str]]]:
    """Each call that led to an error, from the deepest, with the attributes that its line uses."""
    for frame, line in deepest_first(error):
        yield frame, re.findall(r"\.(\w+)", linecache.getline(frame.f_code.co_filename, line))


def blame_a_thing(error: Exception, message: str) -> ModError | None:
    """For an error in the pack's own code, blame the thing whose hook or attribute that code was using."""
    for frame, used in names_used(error):
        for kind in (type(value) for value in frame.f_locals.values() if isinstance(value, Thing)):
            if likelihood(Path(inspect.getfile(kind))) < EDITABLE:
                continue
            if isinstance(error, NotImplementedError) and not error.args:
                code = frame.f_code
                start = f"def {code.co_name}({', '.join(code.co_varnames[: code.co_argcount])}):"
                return ModError.at(kind, f"{kind.__name__} needs a method that starts with {start}")
            for name in used:
                if name in vars(kind):
                    words = f"the game could not use the {name} of {kind.__name__} ({message})"
                    return ModError.at(kind, words, name)
    return None


def blame_a_value(error: Exception, message: str) -> ModError | None:
    """Blame a mod's line that sets something which the pack's code was using, as `ball.velocity = 3` does."""
    files = [file for mod in LAYERS[:-1] for file in mod.glob("*/entities/[!.]*.py") if file.is_file()]
    names = [name for _, used in list(names_used(error))[:CALLS_SEARCHED] for name in used]
    expected = ": it should be a Vec(x, z)" if re.search("'(x|z|length)'", message) else ""
    for name in names:
        assignment = rf"\.{name} *[-+*/]?=[^=]"
        for file in files:
            if re.search(assignment, file.read_text("utf-8", "replace")):
                words = f"the game could not use this {name}{expected} ({message})"
                return ModError.on_line(file, assignment, words)
    return None


def shown_path(file: Path) -> str:
    """A file's path from the top of the pack, or from the folder that holds its mod."""
    layer = layer_of(file)
    if not layer:
        return str(file)
    return file.relative_to(PACK if layer == PACK else layer.parent).as_posix()


@cache
def is_for_modders(file: Path) -> bool:
    """Whether a file is in an entities folder, or is in the pack and invites changes with "Try it:"."""
    lines = linecache.getlines(str(file)) if file.is_relative_to(PACK) else []
    return file.parent.name == "entities" or any(line.startswith("Try it:") for line in lines)


def likelihood(file: Path) -> int:
    """How likely a file is to be the one that the modder changed. The deepest of the likeliest is blamed."""
    layer = layer_of(file)
    if layer != PACK:
        return IN_MOD if layer else ELSEWHERE
    if is_for_modders(file) or file == PACK / "common" / "theme.py":
        return EDITABLE
    top = file.relative_to(PACK).parts[0]
    if (PACK / top / "entities").is_dir():
        return IN_GAME
    return IN_COMMON if top == "common" else ELSEWHERE
