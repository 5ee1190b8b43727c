"""Reads level files, and says where they are wrong. A level is data: nothing in one is ever run."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from common.faults import LevelError as LevelError
from common.faults import place as place
from common.levels.toml_text import Key, on_line
from common.levels.toml_text import Table as Table
from common.levels.toml_text import parse_toml as parse_toml
from common.things import Kind

LARGEST_FILE = 1_000_000  # bytes
NOT_UTF8 = "this is not UTF-8 text: save it again with the encoding UTF-8 (in Notepad, it is under Save as)"
NOT_A_LIST = "should be numbers in [square brackets], with commas between"
# Our own words for pydantic's kinds of error.
PROBLEMS = {
    "too_long": "has too many numbers",
    "unexpected_positional_argument": "has too many numbers",
    **dict.fromkeys(("arguments_type", "tuple_type", "named_tuple_type", "list_type"), NOT_A_LIST),
    **dict.fromkeys(("float_parsing", "float_type"), "should be a number like 1.5, with no quotes or unit"),
    **dict.fromkeys(("int_parsing", "int_type", "int_from_float"), "should be a whole number"),
    **dict.fromkeys(("bool_parsing", "bool_type"), "should be true or false"),
    "string_type": 'should be text, with "quotes" round it',
}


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
            raise LevelError(NOT_UTF8) from None
        if "\0" in text:  # every other byte of UTF-16 is one
            raise LevelError(NOT_UTF8)
        if text.startswith("{\\rtf"):
            raise LevelError(
                "this is rich text: save it as plain text (in TextEdit, Format > Make Plain Text)"
            )
        yield text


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
        raise LevelError(bad_value(error.errors()[0], fields)) from None


def bad_value(fault: Mapping[str, Any], fields: Table) -> str:
    """The message for one of pydantic's errors."""
    name, *inside = map(str, fault["loc"] or ("",))
    key = next((key for key in fields if key == name), name)
    problem = PROBLEMS.get(fault["type"]) or fault["msg"].removeprefix("Input ").removeprefix("Value error, ")
    if fault["type"].startswith("missing"):
        problem = "needs more numbers" if inside else "is missing"
    comma = re.search(r"(?<![\d.])(-?\d+),(\d+)(?![\d.])", key.typed) if isinstance(key, Key) else None
    if comma and problem in (PROBLEMS["too_long"], PROBLEMS["float_parsing"]):
        problem += comma.expand(r": if \1,\2 has a decimal comma, write \1.\2")
    return f'"{key}" {problem}{on_line(key)}' if key else problem
