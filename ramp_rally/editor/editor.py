"""Ramp Rally's editor. It shows one hole at a time: `state.page` is that hole's index."""

import math
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np

from common.editor.gestures import GRID, REACH, Gesture, Handle, snapped
from common.editor.marks import GUIDE, ROUTE, SELECTED, Marks
from common.editor.palette import Choice
from common.editor.things import ThingEditor
from common.hud.sketch import joined_up
from common.inspector import Command, KeyInfo, Subject
from common.kinematics import Vec, toward
from common.levels.errors import LevelError, Place, TablePath
from common.levels.toml.document import TomlDocument, tables_named
from common.levels.toml.text import Table
from common.mods.kinds import find_kinds
from common.rotations import Array
from common.screens.game import Services
from common.simulation import Point
from common.storage.editing import Editing
from common.things import Thing
from common.view import Pixel
from common.worlds.world import load_world, world_files
from ramp_rally.editor import choices, drawing, picking
from ramp_rally.editor.corner import Corner
from ramp_rally.editor.handles import Handles
from ramp_rally.editor.holes import HoleList
from ramp_rally.editor.line_tool import LineTool
from ramp_rally.editor.picture import HolePicture
from ramp_rally.editor.places import (
    Spot,
    middle_of,
    sample_of,
    spots_in,
    with_places,
    with_turn,
)
from ramp_rally.entities.ball import TURF
from ramp_rally.rules import Layout, Obstacle, Paving
from ramp_rally.rules.round import Round
from ramp_rally.rules.round.generated import GeneratedRound

GENERATED = (
    'its holes are generated. Play it, and choose "Edit this course" to get a copy of the hole on show'
)


class GolfEditor(ThingEditor):
    def __init__(self, services: Services, editing: Editing) -> None:
        super().__init__(services, editing, load_world("ramp_rally", "meadow"))
        self.kinds = find_kinds("ramp_rally.entities", Obstacle)
        self.picture = HolePicture()
        self.holes = HoleList(self)
        self.line_tool = LineTool(self, self.picture, self.kinds)
        self.corner: Corner | None = None

    @staticmethod
    def starting_point(rules: Round) -> tuple[int, str | None]:
        return (0, rules.hole_text) if isinstance(rules, GeneratedRound) else (rules.number - 1, None)

    def choices(self) -> dict[str, list[Choice]]:
        return choices.palette(self.kinds)

    # The tables

    @property
    def parent(self) -> TablePath:
        return (("hole", self.state.page),)

    def paths(self) -> list[TablePath]:
        return list(self.picture.things)

    def kind_of(self, path: TablePath) -> type[Thing]:
        return Layout if path == self.parent else self.kinds[path[-1][0]]

    def show(self) -> None:
        count = len(self.holes.paths)
        if not count:
            raise LevelError(GENERATED if "generate" in self.tables else "it has no [[hole]]")
        self.state.page = min(self.state.page, count - 1)
        hole = self.fields(self.parent)
        things = {}
        for name in (name for name in hole if name in self.kinds):
            for index in range(len(tables_named(hole, name))):
                path = (*self.parent, (str(name), index))
                things[path] = self.kinds[name], self.fields(path)
        hole = {"world": self.tables.get("world", "meadow"), **hole}
        self.picture.show_hole(hole, things, is_live=bool(self.changes))
        spots, layout = self.spots(self.parent), self.picture.layout
        tee, cup = spots.get(("tee",), layout.tee), spots.get(("cup",), layout.cup)
        self.picture.put_ends(Vec(*tee[:2]), Vec(*cup[:2]))

    def spots(self, path: TablePath) -> dict[Spot, list[float]]:
        return spots_in(self.kind_of(path), self.fields(path))

    def handles_for(self, path: TablePath) -> Handles:
        steps = self.grid, self.angle_step
        return Handles(path, self.kind_of(path), self.fields(path), self.view, self.picture.layout, steps)

    def anchor(self, path: TablePath) -> Point:
        handles = self.handles_for(path)
        places = list(handles.spots.values())
        if not places:  # such as a clock, which stands beside the tee
            return (self.picture.layout.tee + Vec(0, 2.5 + self.paths().index(path) % 3)).at_height(TURF)
        middle = middle_of(places) - Vec(*places[0][:2])  # its first place is on the grid when this is
        x, y, z = handles.point(places[0])
        return x + snapped(middle.x, GRID), y, z + snapped(middle.z, GRID)

    def moved(self, path: TablePath, offset: Point) -> Table:
        way = Vec(offset[0], offset[2])
        return with_places(self.kind_of(path), self.saved_fields(path), lambda at: at + way)

    def turned(self, path: TablePath, degrees: float, pivot: Point) -> Table:
        return with_turn(self.kind_of(path), self.saved_fields(path), degrees, Vec(pivot[0], pivot[2]))

    def new_fields(self, choice: str, pointer: Pixel) -> Table:
        place = picking.floor_under(self.view, self.picture.layout, pointer)
        return sample_of(self.kinds[choice], drawing.snap(place, self.grid))

    def files_used(self) -> Iterable[Path]:
        holes = tables_named(self.tables, "hole")
        worlds = world_files("ramp_rally")
        names = {str(table.get("world", "meadow")).lower() for table in (self.tables, *holes)}
        kinds = [self.kinds[name] for hole in holes for name in hole if name in self.kinds]
        return [*(worlds[name] for name in names & worlds.keys()), *map(self.file_of, kinds)]

    # The pointer

    def path_at(self, pointer: Pixel) -> TablePath | None:
        """The smallest thing there, so that a bumper on a deck can be chosen."""
        view, layout = self.view, self.picture.layout
        floor = picking.floor_under(view, layout, pointer)
        hits = []
        for path, shown in self.picture.things.items():
            reach = REACH * 0.6 if shown.parts else REACH
            if math.dist(view.to_screen(self.anchor(path)), pointer) < reach:
                hits.append((0.0, path))
            for part in shown.parts:
                if picking.is_hit(part, view, layout, pointer, floor):
                    hits.append((picking.rough_area(part.shape(0)), path))
        return min(hits)[1] if hits else None

    def handles(self) -> list[Handle]:
        """The tee and the cup can always be dragged, unless a selected thing lies on them."""
        own = self.handles_of(self.parent)
        if not self.selection:
            return own
        anchors = [self.anchor(path) for path in self.selection]
        ends = [handle for handle in own if handle.shape == "move"]
        clear = [end for end in ends if all(math.dist(end.point, anchor) > 1 for anchor in anchors)]
        return super().handles() + clear

    def handles_of(self, path: TablePath) -> list[Handle]:
        return self.handles_for(path).all(partial(self.choose_corner, path))

    def choose_corner(self, path: TablePath, spot: Spot) -> None:
        self.corner = Corner(self, path, spot)

    def press(self, pointer: Pixel) -> Gesture:
        self.corner = None
        self.holes.shows_course = False
        if choices.is_drawn(self.state.choice, self.kinds):
            return self.line_tool.begin(self.state.choice, pointer)
        return super().press(pointer)

    def carry(self, pointer: Pixel) -> Gesture:
        return super().carry(pointer) if self.state.choice in self.kinds else Gesture()

    def drop_changes(self) -> None:
        self.line_tool.line = []
        super().drop_changes()

    # The inspector

    def subject(self) -> Subject:
        corner = self.corner
        if corner and [corner.path] == (self.selection or [self.parent]) and corner.spot in corner.spots():
            return corner.subject()
        self.corner = None
        return super().subject()

    def keys_to_show(self, path: TablePath) -> list[KeyInfo]:
        is_floor = any(isinstance(part, Paving) and part.floors() for part in self.picture.things[path].parts)
        return [key for key in super().keys_to_show(path) if not (is_floor and key.name == "deck_height")]

    def level_subject(self) -> Subject:
        return self.holes.subject()

    def page_buttons(self) -> list[Command]:
        return self.holes.buttons()

    def offers(self) -> list[Command]:
        if not self.advice.found or self.advice.state == "thinking":
            return []
        par = self.advice.found.par
        if par == self.fields(self.parent).get("par"):
            return []
        return [Command(f"Make it par {par}", "", partial(self.set_key, [self.parent], "par", par))]

    def delete(self) -> None:
        """The tapped corner, or else what is selected."""
        corner, self.corner = self.corner, None
        if corner:
            corner.delete()
        else:
            super().delete()

    # What is shown

    def extent(self) -> list[Point]:
        places = [
            Vec(*place[:2]) for path in (self.parent, *self.paths()) for place in self.spots(path).values()
        ]
        return [place.at_height(0) for place in (*places, *self.picture.layout.bounds.corners())]

    def wires(self, path: TablePath) -> Array:
        lines = self.handles_for(path).wires(with_curves=bool(self.changes))
        if not lines and path != self.parent:
            lines = self.picture.things[path].wires(self.picture.layout)
        if not lines:
            anchor = self.anchor(path)
            return joined_up([np.add(anchor, toward(heading).at_height(0)) for heading in range(0, 361, 30)])
        return np.concatenate(lines)

    def culprit(self, place: Place) -> Point | None:
        if place.table != self.parent:
            return super().culprit(place)
        handles = self.handles_for(self.parent)
        spots = [at for spot, at in handles.spots.items() if spot[0] == place.key.removesuffix("_height")]
        return handles.point(spots[-1]) if spots else None

    def select_culprit(self, place: Place) -> None:
        if place.table and place.table[:1] != self.parent:
            self.holes.go_to(place.table[0][1])
        super().select_culprit(place)

    def draw_marks(self, marks: Marks) -> None:
        solution, line = self.advice.found, self.line_tool.line
        if solution and not (self.changes or line):
            for shot in solution.shots:
                marks.dots(shot[:-1], ROUTE, 4)
            marks.dots([shot[-1] for shot in solution.shots[:-1]], GUIDE, 11)
        for path, shown in self.picture.things.items():
            if shown.is_invisible:  # it needs something to press
                marks.lines(self.wires(path), GUIDE, 1.5)
        if self.parent in self.changes and not {"tee", "cup"} & self.changes[self.parent].keys():
            marks.lines(self.wires(self.parent), SELECTED)
        if len(line) > 1:
            marks.path([at.at_height(TURF + self.picture.layout.height_at(at)) for at in line], SELECTED, 5)
        if self.corner and (place := self.corner.spots().get(self.corner.spot)):
            marks.dots([self.handles_for(self.corner.path).point(place)], SELECTED, 28)
        super().draw_marks(marks)

    def refresh(self, seconds: float) -> None:
        if self.picture.surroundings is not None:
            self.picture.surroundings.refresh(self.view, 0, calm=True)

    def to_play(self) -> TomlDocument:
        """Only the hole on show, so that a fault in another does not get in the way."""
        return self.document.without_tables([path for path in self.holes.paths if path != self.parent])

    def prepare(self, rules: Round) -> None:
        rules.tee_off()


EDITOR = GolfEditor
