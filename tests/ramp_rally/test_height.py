"""Holes with height: decks, tracks, gaps, kickers, loops and lifts."""

import hashlib
import json
import math
import random
from pathlib import Path

import pytest
from pytest import approx

from common.levels.errors import LevelError
from common.simulation import STEP, Physics
from ramp_rally.bot_adapter import GolfAdapter
from ramp_rally.entities.ball import GRAVITY
from ramp_rally.levels import checking, course_file, solver
from ramp_rally.levels.solver import Stroke, play, solve
from ramp_rally.rules import Hole
from ramp_rally.rules.round import Round
from ramp_rally.ui.aim import Shot
from ramp_rally.ui.preview import Preview
from tests.ramp_rally.caddie import course, names
from tests.ramp_rally.random_heights import hole_from, watch_shots

HEIGHTS = Path(__file__).with_name("heights.toml")
LANE = "par = 3\ntee = [0, 0]\ncup = [3, -8]\nfairway = [[-5, -10], [-5, 40], [5, 40], [5, -10]]\n"
BRIDGE = "[[hole.deck]]\ncorners = [[-9, 4], [-9, 9], [9, 9], [9, 4]]\nheight = 2\nbridge = true\n"
WHOLE_DECK = "[[hole.deck]]\ncorners = [[-5, -10], [-5, 40], [5, 40], [5, -10]]\nheight = 3\n"
LOOP = "[[hole.loop]]\nposition = [0, 6]\n"
LIFT = "[[hole.lift]]\nposition = [0, 6]\nheight = 2\n"


def shot(text, heading=0, power=1.0):
    return play(hole_from(text), Stroke(heading, power))


def practise(number):
    round = course_file.load(HEIGHTS)
    round.practise(number)
    return round


def test_the_ball_is_never_in_or_through_anything_and_every_turn_ends():
    seen = set().union(*(watch_shots(seed, 8) for seed in range(14)))
    watch_shots(145, 10)  # a rising floor jams the ball against another
    assert {"fall", "rail", "boost"} <= seen


def test_flat_courses_play_as_they_did_before_there_was_height():
    chance, ends = random.Random(1), []
    for name in ("classic", "garden", "wilds"):
        for layout, things in course(name).course.holes:
            hole = Hole(layout, things, [])
            for _ in range(2):
                hole = play(
                    hole, Stroke((layout.cup - layout.tee).heading + chance.gauss(0, 15), chance.random())
                )
            ends.append(
                f"{hole.ball.position.x:z.3f} {hole.ball.position.z:z.3f} {hole.strokes} {hole.time:.3f}"
            )
    assert hashlib.sha256(str(ends).encode()).hexdigest()[:16] == "204c9bf547869cb6"  # from release 0.4.0


@pytest.mark.parametrize("number", range(1, 8))
def test_the_solver_finds_a_line_over_each_kind_of_structure(number):
    hole = practise(number).hole
    for stroke in solve(hole):
        hole = play(hole, stroke)
    assert hole.state.sunk_at and hole.strokes <= hole.layout.par
    assert hole.ball.height == approx(hole.cup_level)


def test_a_weak_shot_rolls_back_down_a_ramp_and_a_strong_one_stays_on_the_deck():
    weak, strong = (play(practise(1).hole, Stroke(0, power)).ball for power in (0.45, 1))
    assert (weak.height, strong.height) == (0, 2) and weak.position.z < -4 and strong.position.z > 5


def test_a_ball_rolls_under_a_bridge_and_off_the_side_of_a_solid_deck():
    assert shot(LANE + BRIDGE).ball.position == shot(LANE).ball.position
    assert shot(LANE + BRIDGE.replace("true", "false")).ball.position.z < 4


def test_a_fall_costs_a_stroke_and_the_ball_goes_back_to_its_deck():
    hole = shot(LANE + WHOLE_DECK + "open = true\n", heading=90)
    assert "fall" in names(hole) and (hole.strokes, hole.ball.position, hole.ball.height) == (2, (0, 0), 3)
    railed = shot(LANE + WHOLE_DECK, heading=90)
    assert railed.strokes == 1 and shot(LANE + "open = true\n", heading=90).strokes == 2
    assert shot(LANE + "[[hole.gap]]\nstart = [5, -2]\nend = [5, 2]\n", heading=90).strokes == 2


@pytest.mark.parametrize(
    "thing",
    [
        *(
            f"{kind} = [{{ position = [0.3, 6] }}]"
            for kind in ["bumper", "ramp", "jump", "hill", "sweeper", "windmill"]
        ),
        *(f"{kind} = [{{ position = [0.3, 6] }}]" for kind in ["crate", "belt", "fan"]),
        *(
            f"{kind} = [{{ corners = [[-3, 4], [-3, 8], [3, 8], [3, 4]] }}]"
            for kind in ("sand", "water", "ice")
        ),
        "tunnel = [{ position = [0, 6], exit = [2, 20] }]",
        "loop = [{ position = [1, 7] }]",
        "kicker = [{ position = [0, 6] }]",
    ],
)
def test_a_thing_works_on_a_deck_as_on_the_fairway(thing):
    low, high = (
        shot(f"{LANE}{thing}\n{deck}", power=0.7) for deck in (WHOLE_DECK.replace("3", "0"), WHOLE_DECK)
    )
    assert high.ball.position == approx(low.ball.position, abs=0.2)
    assert high.ball.height == approx(low.ball.height + 3, abs=0.05) and names(high)[:2] == names(low)[:2]
    assert math.dist(high.ball.position, shot(LANE, power=0.7).ball.position) > 0.5
    assert all(event.place[1] > 3 for event in high.events)


def test_a_thing_takes_the_floor_under_most_of_it_unless_told_which():
    pond = "[[hole.water]]\ncorners = [[-4, 1.5], [-4, 16], [4, 16], [4, 1.5]]\n"
    assert "splash" in names(shot(LANE + BRIDGE + pond))
    bumper = "[[hole.bumper]]\nposition = [0, 6.5]\n"
    assert "boing" not in names(shot(LANE + BRIDGE + bumper))
    assert "boing" in names(shot(LANE + BRIDGE + bumper + "deck_height = 0\n"))
    above = LANE.replace("tee = [0, 0]", "tee = [-4, 6.5]") + BRIDGE
    assert names(shot(above + "[[hole.ramp]]\nposition = [1, 6.5]\ndeck_height = 0\n", 90, 0.2)) == ["putt"]


def test_a_cup_takes_no_ball_from_another_floor():
    text = LANE.replace("[3, -8]", "[0, 6.5]") + BRIDGE
    assert not any(shot(text, power=power / 100).is_over for power in range(13, 21))


def test_a_slow_ball_rolls_back_out_of_a_loop_and_a_fast_one_goes_round_either_way():
    loop = "[[hole.loop]]\nposition = [1.1, 6]\n"
    assert shot(LANE + loop, power=0.5).ball.position.z < 3 and shot(LANE + loop).ball.position.z > 10
    assert shot(LANE + loop + "heading = 180\n").ball.position.z > 10
    blocked = shot(LANE + loop + "[[hole.wall]]\nstart = [1, 8.8]\nend = [4, 8.8]\n")
    assert blocked.ball.position.z < 4 and not blocked.state.ride


def test_a_lift_delivers_the_ball_in_the_same_turn_and_bounces_one_that_comes_while_it_is_up():
    ends = {play(practise(5).hole, Stroke(90, 0.5, wait / 2)).ball.height for wait in range(8)}
    assert ends == {0, 3}


def test_energy_is_kept_over_a_kicker_a_track_and_a_loop_and_a_flight_is_a_parabola():
    things = (
        "kicker = [{position=[0,4]}]",
        "track = [{points=[[0,2,0],[0,12,3],[0,24,0]]}]",
        "loop = [{position=[1.1,6]}]",
    )
    for thing in things:
        round = course_file.Round(course_file.parse(f"[[hole]]\n{LANE}{thing}", ""))
        round.practise(1)
        round.tune(Physics(GRAVITY, drag=0, friction=0))
        round.shoot(0, 0.7)
        totals, flight = [], []
        while len(totals) < 200 and (round.hole.ball.position.z < 12 or round.hole.ball.height > 0.3):
            round.step()
            totals.append(sum(round.readings()[0][3:5]))
            flight += [round.hole.ball.centre()] if round.hole.ball.position.z > 6.5 else []
        assert totals == approx([totals[0]] * len(totals), rel=0.02), thing
        if "kicker" in thing:
            for a, b, c in zip(flight, flight[1:], flight[2:], strict=False):
                assert (a[1] - 2 * b[1] + c[1], a[2] - 2 * b[2] + c[2]) == approx(
                    (-GRAVITY * STEP**2, 0), abs=1e-9
                )


def test_a_bank_turns_a_ball_before_it_meets_the_rail():
    def heading(bank):
        hole = hole_from(
            LANE + f"track = [{{ points = [[0, 2, 0], [0, 16, 0], [14, 16, 0]], width = 6, bank = {bank} }}]"
        )
        hole.shoot(0, 0.6)
        while hole.ball.position.z < 8 and hole.state.rolling:
            hole.step()
        return hole.ball.velocity.heading

    assert heading(0) == 0 and heading(25) > 8


@pytest.mark.parametrize(("number", "steps"), [(3, 105), (4, 95), (5, 230), (6, 200)])
def test_an_autosave_and_a_reload_carry_on_in_the_air_a_loop_a_lift_or_a_bend(number, steps):
    def fresh():
        return course_file.Round(course_file.parse(HEIGHTS.read_text("utf-8"), ""))

    first, saved, reloaded = fresh(), fresh(), fresh()
    first.scores = [1] * (number - 1)
    first._set_up_hole()
    first.tee_off()
    first.shoot(90, 1 if number != 5 else 0.9)
    for _ in range(steps):
        first.step()
    assert first.hole.ball.height > 0.3
    saved.resume(json.loads(json.dumps(first.progress())))
    reloaded.resume_after_reload(first, True)
    for round in (first, saved, reloaded):
        while round.hole.state.rolling:
            round.step()
    assert saved.hole.state == first.hole.state
    assert reloaded.hole.ball.position == approx(first.hole.ball.position, abs=0.3)


def test_the_preview_and_a_bots_trial_follow_the_ball_upstairs():
    round, preview = practise(1), Preview()
    while not preview.path:
        preview.work(round.hole, Shot(0, 1))
    adapter = GolfAdapter(round)
    view, trial = adapter.view(), adapter.try_shot(Stroke(0, 1))
    with pytest.raises(StopIteration) as stop:
        while True:
            next(trial)
    end = stop.value.value
    assert (view.ball.height, view.cup.height, end.height, len(end)) == (0, 2, 2, 2)
    assert preview.path[-1] == approx((end.x, 2.6, end.z))


def track(points, more=""):
    return f"[[hole.track]]\npoints = {points}\n{more}"


@pytest.mark.parametrize(
    ("text", "message", "line"),
    [
        ("cup_height = 2\n", "the cup is in mid-air", 6),
        ("cup_height = 2\n" + BRIDGE, "the cup is in mid-air at a height of 2: the floor there is at 0", 6),
        (track([[3, -10, 0], [3, -3, 2]]), "the cup is on a slope", 4),
        (track([[0, -3, 0], [0, 4, 2]]), "the tee is on a slope", 3),
        (BRIDGE.replace("height = 2", "height = 1"), "the bridge is too low to roll under", 6),
        (track([[0, 4, 0], [0, 6, 0], [2, 6, 0]]), "the bend at point 2 is too tight", 6),
        (track([[0, 4, 0], [0, 6, 5]]), "the track is too steep", 6),
        (track([[0, 4, 0], [0, 4, 5]]), "point 2 is too near", 6),
        (track([[0, 4, 0], [0, 400, 5]]), "the limit is 300", 6),
        (
            track([[0, 4, 0], [0, 20, 0], [8, 20, 0], [8, 12, 1], [-9, 12, 1]]),
            "track crosses itself too low",
            6,
        ),
        (track([[0, 4, 0], [0, 290, 1]]) * 3, "more than the limit of 600 floors", 1),
        (
            track([[0, 4, 0], [0, 12, 2]]) + "[[hole.ramp]]\nposition = [0, 8]",
            "the ramp needs level ground",
            8,
        ),
        (BRIDGE + "[[hole.bumper]]\nposition = [0, 20]\ndeck_height = 2", "the bumper is in mid-air", 12),
        (BRIDGE + "[[hole.loop]]\nposition = [0, 6]\ndeck_height = 0", "the loop is too tall", 10),
        (BRIDGE + "[[hole.lift]]\nposition = [0, 3]\nheight = 2", "in the lift's way", 10),
        (LOOP + "[[hole.bumper]]\nposition = [1, 7]", "the bumper runs into loop 1", 8),
        (LOOP + "[[hole.sweeper]]\nposition = [-7, 6]\ntravel = 9", "the sweeper runs into loop 1", 8),
        (LOOP + "[[hole.hill]]\nposition = [0, 6]", "the hill runs into loop 1", 8),
        (LOOP.replace("[0,", "[40,"), "the loop hangs over an edge", 6),
        ("[[hole.bumper]]\nposition = [0, 20]\ndeck_height = 2", "the bumper is in mid-air", 6),
        (LIFT + "[[hole.crate]]\nposition = [0, 6]", "the crate is on a moving floor", 9),
        (track([[0, 0, -4], [0, 2, 5]]), "should be 2 to 60 of [x, z, height]", 7),
        (track([[0, 4, 0], [0, 9, 1]], "open = 'both'"), 'should be true, false, "left" or "right"', 8),
    ],
)
def test_a_wrong_placement_is_named_with_its_line(tmp_path, text, message, line):
    (path := tmp_path / "wrong.toml").write_text(f"[[hole]]\n{LANE}{text}")
    with pytest.raises(LevelError) as error:
        course_file.load(path)
    assert message in str(error.value) and error.value.place.line == line


def test_a_failed_check_names_the_end_that_meets_no_floor_even_with_a_crate_on_the_hole(monkeypatch):
    monkeypatch.setattr(solver, "EFFORT", 2000)
    upstairs = HEIGHTS.read_text().split("[[hole]]")[1].replace("[0, 5, 2]", "[0, 5, 1]")
    course = course_file.parse(f"[[hole]]{upstairs}crate = [{{ position = [3, -8] }}]", "")
    with pytest.raises(LevelError, match=r"cup; track 1 meets no floor at \[0.0, 5.1\] and a height of 1$"):
        checking.check(Round(course))


def test_moving_hazards_are_warned_of_only_where_there_are_some():
    things = "crate", "fan", "sweeper", "windmill"
    texts = (f"[[hole]]\n{LANE}[[hole.{thing}]]\nposition = [0, 20]" for thing in things)
    holes = [Round(course_file.parse(text, "")).hole for text in texts]
    for hole in holes:
        hole.shoot(0, 1)
    assert ["hazards" in hole.state.message for hole in holes] == [False, False, True, True]
