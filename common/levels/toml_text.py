"""Parses a level's TOML. Keys may be in either letter case, and each remembers the line that it is on."""

import bisect
import re
import tomllib
from typing import Any

from common.faults import LevelError, place
from common.levels.toml_mistakes import COMMENT, STRING, explain

Table = dict[str, Any]

# Strings and comments are matched as well, so that nothing inside them is taken for a key.
KEYS = re.compile(
    rf"{STRING}|{COMMENT}"
    r"|(?P<heading>^[ \t]*+\[\[?[ \t]*[A-Za-z_][\w. \t-]*+\])"
    r"|(?<![\w.-])(?P<key>[\w.-]++)(?<!\.)(?=[ \t]*+=(?P<value>[^=]*))",
    re.MULTILINE,
)


class Key(str):
    """A key that knows where it was typed, so that a message about its value can say so."""

    line = 0
    typed = ""  # the text after its =


def parse_toml(text: str) -> Table:
    # tomllib keeps no line numbers, so each key goes through it under a name of its own, such as "mass 7".
    keys: dict[str, Key] = {}
    line_ends = [found.start() for found in re.finditer("\n", text)]

    def tagged(found: re.Match[str]) -> str:
        if not found["key"]:
            return found[0].lower() if found["heading"] else found[0]
        tables, dot, name = found["key"].lower().rpartition(".")
        tag = f"{name} {len(keys)}"
        key = keys[tag] = Key(name)
        key.line, key.typed = bisect.bisect(line_ends, found.start()) + 1, found["value"]
        return f'{tables}{dot}"{tag}"'

    try:
        return untagged(tomllib.loads(KEYS.sub(tagged, text)), keys)
    except RecursionError:
        raise LevelError("there are too many brackets inside brackets") from None
    except ValueError as error:
        line, mistake = explain(text, str(error))
    with place(f"line {line}"):
        raise LevelError(mistake)


def untagged(value: Any, keys: dict[str, Key]) -> Any:
    """Put each Key in the place of its tagged name. Headings and keys in quotes have no tag."""
    if isinstance(value, list):
        return [untagged(item, keys) for item in value]
    if not isinstance(value, dict):
        return value
    table: Table = {}
    for name, item in value.items():
        key = keys.get(name, name.lower())
        if key in table:
            advice = "keep one, or begin the next thing with its own [[heading]]"
            raise LevelError(f'"{key}" is given twice: {advice}{on_line(key)}')
        table[key] = untagged(item, keys)
    return table


def on_line(key: str) -> str:
    """The end of a message about a key."""
    return f" (line {key.line})" if isinstance(key, Key) else ""
