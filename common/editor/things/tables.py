"""Reads and changes a level's tables.

During a gesture the changes are only laid over the tables. The text is written once, when the gesture ends.
"""

from collections.abc import Sequence
from typing import Any

import tomlkit  # noqa: F401 - it is slow to import, so do that as the editor opens, and not in its first edit

from common.editor.editor import Editor
from common.inspector.keys import tidy
from common.levels.errors import TablePath
from common.levels.toml.document import Changes, TomlDocument, names_in, table_at, table_text
from common.levels.toml.text import Table
from common.screens.game import Services
from common.storage.editing import Editing
from common.things import Thing
from common.worlds.world import World


def tidied(changes: Changes) -> Changes:
    return {path: tidy(fields) for path, fields in changes.items()}


class TableEditor(Editor[TomlDocument]):
    """`state.selection` holds the paths of tables."""

    def __init__(self, services: Services, editing: Editing, world: World) -> None:
        super().__init__(services, editing, world)
        self.tables: Table = {}  # as the document has them
        self.changes: Changes = {}  # those of the gesture that is under way

    # What a game overrides

    @property
    def parent(self) -> TablePath:
        """The table that new things go in."""
        return ()

    def paths(self) -> list[TablePath]:
        """The things that can be selected."""
        raise NotImplementedError

    def kind_of(self, path: TablePath) -> type[Thing]:
        raise NotImplementedError

    def show(self) -> None:
        """Bring the stage up to date with fields(). While there are `changes`, it must be quick."""
        raise NotImplementedError

    # The tables

    @property
    def selection(self) -> list[TablePath]:
        return self.state.selection

    def saved_fields(self, path: TablePath) -> Table:
        """A table as the document has it."""
        return table_at(self.tables, path)

    def fields(self, path: TablePath) -> Table:
        """A table as it is now, in the middle of a gesture too."""
        if path not in self.changes:
            return self.saved_fields(path)
        fields = self.saved_fields(path) | self.changes[path]
        return {key: value for key, value in fields.items() if value is not None}

    def read(self) -> None:
        self.tables, self.changes = self.document.parsed, {}
        self.show()
        known = set(self.paths())
        self.state.selection = [path for path in self.selection if path in known]

    def preview(self, changes: Changes) -> None:
        """Show changes without writing them."""
        changes = tidied(changes)
        if changes != self.changes:
            self.changes = changes
            self.show()

    def drop_changes(self) -> None:
        if not self.unreadable:
            self.preview({})

    def edit(self, changes: Changes | None = None, amend: bool = False) -> None:
        """Write changes into the document: by default, those that have been previewed."""
        changes = self.changes if changes is None else tidied(changes)
        self.commit(self.document.with_changes(changes), amend)
        self.drop_changes()

    def add(self, sources: Sequence[tuple[str, str]], amend: bool = False) -> None:
        """Add things, each given as its name and its text, and select them."""
        document = self.document
        before = set(self.paths())
        for name in dict.fromkeys(name for name, _ in sources):
            texts = [text for kind, text in sources if kind == name]
            document = document.with_sources(self.parent, name, texts)
        self.commit(document, amend)
        self.state.selection = [path for path in self.paths() if path not in before]
        self.speaker.play("pop", 0.5)

    def add_thing(self, name: str, fields: Table) -> None:
        self.add([(name, table_text([*names_in(self.parent), name], tidy(fields)))])

    def set_key(self, paths: Sequence[TablePath], key: str, value: Any) -> None:
        self.edit({path: {key: value} for path in paths})
