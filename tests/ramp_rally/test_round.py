"""Players, the stroke limit, practice and the preview."""

from copy import deepcopy

import pytest

from ramp_rally.levels import course_file
from ramp_rally.rules.round import Round
from ramp_rally.ui import preview
from ramp_rally.ui.aim import Shot
from ramp_rally.ui.hud import status, verdict
from ramp_rally.ui.scorecard import call
from tests.helpers import advance
from tests.ramp_rally.caddie import classic, course, roll_out

GREENS = "limit_over_par = 1\n" + "[[hole]]\npar = 2\ntee = [0, 0]\ncup = [0, 2]\n" * 2
SINK, MISS = (0, 0.05), (90, 0.006)


def greens(players=1):
    round = Round(course_file.parse(GREENS, "greens"))
    round.set_players(players)
    round.tee_off()
    return round


def take(round, *shots):
    """Returns who played each."""
    players = []
    for shot in shots:
        assert round.can_shoot
        players.append(round.player + 1)
        round.shoot(*shot)
        while not (round.can_shoot or round.finished):
            round.step()
    return players


def test_players_take_turns_and_those_who_are_down_are_skipped():
    round = greens(3)
    assert take(round, MISS, SINK, MISS, MISS, SINK, SINK) == [1, 2, 3, 1, 3, 1]
    assert (round.number, round.cards, status(round)) == (2, [[3], [1], [2]], "Player 1")
    take(round, SINK, SINK, SINK)
    assert verdict(round) == "Player 2 finished all 2 holes in 2 strokes, and wins."
    round.tee_off()
    take(round, *[SINK] * 6)
    assert verdict(round) == "Players 1, 2 and 3 finished all 2 holes in 2 strokes, and tie."


def test_nobody_plays_twice_and_the_clock_runs_on_between_turns():
    round, times = greens(2), []
    round.shoot(*MISS)
    while round.player == 0:
        round.shoot(*MISS)
        round.step()
        times.append(round.hole.state.time)
    assert [hole.state.strokes for hole in round.holes] == [1, 0] and times == sorted(set(times))


def test_at_the_limit_the_ball_is_picked_up_but_the_last_stroke_may_drop():
    round = greens()
    take(round, MISS)
    assert status(round) == "Limit 3"
    take(round, MISS)
    round.shoot(*MISS)
    advance(round, 1)
    assert (
        round.hole.state.message == "That is the limit of 3 strokes — it counts as 4" and not round.can_shoot
    )
    advance(round, 2)
    take(round, MISS, MISS, SINK)
    assert round.cards == [[4, 3]] and classic().limit == 15


@pytest.mark.parametrize(
    ("strokes", "word"),
    [(1, "Hole in one!"), (2, "Eagle!"), (3, "Birdie!"), (4, "Par"), (5, "Bogey"), (8, "4 over par")],
)
def test_what_a_score_is_called(strokes, word):
    assert call(strokes, par=4) == word


def test_practice_has_no_limit_no_score_and_no_end():
    round = greens(3)
    round.practise(2)
    assert take(round, *[MISS] * 4, SINK) == [1] * 5
    assert (round.number, round.scores, round.hole.state.strokes, round.assisted) == (2, [], 0, True)
    round.undo()
    assert round.hole.state.strokes == 4
    round.practise_next()
    assert (round.number, round.undos) == (1, ())
    round.leave_practice()
    assert (round.players, round.assisted, round.started) == (3, False, False)


def test_undo_takes_back_a_shot_with_its_penalty_and_only_in_practice():
    round = course("garden")
    round.practise(6)
    before = deepcopy(round.hole.state)
    round.shoot(70, 0.6)
    advance(round, 0.8)
    assert round.hole.state.strokes == 2 and round.hole.state.trip
    round.undo()
    round.undo()
    assert round.hole.state == before and round.can_shoot

    round = greens()
    take(round, MISS)
    round.undo()
    assert round.total_strokes == 1


@pytest.mark.parametrize("practice", [False, True])
def test_a_snapshot_and_a_reload_keep_players_and_practice(practice):
    round = greens(2)
    if practice:
        round.practise(2)
    take(round, SINK, SINK, MISS)
    restored, reloaded = greens(), greens()
    restored.restore(round.snapshot())
    reloaded.resume_after_reload(round, level_changed=False)
    for one in (round, restored, reloaded):
        one.undo()
        take(one, MISS, SINK)
    facts = [
        (r.party, r.number, r.player, r.cards, r.total_strokes, len(r.undos))
        for r in (round, restored, reloaded)
    ]
    assert facts[0] == facts[1] == facts[2] and reloaded.assisted
    assert restored.snapshot() == round.snapshot()


@pytest.mark.parametrize(
    ("number", "shot", "ending"),
    [
        (7, Shot(26, 0.8), "stops"),
        (9, Shot(83, 0.9), "stops"),
        (6, Shot(70, 0.6), "lost"),
        (8, Shot(0, 1), "drops"),
    ],
)
def test_the_preview_is_what_then_happens(number, shot, ending):
    round, ahead = course("garden"), preview.Preview()
    round.practise(number)
    before, frames = round.snapshot(), 0
    while not ahead.path:
        ahead.work(round.hole, shot)
        frames += 1
    assert round.snapshot() == before and not round.events and ahead.ending == ending
    seconds = roll_out(round.hole, *shot)
    if ending == "lost":
        assert ahead.path[-1] == next(event.place for event in round.events if event.name == "splash")
    else:
        assert ahead.path[-1] == round.hole.ball.centre() and frames >= seconds * 120 / preview.STEPS_A_FRAME
