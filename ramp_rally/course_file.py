"""Reads a course from its TOML file."""

from pathlib import Path

from common.levels import LevelError, Table, make, parse_toml, place, reading, take_tables, take_things
from common.things import Thing, find_kinds
from ramp_rally.entities import ball, cup
from ramp_rally.round import Course, Round
from ramp_rally.rules import Hole, Layout, Obstacle

MOST_HOLES = 100
MOST_OBSTACLES = 200  # on one hole
MOMENTS = (0, 0.3, 0.7, 1.3, 2.1, 3.7)  # seconds; a moving obstacle must uncover the cup at one of these


class Heading(Thing):
    """The keys at the top of a course file."""

    name: str


def load(path: Path, seed: int = 0) -> Round:
    with reading(path) as text:
        return Round(parse(text, path.stem))


def parse(text: str, name: str) -> Course:
    table = parse_toml(text)
    tables = take_tables(table, "hole")
    heading = make(Heading, {"name": name, **table}, ["hole"])
    if not 1 <= len(tables) <= MOST_HOLES:
        raise LevelError(f"a course needs from 1 to {MOST_HOLES} [[hole]] tables")
    kinds = find_kinds("ramp_rally.entities", Obstacle)
    holes = []
    for number, hole in enumerate(tables, 1):
        with place(f"hole {number}"):
            holes.append(parse_hole(hole, kinds))
    return Course(heading.name, holes)


def parse_hole(table: Table, kinds: dict[str, type[Obstacle]]) -> tuple[Layout, list[Obstacle]]:
    obstacles = take_things(table, kinds, MOST_OBSTACLES)
    layout = make(Layout, table, kinds)
    if len({(round(x, 1), round(z, 1)) for x, z in layout.fairway}) < 3 or layout.outline.crosses_itself():
        raise LevelError("the fairway crosses or touches itself: list its corners in order, once round")
    for name, point, room in (("tee", layout.tee, ball.RADIUS + 0.1), ("cup", layout.cup, cup.RADIUS + 0.2)):
        if not layout.outline.contains(point) or any(e.contact(point, room) for e in layout.outline.edges):
            raise LevelError(f"the {name} is off the fairway: move it at least {room:g} inside the rails")
    hole, moments = (
        Hole(layout, obstacles, []),
        [[thing.shape(time) for thing in obstacles] for time in MOMENTS],
    )
    if not hole.is_clear(layout.tee, moments[0]):
        raise LevelError("the tee is inside an obstacle: move one of them")
    if not any(hole.is_clear(layout.cup, shapes) for shapes in moments):
        raise LevelError("the cup is under an obstacle: move one of them")
    if (layout.cup - layout.tee).length <= cup.RADIUS:
        raise LevelError("the tee is in the cup: move them apart")
    return layout, obstacles
