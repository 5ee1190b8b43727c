"""Obstacles that remember and change the hole."""

import json

import pytest

from common.levels.errors import LevelError, NotProvedError
from common.simulation import in_trial
from tests.helpers import advance
from tests.mods import info_of, load, using, write_mod

THINGS = """
from common.kinematics import Box, Circle, Vec
from common.simulation import STEP, in_trial
from ramp_rally.entities.windmill import Windmill
from ramp_rally.rules import Fixture, Ground, Obstacle

TRIALS = []

class Lid(Fixture):
    position: Vec
    hits = []
    def shape(self, time):
        return Circle(self.position, 1.5)
    def touch(self, ball, contact, hole):
        TRIALS.append(in_trial())
        self.hits.append(hole.strokes)
        ball.bounce(contact, 0.3)
        if len(self.hits) == 50:
            hole.remove(self)
    def look(self):
        pass

class Paddle(Fixture):
    position: Vec
    def shape(self, time):
        return Box(self.position, Vec(6, 1))
    def on_step(self, hole):
        self.position += Vec(0, -6 * STEP * (0 < hole.strokes and self.position.z > -12))
    def look(self):
        pass

class Referee(Obstacle):
    open = False
    def allows_win(self, hole):
        return self.open
    def on_key(self, hole, key):
        self.open |= key == "o"
        if key == "w":
            hole.win("A gift")
        if key == "m":
            hole.add(Windmill(position=(0, -4)))
        if key == "s":
            hole.find(Windmill)[0].position = Vec(5, -4)
        if key == "x":
            hole.remove(hole.find(Windmill)[0])
"""
HOLE = "[[hole]]\npar = 1\ntee = [0, -16]\ncup = [0, -10]\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    mod = write_mod(tmp_path_factory.mktemp("mod"), {"ramp_rally/entities/things.py": THINGS})
    with using(mod):
        yield mod


@pytest.fixture
def course(folder):
    def course(text, start=HOLE):
        (folder / "course.toml").write_text(start + text)
        round = load("ramp_rally", folder / "course.toml")
        round.tee_off()
        return round

    return course


def putt(round):
    from ramp_rally.levels.solver import power_for

    round.shoot(0, power_for(6.2))
    while round.hole.state.rolling:
        round.step()


def test_a_covered_cup_opens_and_is_not_proved_where_the_cover_can_change(course, monkeypatch):
    monkeypatch.setattr("ramp_rally.levels.solver.EFFORT", 3000)
    round = course("lid = [{ position = [0, -10] }]")
    with pytest.raises(NotProvedError, match=r"\?/1; the solver cannot plan for Lid on hole 1"):
        info_of("ramp_rally").check(round)
    assert round.hole.find("lid")[0].hits == []
    with pytest.raises(LevelError, match="the cup is under an obstacle"):
        course("bumper = [{ position = [0, -10], radius = 2 }]")


def test_a_hook_can_tell_a_trial_from_real_play(course):
    from ramp_rally.entities.things import TRIALS

    round = course("lid = [{ position = [0, -13] }]")
    trial = round.hole.trial()
    TRIALS.clear()
    trial.shoot(0, 0.5)
    advance(trial, 1)
    putt(round)
    assert TRIALS == [True, False] and not in_trial()


def test_memory_follows_its_thing_when_the_file_is_reordered(course):
    near, far = "{ position = [0, -13] }", "{ position = [5, 0] }"
    round = course(f"lid = [{near}, {far}]")
    putt(round)
    reloaded, continued = course(f"lid = [{far}, {near}]"), course(f"lid = [{far}, {near}]")
    reloaded.resume_after_reload(round, level_changed=True)
    continued.resume(json.loads(json.dumps(round.progress())))
    for later in (reloaded, continued):
        assert [lid.hits for lid in later.hole.find("lid")] == [[], [1]]


def test_the_cup_waits_for_a_condition(course):
    round = course("[[hole.referee]]")
    putt(round)
    assert not round.hole.is_over and round.hole.state.message == "The cup does not count yet"
    round.hole.press("o")
    advance(round, 2)
    assert round.scores == [1]


def test_a_hole_that_is_won_before_any_stroke_counts_one(course):
    round = course("[[hole.referee]]")
    round.hole.press("w")
    advance(round, 2)
    assert round.scores == [1] and round.hole.state.message == "A gift"


def test_a_thing_with_parts_is_added_moved_and_removed_whole(course):
    from common.kinematics import Vec

    round = course("[[hole.referee]]")
    hole, pier = round.hole, Vec(-2.3, -4)
    for key, clear in (("m", False), ("s", True)):
        hole.press(key)
        round.step()
        assert hole.is_clear(pier) == clear and len(hole.obstacles) == 7
    moved = round.snapshot()
    hole.press("x")
    assert hole.obstacles == []
    round.restore(moved)
    assert not round.hole.is_clear(pier + Vec(5, 0)) and round.hole.is_clear(pier)


def test_an_obstacle_that_a_hook_moves_gives_the_ball_a_knock(course):
    round = course("paddle = [{ position = [0, -5] }]", HOLE.replace("[0, -10]", "[0, 9]"))
    round.shoot(0, 0.3)
    slowest = 0
    for _ in range(240):
        round.step()
        slowest = min(slowest, round.hole.ball.velocity.z)
    assert slowest < -6 * 1.7
