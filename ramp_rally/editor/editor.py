"""Ramp Rally's editor. It shows one hole at a time: `state.page` is that hole's index."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from common.editor.gestures import REACH, Gesture, Handle, snapped
from common.editor.marks import GUIDE, ROUTE, SELECTED, Marks
from common.editor.palette import Choice
from common.editor.things import ThingEditor
from common.hud.sketch import joined_up
from common.inspector import Command, KeyInfo, Subject, keys_of
from common.kinematics import Box, Vec, toward
from common.levels.errors import LevelError, Place, TablePath
from common.levels.toml_document import TomlDocument, tables_named
from common.levels.toml_text import Table
from common.mods.kinds import find_kinds
from common.rotations import Array
from common.screens.game import Services
from common.screens.lab.lab_view import outline
from common.simulation import Point
from common.storage.editing import Editing
from common.things import Thing
from common.view import Pixel
from common.worlds.world import load_world, world_files
from ramp_rally.editor import choices, drawing
from ramp_rally.editor.handles import Handles, onto_floor, rows_of
from ramp_rally.editor.holes import HoleList
from ramp_rally.editor.picture import HolePicture, base_of
from ramp_rally.editor.places import (
    Spot,
    middle_of,
    sample_of,
    spliced,
    spots_in,
    values_of,
    with_places,
    with_turn,
)
from ramp_rally.entities.ball import TURF
from ramp_rally.rules import Layout, Obstacle, Paving
from ramp_rally.rules.round import Round
from ramp_rally.rules.round.generated import GeneratedRound
from ramp_rally.terrain.curves import with_round_corners

GENERATED = (
    'its holes are generated. Play it, and choose "Edit this course" to get a copy of the hole on show'
)
PICK_HEIGHTS = (2.4, 1.6, 0.9, 0.4, 0.0)  # units above its floor, at which a press looks for a thing
MOMENTS = np.arange(0, 6, 0.15).tolist()  # seconds, at which a moving thing's path is drawn
SHORTEST_LINE = 2.0  # units; a shorter drag counts as a tap
AREA_WIDTH = 4.0  # units, of an area that is drawn as one line
CORNER_KEYS = [
    KeyInfo("x", unit="units"),
    KeyInfo("z", unit="units"),
    KeyInfo("height", unit="units", limits=((0, 20),)),
]


class GolfEditor(ThingEditor):
    def __init__(self, services: Services, editing: Editing) -> None:
        super().__init__(services, editing, load_world("ramp_rally", "meadow"))
        self.kinds = find_kinds("ramp_rally.entities", Obstacle)
        self.picture, self.holes = HolePicture(), HoleList(self)
        self.line: list[Vec] = []  # while one is being drawn
        self.corner: tuple[TablePath, Spot] | None = None  # the one that has been tapped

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
        if not (count := len(tables_named(self.tables, "hole"))):
            raise LevelError(GENERATED if "generate" in self.tables else "it has no [[hole]]")
        self.state.page = min(self.state.page, count - 1)
        hole, things = self.fields(self.parent), {}
        for name in (name for name in hole if name in self.kinds):
            for index in range(len(tables_named(hole, name))):
                path = (*self.parent, (str(name), index))
                things[path] = self.kinds[name], self.fields(path)
        self.picture.show_hole(
            {"world": self.tables.get("world", "meadow"), **hole}, things, is_live=bool(self.changes)
        )
        spots, layout = self.spots(self.parent), self.picture.layout
        self.picture.put_ends(
            Vec(*spots.get(("tee",), layout.tee)[:2]), Vec(*spots.get(("cup",), layout.cup)[:2])
        )

    def spots(self, path: TablePath) -> dict[Spot, list[float]]:
        return spots_in(self.kind_of(path), self.fields(path))

    def handles_for(self, path: TablePath) -> Handles:
        steps = self.grid, self.angle_step
        return Handles(path, self.kind_of(path), self.fields(path), self.view, self.picture.layout, steps)

    def anchor(self, path: TablePath) -> Point:
        handles = self.handles_for(path)
        if not (places := list(handles.spots.values())):  # such as a clock, which stands beside the tee
            return (self.picture.layout.tee + Vec(0, 2.5 + self.paths().index(path) % 3)).at_height(TURF)
        middle = middle_of(places) - Vec(*places[0][:2])  # its first place is on the grid when this is
        x, y, z = handles.point(places[0])
        return x + snapped(middle.x, 0.5), y, z + snapped(middle.z, 0.5)

    def moved(self, path: TablePath, offset: Point) -> Table:
        return with_places(
            self.kind_of(path), self.saved_fields(path), lambda at: at + Vec(offset[0], offset[2])
        )

    def turned(self, path: TablePath, degrees: float, pivot: Point) -> Table:
        return with_turn(self.kind_of(path), self.saved_fields(path), degrees, Vec(pivot[0], pivot[2]))

    def new_fields(self, choice: str, pointer: Pixel) -> Table:
        return sample_of(self.kinds[choice], drawing.on_grid([self.floor_under(pointer)], self.grid)[0])

    def files_used(self) -> Iterable[Path]:
        holes, worlds = tables_named(self.tables, "hole"), world_files("ramp_rally")
        names = {str(table.get("world", "meadow")).lower() for table in (self.tables, *holes)}
        kinds = [self.kinds[name] for hole in holes for name in hole if name in self.kinds]
        return [*(worlds[name] for name in names & worlds.keys()), *map(self.file_of, kinds)]

    # The pointer

    def floor_under(self, pointer: Pixel) -> Vec:
        """The place on the highest floor that the pointer is over."""
        layout = self.picture.layout
        for height in np.arange(layout.terrain.top if layout.terrain else 0, 0, -0.25).tolist():
            if layout.height_at(place := self.view.ground_under(pointer, TURF + height)) >= height - 0.01:
                return place
        return self.view.ground_under(pointer, TURF)

    def path_at(self, pointer: Pixel) -> TablePath | None:
        """The smallest thing there, so that a bumper on a deck can be chosen."""
        hits, layout, floor = [], self.picture.layout, self.floor_under(pointer)
        for path, shown in self.picture.things.items():
            if math.dist(self.view.to_screen(self.anchor(path)), pointer) < REACH * (
                0.6 if shown.parts else 1
            ):
                hits.append((0.0, path))
            for part in shown.parts:
                shape, base = part.shape(0), TURF + base_of(part, layout)
                if isinstance(part, Paving) and part.floors():
                    is_hit = choices.is_on(part, floor)
                elif hasattr(part, "covers"):
                    is_hit = part.covers(self.view.ground_under(pointer, base))
                else:
                    heights = [one for one in PICK_HEIGHTS if one <= (part.span(0)[1] if part.solid else 0.5)]
                    is_hit = any(
                        shape.contact(self.view.ground_under(pointer, base + one), 0.35) for one in heights
                    )
                if is_hit:
                    hits.append(
                        (math.prod(shape.size) if isinstance(shape, Box) else 3 * shape.radius**2, path)
                    )
        return min(hits)[1] if hits else None

    def handles(self) -> list[Handle]:
        """The tee and the cup can always be dragged, unless a selected thing lies on them."""
        own, anchors = self.handles_of(self.parent), [self.anchor(path) for path in self.selection]
        ends = [
            one
            for one in own
            if one.shape == "move" and all(math.dist(one.point, anchor) > 1 for anchor in anchors)
        ]
        return [*super().handles(), *ends] if self.selection else own

    def handles_of(self, path: TablePath) -> list[Handle]:
        return self.handles_for(path).all(lambda spot: setattr(self, "corner", (path, spot)))

    def press(self, pointer: Pixel) -> Gesture:
        self.corner, self.holes.shows_course = None, False
        if not choices.is_drawn(choice := self.state.choice, self.kinds):
            return super().press(pointer)
        self.line = [self.floor_under(pointer)]
        return Gesture(
            lambda at: self.line.append(self.floor_under(at)),
            *[partial(self.finish_line, choice, pointer)] * 2,
        )

    def carry(self, pointer: Pixel) -> Gesture:
        return super().carry(pointer) if self.state.choice in self.kinds else Gesture()

    def drop_changes(self) -> None:
        self.line = []
        super().drop_changes()

    def finish_line(self, choice: str, start: Pixel) -> None:
        """Make what has been drawn. A tap makes one of the usual size."""
        line, self.line = self.line, []
        if max(math.dist(line[0], place) for place in line) < SHORTEST_LINE:
            self.carry(start)
            return
        keys = keys_of(self.kinds[choice]) if choice in self.kinds else {}
        if "points" in keys:
            places = drawing.on_grid(drawing.simplified(line, 1.5), self.grid)
            self.add_thing(
                choice,
                {"points": choices.track_through(places, partial(onto_floor, layout=self.picture.layout))},
            )
        elif "start" in keys:
            ends = {
                name: drawing.on_grid([at], self.grid)[0]
                for name, at in (("start", line[0]), ("end", line[-1]))
            }
            self.add_thing(choice, self.new_fields(choice, start) | ends)
        elif not (
            corners := drawing.outline_from(line, self.grid, AREA_WIDTH if keys else drawing.STRIP_WIDTH)
        ):
            self.notify("That line crosses itself, or bends too tightly. Try again, with wider bends.")
            return
        elif keys:
            self.add_thing(choice, self.new_fields(choice, start) | {"corners": corners})
        elif choice == choices.ISLAND:
            self.edit({self.parent: {"islands": [*self.fields(self.parent).get("islands", []), corners]}})
        else:
            self.edit({self.parent: {"fairway": corners, **drawing.ends_for(line, corners, self.grid)}})
        self.state.choice, self.state.selection = "", self.selection if keys else []

    # The inspector

    def subject(self) -> Subject:
        path, spot = self.corner or ((), ())
        if [path] != (self.selection or [self.parent]) or not (place := self.spots(path).get(spot)):
            self.corner = None
            return super().subject()

        def change(name: str, value: Any) -> None:
            values = dict(zip(("x", "z", "height"), place, strict=False)) | {name: value}
            self.edit(self.handles_for(path).with_place(spot, list(values.values())))

        keys = [replace(key, is_needed=True) for key in CORNER_KEYS[: len(place)]]
        values = {key.name: number for key, number in zip(keys, place, strict=True)}
        return Subject(
            f"Corner {spot[-1] + 1}", keys, values, change, "", [Command("Delete", "bin", self.delete)]
        )

    def keys_to_show(self, path: TablePath) -> list[KeyInfo]:
        is_floor = any(isinstance(part, Paving) and part.floors() for part in self.picture.things[path].parts)
        return [key for key in super().keys_to_show(path) if not (is_floor and key.name == "deck_height")]

    def level_subject(self) -> Subject:
        return self.holes.subject()

    def page_buttons(self) -> list[Command]:
        return self.holes.buttons()

    def offers(self) -> list[Command]:
        line = self.advice.found
        if not line or self.advice.state == "thinking" or line.par == self.fields(self.parent).get("par"):
            return []
        return [Command(f"Make it par {line.par}", "", partial(self.set_key, [self.parent], "par", line.par))]

    def delete(self) -> None:
        """The tapped corner, or else what is selected. An island goes with its last three corners."""
        if not self.corner:
            super().delete()
            return
        (path, spot), self.corner = self.corner, None
        row, value = (
            rows_of(self.spots(path))[spot[:-1]],
            values_of(self.kind_of(path), self.fields(path))[spot[0]],
        )
        if len(row) > (3 if len(row[0]) == 2 else 2):
            self.edit({path: {spot[0]: spliced(value, spot[1:], [])}})
        elif len(spot) > 2:
            self.edit({path: {spot[0]: spliced(value, spot[1:-1], []) or None}})
        else:
            self.notify("It cannot do with fewer corners")

    # What is shown

    def extent(self) -> list[Point]:
        places = [
            Vec(*place[:2]) for path in (self.parent, *self.paths()) for place in self.spots(path).values()
        ]
        return [place.at_height(0) for place in (*places, *self.picture.layout.bounds.corners())]

    def wires(self, path: TablePath) -> Array:
        handles, lines = self.handles_for(path), []
        for row in rows_of(handles.spots).values():
            points, height = [handles.point(place) for place in row], handles.point(row[0])[1]
            lines.append(joined_up(points + points[:1] * (len(row[0]) == 2)))
            if len(row[0]) == 2 and len(set(points)) == len(points) > 2 and self.changes:
                curve = with_round_corners([Vec(*place) for place in row], handles.number("rounding") or 0)
                lines.append(joined_up([place.at_height(height) for place in curve + curve[:1]]))
        for part in [] if lines or path == self.parent else self.picture.things[path].parts:
            base = TURF + base_of(part, self.picture.layout)
            lines.append(outline(part.shape(0), base))
            lines.append(joined_up([part.shape(time).centre.at_height(base) for time in MOMENTS]))
        ring = [np.add(self.anchor(path), toward(heading).at_height(0)) for heading in range(0, 361, 30)]
        return np.concatenate(lines or [joined_up(ring)])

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
        if (line := self.advice.found) and not (self.changes or self.line):
            for shot in line.shots:
                marks.dots(shot[:-1], ROUTE, 4)
            marks.dots([shot[-1] for shot in line.shots[:-1]], GUIDE, 11)
        for path, shown in self.picture.things.items():  # or there would be nothing to press
            if not any(look.is_there for look in shown.looks) and not any(
                map(choices.has_floors, shown.parts)
            ):
                marks.lines(self.wires(path), GUIDE, 1.5)
        if self.parent in self.changes and not {"tee", "cup"} & self.changes[self.parent].keys():
            marks.lines(self.wires(self.parent), SELECTED)
        if len(self.line) > 1:
            marks.path(
                [place.at_height(TURF + self.picture.layout.height_at(place)) for place in self.line],
                SELECTED,
                5,
            )
        if self.corner and (place := self.spots(self.corner[0]).get(self.corner[1])):
            marks.dots([self.handles_for(self.corner[0]).point(place)], SELECTED, 28)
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
