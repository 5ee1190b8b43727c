"""What the solver says about the hole that is being edited. This runs in a worker process."""

import contextlib
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from common.levels.advice import Advice
from common.levels.errors import LevelError, Place, TablePath
from common.levels.toml.document import TomlDocument
from common.rotations import Array
from common.words import counted
from ramp_rally.levels.course_file import build, course_of, split
from ramp_rally.levels.probing import unplannable_kind
from ramp_rally.levels.route import Route
from ramp_rally.levels.solver import Stroke, play, solve
from ramp_rally.levels.strays import loose_ends, strays
from ramp_rally.rules import Hole, Obstacle

MOST_STROKES = 8  # that it looks for a way in at first, whatever the par
SHORT_EFFORT = 60_000  # steps, for each try at saving a stroke
USUAL_SHOT = 22.0  # units along the route that a player gains with one stroke
NO_ROUTE = 500  # units; the route seems longer than this if it has to leave the ground
DOT_SPACING = 0.5  # units


class Solution(NamedTuple):
    """A way to the cup."""

    shots: list[Array]  # the ball's path in each
    par: int  # the one to suggest


def suggested_par(hole: Hole, strokes: int) -> int:
    """A stroke more than the solver needs, and more on a long hole, where a player cannot hit as truly."""
    length = Route(hole).distance(hole.ball.position, hole.ball.height)
    usual_strokes = round(length / USUAL_SHOT) if length < NO_ROUTE else 0
    return max(strokes, usual_strokes) + 1


def solution_of(hole: Hole, strokes: tuple[Stroke, ...]) -> Solution:
    shots, lie = [], hole
    for stroke in strokes:
        path = [lie.ball.centre()]

        def note(trial: Hole, path: list[tuple[float, float, float]] = path) -> None:
            if math.dist(path[-1], trial.ball.centre()) > DOT_SPACING:
                path.append(trial.ball.centre())

        lie = play(lie, stroke, note)
        shots.append(np.array([*path, lie.ball.centre()]))
    return Solution(shots, suggested_par(hole, len(strokes)))


def remark_on(hole: Hole, things: list[Obstacle]) -> str:
    """The first sign of a misplaced thing, if there is any. It begins with a name such as "ramp 2"."""
    if not hole.scripted_kinds and (names := strays(hole.layout, things)):
        return f"{names[0]} is off the fairway"
    loose_end = next(loose_ends(hole, things), "")
    return loose_end.partition(" at [")[0] + " at one end" if loose_end else ""


def place_of(remark: str, hole: TablePath) -> Place:
    name, number, *_ = remark.split()
    return Place(table=(*hole, (name, int(number) - 1)))


def no_way(hole: Hole, remark: str, place: Place) -> Advice:
    if kind := unplannable_kind(hole):
        return Advice("unsure", f"The solver cannot plan for {kind.__name__}, so play the hole to be sure")
    why = f": {remark}" if remark else ". Open a way to it."
    return Advice("fault", f"The solver found no way to the cup{why}", place)


def advise(document: TomlDocument, index: int) -> Iterator[Advice]:
    heading, tables = split(document.text, document.name)
    here = (("hole", index),)
    try:
        course = course_of(heading, tables[index : index + 1])
    except LevelError as error:
        if error.place.table:  # it was built alone, as the first hole
            error.place = error.place._replace(table=here + error.place.table[1:])
        raise
    layout, obstacles = course.holes[0]
    hole = Hole(layout, obstacles, [])
    remark = remark_on(hole, course.things[0])
    culprit = place_of(remark, here) if remark else None

    yield Advice("thinking", "The solver is looking for a way…")
    most = max(layout.par, MOST_STROKES)
    try:
        strokes = solve(hole, par=most, effort=SHORT_EFFORT)
    except LevelError:
        yield Advice("thinking", "No way to the cup so far. Still looking…", culprit)
        try:
            strokes = solve(hole, par=most)
        except LevelError:
            yield no_way(hole, remark, culprit or Place(table=here, key="cup"))
            return

    with contextlib.suppress(LevelError):  # it goes on until it can save no more
        while len(strokes) > 1:
            solution = solution_of(hole, strokes)
            yield Advice("thinking", f"It can be done in {len(strokes)}. Looking for better…", found=solution)
            strokes = solve(hole, par=len(strokes) - 1, effort=SHORT_EFFORT)

    solution = solution_of(hole, strokes)
    yield Advice("thinking", f"It can be done in {len(strokes)}. Checking the par…", found=solution)
    try:
        strokes = min(strokes, solve(hole), key=len)  # just as --check does, so that the two agree
    except LevelError:
        words = f"The solver needs more than par {layout.par} allows: raise the par"
        solution = solution._replace(par=max(solution.par, layout.par + 1))
        yield Advice("fault", words, Place(table=here, key="par"), solution)
        return

    solution = solution_of(hole, strokes)
    words = f"The solver sank it in {counted(len(strokes), 'stroke')}"
    if remark:
        yield Advice("unsure", f"{words}, but {remark}", culprit, solution)
    else:
        yield Advice("good", words, found=solution)
    try:
        build(document)
    except LevelError as error:  # in another hole, or in the course as a whole
        where = f"Hole {error.place.table[0][1] + 1}: " if error.place.table else ""
        yield Advice.about(error, solution)._replace(words=where + error.problem)
