"""A course's identity, and the autosave of a round."""

import json
from copy import deepcopy

import pytest

from ramp_rally.entities.bumper import Bumper
from ramp_rally.levels import course_file
from ramp_rally.rules.identity import describe
from ramp_rally.rules.round import Round
from tests.helpers import advance
from tests.ramp_rally.caddie import course
from tests.ramp_rally.test_round import MISS, SINK, greens, take

HOLE = "[[hole]]\npar = 3\ntee = [0, -15]\ncup = [9, 22]\n"
RAMP = "[[hole.ramp]]\nposition = [0, -10]\n"
MILL = "[[hole.windmill]]\nposition = [5, 9]\n"
COURSE = HOLE + RAMP + MILL


def opened(text):
    return Round(course_file.parse(text, "mine"))


def saved(round):
    return json.loads(json.dumps(round.progress(), allow_nan=False))


def test_the_form_of_an_identity_is_fixed():
    assert opened(COURSE).identity().splitlines() == [
        "limit_over_par 12",
        'hole{"cup": [9.0, 22.0], "par": 3.0, "tee": [0.0, -15.0]}',
        'ramp{"position": [0.0, -10.0]}',
        'windmill{"position": [5.0, 9.0]}',
    ]


def test_wording_colours_order_and_defaults_are_no_part_of_an_identity():
    reworded = (
        "name = 'New'  # a comment\nlimit_over_par = 12\n[[hole]]\ncup = [9.0, 22]\ntee = [-0.0, -15]\n"
        "name = 'One'\nhint = 'Go'\nleaves = '#112233'\npar = 3\nislands = []\n"
        f"{MILL}spin = 45.0\n{RAMP}heading = 0\ncolor = '#445566'\n"
    )
    assert opened(reworded).identity() == opened(COURSE).identity()


def test_a_new_key_with_a_default_leaves_an_identity_alone():
    class Later(Bumper):
        __module__ = Bumper.__module__
        kick: float = 2

    Later.__name__ = "Bumper"
    assert describe(Later(position=(1, 2))) == describe(Bumper(position=(1, 2)))
    assert describe(Later(position=(1, 2), kick=3)) != describe(Bumper(position=(1, 2)))


def test_all_that_decides_play_is_part_of_an_identity():
    swaps = [("par = 3", "par = 4"), ("-15", "-16"), ("22", "21"), ("ramp", "jump"), ("-10", "-10.01")]
    others = [COURSE.replace(*swap) for swap in swaps]
    others += [COURSE + "spin = 46", COURSE + HOLE, HOLE + COURSE, "limit_over_par = 2\n" + COURSE]
    others += [COURSE + RAMP, HOLE + "islands = [[[30, 0], [30, 9], [40, 0]]]\n" + RAMP + MILL]
    assert len({opened(text).identity() for text in [COURSE, *others]}) == len(others) + 1


def test_there_is_progress_only_while_there_is_something_to_lose():
    round = greens()
    assert (round.progress(), round.commands) == (None, 2)
    round.shoot(*SINK)
    assert round.progress() and round.commands == 3
    advance(round, 4)
    assert round.number == 2 and round.progress()["scores"] == [1]
    before = round.commands
    take(round, SINK)
    assert round.finished and round.progress() is None and round.commands == before + 2
    for end_it in (round.restart, lambda: round.set_players(1), lambda: round.practise(1)):
        round.tee_off()
        take(round, MISS)
        before = round.commands
        end_it()
        assert round.progress() is None and round.commands == before + 1
    take(round, MISS)
    assert round.progress() is None


@pytest.mark.parametrize(("name", "players"), [("classic", 1), ("garden", 3), ("wilds", 2)])
def test_a_round_saved_in_mid_stroke_goes_on_just_as_it_would_have(name, players):
    round = course(name)
    round.set_players(players)
    round.tee_off()
    for stroke in range(14):
        round.shoot((round.hole.layout.cup - round.hole.ball.position).heading + stroke, 0.6)
        advance(round, stroke % 3 * 0.4)
        resumed = Round(round.course)
        resumed.resume(saved(round))
        while not round.can_shoot:
            round.step()
            resumed.step()
        for hole in (*round.holes, *resumed.holes):
            hole.ball.previous = hole.ball.centre()  # only for drawing between steps, so it is not restored
        assert resumed.snapshot() == round.snapshot() and resumed.on_record


def test_a_resumed_round_stays_assisted():
    round, resumed = greens(), greens()
    take(round, MISS)
    round.assisted = True
    resumed.resume(saved(round))
    assert not resumed.on_record


def test_a_ramp_does_not_boost_twice_when_the_file_was_reordered():
    round, resumed = opened(COURSE), opened(HOLE + MILL + RAMP)
    round.tee_off()
    round.shoot(0, 0.3)
    advance(round, 0.3)
    assert round.hole.state.touching
    resumed.resume(saved(round))
    advance(round, 2)
    advance(resumed, 2)
    assert resumed.hole.ball == round.hole.ball


def damaged(value):
    """Copies of a JSON value, each with one part missing or replaced by nonsense."""
    yield from (None, "?", -7, 10**400, 1e300, float("nan"), [], {})
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            copy = deepcopy(value)
            del copy[key]
            yield copy
            for part in damaged(value[key]):
                copy = deepcopy(value)
                copy[key] = part
                yield copy


def test_damaged_progress_is_refused_and_changes_nothing_or_else_plays():
    round, refused = greens(2), 0
    take(round, SINK, SINK)
    round.shoot(*MISS)
    for data in damaged(saved(round)):
        fresh = Round(round.course)
        before = fresh.snapshot()
        try:
            fresh.resume(data)
        except ValueError:
            assert fresh.snapshot() == before
            refused += 1
        else:
            advance(fresh, 0.1)
            assert fresh.hole.layout.contains(fresh.hole.ball.position)
    assert refused > 300


def test_progress_from_another_course_is_refused():
    round = opened(COURSE)
    round.tee_off()
    round.shoot(0, 1)
    with pytest.raises(ValueError, match="the course has changed"):
        opened(HOLE + RAMP).resume(saved(round))
