"""Drop Dummy's editor."""

import contextlib
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product, takewhile
from pathlib import Path
from typing import Any

import numpy as np

from common.editor.camera import FOV as EDITORS_FOV
from common.editor.gestures import Gesture, Handle
from common.editor.marks import FAULT, GUIDE, ROUTE, SELECTED, Marks
from common.editor.palette import Choice
from common.editor.things import ThingEditor
from common.inspector import Command, KeyInfo, Subject, keys_of
from common.kinematics import clamp, toward
from common.levels.errors import LevelError, TablePath
from common.levels.toml_document import Changes
from common.levels.toml_text import Table, parse_toml
from common.rotations import Array, about
from common.screens.game import Services
from common.simulation import Point
from common.storage.editing import Editing
from common.theme import ORANGE
from common.things import Thing
from common.view import SCREEN_HEIGHT, Pixel
from common.worlds.world import World, load_world, world_files
from drop_dummy.editor import choices
from drop_dummy.editor.building import Builder
from drop_dummy.editor.handles import AXES, AXIS_COLORS, Handles, turned_about
from drop_dummy.editor.moving import Carried, tidy_all
from drop_dummy.editor.picture import ScenePicture
from drop_dummy.editor.resting import DOWN, bounds_of, surface_along
from drop_dummy.editor.still import StillScene, best_of
from drop_dummy.editor.tables import Kinds, SceneTables
from drop_dummy.levels.scene_file import Heading
from drop_dummy.rules.links.grips import plain
from drop_dummy.rules.links.making import links_like
from drop_dummy.rules.scene import STUDIO, Camera
from drop_dummy.rules.tools import target_of
from drop_dummy.view.camera import FOV
from drop_dummy.view.samples import name_of

SCENE_KEYS = ("name", "world", "gravity", "arena", "hint", "air", "paused", "ceiling")  # the rest follow
MOVE_ICON = (
    "line 12,3 12,21; line 3,12 21,12; line 9,6 12,3 15,6; line 9,18 12,21 15,18;"
    " line 6,9 3,12 6,15; line 18,9 21,12 18,15"
)
MODES = {"Move": MOVE_ICON, "Tilt": "turn", "Size": "expand"}
CORNERS = np.array(list(product((0, 1), repeat=3)))  # of a box
EDGES = np.array([(a, b) for a in CORNERS for b in CORNERS if (a <= b).all() and (b - a).sum() == 1])
MOST_BOXES = 60  # with more things selected, each has only a short line...
TICK = np.array([[(0, -0.2, 0), (0, 0.2, 0)]])  # ...through its middle
NEAR = 18  # pixels by which a finger may miss a thing's middle
BUTTONS = 50  # pixels that the buttons over the stage take
HEADROOM = 5.0  # units above the floor that are in view at first


def place_of(tables: Table) -> tuple[str, float, float]:
    """What the stage is made for: the world, and the size and the height of the arena."""
    heading = best_of(Heading, tables)
    return heading.world.lower(), heading.own_arena().SIZE, heading.own_arena().CEILING


def world_of(name: str) -> World:
    with contextlib.suppress(LevelError):  # the solver reports it
        return load_world("drop_dummy", name)
    return load_world("drop_dummy", STUDIO)


class DummyEditor(ThingEditor):
    usual_heading, usual_pitch = -30.0, 33.0

    def __init__(self, services: Services, editing: Editing) -> None:
        top: Table = {}
        with contextlib.suppress(LevelError):  # read() reports it
            top = parse_toml(editing.draft.text)
        self.place, self.kinds = place_of(top), Kinds()
        super().__init__(services, editing, world := world_of(self.place[0]))
        self.scene = StillScene(self.kinds, best_of(Heading, top).own_arena())
        self.scene.show(SceneTables({}, self.kinds))
        self.listed = self.scene.tables
        self.picture, self.builder = ScenePicture(self.scene.sandbox, world), Builder(self, self.scene)
        self.carried_for: object = None
        self.turning: tuple[int, float] | None = None  # the axis and the degrees, while a handle is turned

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
        if is_new := self.listed.top is not self.tables:
            self.listed = SceneTables(self.tables, self.kinds)
            self.needs_new_stage = place_of(self.tables) != self.place
        self.scene.show(self.listed, self.changes)
        if is_new:
            self.picture.cover(
                max(
                    (one.bounds[1, 1] for one in self.scene.placed.values() if one.actor.rig.fixed), default=0
                )
            )

    def preview(self, changes: Changes) -> None:
        """It shows even the same changes again, since finding where a thing rests moves it about."""
        self.changes = tidy_all(dict(changes))
        self.show()

    def drop_changes(self) -> None:
        self.turning = None
        self.builder.let_go()
        super().drop_changes()

    def files_used(self) -> Iterable[Path]:
        return [*super().files_used(), *filter(None, [world_files("drop_dummy").get(self.place[0])])]

    @property
    def carried(self) -> Carried:
        """The selection, and what moves with it, as they were before any gesture that is under way."""
        if self.carried_for != (self.listed, self.selection):
            self.carried_for = self.listed, self.selection.copy()
            self._carried = Carried(self.scene, self.selection)
        return self._carried

    def anchor(self, path: TablePath) -> Point:
        one = self.scene.placed.get(path)
        return plain((one.bounds if one else self.scene.ends_of(path)).mean(0))

    def pivot(self) -> Point:
        """A machine that hangs on one hinge turns about that, and one thing about its own position."""
        carried = self.carried
        if len(set(carried.fixed_pivots)) == 1:
            return carried.fixed_pivots[0]
        return (
            carried.before[carried.bodies[0]]["position"]
            if len(carried.bodies) == 1
            else plain(carried.bounds.mean(0))
        )

    # The pointer

    def path_at(self, pointer: Pixel) -> TablePath | None:
        scene, view = self.scene, self.view
        target = target_of(scene.sandbox, view.eye, view.ray(pointer), sensors=True)
        hit = scene.sandbox.world.ray(view.eye, view.ray(pointer)) if target else None
        link = self.picture.body_looks.link_looks.link_at(view, pointer, hit.point if hit else None)
        if link and not (target and target.fitted):
            return next((path for path, one in scene.links.items() if one is link), None)
        if target:
            body = scene.path_of[target.actor]
            return next(
                ((*body, step) for step, one in scene.placed[body].fitted.items() if one is target.fitted),
                body,
            )
        near = [(math.dist(view.to_screen(self.anchor(path)), pointer), path) for path in self.listed.things]
        return min(near)[1] if near and min(near)[0] < NEAR else None  # a finger may just miss

    def choose(self, key: str) -> None:
        self.builder.let_go()
        super().choose(key)

    def step_back(self) -> bool:
        self.builder.let_go()
        return super().step_back()

    def press(self, pointer: Pixel) -> Gesture:
        choice = self.state.choice
        if choice in self.kinds.bodies and choices.row_spacing(self.kinds.bodies[choice]):
            self.state.own["mode"] = "Move"
            return self.builder.drawing_row(choice, pointer)
        return (
            self.builder.drawing_link(choice, pointer)
            if choice in self.kinds.links
            else super().press(pointer)
        )

    def carry(self, pointer: Pixel) -> Gesture:
        choice, builder, end = self.state.choice, self.builder, [pointer]
        if choice in self.kinds.bodies:
            self.state.choice, self.state.own["mode"] = "", "Move"
            builder.put_down(choice, [(builder.on_grid(builder.surface_under(pointer, set())), None)])
            drag = self.moving(self.selection[0], pointer, amend=True)

            def let_go() -> None:
                drag.end()
                self.bring_into_view()

            return Gesture(drag.move, let_go, self.bring_into_view)
        if choice in self.kinds.fittings:
            return Gesture(end.append, *[lambda: builder.fix_on(choice, end[-1])] * 2)
        return Gesture()  # a link stays chosen, to be drawn

    def moving(self, held: TablePath, start: Pixel, amend: bool = False) -> Gesture:
        if self.selection == [held] and len(held) > 1:
            return Gesture(lambda at: self.preview(self.builder.sliding(held, at)), self.edit)
        if not self.carried.paths:
            return Gesture()
        return Gesture(self.builder.dragging(self.carried, start), partial(self.edit, amend=amend))

    @property
    def mode(self) -> str:
        """Which handles a body has."""
        mode = self.state.own.get("mode", "Move")
        return "Move" if mode == "Size" and len(self.selection) > 1 else mode

    def use_mode(self, mode: str) -> None:
        self.state.own["mode"] = mode
        self.bring_into_view()

    def bring_into_view(self) -> None:
        """Back off if a handle is out of reach, as those of a tall thing may be."""
        (top, side, _), points = self.camera.covered, [handle.point for handle in self.handles()]
        if not all(
            side < x < self.view.width - side and top + BUTTONS < y < SCREEN_HEIGHT
            for x, y in map(self.view.to_screen, points)
        ):
            self.camera.fit([*points, *self.extent()])

    def own_handles(self) -> Handles:
        bounds = bounds_of([self.scene.placed[path] for path in self.carried.bodies])
        return Handles(
            self.carried,
            self.view,
            (self.grid, self.angle_step),
            self.carried.bounds if self.turning else bounds,
        )

    def handles(self) -> list[Handle]:
        paths, placed = self.selection, self.scene.placed
        if len(paths) == 1 and paths[0] in self.listed.links:
            return self.builder.end_handles(paths[0])
        if not self.carried.bodies:
            return []
        handles, pivot = self.own_handles(), np.array(self.pivot())

        def turn(axis: int, knob: Array, pointer: Pixel) -> Changes:
            self.turning = axis, handles.angle_at(axis, pivot, knob, pointer)
            return self.turned_by(*self.turning)

        def turner(axis: int) -> Handle:
            knob, degrees = handles.ring(axis, pivot)[0], self.turning[1] if self.turning else 0
            name = f"{degrees:g}°" if self.turning else "Turn" if axis == 1 else "Tilt"
            return Handle(
                "turn",
                turned_about(axis, degrees, pivot, knob),
                partial(turn, axis, knob),
                plain(pivot),
                color=AXIS_COLORS[axis],
                name=name,
            )

        if self.turning:
            return [turner(self.turning[0])]
        if self.mode == "Tilt":
            return [turner(axis) for axis in range(3)]
        if self.mode == "Size":
            return handles.sizes(paths[0], placed[paths[0]])
        movers = [path for path in self.carried.bodies if not placed[path].actor.rig.fixed]
        can_fly = movers and not self.carried.is_held
        return [
            handles.lift(),
            turner(1),
            *(handles.arrows(movers, placed[movers[0]].key("velocity")) if can_fly else []),
        ]

    # Commands

    def turned_by(self, axis: int, degrees: float) -> Changes:
        return self.carried.reshaped(
            self.carried.changes(turn=about(AXES[axis], degrees), pivot=self.pivot())
        )

    def turn(self, degrees: float) -> None:
        if self.carried.bodies:
            self.edit(self.turned_by(1, degrees))

    def nudge(self, across: int, down: int) -> bool:
        way = (
            toward(round(self.view.heading / 90) * 90) * -down
            + toward(round(self.view.heading / 90 + 1) * 90) * across
        ) * max(0.1, self.grid)
        self.edit(self.builder.shifted(self.carried, np.array(way.at_height(0))))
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
        changes: Changes = {path: {key: value} for path in paths}
        if key == "name" and paths[0] in self.listed.bodies:
            try:
                changes = self.listed.renaming(paths[0], value or "")
            except LevelError as error:
                return self.notify(f"That cannot be done: {error.problem}")
        elif key != "position" and paths[0] in self.listed.bodies and (carried := self.carried).is_resting:
            self.preview(changes)
            if not np.allclose(
                carried.bounds, bounds_of([self.scene.placed[path] for path in carried.bodies])
            ):
                changes = carried.reshaped(dict(changes))
        return self.edit(changes)

    def set_camera(self, keys: Table) -> None:
        if self.listed.cameras:
            self.edit({[*self.listed.cameras][-1]: keys})
        else:
            self.commit(self.document.with_table((), "camera", tidy_all({(): keys})[()]))

    def keep_view(self) -> None:
        """The game's camera sees more from the same place, so it goes nearer."""
        x, height, z, heading, pitch, distance = self.camera.wanted
        distance *= math.tan(math.radians(EDITORS_FOV / 2)) / math.tan(math.radians(FOV / 2))
        keys = {
            "heading": math.remainder(heading, 360),
            "pitch": pitch,
            "distance": distance,
            "height": height,
            "x": x,
            "z": z,
        }
        self.set_camera(
            {name: round(clamp(value, *keys_of(Camera)[name].limits[0]), 1) for name, value in keys.items()}
            | {"follow": None}
        )
        self.notify("The scene now opens with this view")

    def page_buttons(self) -> list[Command]:
        """What can be done with the selection. For a link, they are the buttons that it has in play."""
        paths, scene = self.selection, self.scene
        if not paths:
            return [Command("Start with this view", "camera", self.keep_view)] * bool(self.listed.bodies)
        if len(paths) == 1 and (link := scene.links.get(paths[0])):
            alike = links_like(scene.sandbox, link) if scene.is_pivot(paths[0]) else [link]
            paths = [path for path, one in scene.links.items() if one in alike]
            return [
                Command(name, "", partial(self.edit, dict.fromkeys(paths, keys)))
                for name, keys in link.choices(scene.sandbox).items()
            ]
        if not (carried := self.carried).bodies:
            return []
        modes = [
            Command(name, icon, partial(self.use_mode, name), name == self.mode)
            for name, icon in MODES.items()
        ]
        del modes[3 if len(paths) == 1 else 2 :]
        still = {path: dict.fromkeys(("velocity", "spin", "motion")) for path in carried.bodies}
        is_moving = any(np.any(carried.before[path].get(key, 0)) for path in still for key in still[path])
        land, stop = Command("Land", "down", self.land), Command("Stop", "pause", partial(self.edit, still))
        return [*modes, *[land] * carried.can_land, *[stop] * is_moving]

    # The inspector

    def keys_to_show(self, path: TablePath) -> list[KeyInfo]:
        names = [str(fields["name"]) for fields in self.listed.bodies.values() if fields.get("name")]
        keys = choices.keys_for(self.kind_of(path), self.scene.placed.get(path), names)
        usual = {
            "name": self.listed.names.get(path, ""),
            "length": getattr(self.scene.links.get(path), "length", None),
        }
        return [replace(key, default=usual[key.name]) if usual.get(key.name) else key for key in keys]

    def subject(self) -> Subject:
        subject = super().subject()
        if len(self.selection) != 1:
            return subject
        commands = subject.commands if self.selection[0] in self.listed.bodies else subject.commands[-1:]
        sentences = re.split(r"(?<=[.;]) ", subject.about)  # those about scene files and keys are no use here
        about = " ".join(takewhile(lambda words: not re.search(r"=|\.toml|drops one", words), sentences))
        return subject._replace(
            about=about.rstrip(".;") + "." * bool(about),
            title=name_of(self.kinds.at(self.selection[0])),
            commands=commands,
        )

    def level_subject(self) -> Subject:
        known, (_, size, ceiling) = keys_of(Heading), self.place
        usual = {"name": self.document.name, "arena": size, "ceiling": ceiling}
        keys = [
            replace(known[name], is_needed=False, default=usual.get(name, known[name].default))
            for name in dict.fromkeys((*SCENE_KEYS, *known))
        ]
        keys[1] = replace(keys[1], form="choice", choices=tuple(sorted(world_files("drop_dummy"))))
        return Subject(
            "The scene", keys, self.tables, partial(self.set_key, [()]), key_at_fault=self.key_at_fault(())
        )

    # What is shown

    def extent(self) -> list[Point]:
        edge, placed = self.place[1] / 2, self.scene.placed.values()
        floor = [(x * edge, y, z * edge) for x, y, z in product((-0.8, 0.8), (0, HEADROOM), (-0.8, 0.8))]
        points = [
            *(corner for one in placed for corner in one.bounds),
            *(end for path in self.listed.links for end in self.scene.ends_of(path)),
        ]
        return [*floor, *map(plain, points)]

    def wires(self, path: TablePath) -> Array:
        if not (one := self.scene.placed.get(path)):
            return self.scene.ends_of(path)[None]
        if len(self.selection) > MOST_BOXES:
            return one.bounds.mean(0) + TICK
        return one.in_arena(np.where(EDGES, one.box[1], one.box[0]))

    def draw_marks(self, marks: Marks) -> None:
        builder = self.builder
        if (paths := self.advice.found) and not (self.changes or builder.row):
            for color, is_selected in ((ROUTE, False), (SELECTED, True)):
                chosen = set(self.selection)
                if lines := [lines for path, lines in paths.lines.items() if (path in chosen) == is_selected]:
                    marks.lines(np.concatenate(lines), color, 1.5)
            marks.dots(paths.hits, ORANGE, 7)
            marks.dots(paths.stops, GUIDE, 9)
        for path in (path for path, link in self.scene.links.items() if not link):
            marks.lines(self.wires(path), FAULT)
        if builder.row:
            for place, heading in choices.row_along(
                builder.row, choices.row_spacing(self.kinds.bodies[self.state.choice])
            ):
                marks.lines(
                    [
                        (place + toward(heading + side) * 0.4).at_height(builder.row_height)
                        for side in (-90, 90)
                    ],
                    SELECTED,
                    5,
                )
        if first := builder.link_tool.first if self.state.choice in self.kinds.links else None:
            marks.dots([first.place], SELECTED, 12)
        if self.selection and self.carried.bodies and not self.state.choice:
            self.draw_guides(marks)
        super().draw_marks(marks)

    def draw_guides(self, marks: Marks) -> None:
        """The rings that the turning handles go round, and a line down from what is in the air."""
        handles = self.own_handles()
        for axis in [self.turning[0]] if self.turning else range(3) if self.mode == "Tilt" else ():
            marks.path(handles.ring(axis, np.array(self.pivot())), AXIS_COLORS[axis], 1.5)
        foot = handles.middle + DOWN * (handles.middle[1] - handles.bounds[0, 1])
        found = surface_along(self.scene, foot - DOWN * 0.05, DOWN, self.carried.paths)
        if found and foot[1] - found[0].point[1] > 0.2:
            marks.lines([foot, found[0].point], GUIDE, 1.5)
            marks.dots([found[0].point], GUIDE, 6)

    def refresh(self, seconds: float) -> None:
        self.picture.refresh(
            self.view, self.preferences.eased(seconds), self.builder.link_tool.preview, bool(self.changes)
        )


EDITOR = DummyEditor
