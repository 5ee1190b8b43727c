"""Commands for the selected things, such as copy and delete, and what is shown about them."""

import inspect
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np

from common.editor import actions
from common.editor.gestures import snapped
from common.editor.marks import FAULT, SELECTED, Marks
from common.editor.things.dragging import SEVERAL, DragEditor
from common.input.actions import Handlers
from common.inspector import Command, KeyInfo, Subject, keys_of
from common.kinematics import Vec
from common.levels.errors import Place, TablePath
from common.rotations import Array
from common.simulation import Point
from common.things import Thing
from common.words import capitalised, counted

TURN_STEP = 45.0  # degrees, for the Turn button
COPY_OFFSET = (2.0, 0.0, -1.0)  # units from a thing to its copy
ICONS = {actions.DUPLICATE: "copy", actions.TURN: "turn", actions.DELETE: "bin"}  # the inspector's buttons


def description_of(kind: type[Thing]) -> str:
    """The first line of the docstring of a kind's file, without a start such as "A crate: "."""
    line = (inspect.getmodule(kind).__doc__ or "").partition("\n")[0]
    return capitalised(line.partition(": ")[2] or line)


class ThingEditor(DragEditor):
    # What a game overrides

    def wires(self, path: TablePath) -> Array:
        """Lines round a thing, to show that it is selected."""
        raise NotImplementedError

    def level_subject(self) -> Subject:
        """What the inspector shows while nothing is selected."""
        raise NotImplementedError

    def keys_to_show(self, path: TablePath) -> list[KeyInfo]:
        return list(keys_of(self.kind_of(path)).values())

    def with_dependants(self, paths: list[TablePath]) -> list[TablePath]:
        """Some things, and whatever cannot be without them, such as their links."""
        return paths

    # Commands

    def own_handlers(self) -> Handlers:
        return {
            actions.COPY: self.copy,
            actions.CUT: self.cut,
            actions.PASTE: self.paste,
            actions.DUPLICATE: self.duplicate,
            actions.DELETE: self.delete,
            actions.SELECT_ALL: self.select_all,
            actions.TURN: partial(self.turn, TURN_STEP),
            actions.TURN_BACK: partial(self.turn, -TURN_STEP),
        }

    def tools(self) -> list[Command]:
        def use(tool: str) -> None:
            self.state.tool, self.state.choice = tool, ""

        state = self.state
        tools = [
            Command("Select", "pointer", partial(use, ""), not (state.tool or state.choice)),
            Command("Several", "several", partial(use, SEVERAL), state.tool == SEVERAL and not state.choice),
            Command("Snap", "magnet", self.switch_snapping, state.snapping),
        ]
        if state.clipboard:
            tools.append(Command("Paste", "paste", self.paste))
        return tools

    def step_back(self) -> bool:
        was_busy = bool(self.state.choice or self.selection or self.state.tool)
        self.state.choice, self.state.selection, self.state.tool = "", [], ""
        return was_busy

    def select_all(self) -> None:
        self.state.selection = self.paths()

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

    # What is shown

    def subject(self) -> Subject:
        paths = self.selection.copy()
        if not paths:
            return self.level_subject()
        first = paths[0]
        if len(paths) == 1:
            name, _ = first[-1]
            title = capitalised(name.replace("_", " "))
            keys, about = self.keys_to_show(first), description_of(self.kind_of(first))
        else:
            title = counted(len(paths), "thing")
            keys, about = self.shared_keys(paths), ""
        handlers = self.own_handlers()
        commands = [Command(action.button, icon, handlers[action]) for action, icon in ICONS.items()]
        change = partial(self.set_key, paths)
        return Subject(title, keys, self.fields(first), change, about, commands, self.key_at_fault(first))

    def shared_keys(self, paths: list[TablePath]) -> list[KeyInfo]:
        """The keys that some things all have, apart from their places and their names."""
        keys = [key for key in self.keys_to_show(paths[0]) if key.name != "name"]
        one_of_each_kind = {self.kind_of(path): path for path in paths}
        for path in one_of_each_kind.values():
            own = {(key.name, key.form) for key in self.keys_to_show(path)}
            keys = [key for key in keys if (key.name, key.form) in own]
        return [key for key in keys if not (key.is_needed and key.form in ("numbers", "other"))]

    def key_at_fault(self, path: TablePath) -> str:
        place = self.advice.place
        return place.key if place and place.table == path else ""

    def culprit_path(self, place: Place) -> TablePath | None:
        known = self.paths()
        return next((place.table[:depth] for depth in (3, 2, 1) if place.table[:depth] in known), None)

    def culprit(self, place: Place) -> Point | None:
        path = self.culprit_path(place)
        return self.anchor(path) if path else None

    def select_culprit(self, place: Place) -> None:
        path = self.culprit_path(place)
        self.state.selection = [path] if path else []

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
