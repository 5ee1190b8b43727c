"""Makes things from a level's tables, and says what is wrong with their keys. A level is data, never run."""

import difflib
import re
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError

from common.levels.errors import LevelError, TableStep, in_table, place
from common.levels.progress import checkpoint
from common.levels.toml.text import Key, Table, key_error
from common.things import Kind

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


def take_tables(table: Table, key: str) -> list[Table]:
    """Remove the [[key]] tables from a table, and return them."""
    found = table.pop(key, [])
    tables = [found] if isinstance(found, dict) else found
    if not isinstance(tables, list) or not all(isinstance(item, dict) for item in tables):
        advice = "put its name in [[double brackets]] on a line of its own"
        raise key_error(key, f'"{key}" must be a table: {advice}')
    return tables


def take_things(table: Table, kinds: Mapping[str, type[Kind]], most: int) -> dict[TableStep, Kind]:
    """Remove the tables that are named after a kind of thing, and make those things."""
    found = {key: take_tables(table, key) for key in list(table) if key in kinds}
    if sum(map(len, found.values())) > most:
        raise LevelError(f"there are more things than the limit of {most}")
    things = {}
    for key, tables in found.items():
        for index, fields in enumerate(tables):
            with in_table(key, index):
                things[key, index] = make(kinds[key], fields)
    return things


def make(kind: type[Kind], fields: Table, other_keys: Iterable[str] = ()) -> Kind:
    """Make a thing from a table's keys. `other_keys` are only for guessing at a typing mistake."""
    checkpoint()
    for key, value in fields.items():
        if key not in kind.model_fields:
            hint = hint_for(key, [*kind.model_fields, *other_keys])
            is_table = isinstance(value, list) and any(isinstance(item, dict) for item in value)
            with place(unknown=str(key) if is_table or isinstance(value, dict) else ""):
                raise key_error(key, f'unknown key "{key}" ({hint})')
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        raise bad_value(error.errors()[0], fields) from None


def hint_for(unknown_key: str, known: list[str]) -> str:
    if not known:
        return f"add a line such as {unknown_key}: Vec or {unknown_key}: float to its class"
    guesses = difflib.get_close_matches(unknown_key, known, n=1)
    return f'did you mean "{guesses[0]}"?' if guesses else "the keys here are " + ", ".join(known)


def bad_value(fault: Mapping[str, Any], fields: Table) -> LevelError:
    """One of pydantic's errors, in our own words."""
    name, *inside = map(str, fault["loc"] or ("",))
    key = next((key for key in fields if key == name), name)
    problem = PROBLEMS.get(fault["type"]) or fault["msg"].removeprefix("Input ").removeprefix("Value error, ")
    if fault["type"].startswith("missing"):
        problem = "needs more numbers" if inside else "is missing"
    written = key.found["value"] if isinstance(key, Key) else ""
    comma = re.search(r"(?<![\d.])(-?\d+),(\d+)(?![\d.])", written)
    if comma and problem in (PROBLEMS["too_long"], PROBLEMS["float_parsing"]):
        problem += comma.expand(r": if \1,\2 has a decimal comma, write \1.\2")
    return key_error(key, f'"{key}" {problem}' if key else problem)
