import math
import random

import numpy as np
import pytest
from pytest import approx

from common.kinematics import ZERO, Vec, toward
from common.simulation import STEP
from ramp_rally.entities.ball import RADIUS
from ramp_rally.entities.ramp import WEDGE, Ramp
from ramp_rally.entities.spinner import Spinner
from ramp_rally.entities.sweeper import Sweeper
from ramp_rally.rules import Hole, Layout
from tests.helpers import advance, play_at
from tests.ramp_rally.caddie import classic, hole, names, roll_out


def check_place(play):
    """Not out, not in a rail and not in a hazard."""
    ball = play.ball.position
    assert abs(ball.x) <= 11 - RADIUS + 0.002 and abs(ball.z) <= 24 - RADIUS + 0.002
    for obstacle in play.obstacles:
        assert not obstacle.solid or not obstacle.shape(play.state.time).contact(ball, RADIUS - 0.002)


def check_shot(play, heading, power):
    play.shoot(heading, power)
    assert play.state.rolling
    for _ in range(1200):
        play.step()
        check_place(play)
        if not play.state.rolling:
            return
    pytest.fail("the turn went on for 10 s")


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_thousand_seeded_shots_end_and_stay_clear(number):
    chance, start = random.Random(number), hole(number)
    bonks = 0
    for _ in range(1000):
        play = Hole(start.layout, start.obstacles, [])
        target = chance.choice(play.obstacles).position  # most of the trouble is near the obstacles
        spot = target + toward(chance.uniform(0, 360)) * chance.uniform(0, 8)
        play.ball.position = Vec(min(10.5, max(-10.5, spot.x)), min(23.5, spot.z))
        play.state.time, play.state.strokes = chance.uniform(0, 60), 1
        play.step()
        if play.state.sunk_at is None:
            check_shot(play, (target - spot).heading + chance.gauss(0, 40), chance.uniform(0.03, 1))
            bonks += names(play).count("bonk")
            assert names(play).count("bonk") <= 6
    assert bonks > 100


def test_a_hazard_cannot_squeeze_the_ball_through_a_rail():
    chance = random.Random(1)
    crushers = [Sweeper(position=(8, 0), travel=8, period=1), Spinner(position=(9, 4), spin=400, length=7)]
    for _ in range(40):
        play = hole(1, Vec(10.5, chance.uniform(-1, 7)), chance.uniform(0, 9), crushers, strokes=1)
        for _ in range(240):
            play.step()
            check_place(play)
        check_shot(play, chance.uniform(0, 360), chance.random())


def test_a_turn_ends_even_between_ramps_that_feed_each_other():
    ramps = [Ramp(position=(0, z), heading=heading) for z in (-21, -14, -7, 0, 7) for heading in (0, 0, 0)]
    ramps += [Ramp(position=(0, 20), heading=180)] * 12
    play = hole(1, Vec(0, 12), obstacles=ramps)
    assert 6.5 < roll_out(play, 0, 1) <= 10


def test_a_fairway_can_be_any_outline():
    dogleg = [(-9, -20), (-9, 6), (10, 6), (10, 0), (-3, 0), (-3, -20)]
    play, chance = Hole(Layout(par=3, tee=(-6, -18), cup=(99, 99), fairway=dogleg), [], []), random.Random(1)
    for _ in range(60):
        play.shoot(chance.uniform(0, 360), 1)
        while play.state.rolling:
            play.step()
            assert play.ball.position.x < -3 or play.ball.position.z > 0
    assert play.state.strokes == 60


def test_a_bonk_sends_the_ball_back_once_and_says_so():
    play = hole(1, Vec(3, -6), obstacles=[Sweeper(position=(3, -4))])
    play.shoot(0, 0.5)
    assert play.state.message == "Ball in play — avoid the moving hazards"
    advance(play, 0.4)
    assert names(play).count("bonk") == 1
    assert play.ball.velocity.z < -5
    assert play.state.message == "Bonk! The obstacle bounced your ball"
    advance(play, 9)
    assert play.state.message == "Drag from the ball to shoot"


def test_a_hazard_pushes_a_resting_ball_aside_for_free():
    play = hole(1, Vec(7, -3.8), strokes=1)
    for _ in range(600):
        play.step()
        assert play.can_shoot
    assert play.ball.position.z > -3.2
    assert (play.state.strokes, names(play)) == (1, [])


def test_a_ramp_boosts_once_within_3_1_units():
    for x, boosts in ((3.05, 1), (3.15, 0)):
        play = hole(1, Vec(x, -15), obstacles=[Ramp(position=(0, -10))])
        roll_out(play, 0, 0.25)
        assert names(play).count("boost") == boosts
        assert (play.ball.position.z > 0) == bool(boosts)


def test_the_ball_rides_over_a_ramp_and_is_never_inside_it():
    half_x, half_z, height = WEDGE.width / 2, WEDGE.length / 2, WEDGE.height
    x, z = np.meshgrid(np.linspace(-half_x, half_x, 65), np.linspace(-half_z, half_z, 81))
    inward = [
        (z + half_z) / WEDGE.run,
        (half_z - z) / WEDGE.skirt,
        (half_x - abs(x)) / WEDGE.skirt,
        x * 0 + 1,
    ]
    surface = np.stack([x, 0.2 + height * np.minimum.reduce(inward), z], -1)
    chance = random.Random(1)
    for _ in range(40):
        start = toward(chance.uniform(0, 360)) * 2.65  # already within its reach, so there is no boost
        play = hole(3, start, obstacles=[Ramp(position=(0, 0))])
        play.shoot(start.heading + 180 + chance.uniform(-15, 15), chance.uniform(0.25, 1))
        highest = 0
        for _ in range(100):
            play.step()
            highest = max(highest, play.ball.height)
            assert np.linalg.norm(surface - play.ball.centre(), axis=-1).min() > RADIUS - 0.01
        assert highest > 0.7


@pytest.mark.parametrize(
    ("gap", "speed", "sinks"), [(0.84, 2.1, True), (0.87, 2.1, False), (0.1, 2.4, False)]
)
def test_the_cup_takes_a_near_slow_ball(gap, speed, sinks):
    play = hole(1)
    play.ball.position, play.ball.velocity, play.state.rolling = Vec(7 + gap, -1), Vec(0, speed), True
    play.step()
    assert (play.state.sunk_at is not None) == sinks


def test_no_second_shot_while_rolling_or_just_after():
    play = hole(1)
    play.shoot(0, 0.001)
    advance(play, 0.1)
    assert not play.state.rolling and not play.can_shoot
    advance(play, 0.4)
    play.shoot(0, 1)
    advance(play, 1)
    play.shoot(0, 1)
    assert play.state.strokes == 2


def sink(round):
    round.hole.ball.position = round.hole.layout.cup - Vec(0, 1.5)
    round.shoot(0, 0.06)
    while round.hole.state.sunk_at is None:
        round.step()


def test_a_round_from_tee_off_to_play_again():
    round = classic()
    round.shoot(0, 1)
    assert round.total_strokes == 0
    round.tee_off()
    for number, par in ((1, 3), (2, 4), (3, 5)):
        assert round.summary() == f"Hole {number}/3 · Strokes 0 · Par {par}"
        assert round.hole.ball.position == (-7, -18)
        sink(round)
        advance(round, 1.2)
        assert round.hole.state.message == f"Nice putt — hole {number} complete"
        assert (
            math.dist(round.hole.ball.position, round.hole.layout.cup) < 0.01
            and round.hole.ball.height < -0.5
        )
        advance(round, 0.5)
        assert round.finished or round.hole.state.message == "New hole — ramps get wilder"
    round.shoot(0, 1)
    assert (round.finished, round.total_strokes, round.hole.ball.velocity) == (True, 3, ZERO)
    round.tee_off()
    assert (round.number, round.total_strokes, round.can_shoot) == (1, 0, True)


def test_the_same_shots_give_the_same_round_at_any_frame_rate():
    results = []
    for rate in (15, 60, 240):
        round = classic()
        shots = {
            0: round.tee_off,
            7: lambda r=round: r.shoot(40, 0.7),
            160: lambda r=round: r.shoot(100, 0.6),
        }
        play_at(rate, round, shots, seconds=13)
        results.append(round.snapshot())
    assert results[0] == results[1] == results[2]
    assert results[0].holes[0].state.strokes == 2 and results[0].holes[0].state.time == approx(
        13, abs=STEP / 2
    )


def test_a_snapshot_replays_exactly_even_from_another_hole():
    round = classic()
    round.tee_off()
    round.shoot(40, 0.8)
    advance(round, 0.6)
    saved = round.snapshot()
    advance(round, 9)
    first = round.snapshot()
    for _ in range(2):
        sink(round)
        advance(round, 2)
        round.restore(saved)
        advance(round, 9)
        assert round.snapshot() == first


def test_a_ball_that_is_too_fast_rattles_the_lip_and_hops():
    play = hole(1, Vec(7, -3), obstacles=[])
    play.shoot(0, 0.3)
    heights = [(play.step(), play.ball.height)[1] for _ in range(90)]
    assert names(play) == ["putt", "lip"] and max(heights) > 0.2
    assert play.ball.position.z > 0
