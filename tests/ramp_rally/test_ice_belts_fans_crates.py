"""Ice, belts, fans and crates."""

import json
import math
import random

import pytest

from ramp_rally.levels import checking, course_file
from ramp_rally.rules.round import Round
from tests.helpers import advance
from tests.ramp_rally.caddie import names, roll_out

HOLE = "[[hole]]\npar = 3\ntee = [0, -20]\ncup = [8, 20]\n"
ALL_ICE = "ice = [{corners = [[-11, -24], [11, -24], [11, 24], [-11, 24]]}]\n"
CRATES = "crate = [" + ", ".join(f"{{position = [{x}, -10]}}" for x in range(-10, 11, 2)) + "]\n"


def started(things, hole=HOLE):
    round = Round(course_file.parse(hole + things, "test"))
    round.tee_off()
    return round


def end_of(things, heading=0, power=0.3):
    hole = started(things).hole
    roll_out(hole, heading, power)
    return hole.ball.position


def test_a_ball_slides_much_further_on_ice():
    assert end_of(ALL_ICE, power=0.1).z + 20 > 2.5 * (end_of("", power=0.1).z + 20)


def test_a_belt_lets_the_ball_off_at_its_end_even_if_it_was_hit_against_it():
    assert end_of("belt = [{position = [0, -5], length = 24}]").z > 7
    assert end_of("belt = [{position = [0, -8], length = 16, heading = 180}]").z < -16


def test_a_belt_that_runs_into_a_rail_or_a_wall_soon_ends_the_turn():
    belt, wall = (
        "belt = [{position = [0, -20], heading = 90, length = 22}]\n",
        "wall = [{start = [5, -23], end = [5, -17]}]\n",
    )
    for things in (belt, belt + wall, wall + belt):
        assert roll_out(started(things).hole, 90, 0.2) < 7


def test_wind_bends_a_shot_and_turns_back_a_soft_one():
    assert end_of("fan = [{position = [-5, -14], heading = 90}]").x > 2
    assert end_of("fan = [{position = [-5, -14], heading = 90, strength = -5}]").x < -1
    assert end_of("fan = [{position = [0, -6], heading = 180}]").z < -16


def test_neither_moves_a_ball_at_rest_to_the_water():
    things = "belt = [{position = [0, -20]}]\nfan = [{position = [0, -22.5]}]\n"
    round = started(things + "water = [{corners = [[-9, -15], [9, -15], [9, -5], [-9, -5]]}]")
    for strokes in (0, 2):
        advance(round, 3)
        assert (round.hole.ball.position, round.hole.strokes) == ((0, -20), strokes)
        roll_out(round.hole, 0, 0.3)


@pytest.mark.parametrize(
    "things",
    [
        "ice = [{corners = [[-3, -18], [3, -18], [3, -12], [-3, -12]]}]\n",
        "belt = [{position = [0, -12], heading = 30}]\n",
        "fan = [{position = [-5, -14], heading = 90}]\n",
        "crate = [{position = [0, -15]}]\n",
    ],
)
def test_each_works_on_a_deck_as_on_the_fairway_and_leaves_a_ball_beneath_alone(things):
    deck = "deck = [{corners = [[-11, -24], [11, -24], [11, 16], [-11, 16]], height = 3, bridge = true}]\n"
    plain, flat = end_of("", power=0.27), end_of(things, power=0.27)
    assert math.dist(plain, flat) > 1
    assert math.dist(end_of(deck + things, power=0.27), flat) < 0.3
    assert (
        math.dist(
            end_of("tee_height = 0\n" + deck + things.replace("}]", ", deck_height = 3}]"), power=0.27), plain
        )
        < 0.3
    )


def test_only_a_real_hard_hit_smashes_a_crate_and_undo_mends_it():
    round = started(CRATES)
    round.practise(1)
    roll_out(trial := round.hole.trial(), 0, 0.9)
    assert (len(trial.find("crate")), len(round.hole.find("crate"))) == (10, 11)
    for power, left, sound in ((0.25, 11, "thud"), (0.9, 10, "smash")):
        round.shoot(0, power)
        advance(round, 7)
        assert len(round.hole.find("crate")) == left and sound in names(round)
        assert (round.hole.ball.position.z > -10) == (left == 10)
        round.undo()
        assert len(round.hole.obstacles) == len(round.hole.find("crate")) == 11
    assert "?" not in checking.check(round)


def test_each_player_has_their_own_crates_which_an_autosave_keeps():
    round, later = started(CRATES), started(CRATES)
    round.set_players(2)
    round.tee_off()
    round.shoot(0, 0.9)
    advance(round, 7)
    later.resume(json.loads(json.dumps(round.progress())))
    assert [len(hole.find("crate")) for hole in later.holes] == [10, 11]
    assert {one.shape(0) for one in later.holes[0].obstacles} == {
        one.shape(0) for one in round.holes[0].obstacles
    }


@pytest.mark.parametrize("seed", range(6))
def test_every_turn_ends_with_the_ball_in_the_open(seed):
    chance = random.Random(seed)

    def some(kind, key, low, high):
        places = (f"[{chance.uniform(-9, 9)}, {chance.uniform(-13, 13)}]" for _ in range(4))
        keys = (f"position = {at}, heading = {chance.uniform(0, 360)}" for at in places)
        return f"{kind} = [{', '.join(f'{{{one}, {key} = {chance.uniform(low, high)}}}' for one in keys)}]\n"

    things = some("belt", "speed", 1, 30) + some("fan", "strength", -60, 60) + some("crate", "size", 1, 4)
    hole = started(things + ALL_ICE * (seed % 2)).hole
    for _ in range(5):
        assert roll_out(hole, chance.gauss(0, 60), chance.uniform(0.3, 1)) <= 10
        rest = hole.ball.position
        advance(hole, 0.5)
        assert hole.is_over or (hole.is_clear(rest) and math.dist(rest, hole.ball.position) < 0.01)
