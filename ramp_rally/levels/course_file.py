"""Reads a course from its TOML file, and builds a round from it."""

import itertools
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from common.levels import seeds
from common.levels.errors import LevelError, TableStep, in_table
from common.levels.tables import make, take_tables, take_things
from common.levels.toml.document import TomlDocument
from common.levels.toml.text import Table, parse_toml
from common.mods.kinds import find_kinds
from common.simulation import Trial
from common.things import Thing
from common.worlds.world import load_world
from ramp_rally.entities import ball, cup
from ramp_rally.levels.generating.supply import HoleSupply
from ramp_rally.levels.placing import check_places
from ramp_rally.levels.probing import changing_kinds
from ramp_rally.outlines import overlap
from ramp_rally.rules import Hole, Layout, Obstacle, Structure
from ramp_rally.rules.obstacle_keeper import build_terrain, parts_of
from ramp_rally.rules.round import Course, Round
from ramp_rally.rules.round.generated import GeneratedRound

# Within these limits, any course opens in about two seconds.
LONGEST_TEXT = 250_000  # characters
MOST_HOLES = 100
MOST_OBSTACLES, MOST_OBSTACLES_IN_ALL = 200, 3000  # on one hole, and in a course
MOST_CORNERS, MOST_CORNERS_IN_ALL = 2000, 8000  # of all its outlines together
MOST_FLOORS, MOST_FLOORS_IN_ALL = 600, 8000  # a deck is one, and a track has one for each step of its length
LONGEST_SIDE = 700  # units, of the rectangle round a hole's fairway and islands
MOMENTS = (0, 0.3, 0.7, 1.3, 2.1, 3.7)  # seconds; a moving obstacle must uncover the cup at one of these
SPLIT_IT = "split it into two files"


class Heading(Thing):
    """The keys at the top of a course file."""

    name: str
    world: str = "meadow"  # of each hole that names none
    limit_over_par: Annotated[int, Field(ge=0, le=99)] = 12  # strokes; at the limit, the ball is picked up
    generate: Literal["endless", "daily"] | None = None  # in place of [[hole]] tables
    pace: Annotated[int, Field(ge=0, le=99)] = 1  # how much harder each generated hole is than the last


def read(path: Path) -> TomlDocument:
    return TomlDocument.read(path)


def build(document: TomlDocument, seed: int = 0) -> Round:
    """Raises LevelError if the course is at fault."""
    with document.locating_errors():
        heading, tables = split(document.text, document.name)
        if not heading.generate:
            return Round(course_of(heading, tables), seed)
        if tables:
            raise LevelError("a course has either generate or [[hole]] tables: take one out", key="generate")
        day = seeds.today() if heading.generate == "daily" else None
        return GeneratedRound(
            heading.name, heading.limit_over_par, HoleSupply(heading.pace, parse), seed, day
        )


def load(path: Path, seed: int = 0) -> Round:
    return build(read(path), seed)


def parse(text: str, name: str) -> Course:
    return course_of(*split(text, name))


def split(text: str, name: str) -> tuple[Heading, list[Table]]:
    """The top of a course file, and its [[hole]] tables."""
    if len(text) > LONGEST_TEXT:
        raise LevelError(f"the course is longer than the limit of {LONGEST_TEXT:,} characters: {SPLIT_IT}")
    table = parse_toml(text)
    tables = take_tables(table, "hole")
    return make(Heading, {"name": name, **table}, ["hole"]), tables


def course_of(heading: Heading, tables: list[Table]) -> Course:
    if not 1 <= len(tables) <= MOST_HOLES:
        raise LevelError(f"a course needs from 1 to {MOST_HOLES} [[hole]] tables")
    kinds = find_kinds("ramp_rally.entities", Obstacle)
    check_amounts(tables)
    holes, as_written = [], []
    check_world = cache(partial(load_world, "ramp_rally"))
    check_world(heading.world)
    floors = 0
    for index, hole in enumerate(tables):
        with in_table("hole", index):
            things = take_things(hole, kinds, MOST_OBSTACLES)
            layout = make(Layout, {**hole, "world": hole.get("world", heading.world)}, kinds)
            check_world(layout.world)
            parts = [(step, part) for step, thing in things.items() for part in parts_of(thing)]
            check_hole(layout, parts)
        floors += len(layout.terrain.slabs) if layout.terrain else 0
        if floors > MOST_FLOORS_IN_ALL:
            raise LevelError(
                f"the course has more than the limit of {MOST_FLOORS_IN_ALL:,} floors: {SPLIT_IT}"
            )
        holes.append((layout, [part for _, part in parts]))
        as_written.append(list(things.values()))
    return Course(heading.name, holes, heading.limit_over_par, as_written)


def count_corners(value: object) -> int:
    """In a table and all that it holds. A corner is a pair of numbers that stands in a list."""
    if isinstance(value, dict):
        return sum(map(count_corners, value.values()))
    if isinstance(value, list):
        return sum(1 if is_pair(item) else count_corners(item) for item in value)
    return 0


def is_pair(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and isinstance(value[0], int | float)


def check_amounts(holes: list[Table]) -> None:
    """Refuse a course that is too big, before any time is spent on making its things."""
    corners = [count_corners(hole) for hole in holes]
    for index, count in enumerate(corners):
        if count > MOST_CORNERS:
            with in_table("hole", index):
                raise LevelError(f"its outlines have {count:,} corners, and the limit is {MOST_CORNERS:,}")
    lists = [value for hole in holes for value in hole.values() if isinstance(value, list)]
    things = sum(isinstance(item, dict) for items in lists for item in items)
    amounts = ("corners", sum(corners), MOST_CORNERS_IN_ALL), ("things", things, MOST_OBSTACLES_IN_ALL)
    for name, count, most in amounts:
        if count > most:
            raise LevelError(f"the course has {count:,} {name}, and the limit is {most:,}: {SPLIT_IT}")


def check_hole(layout: Layout, parts: list[tuple[TableStep, Obstacle]]) -> None:
    """`parts` are the hole's obstacles, each with the table that it comes from."""
    floors = itertools.accumulate(len(part.floors()) for _, part in parts if isinstance(part, Structure))
    if any(count > MOST_FLOORS for count in floors):
        raise LevelError(f"it has more than the limit of {MOST_FLOORS} floors: shorten its tracks")
    build_terrain(layout, [part for _, part in parts])
    if (side := max(layout.bounds.size)) > LONGEST_SIDE:
        raise LevelError(
            f"it is {side:g} units from end to end, and the limit is {LONGEST_SIDE}: make it smaller"
        )
    if any(overlap(*pair) for pair in itertools.combinations(layout.outlines, 2)):
        raise LevelError("an island overlaps another piece of the fairway: move them apart", key="islands")
    for name, point, room in (("tee", layout.tee, ball.RADIUS + 0.1), ("cup", layout.cup, cup.RADIUS + 0.2)):
        if layout.terrain:
            continue  # check_places() does it
        if not layout.contains(point) or any(rail.contact(point, room) for rail in layout.rails):
            raise LevelError(
                f"the {name} is off the fairway: move it at least {room:g} inside the rails", key=name
            )
    for step, part in parts:
        if fault := part.fault(layout):
            raise LevelError(fault, table=(step,))
    with Trial():
        hole = Hole(layout, [part for _, part in parts], [])
    check_places(hole, parts)
    if not hole.can_lie(layout.tee, layout.tee_level):
        raise LevelError("the tee is inside an obstacle: move one of them", key="tee")
    if is_cup_covered(hole) and not any(changing_kinds(hole)):
        raise LevelError("the cup is under an obstacle: move one of them", key="cup")
    if (layout.cup - layout.tee).length <= cup.RADIUS and layout.tee_level == hole.cup_level:
        raise LevelError("the tee is in the cup: move them apart", key="tee")


def is_cup_covered(hole: Hole) -> bool:
    """Whether something raises the ground at the cup, or lies on it all the time."""
    place, level = hole.layout.cup, hole.cup_level
    beside = [one for one in hole.obstacles if abs(hole.base_of(one) - level) < ball.RADIUS]
    if any(one.shape(0).contact(place, 0.01) and round(one.lift(place), 9) for one in beside):
        return True
    for time in MOMENTS:
        hole.state.time = time
        if hole.can_lie(place, level):
            return False
    return True
