"""What the maker does to links and fittings with the pointer: draws them, fixes them on, and moves them."""

import math
from functools import partial

import numpy as np

from common.editor.gestures import Gesture, Handle, on_plane
from common.editor.things import ThingEditor
from common.editor.things.tables import tidied
from common.inspector import Command
from common.levels.errors import TablePath
from common.levels.toml.document import table_text, tables_named
from common.rotations import Array, rotate
from common.view import Pixel
from drop_dummy.editor.scene import joining
from drop_dummy.editor.scene.still import StillScene
from drop_dummy.editor.scene.tables import Tables
from drop_dummy.link import Pivot
from drop_dummy.rules.links.grips import plain
from drop_dummy.rules.links.making import can_be_made, links_like
from drop_dummy.rules.links.mounting import Spot
from drop_dummy.ui.link_tool import LinkTool, facing

PIVOT_STEP = 0.1  # units; a hinge's pivot moves in such steps at the coarsest


class Linker:
    def __init__(self, editor: ThingEditor, scene: StillScene) -> None:
        self.editor, self.scene, self.kinds = editor, scene, scene.kinds
        self.tool = LinkTool(scene.sandbox, editor.notify)  # it finds a link's ends just as in play

    def cancel(self) -> None:
        self.tool.cancel()
        self.tool.preview = []

    # Links

    def spot_at(self, pointer: Pixel, other: Spot | None = None) -> Spot:
        """Where an end goes, given the other. One on a ball goes to its middle, and one in the air snaps."""
        self.tool.first = other
        spot = self.tool.spot_at(self.editor.view, pointer)
        if not spot.actor:
            return Spot.on(None, 0, np.round(spot.place / self.editor.grid) * self.editor.grid)
        if spot.is_rigid and not spot.actor.rig.overhang:
            return Spot(spot.actor, spot.at._replace(point=(0, 0, 0)))
        return spot

    def drawing_link(self, name: str, start: Pixel) -> Gesture:
        """A drag makes a link, and so do two taps."""
        tool, editor, kind = self.tool, self.editor, self.kinds.links[name]
        is_second_tap = tool.has_started()
        first = tool.first = tool.first or self.spot_at(start)
        tool.pressed_at = end = start

        def move(pointer: Pixel) -> None:
            nonlocal end
            end = pointer
            if can_be_made(kind):
                tool.refresh(kind, editor.view, pointer)

        def finish() -> None:
            self.scene.check_room([name])
            second = self.spot_at(end, first)
            fields, changes = joining.new_link(self.scene, kind, first, second, facing(editor.view))
            paths = self.scene.tables.next_paths([name])
            document = editor.document.with_changes(tidied(changes))
            editor.drop_changes()
            editor.commit(document.with_table((), name, fields))
            editor.state.choice = ""
            editor.state.selection = paths
            editor.speaker.play(kind.sound, 0.6)

        ask_for_second = partial(editor.notify, "Now tap the place for its other end")
        return Gesture(move, end=finish, tap=finish if is_second_tap else ask_for_second)

    def end_handles(self, path: TablePath) -> list[Handle]:
        """A rope has a handle at each end. A hinge has one, at its pivot."""
        scene, places = self.scene, self.scene.ends_of(path)
        spots = []  # a link that cannot be made has none
        if link := scene.links[path]:
            tie = scene.sandbox.tie_of(link)
            spots = [Spot(*pair) for pair in zip(scene.sandbox.actors_of(link), tie.ends, strict=True)]
            if isinstance(tie.constraint, Pivot):
                own_axis = rotate(tie.ends[0].rotation(), (1, 0, 0))
                axis = own_axis if tie.constraint.can_turn else facing(self.editor.view)
                return [self.pivot_handle(path, spots, places[0], axis)]

        def drag(number: int, pointer: Pixel) -> Tables:
            near = Spot.on(None, 0, places[number])  # a point in the air stays as far away as this end was
            spot = self.spot_at(pointer, near)
            other = spots[1 - number] if spots else None
            changes = joining.end_moved(scene, path, number, spot, other, math.dist(*places))
            return changes or dict(self.editor.changes)

        return [Handle("move", plain(place), partial(drag, number)) for number, place in enumerate(places)]

    def pivot_handle(self, path: TablePath, spots: list[Spot], pivot: Array, axis: Array) -> Handle:
        """The handle that slides a pivot across its axis."""

        def slide(pointer: Pixel) -> Tables:
            step = min(self.editor.grid, PIVOT_STEP)
            way = on_plane(self.editor.view, pointer, pivot, axis) - pivot
            place: Array = pivot + np.round(way / step) * step
            place = place.clip(*self.scene.sandbox.arena.corners())
            return joining.pivot_moved(self.scene, path, spots, place, axis)

        return Handle("move", plain(pivot), slide)

    def buttons_for(self, path: TablePath) -> list[Command]:
        """The buttons that a link has in play. A hinge's change those like it too, such as a car's motors."""
        scene, link = self.scene, self.scene.links[path]
        assert link
        alike = links_like(scene.sandbox, link) if scene.is_pivot(path) else [link]
        paths = [other for other, one in scene.links.items() if one in alike]
        return [
            Command(name, "", partial(self.editor.edit, dict.fromkeys(paths, keys)))
            for name, keys in link.choices(scene.sandbox).items()
        ]

    # Fittings

    def fixing_on(self, name: str, start: Pixel) -> Gesture:
        """A fitting goes where the pointer lets go."""
        pointers = [start]

        def finish() -> None:
            self.fix_on(name, pointers[-1])

        return Gesture(pointers.append, end=finish, tap=finish)

    def fix_on(self, name: str, pointer: Pixel) -> None:
        editor = self.editor
        spot = self.tool.spot_at(editor.view, pointer)
        tables = joining.new_fittings(self.scene, name, spot)
        self.scene.check_room([], fittings=1)
        assert spot.actor
        body = self.scene.path_of[spot.actor]
        sources = [table_text([body[0][0], name], fields) for fields in tables]
        editor.commit(editor.document.with_sources(body, name, sources))
        last = len(tables_named(editor.fields(body), name)) - 1
        editor.state.choice = ""
        editor.state.selection = [(*body, (name, last))]
        editor.speaker.play(self.kinds.fittings[name].sound, 0.6)

    def sliding(self, fitting: TablePath, pointer: Pixel) -> Tables:
        """The changes that move a fitting to the place on its body that the pointer is over."""
        spot = self.tool.spot_at(self.editor.view, pointer)
        is_on_it = spot.actor is self.scene.placed[fitting[:1]].actor
        return {fitting: joining.site_on(self.scene, spot)} if is_on_it else dict(self.editor.changes)
