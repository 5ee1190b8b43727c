"""A course or a scene as a document, whose tables and keys can be changed without losing its comments.

tomlkit writes all of the TOML. It is slow to import and to parse, and it regroups tables by name. So it is
imported only for a change, and is given only the lines of the tables that change.
"""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

from common.levels.document import Document
from common.levels.errors import LevelError, TablePath
from common.levels.toml.text import Section, Table, inline_tables_in, line_and_column, parse_toml, sections_of

LONGEST_ROW = 90  # characters; a longer list of lists gets a line for each of its items

Changes = Mapping[TablePath, Table]  # new values for some keys of some tables; None takes a key out


class TomlDocument(Document):
    def tables(self) -> Table:
        """All that it holds, as a new copy in plain values."""
        return parse_toml(self.text)

    @cached_property
    def parsed(self) -> Table:
        """The same, but parsed only once, so it must not be changed."""
        return self.tables()

    def with_key(self, table: TablePath, key: str, value: object) -> Self:
        """A copy in which a key has this value. None takes the key out."""
        return self.with_changes({table: {key: value}})

    def with_changes(self, changes: Changes) -> Self:
        """A copy in which the keys of several tables have new values."""
        if changes and all(table not in self._sections and table in self._inline_tables for table in changes):
            return self._with_texts([self._inline_edit(table, fields) for table, fields in changes.items()])
        opened: dict[TablePath, Any] = {}
        for table, fields in changes.items():
            update_keys(self._open(table, opened), fields)
        return self._with_opened(opened)

    def with_table(self, parent: TablePath, name: str, fields: Table) -> Self:
        """A copy with one more [[name]] table, after all that its parent holds."""
        return self.with_sources(parent, name, [table_text(names_in((*parent, (name, 0))), fields)])

    def source(self, table: TablePath) -> str:
        """The text of a table and of the tables in it, for with_sources()."""
        if sections := self._sections_in(table):
            return "\n".join(self.text[part.heading : part.end].rstrip("\n") + "\n" for part in sections)
        return table_text(names_in(table), table_at(self.parsed, table))

    def with_sources(self, parent: TablePath, name: str, sources: list[str]) -> Self:
        """A copy with more [[name]] tables, each given as its text."""
        opened: dict[TablePath, Any] = {}
        target = self._open(parent, opened)
        if parent not in opened or as_typed(name, target) in target:  # the author uses { inline tables }
            first = tuple((step, 0) for step in names_in((*parent, (name, 0))))
            new = [table_at(parse_toml(source), first) for source in sources]
            others = target.get(as_typed(name, target), [])
            if not (isinstance(others, list) and others):
                return self.with_key(parent, name, [others, *new] if others else new)
            others.extend(map(toml_value, new))
            return self._with_opened(opened)
        end = self._sections_in(parent)[-1].end
        added = "\n".join(map(with_double_brackets, sources))
        edits = [(end, end, "\n" + added if end else added)]
        if only := self._sections.get((*parent, (name, 0))):  # a [table] can have no others
            edits.append((only.heading, only.body, with_double_brackets(self.text[only.heading : only.body])))
        return self._with_texts(edits)

    def without_table(self, table: TablePath) -> Self:
        return self.without_tables([table])

    def without_tables(self, tables: Collection[TablePath]) -> Self:
        """A copy without some tables, the tables in them, and the comments on the lines just above them."""
        opened: dict[TablePath, Any] = {}
        for table in sorted((table for table in tables if table not in self._sections), reverse=True):
            parent = self._open(table[:-1], opened)  # it is an { inline table }
            name, index = table[-1]
            if isinstance(others := parent[as_typed(name, parent)], list):
                del others[index]
            else:
                del parent[as_typed(name, parent)]
        shorter = self._with_opened(opened)
        gone = set(tables) & set(self._sections)
        edits = []
        for before, section in pairwise(shorter._sections.values()):
            if any(section.table[: depth + 1] in gone for depth in range(len(section.table))):
                edits.append((before.end, section.end, ""))  # the blank lines above it go too
        return shorter._with_texts(edits)

    def with_swapped(self, first: TablePath, second: TablePath) -> Self:
        """A copy in which two tables of one name have changed places, each with its comments."""
        if first not in self._sections:  # they are { inline tables }
            opened: dict[TablePath, Any] = {}
            parent = self._open(first[:-1], opened)
            (name, one), (_, other) = first[-1], second[-1]
            row = parent[as_typed(name, parent)]
            row[one], row[other] = row[other], row[one]
            return self._with_opened(opened)
        spans = [(parts[0].start, parts[-1].end) for parts in map(self._sections_in, (first, second))]
        texts = [self.text[start:end].rstrip("\n") + "\n" for start, end in spans]
        return self._with_texts([(*span, text) for span, text in zip(spans, texts[::-1], strict=True)])

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        """An error about a table or a key gets its line and column. A missing key gets its table's."""
        try:
            with super().locating_errors():
                yield
        except LevelError as error:
            at = error.place
            if (at.table or at.key) and not at.line and (offset := self._offset(at.table, at.key)) >= 0:
                line, column = line_and_column(self.text, offset)
                error.place = at._replace(line=line, column=column)
            raise

    @cached_property
    def _sections(self) -> dict[TablePath, Section]:
        return {section.table: section for section in sections_of(self.text)}

    @cached_property
    def _sections_under(self) -> dict[TablePath, list[Section]]:
        """For each table, its own section and those of the tables in it."""
        found: dict[TablePath, list[Section]] = {}
        for path, section in self._sections.items():
            for depth in range(len(path) + 1):
                found.setdefault(path[:depth], []).append(section)
        return found

    @cached_property
    def _inline_tables(self) -> dict[TablePath, tuple[int, int]]:
        with self.locating_errors():
            _ = self.parsed  # brackets can be matched up only in text that is TOML
        spans = {}
        for section in self._sections.values():
            spans.update(inline_tables_in(self.text, section))
        return spans

    def _inline_edit(self, table: TablePath, fields: Table) -> tuple[int, int, str]:
        """Change one { inline table } by itself, since its section may be the whole file."""
        import tomlkit

        start, end = self._inline_tables[table]
        target = tomlkit.value(self.text[start:end])
        update_keys(target, fields)
        return start, end, target.as_string()

    def _sections_in(self, table: TablePath) -> list[Section]:
        return self._sections_under.get(table, [])

    def _nearest_section(self, table: TablePath) -> Section:
        """A table's own section or, if it has no heading, that of the nearest table that holds it."""
        return self._sections.get(table) or self._nearest_section(table[:-1])

    def _offset(self, table: TablePath, key: str) -> int:
        """Where a key is in the text, or else the nearest table that holds it. -1 if neither is there."""
        path = (*table, (key, 0))
        section = self._nearest_section(path)
        name = path[len(section.table)][0] if section.table != path else ""
        return section.keys.get(name, section.heading if section.table else -1)

    def _open(self, table: TablePath, opened: dict[TablePath, Any]) -> Any:
        """A table as tomlkit has parsed it. Its section is kept in `opened`, for _with_opened()."""
        import tomlkit

        if not opened:
            with self.locating_errors():
                _ = self.parsed  # text that is not TOML is reported in our words, not tomlkit's
        section = self._nearest_section(table)
        if section.table not in opened:
            opened[section.table] = tomlkit.parse(self.text[section.body : section.end])
        target = opened[section.table]
        for name, index in table[len(section.table) :]:
            found = target[as_typed(name, target)]
            target = found[index] if isinstance(found, list) else found
        return target

    def _with_opened(self, opened: dict[TablePath, Any]) -> Self:
        sections = [self._sections[table] for table in opened]
        return self._with_texts([(one.body, one.end, opened[one.table].as_string()) for one in sections])

    def _with_texts(self, edits: list[tuple[int, int, str]]) -> Self:
        """A copy with parts of its text replaced. Each edit is a start, an end and the new text."""
        pieces, done = [], 0
        for start, end, text in sorted(edits):
            unfinished_line = text and start == len(self.text) and self.text[-1:] not in ("", "\n")
            pieces += [self.text[done:start], "\n" if unfinished_line else "", text]
            done = end
        return replace(self, text="".join(pieces) + self.text[done:])


def table_at(tables: Table, path: TablePath) -> Table:
    """One of the tables in what tables() has returned. Raises LookupError if it is not there."""
    for name, index in path:
        tables = tables_named(tables, name)[index]
    return tables


def tables_named(table: Table, name: str) -> list[Table]:
    """The [[name]] tables in a table, however they are written."""
    found = table.get(name, [])
    return [one for one in (found if isinstance(found, list) else [found]) if isinstance(one, dict)]


def names_in(path: TablePath) -> list[str]:
    return [name for name, _ in path]


def with_double_brackets(source: str) -> str:
    return re.sub(r"\A(\s*)(\[[^[].*?\])", r"\1[\2]", source)


def update_keys(table: Any, fields: Table) -> None:
    """Set keys in one of tomlkit's tables. None takes a key out."""
    for key, value in fields.items():
        if value is None:
            table.pop(as_typed(key, table), None)
        else:
            update(table, as_typed(key, table), value)


def update(holder: Any, key: str | int, value: Any) -> None:
    """Set a value in one of tomlkit's tables or lists. Whatever stays the same keeps its spelling."""
    old = holder[key] if isinstance(key, int) or key in holder else None
    if not (isinstance(old, list) and isinstance(value, list | tuple)):
        if old != value or isinstance(old, bool) != isinstance(value, bool):
            holder[key] = toml_value(value)
        return
    value = json.loads(json.dumps(value))  # with lists in place of tuples, so that the two can be compared
    is_on_one_line = len(old) != len(value) and "\n" not in old.as_string()  # type: ignore[attr-defined]
    old = list(old) if is_on_one_line else old  # tomlkit would leave its commas unevenly spaced
    while len(old) != len(value):  # a corner has been added or taken out, at the first place that differs
        shortest = min(len(old), len(value))
        same = next((n for n in range(shortest) if old[n] != value[n]), shortest)
        if len(old) > len(value):
            del old[same]
        else:
            old.insert(same, toml_value(value[same]))
    for index, item in enumerate(value):
        update(old, index, item)
    if is_on_one_line:
        holder[key] = toml_value(old)


def as_typed(key: str, table: Any) -> str:
    """A key in the letter case that the file has for it."""
    return next((typed for typed in table if typed.lower() == key), key)


def table_text(names: list[str], fields: Table) -> str:
    """A table under a [[heading]] of these names. With no names, only its keys. None values are left out."""
    import tomlkit

    heading = f"[[{tomlkit.key(names).as_string()}]]\n" if names else ""
    return heading + tomlkit.dumps({key: toml_value(one) for key, one in fields.items() if one is not None})


def toml_value(value: Any) -> Any:
    """A value for tomlkit to write after its key: a table inline, and a long list on several lines."""
    import tomlkit

    if isinstance(value, tomlkit.items.Item):  # it is from the file, so it keeps its spelling
        return value
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: toml_value(one) for key, one in value.items() if one is not None})
        return table
    if isinstance(value, list | tuple) and value and isinstance(value[0], list | tuple | dict):
        rows = tomlkit.array().multiline(len(repr(value)) > LONGEST_ROW)
        rows.extend(map(toml_value, value))
        return rows
    return value
