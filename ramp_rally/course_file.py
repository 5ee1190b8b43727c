"""Reads a course from its TOML file."""

import itertools
from pathlib import Path
from typing import Annotated

from pydantic import Field

from common.levels import LevelError, make, parse_toml, place, reading, take_tables, take_things
from common.things import Thing, find_kinds
from ramp_rally.entities import ball, cup
from ramp_rally.identity import describe_course
from ramp_rally.round import Course, Round
from ramp_rally.rules import Hole, Layout, Obstacle

MOST_HOLES = 100
MOST_OBSTACLES = 200  # on one hole
MOMENTS = (0, 0.3, 0.7, 1.3, 2.1, 3.7)  # seconds; a moving obstacle must uncover the cup at one of these


class Heading(Thing):
    """The keys at the top of a course file."""

    name: str
    limit_over_par: Annotated[int, Field(ge=0, le=99)] = 12  # strokes; at the limit, the ball is picked up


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
    holes, as_written = [], []
    for number, hole in enumerate(tables, 1):
        with place(f"hole {number}"):
            things = take_things(hole, kinds, MOST_OBSTACLES)
            layout = make(Layout, hole, kinds)
            obstacles = [part for thing in things for part in thing.parts()]
            check_hole(layout, obstacles)
        holes.append((layout, obstacles))
        as_written.append((layout, things))
    limit = heading.limit_over_par
    return Course(heading.name, holes, limit, describe_course(limit, as_written))


def check_hole(layout: Layout, obstacles: list[Obstacle]) -> None:
    for first, second in itertools.permutations(layout.outlines, 2):
        along = (start.blended(end, share / 20) for start, end in second.edges for share in range(20))
        if any(map(first.contains, along)):
            raise LevelError("an island overlaps another piece of the fairway: move them apart")
    for name, point, room in (("tee", layout.tee, ball.RADIUS + 0.1), ("cup", layout.cup, cup.RADIUS + 0.2)):
        if not layout.contains(point) or any(rail.contact(point, room) for rail in layout.rails):
            raise LevelError(f"the {name} is off the fairway: move it at least {room:g} inside the rails")
    for thing in obstacles:
        if fault := thing.fault(layout):
            raise LevelError(fault)
    hole = Hole(layout, obstacles, [])
    if not hole.can_lie(layout.tee):
        raise LevelError("the tee is inside an obstacle: move one of them")
    raised = any(thing.shape(0).contact(layout.cup, 0.01) and thing.lift(layout.cup) for thing in obstacles)
    if raised or not any(uncovered(hole, time) for time in MOMENTS):
        raise LevelError("the cup is under an obstacle: move one of them")
    if (layout.cup - layout.tee).length <= cup.RADIUS:
        raise LevelError("the tee is in the cup: move them apart")


def uncovered(hole: Hole, time: float) -> bool:
    hole.state.time = time
    return hole.can_lie(hole.layout.cup)
