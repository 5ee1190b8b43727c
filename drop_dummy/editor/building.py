"""What the maker does to bodies with the pointer: puts them down, drags them, draws rows, and pastes."""

from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np

from common.editor.gestures import Gesture, on_plane, snapped
from common.editor.things import ThingEditor
from common.inspector.keys import tidy
from common.kinematics import Vec, toward
from common.levels.errors import TablePath
from common.levels.toml.document import table_text, tables_named
from common.levels.toml.text import Table
from common.rotations import Array, unit
from common.view import Pixel
from drop_dummy.body import Body
from drop_dummy.editor.scene.moving import LEVEL, Carried
from drop_dummy.editor.scene.placed import needed_keys
from drop_dummy.editor.scene.resting import UP, hits_along, surface_along
from drop_dummy.editor.scene.still import StillScene
from drop_dummy.editor.scene.tables import SceneTables, laid_over
from drop_dummy.rules.drop_spot import PINNED_HEIGHT
from drop_dummy.rules.links.grips import plain

COPY_GAP = 0.4  # units between a thing and its copy, at least
ABOVE_FOOT = 0.3  # units; a thing that hides a dragged one's foot is in front of it if it is hit this high


class Row(NamedTuple):
    """A line that is being drawn, for things to stand along."""

    line: list[Vec]
    height: float
    spacing: float

    def places(self) -> list[tuple[Vec, float]]:
        """Evenly spaced places along the line, each with the line's heading there."""
        places = self.line[:1]
        for point in self.line:
            while (point - places[-1]).length >= self.spacing:
                places.append(places[-1] + toward((point - places[-1]).heading) * self.spacing)
        befores, afters = [places[0], *places[:-1]], [*places[1:], places[-1]]
        headings = [round((after - before).heading) for before, after in zip(befores, afters, strict=True)]
        return list(zip(places, headings, strict=True))


def new_table(kind: type[Body], place: Array, heading: float | None) -> Table:
    fields = needed_keys(kind) | {"position": place}
    if kind.faces_middle:
        inward = Vec(-place[0] or 1, -place[2])
        heading = 90 * round(inward.heading / 90 - 1) % 360
    if heading:
        fields["rotation"] = (0, heading, 0)
    return tidy(fields)


def way_aside(carried: Carried) -> Array:
    """The shortest move along x or z that takes a copy clear of its original, and not out of the arena."""
    size = carried.bounds[1] - carried.bounds[0]
    steps = np.ceil((size + COPY_GAP) * 2) / 2  # whole half units, so that it stays on the grid
    along_x, _, along_z = np.diag(steps)

    def cost(way: Array) -> tuple[float, float]:
        outside = (carried.inside(way) - way) * LEVEL
        return abs(outside).sum(), abs(way).sum()

    return min((along_x, along_z, -along_x, -along_z), key=cost)


class Builder:
    def __init__(self, editor: ThingEditor, scene: StillScene) -> None:
        self.editor, self.scene, self.kinds = editor, scene, scene.kinds
        self.row: Row | None = None

    def on_grid(self, place: Array) -> Array:
        return np.array([snapped(place[0], self.editor.grid), place[1], snapped(place[2], self.editor.grid)])

    def place_under(self, pointer: Pixel, ignored: Collection[TablePath] = ()) -> Array:
        """The point of the grid, on the floor or on top of a thing, that the pointer is over."""
        view = self.editor.view
        surface = surface_along(self.scene, view.eye, view.ray(pointer), ignored)
        place = surface.hit.point if surface else view.ground_under(pointer).at_height(0)
        return self.on_grid(np.array(place))

    def put_down(self, name: str, places: list[tuple[Array, float | None]]) -> None:
        """Add bodies, each on what is beneath a place, and facing a heading if it has one."""
        scene, tables = self.scene, self.scene.tables
        names = [name] * len(places)
        scene.check_room(names)
        new = [new_table(self.kinds.bodies[name], place, heading) for place, heading in places]
        scene.show(SceneTables(tables.top | {name: [*tables_named(tables.top, name), *new]}, self.kinds))
        sources = []
        for path, fields, (place, _) in zip(tables.next_paths(names), new, places, strict=True):
            carried = Carried(scene, [path])
            changes = carried.taken_to(place, old_slope=UP)[path]
            if carried.is_held:  # it comes with pins, so it needs room to swing
                changes["position"] += (0, PINNED_HEIGHT, 0)
            sources.append((name, table_text([name], tidy(laid_over(fields, changes)))))
        self.editor.add(sources)

    def dragging(self, carried: Carried, start: Pixel) -> Callable[[Pixel], None]:
        """A group that rests on something goes over the tops of things. Any other keeps its height."""
        editor, eye = self.editor, self.editor.view.eye
        foot = carried.foot if carried.bodies else np.array(editor.anchor(carried.paths[0]))
        level = UP * (carried.bounds[:, 1].mean() if carried.bodies else foot[1])
        to_foot = np.subtract(editor.view.to_screen(foot), start)  # pixels
        slope = carried.slope_under(foot)
        ignored = set(carried.paths)
        for hit, path in hits_along(self.scene, eye, unit(foot - eye)):
            if path and hit.point[1] > foot[1] + ABOVE_FOOT:  # or the group would jump onto it
                ignored.add(path)
        last_place = None

        def move(pointer: Pixel) -> None:
            nonlocal last_place
            if carried.is_resting:
                place = self.place_under(Pixel(*(to_foot + pointer).tolist()), ignored)
            else:
                before, now = (on_plane(editor.view, at, level, UP) for at in (start, pointer))
                place = self.on_grid(foot + (now - before) * LEVEL)
            if place.round(2).tolist() == last_place:
                return
            last_place = place.round(2).tolist()
            changes = carried.taken_to(place, slope) if carried.is_resting else carried.shifted(place - foot)
            editor.preview(changes)

        return move

    def drawing_row(self, name: str, spacing: float, start: Pixel) -> Gesture:
        """A drag lays a row of things that topple, each facing along the line."""
        x, height, z = self.place_under(start).tolist()
        row = self.row = Row([Vec(x, z)], height, spacing)

        def move(pointer: Pixel) -> None:
            place = self.editor.view.ground_under(pointer, height)
            row.line.append(self.scene.sandbox.arena.nearest_inside(place, 1))

        def finish() -> None:
            self.row = None
            self.editor.state.choice = ""
            self.put_down(name, [(np.array(at.at_height(height)), heading) for at, heading in row.places()])
            del self.editor.selection[1:]  # the first is the one to push

        return Gesture(move, end=finish, tap=finish)

    def paste(self, copies: list[tuple[str, str, str]]) -> None:
        """Each is a table's name, its text, and the name of its body. They go beside their originals."""
        editor, scene, tables = self.editor, self.scene, self.scene.tables
        names = [name for name, _, _ in copies]
        scene.check_room(names)
        paths = tables.next_paths(names)
        taken = {plain(one.key("position")) for one in scene.placed.values()}

        document = editor.document
        for name in dict.fromkeys(names):
            document = document.with_sources((), name, [text for kind, text, _ in copies if kind == name])
        originals = {path: original for path, (_, _, original) in zip(paths, copies, strict=True)}
        new_names = SceneTables(document.tables(), self.kinds).naming_copies(originals, tables.named)
        editor.commit(document.with_changes(new_names))
        editor.state.selection = paths

        carried = Carried(scene, paths)
        if any(plain(scene.placed[path].key("position")) in taken for path in carried.bodies):
            editor.edit(carried.shifted(way_aside(carried)), amend=True)
        editor.speaker.play("pop", 0.5)
