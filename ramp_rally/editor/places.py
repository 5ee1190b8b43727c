"""Finds the places and the headings among a thing's keys, so that any kind can be moved and turned."""

from collections.abc import Callable, Iterator
from typing import Any

from common.inspector.keys import KeyInfo, keys_of
from common.kinematics import Vec
from common.levels.toml.text import Table
from common.things import Thing

NOT_PLACES = ("size", "velocity", "speed", "direction", "offset", "way")  # a Vec key with such a name stays
APART = 6.0  # units between a new thing's places, such as a wall's two ends
USUAL_HEIGHT = 2  # units, of a new deck or track
NEW_AREA = ((-3, -2), (-3, 2), (3, 2), (3, -2))  # its corners

Spot = tuple[Any, ...]  # the way to one place in a table: a key, and then any indices in its lists


def is_point(value: object) -> bool:
    """Whether it is [x, z], or [x, z, height]."""
    return isinstance(value, list) and len(value) in (2, 3) and all(type(n) in (int, float) for n in value)


def is_outline(row: list[list[float]]) -> bool:
    """Whether a row of places goes all the way round. A track's does not, and its places have heights."""
    return len(row[0]) == 2


def holds_places(key: KeyInfo) -> bool:
    is_vec_or_list = key.parts == ("x", "z") or key.form == "other"
    return is_vec_or_list and key.name.rpartition("_")[2] not in NOT_PLACES


def values_of(kind: type[Thing], fields: Table) -> Table:
    """A table's keys, with the usual values of those that it leaves out."""
    return {name: fields.get(name, key.default) for name, key in keys_of(kind).items()}


def spots_in(kind: type[Thing], fields: Table) -> dict[Spot, list[float]]:
    """Every place that a table gives."""

    def within(spot: Spot, value: object) -> Iterator[tuple[Spot, Any]]:
        if is_point(value):
            yield spot, value
        elif isinstance(value, list):
            for index, item in enumerate(value):
                yield from within((*spot, index), item)

    found: dict[Spot, list[float]] = {}
    for name, value in values_of(kind, fields).items():
        key = keys_of(kind)[name]
        if holds_places(key) and (key.parts or not is_point(value)):
            found.update(within((name,), value))
    return found


def with_places(kind: type[Thing], fields: Table, change: Callable[[Vec], Vec]) -> Table:
    """The keys that hold places, with each place changed."""

    def changed(value: Any) -> Any:
        return [*change(Vec(*value[:2])), *value[2:]] if is_point(value) else list(map(changed, value))

    values = values_of(kind, fields)
    return {name: changed(values[name]) for name in dict.fromkeys(spot[0] for spot in spots_in(kind, fields))}


def with_turn(kind: type[Thing], fields: Table, degrees: float, pivot: Vec) -> Table:
    headings = {name: value for name, value in values_of(kind, fields).items() if name.endswith("heading")}
    turned = {
        name: as_heading(value + degrees) for name, value in headings.items() if type(value) in (int, float)
    }
    return with_places(kind, fields, lambda place: pivot + (place - pivot).turned(degrees)) | turned


def as_heading(degrees: float) -> float:
    """The same direction, from above -180 up to 180."""
    return 180 - (180 - degrees) % 360


def spliced(value: Any, indices: Spot, items: list[Any], count: int = 1) -> Any:
    """A copy of nested lists, with items in place of `count` of those at the indices."""
    if not indices:
        return items[0]
    index, *deeper = indices
    if deeper:
        return [*value[:index], spliced(value[index], tuple(deeper), items, count), *value[index + 1 :]]
    return [*value[:index], *items, *value[index + count :]]


def sample_of(kind: type[Thing], at: Vec) -> Table:
    """The keys that a new thing needs, with values that put it round a place."""
    needed = [key for key in keys_of(kind).values() if key.is_needed or key.name == "position"]
    places = [key.name for key in needed if key.parts and holds_places(key)]
    fields: Table = {}
    for key in needed:
        if key.name in places:
            fields[key.name] = at + Vec(places.index(key.name) - (len(places) - 1) / 2, 0) * APART
        elif key.name == "points":
            fields[key.name] = [(at.x - APART, at.z, 0), (at.x + APART, at.z, USUAL_HEIGHT)]
        elif key.form == "other":
            fields[key.name] = [at + Vec(*corner) for corner in NEW_AREA]
        else:
            fields[key.name] = key.sample
    return fields


def middle_of(places: list[list[float]]) -> Vec:
    """The middle of the rectangle round some places."""
    xs, zs = ([place[axis] for place in places] for axis in (0, 1))
    return Vec((min(xs) + max(xs)) / 2, (min(zs) + max(zs)) / 2)
