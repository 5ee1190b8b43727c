"""What the solver says about the hole that is being edited. This runs in a worker process."""

import contextlib
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from common.levels.advice import Advice
from common.levels.errors import LevelError, Place
from common.levels.toml_document import TomlDocument
from common.rotations import Array
from common.words import counted
from ramp_rally.levels.course_file import build, course_of, split
from ramp_rally.levels.probing import changing_kinds
from ramp_rally.levels.route import Route
from ramp_rally.levels.solver import Stroke, play, solve
from ramp_rally.levels.strays import loose_ends, strays
from ramp_rally.rules import Hole

MOST_STROKES = 8  # that it looks for a way in at first, whatever the par
SHORT_EFFORT = 60_000  # steps, for each try at saving a stroke
USUAL_SHOT = 22.0  # units along the route that a player gains with one stroke
NO_ROUTE = 500  # units; the route seems longer than this if it has to leave the ground
DOT_SPACING = 0.5  # units


class Line(NamedTuple):
    """A way to the cup."""

    shots: list[Array]  # the ball's path in each
    par: int  # the one to suggest


def suggested_par(hole: Hole, strokes: int) -> int:
    """A stroke more than the solver needs, and more on a long hole, where a player cannot hit as truly."""
    length = Route(hole).distance(hole.ball.position, hole.ball.height)
    return max(strokes + 1, round(length / USUAL_SHOT) + 1 if length < NO_ROUTE else 0)


def line_of(hole: Hole, strokes: tuple[Stroke, ...]) -> Line:
    shots, lie = [], hole
    for stroke in strokes:
        path = [lie.ball.centre()]

        def note(trial: Hole, path: list[tuple[float, float, float]] = path) -> None:
            if math.dist(path[-1], trial.ball.centre()) > DOT_SPACING:
                path.append(trial.ball.centre())

        lie = play(lie, stroke, note)
        shots.append(np.array([*path, lie.ball.centre()]))
    return Line(shots, suggested_par(hole, len(strokes)))


def advise(document: TomlDocument, index: int) -> Iterator[Advice]:
    heading, tables = split(document.text, document.name)
    here = (("hole", index),)
    try:
        course = course_of(heading, tables[index : index + 1])
    except LevelError as error:
        error.place = error.place._replace(table=here + error.place.table[1:] if error.place.table else ())
        raise
    (layout, obstacles), things = course.holes[0], course.things[0]
    hole = Hole(layout, obstacles, [])
    remarks = [
        f"{name} is off the fairway" for name in ([] if hole.scripted_kinds else strays(layout, things))
    ]
    remarks += [remark.partition(" at [")[0] + " at one end" for remark in loose_ends(hole, things)]
    name, _, number = remarks[0].partition(" ") if remarks else ("", "", "")
    culprit = Place(table=(*here, (name, int(number.split()[0]) - 1))) if remarks else None
    yield Advice("thinking", "The solver is looking for a way…")
    try:
        try:
            strokes = solve(hole, par=max(layout.par, MOST_STROKES), effort=SHORT_EFFORT)
        except LevelError:
            yield Advice("thinking", "No way to the cup so far. Still looking…", culprit)
            strokes = solve(hole, par=max(layout.par, MOST_STROKES))
    except LevelError:
        if kind := next((one for one in changing_kinds(hole) if not one.is_simple), None):
            yield Advice("unsure", f"The solver cannot plan for {kind.__name__}, so play the hole to be sure")
        else:
            why = f": {remarks[0]}" if remarks else ". Open a way to it."
            yield Advice(
                "fault", f"The solver found no way to the cup{why}", culprit or Place(table=here, key="cup")
            )
        return
    with contextlib.suppress(LevelError):  # it goes on until it can save no more
        while len(strokes) > 1:
            yield Advice(
                "thinking",
                f"It can be done in {len(strokes)}. Looking for better…",
                found=line_of(hole, strokes),
            )
            strokes = solve(hole, par=len(strokes) - 1, effort=SHORT_EFFORT)
    line = line_of(hole, strokes)
    yield Advice("thinking", f"It can be done in {len(strokes)}. Checking the par…", found=line)
    try:
        strokes = min(strokes, solve(hole), key=len)  # just as --check does, so that the two agree
    except LevelError:
        words = f"The solver needs more than par {layout.par} allows: raise the par"
        yield Advice(
            "fault", words, Place(table=here, key="par"), line._replace(par=max(line.par, layout.par + 1))
        )
        return
    words, line = f"The solver sank it in {counted(len(strokes), 'stroke')}", line_of(hole, strokes)
    yield (
        Advice("unsure", f"{words}, but {remarks[0]}", culprit, line)
        if remarks
        else Advice("good", words, found=line)
    )
    try:
        build(document)
    except LevelError as error:  # in another hole, or in the course as a whole
        where = f"Hole {error.place.table[0][1] + 1}: " if error.place.table else ""
        yield Advice.about(error, line)._replace(words=where + error.problem)
