"""Drop Dummy's editor. It passes each press and command to the other files here, and shows the result."""

import contextlib
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from common.editor.gestures import Gesture, Handle
from common.editor.marks import Marks
from common.editor.palette import Choice
from common.editor.things import ThingEditor
from common.editor.things.tables import tidied
from common.inspector import Command, KeyInfo, Subject
from common.kinematics import toward
from common.levels.errors import LevelError, TablePath
from common.levels.toml.document import Changes
from common.levels.toml.text import Table, parse_toml
from common.rotations import Array
from common.screens.game import Services
from common.simulation import Point
from common.storage.editing import Editing
from common.things import Thing
from common.view import Pixel
from common.worlds.world import world_files
from drop_dummy.editor import choices, guides, inspecting
from drop_dummy.editor.building import Builder
from drop_dummy.editor.linking import Linker
from drop_dummy.editor.modes import Modes
from drop_dummy.editor.picture import ScenePicture, setting_of, world_of
from drop_dummy.editor.scene.moving import Carried
from drop_dummy.editor.scene.placed import best_of
from drop_dummy.editor.scene.still import StillScene
from drop_dummy.editor.scene.tables import Kinds, SceneTables
from drop_dummy.levels.scene_file import Heading
from drop_dummy.view.samples import name_of

LEAST_NUDGE = 0.1  # units that an arrow key moves a thing


class DummyEditor(ThingEditor):
    usual_heading, usual_pitch = -30.0, 33.0

    def __init__(self, services: Services, editing: Editing) -> None:
        top: Table = {}
        with contextlib.suppress(LevelError):  # read() reports it
            top = parse_toml(editing.draft.text)
        self.setting = setting_of(top)
        self.kinds = Kinds()
        world = world_of(self.setting.world)
        super().__init__(services, editing, world)
        self.scene = StillScene(self.kinds, best_of(Heading, top).own_arena())
        self.listed = self.scene.tables
        self.picture = ScenePicture(self.scene, world)
        self.builder = Builder(self, self.scene)
        self.linker = Linker(self, self.scene)
        self.modes = Modes(self, lambda: self.carried)
        self.carried_for: object = None  # the tables and the selection for which `carried` was made

    def choices(self) -> dict[str, list[Choice]]:
        return choices.palette(self.kinds)

    # The tables

    def paths(self) -> list[TablePath]:
        return list(self.listed.things)

    def kind_of(self, path: TablePath) -> type[Thing]:
        return self.kinds.at(path)

    def saved_fields(self, path: TablePath) -> Table:
        return self.listed.things[path]

    def show(self) -> None:
        is_new = self.listed.top is not self.tables
        if is_new:
            self.listed = SceneTables(self.tables, self.kinds)
            self.needs_new_stage = setting_of(self.tables) != self.setting
        self.scene.show(self.listed, self.changes)
        if is_new:
            self.picture.fit_shadows()

    def preview(self, changes: Changes) -> None:
        """Show even the same changes again, since finding where a thing rests moves it about."""
        self.changes = tidied(changes)
        self.show()

    def drop_changes(self) -> None:
        self.modes.turning = None
        self.stop_drawing()
        super().drop_changes()

    def files_used(self) -> Iterable[Path]:
        files = list(super().files_used())
        if world_file := world_files("drop_dummy").get(self.setting.world):
            files.append(world_file)
        return files

    @property
    def carried(self) -> Carried:
        """The selection, and what moves with it, as they were before any gesture that is under way."""
        if self.carried_for != (self.listed, self.selection):
            self.carried_for = self.listed, self.selection.copy()
            self._carried = Carried(self.scene, self.selection)
        return self._carried

    def anchor(self, path: TablePath) -> Point:
        return self.scene.middle_of(path)

    # The pointer

    def path_at(self, pointer: Pixel) -> TablePath | None:
        return self.picture.path_at(self.view, pointer)

    def stop_drawing(self) -> None:
        """Forget a row or a link that is half drawn."""
        self.builder.row = None
        self.linker.cancel()

    def choose(self, key: str) -> None:
        self.stop_drawing()
        super().choose(key)

    def step_back(self) -> bool:
        self.stop_drawing()
        return super().step_back()

    def press(self, pointer: Pixel) -> Gesture:
        choice = self.state.choice
        kind = self.kinds.bodies.get(choice)
        if kind and (spacing := choices.row_spacing(kind)):
            self.modes.current = "Move"
            return self.builder.drawing_row(choice, spacing, pointer)
        if choice in self.kinds.links:
            return self.linker.drawing_link(choice, pointer)
        return super().press(pointer)

    def carry(self, pointer: Pixel) -> Gesture:
        choice = self.state.choice
        if choice in self.kinds.bodies:
            self.state.choice = ""
            self.modes.current = "Move"
            self.builder.put_down(choice, [(self.builder.place_under(pointer), None)])
            drag = self.moving(self.selection[0], pointer, amend=True)

            def let_go() -> None:
                drag.end()
                self.modes.bring_into_view()

            return Gesture(drag.move, let_go, self.modes.bring_into_view)
        if choice in self.kinds.fittings:
            return self.linker.fixing_on(choice, pointer)
        return Gesture()  # a link stays chosen, to be drawn

    def moving(self, held: TablePath, start: Pixel, amend: bool = False) -> Gesture:
        if self.selection == [held] and held in self.listed.fittings:
            return Gesture(lambda at: self.preview(self.linker.sliding(held, at)), self.edit)
        if not self.carried.paths:
            return Gesture()
        return Gesture(self.builder.dragging(self.carried, start), partial(self.edit, amend=amend))

    def handles(self) -> list[Handle]:
        paths = self.selection
        if len(paths) == 1 and paths[0] in self.listed.links:
            return self.linker.end_handles(paths[0])
        return self.modes.handles() if self.carried.bodies else []

    # Commands

    def turn(self, degrees: float) -> None:
        if self.carried.bodies:
            self.edit(self.carried.turned(1, degrees))

    def nudge(self, across: int, down: int) -> bool:
        heading = round(self.view.heading / 90) * 90
        way = (toward(heading + 90) * across - toward(heading) * down) * max(LEAST_NUDGE, self.grid)
        self.edit(self.carried.shifted(np.array(way.at_height(0))))
        return bool(self.selection)

    def land(self) -> None:
        self.edit(self.carried.put_down(lambda up: self.carried.changes((0, up, 0))))

    def copy(self) -> None:
        if paths := self.listed.copied(self.selection):
            self.state.clipboard = [
                (path[0][0], self.document.source(path), self.listed.names.get(path, "")) for path in paths
            ]

    def duplicate(self) -> None:
        if self.listed.copied(self.selection):
            super().duplicate()

    def paste(self) -> None:
        if self.state.clipboard:
            self.builder.paste(self.state.clipboard)
            self.copy()  # so that the next ones go further along

    def delete(self) -> None:
        if self.selection:
            self.commit(self.listed.without(self.document, self.selection))
            self.state.selection = []

    def set_key(self, paths: Sequence[TablePath], key: str, value: Any) -> None:
        """A thing that changes its size or its angle stays on what it rests on."""
        changes = {path: {key: value} for path in paths}
        is_body = paths[0] in self.listed.bodies
        if is_body and key == "name":
            try:
                changes = self.listed.renaming(paths[0], value or "")
            except LevelError as error:
                self.notify(f"That cannot be done: {error.problem}")
                return
        elif is_body and key != "position" and self.carried.is_resting:
            self.preview(changes)
            if not np.allclose(self.carried.bounds, self.carried.bounds_now()):
                changes = self.carried.reshaped(changes)
        self.edit(changes)

    def keep_view(self) -> None:
        keys = inspecting.camera_keys(self.camera)
        if self.listed.cameras:
            self.edit({list(self.listed.cameras)[-1]: keys})
        else:
            self.commit(self.document.with_table((), "camera", keys))
        self.notify("The scene now opens with this view")

    def page_buttons(self) -> list[Command]:
        """What can be done with the selection. For a link, they are the buttons that it has in play."""
        paths = self.selection
        if not paths:
            return [Command("Start with this view", "camera", self.keep_view)] if self.listed.bodies else []
        if len(paths) == 1 and self.scene.links.get(paths[0]):
            return self.linker.buttons_for(paths[0])
        if not self.carried.bodies:
            return []
        buttons = self.modes.buttons()
        if self.carried.can_land:
            buttons.append(Command("Land", "down", self.land))
        if self.carried.is_moving():
            buttons.append(Command("Stop", "pause", partial(self.edit, self.carried.stopped())))
        return buttons

    # The inspector

    def keys_to_show(self, path: TablePath) -> list[KeyInfo]:
        return inspecting.thing_keys(self.scene, path)

    def subject(self) -> Subject:
        subject = super().subject()
        if len(self.selection) != 1:
            return subject
        path = self.selection[0]
        if path not in self.listed.bodies:  # a link or a fitting has only the last button, Delete
            subject = subject._replace(commands=subject.commands[-1:])
        title = name_of(self.kinds.at(path))
        return subject._replace(title=title, about=inspecting.for_editor(subject.about))

    def level_subject(self) -> Subject:
        defaults = {"name": self.document.name, "arena": self.setting.size, "ceiling": self.setting.ceiling}
        keys = inspecting.scene_keys(defaults)
        set_key = partial(self.set_key, [()])  # the empty path is the top of the file
        return Subject("The scene", keys, self.tables, set_key, key_at_fault=self.key_at_fault(()))

    # What is shown

    def extent(self) -> list[Point]:
        return self.picture.extent()

    def wires(self, path: TablePath) -> Array:
        return guides.wires(self.scene, path, len(self.selection))

    def draw_marks(self, marks: Marks) -> None:
        if self.advice.found and not (self.changes or self.builder.row):
            guides.draw_paths(marks, self.advice.found, set(self.selection))
        guides.draw_faulty_links(marks, self.scene)
        if self.builder.row:
            guides.draw_row(marks, self.builder.row)
        if self.state.choice in self.kinds.links and self.linker.tool.first:
            guides.draw_first_end(marks, self.linker.tool.first.place)
        if self.selection and self.carried.bodies and not self.state.choice:
            self.modes.draw_guides(marks)
        super().draw_marks(marks)

    def refresh(self, seconds: float) -> None:
        seconds = self.preferences.eased(seconds)
        self.picture.refresh(self.view, seconds, self.linker.tool.preview, in_gesture=bool(self.changes))


EDITOR = DummyEditor
