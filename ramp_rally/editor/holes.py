"""The course's holes in the editor: going from one to another, adding, ordering and naming them."""

from dataclasses import replace
from functools import partial

from common.editor.things import ThingEditor
from common.inspector import Command, KeyInfo, Subject, keys_of
from common.levels.errors import LevelError, TablePath
from common.levels.toml.document import TomlDocument, tables_named
from common.words import short
from common.worlds.world import world_files
from ramp_rally.levels.course_file import MOST_HOLES, Heading
from ramp_rally.rules import Layout

FIRST_KEYS = ("name", "par", "world", "hint", "rounding", "open", "landscape", "leaves")  # the rest follow


class HoleList:
    def __init__(self, editor: ThingEditor) -> None:
        self.editor, self.state = editor, editor.state
        self.shows_course = False  # whether the inspector has the course's keys, and not the hole's
        self.worlds = tuple(sorted(world_files("ramp_rally")))

    @property
    def paths(self) -> list[TablePath]:
        return [(("hole", index),) for index in range(len(tables_named(self.editor.tables, "hole")))]

    def go_to(self, index: int) -> None:
        self.state.page = index % len(self.paths)
        self.inspect(shows_course=False)
        self.editor.show()
        self.editor.fit()

    def add(self, source: str) -> None:
        if len(self.paths) >= MOST_HOLES:
            raise LevelError(f"a course has {MOST_HOLES} holes at most")
        self.editor.commit(self.editor.document.with_sources((), "hole", [source]))
        self.go_to(-1)

    def add_new(self) -> None:
        self.add(TomlDocument.read(self.editor.session.info.new_level).source((("hole", 0),)))

    def move(self, way: int) -> None:
        index = self.state.page + way
        if 0 <= index < len(self.paths):
            self.editor.commit(self.editor.document.with_swapped(self.editor.parent, self.paths[index]))
            self.go_to(index)

    def delete(self) -> None:
        if len(self.paths) == 1:
            raise LevelError("a course needs at least one hole")
        self.editor.commit(self.editor.document.without_table(self.editor.parent))
        self.go_to(self.state.page)

    def inspect(self, shows_course: bool) -> None:
        self.shows_course = shows_course
        self.state.selection = []

    def buttons(self) -> list[Command]:
        page, count = self.state.page, len(self.paths)
        name = short(str(self.editor.fields(self.editor.parent).get("name", "")), 16)
        title = f"Hole {page + 1} of {count}" + (f": {name}" if name else "")
        buttons = [Command(title, "", partial(self.inspect, False))]
        if count > 1:
            buttons.insert(0, Command("", "left", partial(self.go_to, page - 1)))
            buttons.append(Command("", "right", partial(self.go_to, page + 1)))
        is_on = self.shows_course and not self.state.selection
        course = Command("Course", "flag", partial(self.inspect, True), is_on)
        return [*buttons, Command("Hole", "plus", self.add_new), course]

    def with_worlds(self, key: KeyInfo, usual: object) -> KeyInfo:
        return replace(key, form="choice", choices=self.worlds, default=usual) if key.name == "world" else key

    def subject(self) -> Subject:
        editor, path = self.editor, self.editor.parent
        if self.shows_course:
            known = keys_of(Heading)
            name = replace(known["name"], is_needed=False, default=editor.document.name)
            keys = [name, self.with_worlds(known["world"], "meadow"), known["limit_over_par"]]
            return Subject("The course", keys, editor.tables, partial(editor.set_key, [()]))
        known = keys_of(Layout)
        keys = [
            self.with_worlds(known[name], editor.tables.get("world", "meadow"))
            for name in dict.fromkeys((*FIRST_KEYS, *known))
        ]
        commands = [
            Command("Earlier", "left", partial(self.move, -1)),
            Command("Later", "right", partial(self.move, 1)),
            Command("Copy", "copy", lambda: self.add(editor.document.source(path))),
            Command("Delete", "bin", self.delete),
        ]
        title = f"Hole {self.state.page + 1}"
        change = partial(editor.set_key, [path])
        return Subject(title, keys, editor.fields(path), change, "", commands, editor.key_at_fault(path))
