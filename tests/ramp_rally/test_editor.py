"""The parts of golf's editor that need no window: drawing by hand, moving any thing, and the solver's advice."""

import math
import random
import time

import pytest

from common.inspector.keys import tidy
from common.kinematics import ZERO, Outline, Vec, toward
from common.levels.tables import make
from common.levels.toml.document import TomlDocument
from common.mods.kinds import find_kinds
from common.workers.adviser import Adviser, advise
from ramp_rally.__main__ import INFO
from ramp_rally.editor import drawing
from ramp_rally.editor.places import sample_of, with_places, with_turn
from ramp_rally.levels import course_file, solver
from ramp_rally.rules import Obstacle

NEW, HOLE = TomlDocument.read(INFO.new_level), (("hole", 0),)
KINDS = find_kinds("ramp_rally.entities", Obstacle)


def wobbly(chance, loop):
    """A line as a hand would draw it: a loop that may overshoot, or else a winding one."""
    place, heading, line, length = ZERO, chance.uniform(0, 360), [], chance.randrange(60, 140)
    bend = 360 * chance.uniform(0.93, 1.1) / length * chance.choice([-1, 1])
    for step in range(length):
        heading += bend if loop else 4 * math.sin(step / 14) * chance.uniform(0, 2)
        place += toward(heading + chance.gauss(0, 15)) * 0.5
        line.append(place)
    return line


@pytest.mark.parametrize("loop", [False, True])
def test_any_hand_drawn_line_makes_a_hole_that_opens(loop):
    for seed in range(25):
        line = wobbly(random.Random(seed), loop)
        corners = drawing.outline_from(line, 0.5)
        fields = tidy({"fairway": corners, **drawing.ends_for(line, corners, 0.5)})
        layout, _ = course_file.build(NEW.with_changes({HOLE: fields})).course.holes[0]
        assert len(corners) < 25 and math.dist(layout.tee, layout.cup) > 2, seed
        assert loop or all(map(Outline(corners).contains, line))


@pytest.mark.parametrize("name", KINDS)
def test_each_kind_can_be_put_down_moved_and_turned(name):
    kind, fields = KINDS[name], tidy(sample_of(KINDS[name], Vec(1, 1)))
    document = NEW.with_changes({HOLE: {"tee": [-14, 5], "cup": [14, -5]}}).with_table(HOLE, name, fields)
    assert len(course_file.build(document).course.things[0]) == 1

    def centre(changes):
        return make(kind, tidy(fields | changes)).shape(0).centre

    moved = with_places(kind, fields, lambda place: place + Vec(3, -2))
    assert centre(moved) == pytest.approx(centre({}) + Vec(3, -2), abs=0.01)
    assert centre(with_turn(kind, fields, 90, ZERO)) == pytest.approx(centre({}).turned(90), abs=0.01)


def last_word(document, page=0):
    return list(advise(INFO, document.text, "mine.toml", page))[-1]


def test_the_line_runs_from_the_tee_to_the_cup_and_par_is_suggested():
    advice = last_word(NEW.with_table(HOLE, "wall", {"start": [0, -7], "end": [0, 3]}))
    shots = advice.found.shots
    assert advice.state == "good" and f"{len(shots)} stroke" in advice.words and advice.found.par > len(shots)
    assert math.dist(shots[0][0][::2], (-12, 0)) < 0.01 and math.dist(shots[-1][-1][::2], (12, 0)) < 1


def test_each_fault_has_its_culprit(monkeypatch):
    monkeypatch.setattr(solver, "EFFORT", 30_000)
    monkeypatch.setattr("ramp_rally.editor.advice.SHORT_EFFORT", 4000)
    second = NEW.with_sources((), "hole", [NEW.source(HOLE)]).with_key((("hole", 1),), "cup", [99, 0])
    for page, words in ((1, "The cup is off the fairway"), (0, "Hole 2: the cup is off the fairway")):
        advice = last_word(second, page)
        assert (
            advice.words.startswith(words)
            and advice.place.table == (("hole", 1),)
            and advice.place.key == "cup"
        )
    stray = last_word(NEW.with_table(HOLE, "bumper", {"position": [0, 30]}))
    assert (stray.state, stray.place.table) == ("unsure", (*HOLE, ("bumper", 0)))
    walled = last_word(NEW.with_table(HOLE, "wall", {"start": [0, -8], "end": [0, 8]}))
    assert (walled.state, walled.place.key) == ("fault", "cup")
    long = last_word(
        NEW.with_changes(
            {HOLE: {"par": 1, "cup": [40, 0], "fairway": [[-16, -7], [-16, 7], [44, 7], [44, -7]]}}
        )
    )
    assert (long.state, long.place.key) == ("fault", "par") and long.found.par > 2


def test_a_new_question_interrupts_the_worker_and_a_dead_worker_is_replaced():
    def wait_for(document, condition):
        deadline = time.monotonic() + 60
        while not condition(advice := adviser.advice_on(document.text, "mine.toml", 0)):
            assert time.monotonic() < deadline, advice
            time.sleep(0.02)

    adviser, walled = (
        Adviser(INFO, lambda: None),
        NEW.with_table(HOLE, "wall", {"start": [0, -8], "end": [0, 8]}),
    )
    try:
        wait_for(walled, lambda advice: "looking for a way" in advice.words)
        heard, adviser.worker.on_answer = [], lambda: heard.extend(adviser.worker.answers)
        wait_for(NEW, lambda advice: advice.state == "good")
        assert all(advice.state != "fault" for _, advice in heard)  # it never finished with the wall
        adviser.worker.process.kill()
        wait_for(walled, lambda advice: "has stopped" in advice.words or "looking" in advice.words)
        wait_for(NEW, lambda advice: advice.state == "good")
    finally:
        adviser.close()
