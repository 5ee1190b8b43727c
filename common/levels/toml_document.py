"""A course or a scene as a document, whose tables and keys can be changed without losing its comments.

tomlkit writes all of the TOML. It is slow to import and to parse, and it regroups tables by name. So it is
imported only for a change, and is given only the lines of the one table that changes.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Self

from common.levels.document import Document
from common.levels.errors import LevelError, TablePath
from common.levels.toml_text import Section, Table, line_and_column, parse_toml, sections_of


class TomlDocument(Document):
    def tables(self) -> Table:
        """All that it holds, as a new copy in plain values."""
        return parse_toml(self.text)

    def with_key(self, table: TablePath, key: str, value: object) -> Self:
        """A copy in which a key has this value. None takes the key out."""
        section, contents, target = self._open(table)
        if value is None:
            target.pop(as_typed(key, target), None)
        else:
            target[as_typed(key, target)] = toml_value(value)
        return self._with_text(section.body, section.end, contents.as_string())

    def with_table(self, parent: TablePath, name: str, fields: Table) -> Self:
        """A copy with one more [[name]] table, after all that its parent holds."""
        section, contents, target = self._open(parent)
        if section.table != parent or as_typed(name, target) in target:  # the author uses { inline tables }
            others = target.get(as_typed(name, target), [])
            if isinstance(others, list) and others:
                others.append(toml_value(fields))
                return self._with_text(section.body, section.end, contents.as_string())
            return self.with_key(parent, name, [others, fields] if others else [fields])
        sections = self._sections_in(parent)
        end, names = sections[-1].end, [*(step[0] for step in parent), name]
        longer = self._with_text(end, end, "\n" * (end > 0) + table_text(names, fields))
        for other in sections:
            heading = self.text[other.heading : other.body]
            if other.table == (*parent, (name, 0)) and not heading.lstrip().startswith("[["):
                doubled = re.sub(r"\[.*?\]", r"[\g<0>]", heading, count=1)  # a [table] can have no others
                return longer._with_text(other.heading, other.body, doubled)
        return longer

    def without_table(self, table: TablePath) -> Self:
        """A copy without a table, the tables in it, and the comments on the lines just above them."""
        document = self
        for section in reversed(self._sections_in(table)):
            start = len(self.text[: section.start].rstrip())  # the blank lines above it go too
            document = document._with_text(start, section.end, "\n" * (start > 0))
        if document is not self:
            return document
        name, index = table[-1]  # it has no heading, so it is an { inline table }
        section, contents, parent = self._open(table[:-1])
        if isinstance(others := parent[as_typed(name, parent)], list):
            del others[index]
        else:
            del parent[as_typed(name, parent)]
        return self._with_text(section.body, section.end, contents.as_string())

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

    def _offset(self, table: TablePath, key: str) -> int:
        """Where a key is in the text, or else the nearest table that holds it. -1 if neither is there."""
        sections, path = sections_of(self.text), (*table, (key, 0))
        section = nearest_section(sections, path)
        name = path[len(section.table)][0] if section.table != path else ""
        return section.keys.get(name, section.heading if section.table else -1)

    def _sections_in(self, table: TablePath) -> list[Section]:
        return [section for section in sections_of(self.text) if section.table[: len(table)] == table]

    def _open(self, table: TablePath) -> tuple[Section, Any, Any]:
        """The section that a table is in, that section as tomlkit has parsed it, and the table in that."""
        import tomlkit

        with self.locating_errors():
            self.tables()  # text that is not TOML is reported in our words, not tomlkit's
        section = nearest_section(sections_of(self.text), table)
        contents = tomlkit.parse(self.text[section.body : section.end])
        target: Any = contents
        for name, index in table[len(section.table) :]:
            found = target[as_typed(name, target)]
            target = found[index] if isinstance(found, list) else found
        return section, contents, target

    def _with_text(self, start: int, end: int, text: str) -> Self:
        """A copy with a part of its text replaced."""
        before = self.text[:start]
        unfinished_line = start == len(self.text) and before[-1:] not in ("", "\n") and text != "\n"
        return replace(self, text=before + "\n" * unfinished_line + text + self.text[end:])


def nearest_section(sections: list[Section], table: TablePath) -> Section:
    """A table's own section or, if it has no heading, that of the nearest table that holds it."""
    around = (section for section in sections if table[: len(section.table)] == section.table)
    return max(around, key=lambda section: len(section.table))


def as_typed(key: str, table: Any) -> str:
    """A key in the letter case that the file has for it."""
    return next((typed for typed in table if typed.lower() == key), key)


def table_text(names: list[str], fields: Table) -> str:
    """A table under a [[heading]] of these names. With no names, only its keys. None values are left out."""
    import tomlkit

    heading = f"[[{tomlkit.key(names).as_string()}]]\n" if names else ""
    return heading + tomlkit.dumps({key: toml_value(one) for key, one in fields.items() if one is not None})


def toml_value(value: Any) -> Any:
    """A value for tomlkit to write after its key: a table inline, and a list of rows with a line for each."""
    import tomlkit

    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: toml_value(one) for key, one in value.items() if one is not None})
        return table
    if isinstance(value, list | tuple) and value and isinstance(value[0], list | tuple | dict):
        rows = tomlkit.array().multiline(True)
        rows.extend(map(toml_value, value))
        return rows
    return value
