"""Reads level files, and says where they are wrong. A level is data: nothing in one is ever run."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from common.faults import LevelError as LevelError
from common.things import Kind

LARGEST_FILE = 1_000_000  # bytes
# What word processors and web pages put in place of the characters that TOML needs.
LOOK_ALIKES = {"\u00a0": "space", "\u201c": '"', "\u201d": '"', "\u2212": "-", "\u2013": "-"}

Table = dict[str, Any]


@contextmanager
def place(name: str, joint: str = ", ") -> Iterator[None]:
    """Put the name of a place in front of any fault found there, as in "hole 2, ramp 1: ..."."""
    try:
        yield
    except LevelError as error:
        has_place = isinstance(error.__cause__, LevelError)
        raise LevelError(f"{name}{joint if has_place else ': '}{error}") from error


@contextmanager
def reading(path: Path) -> Iterator[str]:
    """The text of a level file. Faults raised in the `with` block get the file's name."""
    with place(path.name, ": "):
        try:
            if path.stat().st_size > LARGEST_FILE:
                raise LevelError(f"the file is larger than the limit of {LARGEST_FILE:,} bytes")
            text = path.read_text(encoding="utf-8-sig")
        except OSError as error:
            raise LevelError(f"cannot read it: {error.strerror}") from None
        except UnicodeDecodeError:
            raise LevelError("this is not UTF-8 text: save it again with the encoding UTF-8") from None
        yield text


def parse_toml(text: str) -> Table:
    try:
        return _in_lower_case(tomllib.loads(text))
    except RecursionError:
        raise LevelError("there are too many brackets inside brackets") from None
    except ValueError as error:
        problem, found = str(error), re.search(r" \(at line (\d+), column \d+\)", str(error))
    if not found:
        raise LevelError(f"this is not valid TOML: {problem}")
    line = text.split("\n")[int(found[1]) - 1].strip()
    with place(f"line {found[1]}"):
        if odd := next((c for c in line if c in LOOK_ALIKES), None):
            raise LevelError(
                f"it has a {unicodedata.name(odd).lower()}: type a plain {LOOK_ALIKES[odd]} instead"
            )
        if not re.search(r"[=\[\]]", line):
            raise LevelError(f'"{line[:60]}" is not key = value. If it is a title, put # in front of it')
        raise LevelError(f"{problem.removesuffix(found[0])}, in: {line[:60]}")


def _in_lower_case(value: Any) -> Any:
    """Keys may be typed in either case."""
    if isinstance(value, list):
        return [_in_lower_case(item) for item in value]
    if not isinstance(value, dict):
        return value
    table: Table = {}
    for key, item in value.items():
        if key.lower() in table:
            raise LevelError(f'"{key}" is also spelled in another letter case: spell it one way')
        table[key.lower()] = _in_lower_case(item)
    return table


def take_tables(table: Table, key: str) -> list[Table]:
    """Remove the [[key]] tables from a table, and return them."""
    found = table.pop(key, [])
    tables = [found] if isinstance(found, dict) else found
    if not isinstance(tables, list) or not all(isinstance(item, dict) for item in tables):
        raise LevelError(f'"{key}" must be a table: put its name in [[double brackets]] on a line of its own')
    return tables


def take_things(table: Table, kinds: Mapping[str, type[Kind]], most: int) -> list[Kind]:
    """Remove the tables that are named after a kind of thing, and make those things."""
    found = {key: take_tables(table, key) for key in list(table) if key in kinds}
    if sum(map(len, found.values())) > most:
        raise LevelError(f"there are more things than the limit of {most}")
    things = []
    for key, tables in found.items():
        for number, fields in enumerate(tables, 1):
            with place(f"{key} {number}"):
                things.append(make(kinds[key], fields))
    return things


def make(kind: type[Kind], fields: Table, other_keys: Iterable[str] = ()) -> Kind:
    """Make a thing from a table's keys. `other_keys` are only for guessing at a typing mistake."""
    for key in fields:
        if key not in kind.model_fields:
            known = [*kind.model_fields, *other_keys]
            guesses = difflib.get_close_matches(key, known, n=1)
            hint = f'did you mean "{guesses[0]}"?' if guesses else "the keys here are " + ", ".join(known)
            raise LevelError(f'unknown key "{key}" ({hint})')
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        key, *inside = map(str, fault["loc"] or ("",))
        if fault["type"].startswith("missing"):
            raise LevelError(f'"{key}" needs more numbers' if inside else f'"{key}" is missing') from None
        if fault["type"] in ("too_long", "unexpected_positional_argument"):
            raise LevelError(f'"{key}" has too many numbers') from None
        if fault["type"] in ("arguments_type", "tuple_type", "named_tuple_type", "list_type"):
            raise LevelError(f'"{key}" should be numbers in [square brackets], with commas between') from None
        problem = fault["msg"].removeprefix("Input ").removeprefix("Value error, ")
        raise LevelError(f'"{key}" {problem}' if key else problem) from None
