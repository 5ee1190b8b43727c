"""Parses a level's TOML, in which keys may be in either letter case, and finds where its tables are."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from common.levels.errors import LevelError, TablePath
from common.levels.toml.mistakes import COMMENT, STRING, explain

Table = dict[str, Any]

# Strings and comments are matched as well, so that nothing inside them is taken for a key.
KEYS = re.compile(
    rf"{STRING}|{COMMENT}"
    r"|(?P<heading>^[ \t]*+\[\[?[ \t]*[A-Za-z_][\w. \t-]*+\])"
    r"|(?<![\w.-])(?P<key>[\w.-]++)(?<!\.)(?=[ \t]*+=(?P<value>[^=]*))",
    re.MULTILINE,
)
BRACKETS = re.compile(
    rf"{STRING}|{COMMENT}|(?P<key>^[ \t]*+[\w-]++)[ \t]*+=(?=[ \t]*+\[)|[][{{}}]", re.MULTILINE
)


class Key(str):
    """A key that knows where it was typed, so that a message about its value can say so."""

    found: re.Match[str]  # by KEYS; its "value" is the text after the =


@dataclass
class Section:
    """The lines of one table, without the tables in it. The numbers are offsets into the file's text."""

    table: TablePath
    start: int = 0  # of the comments just above its heading
    heading: int = 0
    body: int = 0  # the line after its heading
    end: int = 0  # after its last line that is not blank
    keys: dict[str, int] = field(default_factory=dict)


def parse_toml(text: str) -> Table:
    # tomllib keeps no line numbers, so each key goes through it under a name of its own, such as "mass 7".
    keys: dict[str, Key] = {}

    def tagged(found: re.Match[str]) -> str:
        if not found["key"]:
            return found[0].lower() if found["heading"] else found[0]
        tables, dot, name = found["key"].lower().rpartition(".")
        tag = f"{name} {len(keys)}"
        key = keys[tag] = Key(name)
        key.found = found
        return f'{tables}{dot}"{tag}"'

    try:
        return untagged(tomllib.loads(KEYS.sub(tagged, text)), keys)
    except RecursionError:
        raise LevelError("there are too many brackets inside brackets") from None
    except ValueError as error:
        line, mistake = explain(text, str(error))
    raise LevelError(mistake, line=line)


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
            raise key_error(key, f'"{key}" is given twice: {advice}')
        table[key] = untagged(item, keys)
    return table


def key_error(key: str, problem: str) -> LevelError:
    """An error about a key, with its line and column if it knows them."""
    line, column = line_and_column(key.found.string, key.found.start()) if isinstance(key, Key) else (0, 0)
    return LevelError(problem, key=str(key), line=line, column=column)


def line_and_column(text: str, offset: int) -> tuple[int, int]:
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


def sections_of(text: str) -> list[Section]:
    """The top of the file, and then a section for each heading."""
    sections = [Section(())]
    counts = Counter[tuple[TablePath, str]]()  # the tables so far, by their parent and their name
    for found in KEYS.finditer(text):
        if found["key"]:
            sections[-1].keys.setdefault(found["key"].lower().partition(".")[0], found.start())
        elif found["heading"]:
            *parents, name = re.findall(r"[\w-]+", found[0].lower())
            path: TablePath = ()
            for parent in parents:  # [[hole.ramp]] belongs to the latest [[hole]]
                path += ((parent, max(counts[path, parent] - 1, 0)),)
            start = found.start()
            body = line_after(text, found.end())
            while start > sections[-1].body and is_comment(text[line_before(text, start) : start]):
                start = line_before(text, start)
            start = start or found.start()  # comments that open the file are about all of it
            sections.append(Section((*path, (name, counts[path, name])), start, found.start(), body))
            counts[path, name] += 1
    for section, limit in zip(sections, [*(later.start for later in sections[1:]), len(text)], strict=True):
        filled = len(text[section.body : limit].rstrip())
        section.end = line_after(text, section.body + filled) if filled else section.body
    return sections


def inline_tables_in(text: str, section: Section) -> dict[TablePath, tuple[int, int]]:
    """The start and the end of each { inline table } in a section's `name = [...]` lists."""
    spans: dict[TablePath, tuple[int, int]] = {}
    name, index, start, still_open = "", 0, 0, ""
    for found in BRACKETS.finditer(text, section.body, section.end):
        if found["key"] and not still_open:
            name, index = found["key"].strip().lower(), 0
        elif found[0] in ("[", "{"):
            still_open += found[0]
            if still_open == "[{":
                start = found.start()
        elif found[0] in ("]", "}"):
            if still_open == "[{" and name:
                spans[*section.table, (name, index)] = start, found.end()
                index += 1
            still_open = still_open[:-1]
            if not still_open:
                name = ""  # the next key may be one that is not matched, such as one in quotes
    return spans


def line_before(text: str, start: int) -> int:
    return text.rfind("\n", 0, start - 1) + 1


def line_after(text: str, offset: int) -> int:
    return text.find("\n", offset) + 1 or len(text)


def is_comment(line: str) -> bool:
    """The last line of a string of several lines may begin with a # too."""
    return line.lstrip().startswith("#") and not line.rstrip().endswith(('"""', "'''"))
