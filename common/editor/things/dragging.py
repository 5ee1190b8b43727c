"""What the pointer does to things: it selects them, moves them, and drags their handles."""

from functools import partial

import numpy as np

from common.editor.gestures import Gesture, Handle, handle_at, snapped, units_in
from common.editor.things.tables import TableEditor
from common.inspector import keys_of
from common.inspector.keys import tidy
from common.kinematics import Vec, toward
from common.levels.errors import TablePath
from common.levels.toml.document import Changes
from common.levels.toml.text import Table
from common.screens.game import Services
from common.simulation import Point
from common.storage.editing import Editing
from common.view import Pixel
from common.worlds.world import World

SEVERAL = "several"  # the tool with which a tap adds to the selection, and a drag draws a box
STEM = 70  # pixels from the middle of several things to the handle that turns them


class DragEditor(TableEditor):
    def __init__(self, services: Services, editing: Editing, world: World) -> None:
        super().__init__(services, editing, world)
        self.anchor_before: dict[TablePath, Point] = {}  # of the things that are being dragged
        self.box: tuple[Pixel, Pixel] | None = None  # while one is being drawn round things

    # What a game overrides

    def path_at(self, pointer: Pixel) -> TablePath | None:
        raise NotImplementedError

    def anchor(self, path: TablePath) -> Point:
        """A thing's place: the point of it that snaps to the grid."""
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

    def drag_offset(self, held: TablePath, start: Pixel, pointer: Pixel) -> Point:
        """How far a drag moves the selection. By default the thing that is held stays at its height."""
        x, y, z = self.anchor_before[held]
        across, along = self.view.ground_under(pointer, y) - self.view.ground_under(start, y)
        return snapped(x + across, self.grid) - x, 0, snapped(z + along, self.grid) - z

    # Gestures

    def handles(self) -> list[Handle]:
        if len(self.selection) < 2:
            return [handle for path in self.selection for handle in self.handles_of(path)]
        pivot = self.pivot()
        away = toward(self.view.heading)

        def turn(pointer: Pixel) -> Changes:
            way = self.view.ground_under(pointer, pivot[1]) - Vec(pivot[0], pivot[2])
            degrees = snapped(way.heading - away.heading, self.angle_step)
            return {path: self.turned(path, degrees, pivot) for path in self.selection}

        knob = Vec(pivot[0], pivot[2]) + away * units_in(self.view, STEM, pivot)
        return [Handle("turn", knob.at_height(pivot[1]), turn, stem=pivot)]

    def pivot(self) -> Point:
        """The point that the selection turns about."""
        anchors = np.array([self.anchor(path) for path in self.selection])
        x, y, z = ((anchors.min(0) + anchors.max(0)) / 2).tolist()
        return (x, y, z) if len(anchors) == 1 else (snapped(x, self.grid), y, snapped(z, self.grid))

    def press(self, pointer: Pixel) -> Gesture:
        if self.state.choice:
            return self.carry(pointer)
        if handle := handle_at(self.handles(), self.view, pointer):
            return Gesture(partial(self.drag_handle, handle), self.edit, handle.tap)
        path = self.path_at(pointer)
        adds = self.state.tool == SEVERAL or "shift" in self.controls.held
        tap = partial(self.tap_on, path, adds)
        if path and (path in self.selection or not adds):
            if path not in self.selection:
                self.state.selection = [path]
            return self.moving(path, pointer)._replace(tap=tap)
        if adds:
            return Gesture(partial(self.stretch_box, pointer), self.select_box, tap)
        return self.pan(pointer, tap=self.selection.clear)

    def drag_handle(self, handle: Handle, pointer: Pixel) -> None:
        """A handle stops short of what its key does not allow, such as an outline that crosses itself."""
        changes = handle.drag(pointer)
        for path, fields in changes.items():
            for name, key in keys_of(self.kind_of(path)).items():
                if fields.get(name) is not None and key.problem(tidy(fields[name])):
                    before = self.saved_fields(path).get(name)
                    if before is None or not key.problem(before):  # one that was wrong already may move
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

    def stretch_box(self, start: Pixel, end: Pixel) -> None:
        self.box = start, end

    def select_box(self) -> None:
        if self.box:
            low, high = np.sort(self.box, axis=0)
            self.box = None
            chosen = set(self.selection)
            for path in self.paths():
                place = self.view.to_screen(self.anchor(path))
                if (low <= place).all() and (place <= high).all() and path not in chosen:
                    self.selection.append(path)

    def drop_changes(self) -> None:
        self.box = None
        super().drop_changes()
