"""What must hold on every shipped hole, and the solver on holes that are not shipped."""

import functools
import itertools
import math
import random

import pytest

from common.kinematics import Vec, toward
from common.levels.errors import LevelError
from ramp_rally.__main__ import INFO
from ramp_rally.entities.ball import RADIUS, TOP_SPEED
from ramp_rally.levels import course_file, solver
from ramp_rally.levels.checking import check
from ramp_rally.rules import Hole
from ramp_rally.rules.round import Round
from ramp_rally.view import camera
from tests.helpers import advance
from tests.ramp_rally.caddie import course
from tests.ramp_rally.random_heights import watch_shots
from tests.ramp_rally.test_aim import pull

COURSES = [path.stem for path in INFO.built_in_levels() if path.stem in ("classic", *INFO.order)]
NEW_HOLES = list(itertools.product(COURSES[1:], range(1, 10)))
SHOTS, SHOTS_WITH_HEIGHT = 25, 3  # on each hole
PLAIN = "[[hole]]\nname = 'Mine'\npar = 3\ntee = [-7, -15]\ncup = [6, 12]\n"
FENCE = "[[hole.wall]]\nstart = [-11, 0]\nend = [11, 0]\n"


@functools.cache
def holes_of(name):
    return course(name).course.holes


def test_the_courses_are_listed_from_the_easiest():
    names = " ".join(path.stem for path in INFO.built_in_levels()[:7])
    assert names == "classic garden wilds boardwalk quarry summit overdrive"


@pytest.mark.parametrize("name", COURSES)
def test_the_solvers_strokes_play_the_course_to_its_end(name):
    round = course(name)
    round.tee_off()
    for layout, _ in round.course.holes:
        strokes, number = solver.solve(round.hole), len(round.scores)
        for heading, power, wait in strokes:
            advance(round, wait)
            while not round.can_shoot:
                round.step()
            round.shoot(heading, power)
            while round.hole.state.rolling:
                round.step()
        while len(round.scores) == number:
            round.step()
        assert round.scores[-1] == len(strokes) <= layout.par
    assert round.finished and round.events[-1].name == "fanfare"


def check_step(hole):
    """Against everything on the hole, so that a mistake in what counts as nearby would show too."""
    ball, time = hole.ball, hole.state.time
    assert hole.layout.contains(ball.position)
    assert not any(rail.contact(ball.position, RADIUS - 0.002) for rail in hole.layout.rails)
    # No step is long enough to cross a wall, whose far side is at least a ball's width away.
    assert math.dist(ball.was_at, ball.position) < 2 * RADIUS and ball.velocity.length < 2 * TOP_SPEED
    for thing in hole.obstacles:
        if thing.solid and thing.shape(time).contact(ball.position, RADIUS - 0.002):
            bottom, top = thing.span(time)
            assert ball.height > top - 0.15 or ball.height + 2 * RADIUS < bottom + 0.15, thing


@pytest.mark.parametrize(("name", "number"), NEW_HOLES)
def test_every_turn_ends_and_the_ball_stays_in_bounds_and_out_of_walls(name, number):
    start, chance = Hole(*holes_of(name)[number - 1], []), random.Random(number)
    if start.terrain:
        watch_shots(number, SHOTS_WITH_HEIGHT, start)
        return
    targets, shots = [start.layout.cup, *(thing.shape(0).centre for thing in start.obstacles)], 0
    while shots < SHOTS:
        hole, target = start.trial(), chance.choice(targets)
        spot = target + toward(chance.uniform(0, 360)) * chance.uniform(2, 10)
        hole.state.time = chance.uniform(0, 60)
        if not hole.can_lie(spot):
            continue
        hole.send(spot, Vec(0, 0), 0)
        hole.step()
        hole.shoot((target - spot).heading + chance.gauss(0, 25), chance.uniform(0.1, 1.2))
        shots += hole.state.rolling
        while hole.state.rolling:
            hole.step()
            check_step(hole)
            assert hole.state.time - hole.state.shot_at <= 10
        assert hole.ball.height < 2.1 and not hole.state.trip


@pytest.mark.parametrize(("name", "number"), NEW_HOLES)
def test_each_hole_fills_the_window_with_room_to_pull(name, number):
    layout, _ = holes_of(name)[number - 1]
    assert layout.name and layout.hint
    slabs = layout.terrain.slabs if layout.terrain else ()
    corners = [(x, y + up, z) for slab in slabs for x, y, z in slab.corners for up in (-0.5, 0.5)]
    corners += [] if slabs else [rail.start.at_height(0.2) for rail in layout.rails]
    for width in (405, 960, 1280, 1707):
        view, _ = camera.framed(layout, width)
        xs, ys = zip(*(view.to_screen(corner) for corner in corners), strict=True)
        assert 15 < min(xs) < max(xs) < width - 15 and 70 < min(ys) < max(ys) < 640
        assert (max(xs) - min(xs)) / width > 0.75 or (max(ys) - min(ys)) / 720 > 0.52
        for ball, heading in itertools.product((layout.tee, layout.cup, *layout.fairway), range(0, 360, 45)):
            assert pull(view, ball, *(toward(heading) * 151)).power == 1
            if width > 720:  # and the edge does not make a short putt any harder
                assert pull(view, ball, *(toward(heading) * 30)).power == pytest.approx(0.2)


@pytest.mark.parametrize(
    "way",
    [
        "[[hole.tunnel]]\nposition = [8, -20]\nexit = [-8, 20]\nexit_heading = 90",
        "[[hole.jump]]\nposition = [5, -5]",
    ],
    ids=["tunnel", "jump"],
)
def test_the_solver_finds_a_way_past_a_fence(way):
    report = check(Round(course_file.parse(PLAIN + FENCE + way, "mine")))
    assert report[:-3] == "1 hole, par 3, solver's strokes/par: " and report[-3:] in ("1/3", "2/3", "3/3")


@pytest.mark.parametrize(
    "text", [PLAIN + FENCE, PLAIN.replace("par = 3", "par = 1")], ids=["shut", "too far"]
)
def test_a_hole_that_cannot_be_made_in_par_is_named(text, monkeypatch):
    monkeypatch.setattr(solver, "EFFORT", 30_000)
    with pytest.raises(LevelError, match=r"hole 2 \(Mine\): the solver found no way to make par"):
        check(Round(course_file.parse(PLAIN + text, "mine")))
