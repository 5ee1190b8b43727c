"""Balls that knock each other."""

import itertools
import json
import math
import random
from pathlib import Path

import pytest

from common.kinematics import Vec
from common.simulation import STEP
from ramp_rally.entities.ball import RADIUS, Ball
from ramp_rally.levels import course_file
from ramp_rally.rules.round import Round
from tests.helpers import advance
from tests.ramp_rally.caddie import course

HEIGHTS = str(Path(__file__).with_name("heights.toml"))
HOLE = "[[hole]]\npar = 9\ntee = [0, -20]\ncup = [0, 20]\n"


def started(round, players=2, knocks=True):
    round.wants_knocks = knocks
    round.set_players(players)
    round.tee_off()
    return round


def lying(*places, things="", players=None, knocks=True):
    """A round in which each of the first players has taken one stroke, to a place."""
    round = started(Round(course_file.parse(HOLE + things, "test")), players or len(places), knocks)
    for hole, place in zip(round.holes, places, strict=False):
        hole.state.ball, hole.state.strokes = Ball(Vec(*place)), 1
    return round


def take(round, heading, power):
    """Play a turn, and return the seconds for which any ball rolled."""
    round.shoot(heading, power)
    rolled = 0
    while not (round.can_shoot or round.finished):
        rolled += any(hole.state.rolling for hole in round.holes)
        round.step()
    return rolled * STEP


def places(round):
    return [hole.ball.position for hole in round.holes]


def test_a_straight_hit_hands_the_speed_on_but_only_if_the_players_choose():
    round, plain = lying((0, -10), (0, -8)), lying((0, -10), (0, -8), knocks=False)
    for one in (round, plain):
        take(one, 0, 0.4)
    assert places(plain)[1] == (0, -8) and not Round(plain.course).wants_knocks
    assert places(round)[0].z < -8 and places(round)[1].z == pytest.approx(places(plain)[0].z, abs=1)
    assert [hole.strokes for hole in round.holes] == [2, 1] and round.player == 1


def test_a_ball_that_is_knocked_in_counts_with_its_strokes_so_far():
    round = lying((0, 15), (0, 17))
    take(round, 0, 0.11)
    assert round.holes[1].state.sunk_at and (round.holes[1].strokes, round.player) == (1, 0)


def test_a_ball_that_is_knocked_into_water_goes_back_at_no_cost():
    round = lying((0, -10), (0, -8), things="water = [{corners = [[-9, -5], [9, -5], [9, 5], [-9, 5]]}]")
    take(round, 0, 0.4)
    assert "splash" in [event.name for event in round.events]
    assert math.dist(places(round)[1], (0, -8)) < RADIUS and round.holes[1].strokes == 1


def test_a_ball_that_is_not_played_yet_is_out_of_the_way_and_gets_a_clear_tee():
    round = lying((0, -22), players=2)
    take(round, 0, 0.056)
    assert math.dist(places(round)[0], (0, -20)) < RADIUS  # it rolled onto the tee, and met nothing
    advance(round, 0.5)
    assert places(round)[1] == (0, -20) and math.dist(*places(round)) > 2 * RADIUS - 1e-3


def test_a_ball_flies_over_another():
    round = lying((0, -18), (0, -7), things="jump = [{position = [0, -12]}]")
    take(round, 0, 0.6)
    assert places(round)[0].z > 0 and places(round)[1] == (0, -7)


def test_a_ball_that_is_knocked_off_a_deck_falls_and_one_beneath_a_bridge_is_missed():
    bridge = "deck = [{corners = [[-4, -12], [4, -12], [4, -4], [-4, -4]], height = 3, bridge = true, open = true}]"
    round = lying((0, -10), (0, -6), (0, -8), things=bridge)
    for hole in round.holes[:2]:
        hole.ball.height = hole.ball.floor = 3
    take(round, 0, 0.3)
    assert [hole.ball.height for hole in round.holes] == [3, 0, 0]
    assert places(round)[1].z > 0 and places(round)[2] == (0, -8) and round.holes[1].strokes == 1


def test_a_crate_that_a_knocked_ball_smashes_is_gone_for_everyone():
    round = lying((0, -10), (0, -8), players=3, things="crate = [{position = [0, -4]}]")
    take(round, 0, 0.8)
    assert [len(hole.find("crate")) for hole in round.holes] == [0, 0, 0]


def test_a_rewind_an_autosave_and_a_reload_go_on_the_same_way_in_the_middle_of_a_knock():
    round = lying((0, -10), (0.3, -8), (3, -2), things="crate = [{position = [1.5, -5]}]")
    round.shoot(0, 0.9)
    advance(round, 0.5)
    assert round.holes[1].state.rolling
    snapshot, continued, reloaded = round.snapshot(), Round(round.course), Round(round.course)
    continued.resume(json.loads(json.dumps(round.progress())))
    reloaded.resume_after_reload(round, False)
    advance(round, 8)
    ends = places(round)
    round.restore(snapshot)
    for other in (round, continued, reloaded):
        advance(other, 8)
        assert other.knocks and places(other) == ends


@pytest.mark.parametrize("name", ["garden", "wilds", HEIGHTS], ids=["garden", "wilds", "heights"])
def test_every_turn_ends_with_no_ball_in_anything_or_in_another(name):
    whole, chance, knocked = course(name).course, random.Random(Path(name).stem), 0
    for number in range(0, len(whole.holes), 2 if whole.holes[0][0].terrain else 4):
        one_hole = whole._replace(holes=[whole.holes[number]], things=[whole.things[number]])
        round = started(Round(one_hole), 3)
        for _ in range(6):
            if round.finished:
                break
            player, strokes = round.player, [hole.strokes for hole in round.holes]
            others = [one.ball.position for one in round.holes if one.in_play and one is not round.hole]
            way = chance.choice(others or [round.hole.layout.cup]) - round.hole.ball.position
            assert take(round, chance.gauss(way.heading, 1), chance.uniform(0.5, 1) if others else 0.1) <= 10
            assert all(hole.strokes == strokes[n] for n, hole in enumerate(round.holes) if n != player)
            playing = [
                one for one in round.holes if one.in_play and not (round.is_done(one) or one.state.trip)
            ]
            assert all(hole.is_clear(hole.ball.position, hole.ball.height) for hole in playing)
            for one, other in itertools.combinations(playing, 2):
                assert math.dist(one.ball.centre(), other.ball.centre()) > 2 * RADIUS - 0.1
        knocked += sum(event.name == "clack" for event in round.events)
    assert knocked
