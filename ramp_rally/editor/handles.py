"""The handles on a thing. They come from its keys' names and types, so a mod's thing has them too."""

import math
from collections.abc import Callable
from functools import partial

from common.editor.gestures import Handle, along_line, snapped, units_in
from common.hud.sketch import joined_up
from common.inspector.keys import keys_of
from common.kinematics import Outline, Segment, Vec, clamp, toward
from common.levels.errors import TablePath
from common.levels.toml.document import Changes
from common.levels.toml.text import Table
from common.rotations import Array
from common.simulation import Point
from common.things import Thing
from common.view import Pixel, View
from ramp_rally.editor.places import Spot, as_heading, is_outline, middle_of, spliced, spots_in, values_of
from ramp_rally.entities.ball import TURF
from ramp_rally.rules import Layout
from ramp_rally.terrain.curves import with_round_corners

# For each key that is a size: its handle's direction, in degrees from the heading, and its share that way.
SIZES = {"radius": (90, 1), "size": (90, 0.5), "width": (90, 0.5), "length": (180, 0.5), "reach": (20, 1)}
CLEARANCE = 24  # pixels between a handle and its thing, so that the thing itself can still be dragged
SHORTEST_EDGE = 56  # pixels; a shorter edge has no room for a handle that adds a corner
HIGHEST, FURTHEST = 20, 999  # units, to which a place can be dragged
DECK_PULL = 1.5  # units from a deck, within which a track's end joins it


def rows_of(spots: dict[Spot, list[float]]) -> dict[Spot, list[list[float]]]:
    """The places that make up each outline or line."""
    rows: dict[Spot, list[list[float]]] = {}
    for spot, place in spots.items():
        if len(spot) > 1:
            rows.setdefault(spot[:-1], []).append(place)
    return rows


def onto_floor(place: Vec, layout: Layout) -> list[float]:
    """Where a track should end, as [x, z, height]: on the edge of a deck that is near, or on the ground."""
    slabs = layout.terrain.slabs if layout.terrain else []
    decks = [slab for slab in slabs if slab.is_level and slab.low > 0 and slab.floor.under != "either"]
    for deck in sorted(decks, key=lambda slab: -slab.low):
        edge = min((nearest_on(edge, place) for edge in deck.outline.edges), key=partial(math.dist, place))
        if deck.outline.contains(place) or math.dist(edge, place) < DECK_PULL:
            return [*edge, deck.low]
    return [*place, 0]


def nearest_on(edge: Segment, place: Vec) -> Vec:
    way = edge.end - edge.start
    return edge.start + way * clamp((place - edge.start).dot(way) / way.dot(way), 0, 1)


class Handles:
    """Those of one table, as it stands at one moment."""

    def __init__(
        self,
        path: TablePath,
        kind: type[Thing],
        fields: Table,
        view: View,
        layout: Layout,
        steps: tuple[float, float],
    ) -> None:
        """`steps` are the units and the degrees to snap to."""
        self.path, self.view, self.layout = path, view, layout
        self.grid, self.angle_step = steps
        self.keys = keys_of(kind)
        self.values = values_of(kind, fields)
        self.spots = spots_in(kind, fields)
        self.is_hole = kind is Layout

    def number(self, name: str) -> float | None:
        value = self.values.get(name)
        return value if type(value) in (int, float) else None

    def point(self, place: list[float]) -> Point:
        """Where one of its places is on the stage."""
        at = Vec(*place[:2])
        if len(place) == 3:
            return at.at_height(TURF + place[2])
        if "corners" in self.keys and self.number("height") is not None:
            return at.at_height(TURF + self.values["height"])
        if self.is_hole and place not in (self.values["tee"], self.values["cup"]):
            return at.at_height(TURF)
        return at.at_height(TURF + self.layout.height_at(at, self.number("deck_height")))

    def wires(self, with_curves: bool) -> list[Array]:
        """Lines through the places of each outline or track. `with_curves` adds the rounded outlines."""
        lines = []
        for row in rows_of(self.spots).values():
            points = [self.point(place) for place in row]
            lines.append(joined_up(points + points[:1] if is_outline(row) else points))
            if with_curves and is_outline(row) and len(set(points)) == len(points) > 2:
                curve = with_round_corners([Vec(*place) for place in row], self.number("rounding") or 0)
                height = points[0][1]
                lines.append(joined_up([place.at_height(height) for place in curve + curve[:1]]))
        return lines

    def on_grid(self, pointer: Pixel, height: float) -> Vec:
        x, z = self.view.ground_under(pointer, height)
        return Vec(*(clamp(snapped(value, self.grid), -FURTHEST, FURTHEST) for value in (x, z)))

    def with_number(self, name: str, value: float) -> Changes:
        return {self.path: {name: clamp(value, *self.keys[name].limits[0])}}

    def with_place(self, spot: Spot, place: list[float], is_new: bool = False) -> Changes:
        """A place that `is_new` goes in front of the one at the spot. Any other replaces it."""
        key = spot[0]
        return {self.path: {key: spliced(self.values[key], spot[1:], [place], 0 if is_new else 1)}}

    def drag_place(self, spot: Spot, place: list[float], pointer: Pixel, is_new: bool = False) -> Changes:
        at = self.on_grid(pointer, self.point(place)[1])
        is_on_track = len(place) == 3 and not is_new
        if is_on_track and spot[-1] in (0, len(rows_of(self.spots)[spot[:-1]]) - 1):  # it is an end
            x, z, height = onto_floor(at, self.layout)
            if height:
                return self.with_place(spot, [x, z, height])
        return self.with_place(spot, [*at, *place[2:]], is_new)

    def raised(self, start: Point, height: float, pointer: Pixel) -> float:
        return snapped(height + along_line(self.view, pointer, start, (0, 1, 0)), self.grid)

    def lift(self, foot: Point, height: float, change: Callable[[float], Changes]) -> Handle:
        x, y, z = foot
        knob = (x, y + units_in(self.view, 2.4 * CLEARANCE, foot), z)
        return Handle("lift", knob, lambda pointer: change(self.raised(knob, height, pointer)), stem=foot)

    def all(self, choose: Callable[[Spot], object]) -> list[Handle]:
        """`choose` is told of a corner that is tapped."""
        handles = []
        for spot, place in self.spots.items():
            drag = partial(self.drag_place, spot, place)
            if len(spot) > 1:
                handles.append(Handle("corner", self.point(place), drag, tap=partial(choose, spot)))
            elif len(self.spots) > 1:
                name = spot[0].title() if self.is_hole else ""
                handles.append(Handle("move", self.point(place), drag, name=name))
            if len(place) == 3:
                change = partial(self.with_height, spot, place)
                handles.append(self.lift(self.point(place), place[2], change))
        for row_spot, row in rows_of(self.spots).items():
            handles += self.edge_handles(row_spot, row)
        handles += self.rounding_handles()
        if self.spots and not self.is_hole:
            handles += self.shape_handles()
        return handles

    def with_height(self, spot: Spot, place: list[float], height: float) -> Changes:
        return self.with_place(spot, [*place[:2], clamp(height, 0, HIGHEST)])

    def edge_handles(self, row_spot: Spot, row: list[list[float]]) -> list[Handle]:
        """A handle in the middle of each edge, which becomes a new corner when it is dragged."""
        handles = []
        edges = len(row) if is_outline(row) else len(row) - 1
        for index in range(1, edges + 1):
            ends = row[index - 1], row[index % len(row)]
            if math.dist(*(self.view.to_screen(self.point(end)) for end in ends)) > SHORTEST_EDGE:
                middle = [(a + b) / 2 for a, b in zip(*ends, strict=False)]
                drag = partial(self.drag_place, (*row_spot, index), middle, is_new=True)
                handles.append(Handle("add", self.point(middle), drag))
        return handles

    def rounding_handles(self) -> list[Handle]:
        """The handle that rounds an outline's corners. It is pulled in from the first of them."""
        row = next(iter(rows_of(self.spots).values()), [])
        rounding = self.number("rounding")
        if rounding is None or len({tuple(at) for at in row}) < 3 or not is_outline(row):
            return []
        outline = Outline([Vec(*place) for place in row])
        corner = outline.corners[0]
        _, y, _ = self.point(row[0])
        inward = toward((outline.grown(-1)[0] - corner).heading)
        start = corner + inward * units_in(self.view, 1.6 * CLEARANCE, corner.at_height(y))
        rounding = min(rounding, max(outline.bounds().size) / 2)

        def drag(pointer: Pixel) -> Changes:
            reach = (self.view.ground_under(pointer, y) - start).dot(inward)
            return self.with_number("rounding", snapped(reach * 2, self.grid))

        knob = start + inward * (rounding / 2)
        return [Handle("size", knob.at_height(y), drag, corner.at_height(y), name="Curves")]

    def shape_handles(self) -> list[Handle]:
        """The handles that turn a thing, resize it and raise it."""
        places = list(self.spots.values())
        first = places[0]
        middle = list(middle_of(places)) if "corners" in self.keys else first
        centre = self.point(middle)
        heading = self.number("heading") or 0
        if len(first) == 3 and len(places) > 1:  # a track's width is measured across its first stretch
            heading = (Vec(*places[1][:2]) - Vec(*first[:2])).heading
        clearance = units_in(self.view, CLEARANCE, centre)
        handles = []
        if (height := self.number("height")) is not None:
            handles.append(self.lift(centre, height, partial(self.with_number, "height")))
        for name, (angle, share) in SIZES.items():
            if (size := self.number(name)) is not None and self.keys[name].form == "number":
                way = toward(heading + angle)
                knob = Vec(*middle[:2]) + way * (size * share + clearance)
                drag = partial(self.resize, name, knob, way, centre[1])
                handles.append(Handle("size", knob.at_height(centre[1]), drag, centre))
        for name in self.values:
            if not name.endswith("heading") or self.number(name) is None:
                continue
            pivot = self.spots.get((name.removesuffix("_heading"),), middle)
            reach = max(1.5, (self.number("length") or 0) / 2, self.number("radius") or 0) + 1.5 * clearance
            x, y, z = self.point(pivot)
            knob = Vec(x, z) + toward(self.values[name]) * reach
            handles.append(Handle("turn", knob.at_height(y), partial(self.turn, name, (x, y, z)), (x, y, z)))
        return handles

    def resize(self, name: str, knob: Vec, way: Vec, height: float, pointer: Pixel) -> Changes:
        growth = (self.view.ground_under(pointer, height) - knob).dot(way) / SIZES[name][1]
        return self.with_number(name, max(0.2, snapped(self.values[name] + growth, min(0.1, self.grid))))

    def turn(self, name: str, pivot: Point, pointer: Pixel) -> Changes:
        way = self.view.ground_under(pointer, pivot[1]) - Vec(pivot[0], pivot[2])
        return self.with_number(name, as_heading(snapped(way.heading, self.angle_step)))
