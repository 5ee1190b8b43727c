"""What the maker does with the pointer: puts things down, drags them, draws links, and pastes copies."""

import math
from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np

from common.editor.gestures import Gesture, Handle, on_plane, snapped
from common.editor.things import ThingEditor
from common.inspector.keys import tidy
from common.kinematics import Vec
from common.levels.errors import LevelError, TablePath
from common.levels.toml_document import table_text, tables_named
from common.levels.toml_text import Table
from common.rotations import Array, rotate, unit
from common.view import Pixel
from drop_dummy.editor import joining
from drop_dummy.editor.choices import needed_keys, row_along, row_spacing
from drop_dummy.editor.moving import Carried, tidy_all
from drop_dummy.editor.resting import RESTING, hits_along, surface_along
from drop_dummy.editor.still import StillScene, laid_over
from drop_dummy.editor.tables import SceneTables, Tables
from drop_dummy.rules.drop_spot import PINNED_HEIGHT
from drop_dummy.rules.links.grips import plain
from drop_dummy.rules.links.making import can_be_made
from drop_dummy.rules.links.mounting import Spot
from drop_dummy.rules.scene import LIMITS, MOST_BODIES, MOST_FITTINGS, MOST_LINKS
from drop_dummy.ui.link_tool import LinkTool, facing

COPY_GAP = 0.4  # units between a thing and its copy, at least


class Builder:
    def __init__(self, editor: ThingEditor, scene: StillScene) -> None:
        self.editor, self.scene, self.kinds = editor, scene, scene.kinds
        self.link_tool = LinkTool(scene.sandbox, editor.notify)  # it finds a link's ends just as in play
        self.row: list[Vec] = []  # the line that is being drawn for a row of things
        self.row_height = 0.0

    def let_go(self) -> None:
        self.link_tool.cancel()
        self.link_tool.preview, self.row = [], []

    def check_room(self, names: list[str], fittings: int = 0) -> None:
        """Raises LevelError if more tables of these names would take the scene past a limit."""
        tables, bodies = self.scene.tables, self.kinds.bodies
        more = Counter(
            group
            for name in names
            for group in (("things", bodies[name].group) if name in bodies else ["links"])
        )
        counts = Counter(self.kinds.at(path).group for path in tables.bodies)
        fitted = sum(len(one.actor.fitted) for one in self.scene.placed.values())
        more["things fixed on"] = fittings
        counts.update({"things": len(tables.bodies), "links": len(tables.links), "things fixed on": fitted})
        limits = {"things": MOST_BODIES, "links": MOST_LINKS, "things fixed on": MOST_FITTINGS, **LIMITS}
        for group, limit in limits.items():
            if more[group] and counts[group] + more[group] > limit:
                raise LevelError(f"a scene holds {limit} {group.lower()} at most")

    def surface_under(self, pointer: Pixel, ignored: set[TablePath]) -> Array:
        """The place on the floor, or on top of a thing, that the pointer is over."""
        view = self.editor.view
        found = surface_along(self.scene, view.eye, view.ray(pointer), ignored)
        return np.array(found[0].point if found else view.ground_under(pointer).at_height(0))

    def on_grid(self, place: Array) -> Array:
        return np.array([snapped(place[0], self.editor.grid), place[1], snapped(place[2], self.editor.grid)])

    # Bodies

    def put_down(self, name: str, places: list[tuple[Array, float | None]]) -> None:
        """Add bodies, each on what is beneath a place, and facing a heading if it has one."""
        scene, kind, tables = self.scene, self.kinds.bodies[name], self.scene.tables
        self.check_room([name] * len(places))
        paths, new = tables.next_paths([name] * len(places)), list[Table]()
        for place, heading in places:
            if kind.faces_middle:
                heading = (90 * round(Vec(-place[0] or 1, -place[2]).heading / 90 - 1)) % 360
            new.append(
                tidy(
                    needed_keys(kind)
                    | {"position": place}
                    | ({"rotation": (0, heading, 0)} if heading else {})
                )
            )
        scene.show(SceneTables(tables.top | {name: [*tables_named(tables.top, name), *new]}, self.kinds))
        sources = []
        for path, fields, (place, _) in zip(paths, new, places, strict=True):
            carried = Carried(scene, [path])
            changes = self.carried_to(carried, place, np.array([0.0, 1, 0]), carried.foot)
            if carried.is_held:  # it comes with pins, so it needs room to swing
                changes[path]["position"] += (0, PINNED_HEIGHT, 0)
            sources.append((name, table_text([name], tidy(laid_over(fields, changes[path])))))
        self.editor.add(sources)

    def carried_to(self, carried: Carried, place: Array, slope: Array, foot: Array) -> Tables:
        """The changes that take a group's foot to a place, and rest it there. It lay on `slope` before."""
        offset = carried.inside(place - foot) * (1, 0, 1)
        turn = carried.tilt_between(
            slope, carried.slope_under(np.array([foot[0], place[1], foot[2]]) + offset)
        )
        return carried.put_down(
            lambda up: carried.changes(offset + np.array([0, up, 0]), turn, foot), place[1] - foot[1]
        )

    def shifted(self, carried: Carried, offset: Array) -> Tables:
        """The changes that move a group sideways."""
        if carried.is_resting:
            return self.carried_to(
                carried, carried.foot + offset, carried.slope_under(carried.foot), carried.foot
            )
        return carried.changes(carried.inside(offset) * (1, 0, 1))

    def dragging(self, carried: Carried, start: Pixel) -> Callable[[Pixel], None]:
        """A group that rests on something goes over the tops of things. Any other keeps its height."""
        editor, foot, eye = self.editor, carried.foot, self.editor.view.eye
        if not carried.bodies:
            foot = np.array(editor.anchor(carried.paths[0]))
        grip, slope = np.subtract(editor.view.to_screen(foot), start), carried.slope_under(foot)
        hits = hits_along(self.scene, eye, unit(foot - eye))  # what hides its foot must not make it jump
        ignored = {path for hit, path in hits if path and hit.point[1] > foot[1] + 5 * RESTING} | {
            *carried.paths
        }
        last = None

        def move(pointer: Pixel) -> None:
            nonlocal last
            if carried.is_resting:
                place = self.on_grid(self.surface_under(Pixel(*(grip + pointer).tolist()), ignored))
            else:
                height = np.array([0, carried.bounds[:, 1].mean() if carried.bodies else foot[1], 0])
                before, now = (on_plane(editor.view, at, height, (0, 1, 0)) for at in (start, pointer))
                place = self.on_grid(foot + (now - before) * (1, 0, 1))
            if last != (last := place.round(2).tolist()):
                editor.preview(
                    self.carried_to(carried, place, slope, foot)
                    if carried.is_resting
                    else self.shifted(carried, place - foot)
                )

        return move

    def drawing_row(self, name: str, start: Pixel) -> Gesture:
        """A drag lays a row of things that topple, each facing along the line."""
        first = self.on_grid(self.surface_under(start, set()))
        self.row, self.row_height = [Vec(first[0], first[2])], float(first[1])
        arena = self.scene.sandbox.arena

        def finish() -> None:
            row, self.row = row_along(self.row, row_spacing(self.kinds.bodies[name])), []
            self.editor.state.choice = ""
            self.put_down(name, [(np.array(at.at_height(first[1])), heading) for at, heading in row])
            del self.editor.selection[1:]  # the first is the one to push

        return Gesture(
            lambda at: self.row.append(arena.nearest_inside(self.editor.view.ground_under(at, first[1]), 1)),
            finish,
            finish,
        )

    def paste(self, copies: list[tuple[str, str, str]]) -> None:
        """Each is a table's name, its text, and the name of its body. They go beside their originals."""
        editor, tables, document = self.editor, self.scene.tables, self.editor.document
        self.check_room(names := [name for name, _, _ in copies])
        for name in dict.fromkeys(names):
            document = document.with_sources((), name, [text for kind, text, _ in copies if kind == name])
        paths, taken = (
            tables.next_paths(names),
            {plain(one.key("position")) for one in self.scene.placed.values()},
        )
        originals = dict(zip(paths, (old for *_, old in copies), strict=True))
        editor.commit(
            document.with_changes(
                SceneTables(document.tables(), self.kinds).naming_copies(originals, tables.named)
            )
        )
        editor.state.selection = paths
        carried = Carried(self.scene, paths)
        if any(plain(self.scene.placed[path].key("position")) in taken for path in carried.bodies):
            steps = np.diag(np.ceil((np.ptp(carried.bounds, axis=0) + COPY_GAP) * 2) / 2)[::2]
            ways = sorted(
                (*steps, *-steps), key=lambda way: (abs(carried.inside(way) - way)[::2].sum(), abs(way).sum())
            )
            editor.edit(self.shifted(carried, ways[0]), amend=True)
        editor.speaker.play("pop", 0.5)

    # Links and fittings

    def spot_at(self, pointer: Pixel, other: Spot | None = None) -> Spot:
        """Where an end goes, given the other. One on a ball goes to its middle, and one in the air snaps."""
        self.link_tool.first = other
        spot = self.link_tool.spot_at(self.editor.view, pointer)
        if not spot.actor:
            return Spot.on(None, 0, np.round(spot.place / self.editor.grid) * self.editor.grid)
        return (
            Spot(spot.actor, spot.at._replace(point=(0, 0, 0)))
            if spot.is_rigid and not spot.actor.rig.overhang
            else spot
        )

    def drawing_link(self, name: str, start: Pixel) -> Gesture:
        """A drag makes a link, and so do two taps."""
        tool, editor, kind = self.link_tool, self.editor, self.kinds.links[name]
        is_second_tap = tool.has_started()
        first = tool.first = tool.first or self.spot_at(start)
        tool.pressed_at = end = start

        def move(pointer: Pixel) -> None:
            nonlocal end
            end = pointer
            if can_be_made(kind):
                tool.refresh(kind, editor.view, pointer)

        def finish() -> None:
            self.check_room([name])
            fields, changes = joining.new_link(
                self.scene, kind, first, self.spot_at(end, first), facing(editor.view)
            )
            paths, document = (
                self.scene.tables.next_paths([name]),
                editor.document.with_changes(tidy_all(changes)),
            )
            editor.drop_changes()
            editor.commit(document.with_table((), name, fields))
            editor.state.choice, editor.state.selection = "", paths
            editor.speaker.play(kind.sound, 0.6)

        return Gesture(
            move,
            finish,
            finish if is_second_tap else partial(editor.notify, "Now tap the place for its other end"),
        )

    def fix_on(self, name: str, pointer: Pixel) -> None:
        editor, spot = self.editor, self.link_tool.spot_at(self.editor.view, pointer)
        tables = joining.new_fittings(self.scene, name, spot)
        self.check_room([], fittings=1)
        body = self.scene.path_of[spot.actor]  # type: ignore[index]
        editor.commit(
            editor.document.with_sources(body, name, [table_text([body[0][0], name], one) for one in tables])
        )
        last = len(tables_named(editor.fields(body), name)) - 1
        editor.state.choice, editor.state.selection = "", [(*body, (name, last))]
        editor.speaker.play(self.kinds.fittings[name].sound, 0.6)

    def sliding(self, fitting: TablePath, pointer: Pixel) -> Tables:
        """The changes that move a fitting to the place on its body that the pointer is over."""
        spot = self.link_tool.spot_at(self.editor.view, pointer)
        is_on_it = spot.actor is self.scene.placed[fitting[:1]].actor
        return {fitting: joining.site_on(self.scene, spot)} if is_on_it else dict(self.editor.changes)

    def end_handles(self, link: TablePath) -> list[Handle]:
        """A rope has a handle at each end. A hinge has one, at its pivot."""
        scene, tie, places = self.scene, self.scene.tie_of(link), self.scene.ends_of(link)
        actors = scene.sandbox.actors_of(made) if (made := scene.links[link]) else []
        spots = [Spot(*pair) for pair in zip(actors, tie.ends if tie else (), strict=True)]
        if tie and scene.is_pivot(link):
            has_axis = tie.constraint.limits != (0, 0)  # type: ignore[union-attr]
            axis = rotate(tie.ends[0].rotation(), (1, 0, 0)) if has_axis else facing(self.editor.view)

            def slide(pointer: Pixel) -> Tables:
                step = min(self.editor.grid, 0.1)
                way = (
                    np.round((on_plane(self.editor.view, pointer, places[0], axis) - places[0]) / step) * step
                )
                return joining.pivot_moved(
                    scene, link, spots, np.clip(places[0] + way, *scene.sandbox.arena.corners()), axis
                )

            return [Handle("move", plain(places[0]), slide)]

        def drag(number: int, pointer: Pixel) -> Tables:
            near = Spot.on(None, 0, places[number])  # a point in the air stays as far away as this end was
            spot, other = self.spot_at(pointer, near), spots[1 - number] if spots else None
            return joining.end_moved(scene, link, number, spot, other, math.dist(*places)) or dict(
                self.editor.changes
            )

        return [Handle("move", plain(place), partial(drag, number)) for number, place in enumerate(places)]
