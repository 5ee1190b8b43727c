"""The handles on a thing. They come from its keys' names and types, so a mod's thing has them too."""

import math
from collections.abc import Callable
from functools import partial

from common.editor.gestures import Handle, along_line, snapped, units_in
from common.inspector.keys import keys_of
from common.kinematics import Outline, Segment, Vec, clamp, toward
from common.levels.errors import TablePath
from common.levels.toml_document import Changes
from common.levels.toml_text import Table
from common.simulation import Point
from common.things import Thing
from common.view import Pixel, View
from ramp_rally.editor.places import Spot, as_heading, middle_of, spliced, spots_in, values_of
from ramp_rally.entities.ball import TURF
from ramp_rally.rules import Layout

# For each key that is a size: its handle's direction, in degrees from the heading, and its share that way.
SIZES = {"radius": (90, 1), "size": (90, 0.5), "width": (90, 0.5), "length": (180, 0.5), "reach": (20, 1)}
CLEARANCE = 24  # pixels between a handle and its thing, so that the thing itself can still be dragged
SHORTEST_EDGE = 56  # pixels; a shorter edge has no room for a handle that adds a corner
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
        self.path, self.view, self.layout, (self.grid, self.angle_step) = path, view, layout, steps
        self.keys, self.values, self.spots = keys_of(kind), values_of(kind, fields), spots_in(kind, fields)
        self.is_hole = kind is Layout

    def number(self, name: str) -> float | None:
        value = self.values.get(name)
        return value if type(value) in (int, float) else None

    def point(self, place: list[float]) -> Point:
        """Where one of its places is on the stage."""
        at = Vec(*place[:2])
        if len(place) == 3 or ("corners" in self.keys and self.number("height") is not None):
            return at.at_height(TURF + (place[2] if len(place) == 3 else self.values["height"]))
        if self.is_hole and place not in (self.values["tee"], self.values["cup"]):
            return at.at_height(TURF)
        return at.at_height(TURF + self.layout.height_at(at, self.number("deck_height")))

    def on_grid(self, pointer: Pixel, height: float) -> Vec:
        x, z = self.view.ground_under(pointer, height)
        return Vec(*(clamp(snapped(value, self.grid), -999, 999) for value in (x, z)))

    def with_place(self, spot: Spot, place: list[float], count: int = 1) -> Changes:
        return {self.path: {spot[0]: spliced(self.values[spot[0]], spot[1:], [place], count)}}

    def with_number(self, name: str, value: float) -> Changes:
        return {self.path: {name: clamp(value, *self.keys[name].limits[0])}}

    def drag_place(self, spot: Spot, place: list[float], count: int, pointer: Pixel) -> Changes:
        at = self.on_grid(pointer, self.point(place)[1])
        is_an_end = count and len(place) == 3 and spot[-1] in (0, len(rows_of(self.spots)[spot[:-1]]) - 1)
        joined = onto_floor(at, self.layout) if is_an_end else [0.0, 0.0, 0.0]
        return self.with_place(spot, joined if joined[2] else [*at, *place[2:]], count)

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
            drag = partial(self.drag_place, spot, place, 1)
            if len(spot) > 1:
                handles.append(Handle("corner", self.point(place), drag, tap=partial(choose, spot)))
            elif len(self.spots) > 1:
                name = spot[0].title() if self.is_hole else ""
                handles.append(Handle("move", self.point(place), drag, name=name))
            if len(place) == 3:
                change = partial(self.with_height, spot, place)
                handles.append(self.lift(self.point(place), place[2], change))
        for row_spot, row in rows_of(self.spots).items():
            handles += self.adders(row_spot, row)
        return handles + self.curver() + (self.shapers() if self.spots and not self.is_hole else [])

    def with_height(self, spot: Spot, place: list[float], height: float) -> Changes:
        return self.with_place(spot, [*place[:2], clamp(height, 0, 20)])

    def adders(self, row_spot: Spot, row: list[list[float]]) -> list[Handle]:
        """A handle in the middle of each edge, which becomes a new corner when it is dragged."""
        handles = []
        for index in range(1, len(row) + (len(row[0]) == 2)):  # an outline has an edge back to its start
            ends = row[index - 1], row[index % len(row)]
            if math.dist(*(self.view.to_screen(self.point(end)) for end in ends)) > SHORTEST_EDGE:
                middle = [(a + b) / 2 for a, b in zip(*ends, strict=False)]
                handles.append(
                    Handle("add", self.point(middle), partial(self.drag_place, (*row_spot, index), middle, 0))
                )
        return handles

    def curver(self) -> list[Handle]:
        """The handle that rounds an outline's corners. It is pulled in from the first of them."""
        row = next(iter(rows_of(self.spots).values()), [])
        if (
            (rounding := self.number("rounding")) is None
            or len({tuple(at) for at in row}) < 3
            or len(row[0]) != 2
        ):
            return []
        outline = Outline([Vec(*place) for place in row])
        corner, (_, y, _) = outline.corners[0], self.point(row[0])
        inward = toward((outline.grown(-1)[0] - corner).heading)
        start = corner + inward * units_in(self.view, 1.6 * CLEARANCE, corner.at_height(y))
        rounding = min(rounding, max(outline.bounds().size) / 2)

        def drag(pointer: Pixel) -> Changes:
            reach = (self.view.ground_under(pointer, y) - start).dot(inward)
            return self.with_number("rounding", snapped(reach * 2, self.grid))

        return [
            Handle(
                "size",
                (start + inward * (rounding / 2)).at_height(y),
                drag,
                corner.at_height(y),
                name="Curves",
            )
        ]

    def shapers(self) -> list[Handle]:
        """The handles that turn a thing, resize it and raise it."""
        first = next(iter(self.spots.values()))
        middle = list(middle_of(list(self.spots.values()))) if "corners" in self.keys else first
        centre, heading = self.point(middle), self.number("heading") or 0
        if len(first) == 3 and len(self.spots) > 1:  # a track's width is measured across its first stretch
            heading = (Vec(*list(self.spots.values())[1][:2]) - Vec(*first[:2])).heading
        clearance, handles = units_in(self.view, CLEARANCE, centre), []
        if (height := self.number("height")) is not None:
            handles.append(self.lift(centre, height, partial(self.with_number, "height")))
        for name, (angle, share) in SIZES.items():
            if (size := self.number(name)) is not None and self.keys[name].form == "number":
                way = toward(heading + angle)
                knob = Vec(*middle[:2]) + way * (size * share + clearance)
                handles.append(
                    Handle(
                        "size",
                        knob.at_height(centre[1]),
                        partial(self.resize, name, knob, way, centre[1]),
                        centre,
                    )
                )
        for name in (
            name for name in self.values if name.endswith("heading") and self.number(name) is not None
        ):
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
