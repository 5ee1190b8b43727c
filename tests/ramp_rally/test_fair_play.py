"""Nothing squeezes the ball through a wall, nothing counts before the first stroke, and --check is honest."""

import random
from collections import Counter

import pytest

from common.kinematics import Circle, Outline, Vec, toward
from common.levels.errors import LevelError
from common.simulation import STEP
from ramp_rally.levels import course_file, solver
from ramp_rally.levels.checking import check
from ramp_rally.rules import Fixture, Hole, Layout
from ramp_rally.rules.round import Round
from tests.helpers import advance
from tests.ramp_rally import random_holes
from tests.ramp_rally.caddie import names, roll_out
from tests.ramp_rally.random_holes import (
    LEVEL_KINDS,
    MOVERS,
    random_round,
    random_thing,
    step_and_watch,
    table,
)

OPEN = "[[hole]]\npar = 3\ntee = [0, 0]\ncup = [0, 4]\n"
PUSHER = table("sweeper", position=[0, -2], heading=0, travel=10, length=1)  # across the tee, to the cup
CORRIDOR = "[[hole]]\npar = 3\ntee = [0, -2]\ncup = [0, 7]\nfairway = [[-1.2, -20], [-1.2, 9], [1.2, 9], [1.2, -20]]\n"
FENCE = table("wall", start=[-1.2, 0], end=[1.2, 0])


def opened(text):
    return Round(course_file.parse(text, "mine"))


def knock_about(round, chance, steps):
    """Yields the ball's place after each step, at first on the tee and then between wild shots."""
    round.tee_off()
    for step in range(steps):
        if step > 60 and round.can_shoot and chance.random() < 0.05:
            round.shoot(chance.uniform(0, 360), chance.choice([0.02, 0.2, 1]))
        step_and_watch(round)
        yield round.hole.ball.position


def test_nothing_gets_the_ball_past_a_wall_a_rail_a_gate_or_a_gap_too_narrow():
    for seed in range(12):
        round = random_round(seed, LEVEL_KINDS, sealed=True)
        assert all(x < 0 for x, _ in knock_about(round, random.Random(seed), 400)), seed


def test_nothing_gets_the_ball_out_of_a_pen_with_sharp_corners():
    chance, pens = random.Random(1), 0
    while pens < 8:
        turn = chance.uniform(0, 360)
        corners = [toward(turn + heading) * far for heading, far in ((0, 7), (125, 2), (235, 2))]
        text = OPEN.replace("[0, 4]", "[9, 20]")
        text += "".join(table("wall", start=start, end=end) for start, end in Outline(corners).edges)
        for _ in range(2):
            text += random_thing(chance, chance.choice(MOVERS), lambda: toward(chance.uniform(0, 360)) * 3)
        try:
            round = opened(text)
        except LevelError:  # one of them stands on the tee
            continue
        assert all(map(Outline(corners).contains, knock_about(round, chance, 400))), text
        pens += 1


@pytest.mark.parametrize("length", [2, 9])
def test_a_ball_in_a_dead_end_pops_out_behind_the_sweeper(length):
    round = opened(
        CORRIDOR + FENCE + table("sweeper", position=[0, -3 - length / 2], heading=0, length=length)
    )
    round.tee_off()
    round.shoot(0, 0.01)
    for _ in range(240):
        round.step()
        assert round.hole.ball.position.z < 0 and round.hole.is_clear(round.hole.ball.position)
    assert round.hole.ball.position.z < -length


def test_with_no_room_on_its_side_the_ball_stays_and_the_sweeper_passes_over():
    behind = table("wall", start=[-1.2, -3], end=[1.2, -3])
    round = opened(
        CORRIDOR + FENCE + behind + table("sweeper", position=[0, -6], heading=0, travel=10, length=6)
    )
    round.tee_off()
    round.shoot(0, 0.01)
    covered = 0
    for _ in range(300):
        round.step()
        covered += not round.hole.is_clear(round.hole.ball.position)
        assert -2.26 < round.hole.ball.position.z < -0.74
    assert covered and round.hole.is_clear(round.hole.ball.position) and round.can_shoot


def test_a_mod_may_still_move_the_ball_past_a_wall():
    class Teleporter(Fixture):
        def shape(self, time):
            return Circle(Vec(0, -1), 0.2)

        def touch(self, ball, contact, hole):
            ball.position = Vec(0, 2)

    layout, fence = opened(CORRIDOR + FENCE).course.holes[0]
    hole = Hole(Layout(**layout.model_dump()), [*fence, Teleporter()], [])
    roll_out(hole, 0, 0.05)
    assert hole.ball.position.z >= 2


@pytest.mark.parametrize(
    "in_the_way",
    [
        "",
        table("water", corners=[[-5, 0.3], [-5, 2.5], [5, 2.5], [5, 0.3]], rounding=0),
        table("tunnel", position=[0, 1.5], exit=[0, 7], exit_heading=180),
    ],
    ids=["cup", "water", "tunnel"],
)
def test_nothing_counts_before_the_first_stroke(in_the_way):
    round = opened((OPEN + PUSHER + in_the_way) * 2)
    round.set_players(2)
    for started, scores, player in ((False, [], 0), (True, [], 0), (True, [2, 2], 0), (True, [2, 2], 1)):
        round.restore(round.snapshot()._replace(started=started, scores=scores, player=player))
        furthest = 0
        for _ in range(int(3.6 / STEP)):
            round.step()
            furthest = max(furthest, round.hole.ball.position.length)
            assert round.can_shoot == started and round.hole.is_clear(round.hole.ball.position)
        assert 0.5 < furthest < 1.5 and round.hole.ball.position == (
            0,
            0,
        )  # pushed aside, and back on the tee
        assert (round.scores, round.hole.state.strokes, names(round)) == (scores, 0, [])


def test_a_cup_beside_the_tee_takes_no_ball_that_was_never_hit():
    round = opened(OPEN.replace("[0, 4]", "[0, 1]") + PUSHER)
    advance(round, 8)
    assert round.hole.state.sunk_at is None and not round.finished


def test_a_first_stroke_from_over_water_is_played_again_from_the_tee():
    round = opened(
        OPEN + PUSHER + table("water", corners=[[-5, 0.3], [-5, 2.5], [5, 2.5], [5, 0.3]], rounding=0)
    )
    round.tee_off()
    while round.hole.ball.position.z < 0.4:
        round.step()
    round.shoot(90, 0.1)
    advance(round, 2)
    assert round.total_strokes == 2 and round.hole.state.shot_from == (0, 0)


def test_the_solver_takes_at_least_one_stroke():
    round = opened(OPEN + PUSHER)
    strokes = solver.solve(round.hole.trial())
    assert random_holes.play_through(round, strokes) == len(strokes) >= 1


def test_the_check_agrees_with_real_play(monkeypatch):
    monkeypatch.setattr(solver, "EFFORT", 3000)
    monkeypatch.setattr(solver, "BATCH", 2)
    verdicts = Counter(map(random_holes.verdict, range(16)))
    assert verdicts["shut, and failed"] == 4 and verdicts["passed, and played to the same score"] >= 4


@pytest.mark.parametrize(
    ("thing", "name"),
    [
        (table("jump", position=[30, -5]), "jump 1"),
        (table("windmill", position=[0, 40]), "windmill 1"),
        (table("wall", start=[5, 0], end=[9, 0]), "wall 2"),
        (table("sweeper", position=[9, 3]), "sweeper 1"),
        (table("sand", corners=[[3, 0], [3, 11], [-9, 11], [-9, 14], [6, 14], [6, 0]]), "sand 1"),
    ],
    ids=lambda value: value[:12],
)
def test_a_thing_off_the_fairway_is_named(thing, name, monkeypatch):
    monkeypatch.setattr(solver, "EFFORT", 1000)
    with pytest.raises(LevelError, match=f"^hole 1: .* par 3: {name} is off the fairway") as error:
        check(opened(CORRIDOR + FENCE + thing))
    assert "raise the par" not in str(error.value)


def test_a_hole_that_can_be_finished_passes_with_a_remark_about_only_what_never_reaches_the_fairway():
    reaching = table("sweeper", position=[16, -9], travel=8) + table("wall", start=[-30, 20], end=[90, 20])
    reaching += table("ramp", position=[13, 9]) + table("bumper", position=[40, 0], radius=30)
    assert check(opened(OPEN + reaching)).endswith("1/3")
    report = check(opened(OPEN + reaching + table("jump", position=[30, 0]) * 2))
    assert report.endswith("1/3; on hole 1, jump 1, jump 2 are off the fairway")
