"""An editor for a level that is made of [[tables]], one for each thing, as a course and a scene are.

During a gesture the changes are only laid over the tables. The text is written once, when the gesture ends.
"""

import inspect
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from common.editor import actions
from common.editor.editor import Editor
from common.editor.gestures import Gesture, Handle, handle_at, snapped, units_in
from common.editor.marks import FAULT, SELECTED, Marks
from common.input.actions import Handlers
from common.inspector import Command, KeyInfo, Subject, keys_of
from common.inspector.keys import tidy
from common.kinematics import Vec, toward
from common.levels.errors import Place, TablePath
from common.levels.toml_document import Changes, TomlDocument, names_in, table_at, table_text
from common.levels.toml_text import Table
from common.rotations import Array
from common.screens.game import Services
from common.simulation import Point
from common.storage.editing import Editing
from common.things import Thing
from common.view import Pixel
from common.words import capitalised, counted
from common.worlds.world import World

SEVERAL = "several"  # the tool with which a tap adds to the selection, and a drag draws a box
TURN_STEP = 45.0  # degrees, for the Turn button
COPY_OFFSET = (2.0, 0.0, -1.0)  # units from a thing to its copy
STEM = 70  # pixels from the middle of several things to the handle that turns them


class ThingEditor(Editor[TomlDocument]):
    """`state.selection` holds the paths of tables."""

    def __init__(self, services: Services, editing: Editing, world: World) -> None:
        super().__init__(services, editing, world)
        self.tables: Table = {}  # as the document has them
        self.changes: Changes = {}  # those of the gesture that is under way
        self.anchor_before: dict[TablePath, Point] = {}  # of the things that are being dragged
        self.box: tuple[Pixel, Pixel] | None = None  # while one is being drawn round things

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

    def path_at(self, pointer: Pixel) -> TablePath | None:
        raise NotImplementedError

    def anchor(self, path: TablePath) -> Point:
        """A thing's place: the point of it that snaps to the grid."""
        raise NotImplementedError

    def wires(self, path: TablePath) -> Array:
        """Lines round a thing, to show that it is selected."""
        raise NotImplementedError

    def moved(self, path: TablePath, offset: Point) -> Table:
        """The keys that change when a thing is moved."""
        raise NotImplementedError

    def turned(self, path: TablePath, degrees: float, pivot: Point) -> Table:
        """The same, when it is turned clockwise about an upright line."""
        raise NotImplementedError

    def handles_of(self, path: TablePath) -> list[Handle]:
        """Those of a thing that is selected by itself."""
        return []

    def new_fields(self, choice: str, pointer: Pixel) -> Table:
        """The keys of a new thing from the palette."""
        raise NotImplementedError

    def level_subject(self) -> Subject:
        """What the inspector shows while nothing is selected."""
        raise NotImplementedError

    def keys_to_show(self, path: TablePath) -> list[KeyInfo]:
        return list(keys_of(self.kind_of(path)).values())

    def drag_offset(self, held: TablePath, start: Pixel, pointer: Pixel) -> Point:
        """How far a drag moves the selection. By default the thing that is held stays at its height."""
        x, y, z = self.anchor_before[held]
        across, along = self.view.ground_under(pointer, y) - self.view.ground_under(start, y)
        return snapped(x + across, self.grid) - x, 0, snapped(z + along, self.grid) - z

    def with_dependants(self, paths: list[TablePath]) -> list[TablePath]:
        """Some things, and whatever cannot be without them, such as their links."""
        return paths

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
        return {
            key: value
            for key, value in (self.saved_fields(path) | self.changes[path]).items()
            if value is not None
        }

    def read(self) -> None:
        self.tables, self.changes = self.document.parsed, {}
        self.show()
        known = set(self.paths())
        self.state.selection = [path for path in self.selection if path in known]

    def preview(self, changes: Changes) -> None:
        if (changes := {path: tidy(fields) for path, fields in changes.items()}) != self.changes:
            self.changes = changes
            self.show()

    def drop_changes(self) -> None:
        self.box = None
        if not self.unreadable:
            self.preview({})

    def edit(self, changes: Changes | None = None, amend: bool = False) -> None:
        """Write changes into the document: by default, those that have been previewed."""
        changes = (
            self.changes if changes is None else {path: tidy(fields) for path, fields in changes.items()}
        )
        self.commit(self.document.with_changes(changes), amend)
        self.drop_changes()

    def add(self, sources: Sequence[tuple[str, str]], amend: bool = False) -> None:
        """Add things, each given as its name and its text, and select them."""
        document, before = self.document, set(self.paths())
        for name in dict.fromkeys(name for name, _ in sources):
            document = document.with_sources(
                self.parent, name, [text for kind, text in sources if kind == name]
            )
        self.commit(document, amend)
        self.state.selection = [path for path in self.paths() if path not in before]
        self.speaker.play("pop", 0.5)

    def add_thing(self, name: str, fields: Table) -> None:
        self.add([(name, table_text([*names_in(self.parent), name], tidy(fields)))])

    # Gestures

    def handles(self) -> list[Handle]:
        if len(self.selection) < 2:
            return [handle for path in self.selection for handle in self.handles_of(path)]
        pivot, away = self.pivot(), toward(self.view.heading)

        def turn(pointer: Pixel) -> Changes:
            way = self.view.ground_under(pointer, pivot[1]) - Vec(pivot[0], pivot[2])
            degrees = snapped(way.heading - away.heading, self.angle_step)
            return {path: self.turned(path, degrees, pivot) for path in self.selection}

        knob = Vec(pivot[0], pivot[2]) + away * units_in(self.view, STEM, pivot)
        return [Handle("turn", knob.at_height(pivot[1]), turn, stem=pivot)]

    def pivot(self) -> Point:
        anchors = np.array([self.anchor(path) for path in self.selection])
        x, y, z = ((anchors.min(0) + anchors.max(0)) / 2).tolist()
        return (x, y, z) if len(anchors) == 1 else (snapped(x, self.grid), y, snapped(z, self.grid))

    def press(self, pointer: Pixel) -> Gesture:
        if self.state.choice:
            return self.carry(pointer)
        if handle := handle_at(self.handles(), self.view, pointer):
            return Gesture(partial(self.drag_handle, handle), self.edit, handle.tap)
        path, adds = self.path_at(pointer), self.state.tool == SEVERAL or "shift" in self.controls.held
        if path and (path in self.selection or not adds):
            self.state.selection = self.selection if path in self.selection else [path]
            return self.moving(path, pointer)._replace(tap=partial(self.tap_on, path, adds))
        if adds:
            return Gesture(
                lambda at: setattr(self, "box", (pointer, at)),
                self.select_box,
                partial(self.tap_on, path, adds),
            )
        return self.pan(pointer, tap=self.selection.clear)

    def drag_handle(self, handle: Handle, pointer: Pixel) -> None:
        """A handle stops short of what its key does not allow, such as an outline that crosses itself."""
        changes = handle.drag(pointer)
        for path, fields in changes.items():
            for key in (
                key for key in keys_of(self.kind_of(path)).values() if fields.get(key.name) is not None
            ):
                before = self.saved_fields(path).get(key.name)
                if key.problem(tidy(fields[key.name])) and (before is None or not key.problem(before)):
                    return
        self.preview(changes)

    def carry(self, pointer: Pixel) -> Gesture:
        """Put down what has been chosen in the palette. It follows the pointer until that is let go."""
        choice, self.state.choice = self.state.choice, ""
        self.add_thing(choice, self.new_fields(choice, pointer))
        return self.moving(self.selection[0], pointer, amend=True) if self.selection else Gesture()

    def moving(self, held: TablePath, start: Pixel, amend: bool = False) -> Gesture:
        self.anchor_before = {path: self.anchor(path) for path in self.selection}

        def move(pointer: Pixel) -> None:
            offset = self.drag_offset(held, start, pointer)
            self.preview({path: self.moved(path, offset) for path in self.selection})

        return Gesture(move, partial(self.edit, amend=amend))

    def tap_on(self, path: TablePath | None, adds: bool) -> None:
        if path and adds and path in self.selection:
            self.selection.remove(path)
        elif path:
            self.state.selection = [*self.selection, path] if adds else [path]

    def select_box(self) -> None:
        if self.box:
            (low, high), self.box = np.sort(self.box, axis=0), None
            chosen = set(self.selection)
            for path in self.paths():
                place = self.view.to_screen(self.anchor(path))
                if (low <= place).all() and (place <= high).all() and path not in chosen:
                    self.selection.append(path)

    # Commands

    def own_handlers(self) -> Handlers:
        return {
            actions.COPY: self.copy,
            actions.CUT: self.cut,
            actions.PASTE: self.paste,
            actions.DUPLICATE: self.duplicate,
            actions.DELETE: self.delete,
            actions.SELECT_ALL: lambda: setattr(self.state, "selection", self.paths()),
            actions.TURN: partial(self.turn, TURN_STEP),
            actions.TURN_BACK: partial(self.turn, -TURN_STEP),
        }

    def tools(self) -> list[Command]:
        def use(tool: str) -> None:
            self.state.tool, self.state.choice = tool, ""

        state = self.state
        return [
            Command("Select", "pointer", partial(use, ""), not (state.tool or state.choice)),
            Command("Several", "several", partial(use, SEVERAL), state.tool == SEVERAL and not state.choice),
            Command("Snap", "magnet", self.switch_snapping, state.snapping),
            *([Command("Paste", "paste", self.paste)] if state.clipboard else []),
        ]

    def step_back(self) -> bool:
        was_busy = bool(self.state.choice or self.selection or self.state.tool)
        self.state.choice, self.state.selection, self.state.tool = "", [], ""
        return was_busy

    def copy(self) -> None:
        if self.selection:
            self.state.clipboard = [(str(path[-1][0]), self.document.source(path)) for path in self.selection]

    def cut(self) -> None:
        self.copy()
        self.delete()

    def duplicate(self) -> None:
        if self.selection:
            self.copy()
            self.paste()

    def paste(self) -> None:
        """The copies go a little to one side, if the originals are still there."""
        if sources := self.state.clipboard:
            taken = {self.anchor(path) for path in self.paths()}
            self.add(sources)
            if any(self.anchor(path) in taken for path in self.selection):
                self.edit({path: self.moved(path, COPY_OFFSET) for path in self.selection}, amend=True)
            self.copy()  # so that the next ones go further along

    def delete(self) -> None:
        if self.selection:
            self.commit(self.document.without_tables(self.with_dependants(self.selection)))
            self.state.selection = []

    def turn(self, degrees: float) -> None:
        if self.selection:
            self.edit({path: self.turned(path, degrees, self.pivot()) for path in self.selection})

    def nudge(self, across: int, down: int) -> bool:
        way = Vec(across, -down).turned(snapped(self.view.heading, 90)) * max(0.1, self.grid)
        self.edit({path: self.moved(path, way.at_height(0)) for path in self.selection})
        return bool(self.selection)

    def set_key(self, paths: Sequence[TablePath], key: str, value: Any) -> None:
        self.edit({path: {key: value} for path in paths})

    # What is shown

    def subject(self) -> Subject:
        if not (paths := self.selection.copy()):
            return self.level_subject()
        first, kinds = paths[0], {self.kind_of(path): path for path in paths}
        keys, title = self.keys_to_show(first), capitalised(first[-1][0].replace("_", " "))
        about = (inspect.getmodule(self.kind_of(first)).__doc__ or "").partition("\n")[0]
        if len(paths) > 1:  # the keys that they all have, apart from their places and their names
            shared = set.intersection(
                *({(key.name, key.form) for key in self.keys_to_show(one)} for one in kinds.values())
            )
            keys = [key for key in keys if (key.name, key.form) in shared and key.name != "name"]
            keys = [key for key in keys if not (key.is_needed and key.form in ("numbers", "other"))]
            title, about = counted(len(paths), "thing"), ""
        handlers = self.own_handlers()
        icons = {actions.DUPLICATE: "copy", actions.TURN: "turn", actions.DELETE: "bin"}
        commands = [Command(action.button, icon, handlers[action]) for action, icon in icons.items()]
        about = capitalised(about.partition(": ")[2] or about)
        return Subject(
            title,
            keys,
            self.fields(first),
            partial(self.set_key, paths),
            about,
            commands,
            self.key_at_fault(first),
        )

    def key_at_fault(self, path: TablePath) -> str:
        return place.key if (place := self.advice.place) and place.table == path else ""

    def culprit_path(self, place: Place) -> TablePath | None:
        known = self.paths()
        return next((place.table[:depth] for depth in (3, 2, 1) if place.table[:depth] in known), None)

    def culprit(self, place: Place) -> Point | None:
        return self.anchor(path) if (path := self.culprit_path(place)) else None

    def select_culprit(self, place: Place) -> None:
        self.state.selection = [path] if (path := self.culprit_path(place)) else []

    def files_used(self) -> Iterable[Path]:
        return {self.file_of(self.kind_of(path)) for path in self.paths()}

    @staticmethod
    def file_of(kind: type[Thing]) -> Path:
        return Path(inspect.getfile(kind))

    def draw_marks(self, marks: Marks) -> None:
        if self.selection:
            marks.lines(np.concatenate([self.wires(path) for path in self.selection]), SELECTED)
        if not self.changes and self.advice.place and (path := self.culprit_path(self.advice.place)):
            marks.lines(self.wires(path), FAULT, 3.5)
        if self.box:
            marks.box(*self.box)
        if not self.state.choice and not (self.changes and len(self.selection) > 1):
            marks.handles(self.handles())
