"""A fault in a level, and where it is: as data for an editor, and in words for a person."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

# The way to a table in a TOML file: each step is a name, and an index from 0 among the tables of that name.
# The first ramp on the second hole is (("hole", 1), ("ramp", 0)), and the top of the file is ().
TableStep = tuple[str, int]
TablePath = tuple[TableStep, ...]


class Place(NamedTuple):
    """Where a fault is. Whatever is not known is left empty."""

    file: str = ""
    line: int = 0  # from 1
    column: int = 0  # from 1
    table: TablePath = ()
    key: str = ""  # in that table
    cell: tuple[int, int] | None = None  # of a map: (column, row) from 0
    label: str = ""  # what a message calls the table, such as "hole 2, ramp 1"
    unknown: str = ""  # the name of a thing or a level, or a map character, that a mod might supply


class LevelError(Exception):
    """A fault in a level. `problem` is in words for the person who wrote it."""

    def __init__(self, problem: str, **where: Any) -> None:
        """`where` has any of the fields of Place."""
        super().__init__(problem)
        self.problem, self.place = problem, Place(**where)

    @property
    def message(self) -> str:
        """The problem and its place in the file."""
        at = self.place
        if at.table or at.key:
            text = f"{self.problem} (line {at.line})" if at.line else self.problem
            return f"{at.label}: {text}" if at.label else text
        if at.line:
            column = f", column {at.column}" if at.column else ""
            return f"line {at.line}{column}: {self.problem}"
        return f"in a cell: {self.problem}" if at.cell else self.problem

    def __str__(self) -> str:
        return f"{self.place.file}: {self.message}" if self.place.file else self.message


class NotProvedError(Exception):
    """--check found no way to win a level, but a mod's things do what the solver cannot plan for."""


@contextmanager
def place(**where: Any) -> Iterator[None]:
    """Fill in these fields of Place for any LevelError that is raised in the `with` block."""
    try:
        yield
    except LevelError as error:
        if not error.place.file:  # or it is in another file, such as the level's world
            error.place = error.place._replace(**where)
        raise


@contextmanager
def in_table(name: str, index: int, label: str | None = None) -> Iterator[None]:
    """Put a table in front of the path of any LevelError that is raised in the `with` block."""
    try:
        yield
    except LevelError as error:
        at = error.place
        if not at.file:  # or it is in another file
            own = f"{name} {index + 1}" if label is None else label
            labels = ", ".join(filter(None, [own, at.label]))
            error.place = at._replace(table=((name, index), *at.table), label=labels)
        raise
