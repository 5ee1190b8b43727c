"""Golf's example mods, played without a window."""

import json
import shutil

import pytest

from common.folders import PACK
from tests.helpers import advance, command
from tests.mods import info_of, load, using


@pytest.fixture(scope="module", autouse=True)
def mods():
    with using("crate", "skittles", "time-attack"):
        yield


def shoot(round, heading, power):
    round.shoot(heading, power)
    while round.hole.state.rolling:
        round.step()
    advance(round, 0.5)


def broken(round):
    return [crate.position.x for crate in round.hole.find("crate") if crate.broken]


def test_only_a_real_hard_hit_breaks_a_crate_and_undo_mends_it():
    round = load("ramp_rally", "crates")
    round.practise(1)
    trial = round.hole.trial()
    trial.shoot(0, 0.9)
    advance(trial, 3)
    assert trial.ball.position.z > 0 and broken(round) == []
    shoot(round, 0, 0.4)
    assert broken(round) == [] and round.hole.ball.position.z < -3
    round.undo()
    shoot(round, 0, 0.9)
    assert broken(round) == [0] and round.hole.ball.position.z > 0
    round.undo()
    assert broken(round) == [] and all(crate.solid for crate in round.hole.obstacles)
    assert "strokes/par" in info_of("ramp_rally").check(round) and broken(round) == []


def test_each_player_has_crates_of_their_own_which_an_autosave_keeps():
    round = load("ramp_rally", "crates")
    round.set_players(2)
    round.tee_off()
    shoot(round, 0, 0.9)
    advance(round, 1)
    assert (round.player, broken(round)) == (1, [])
    later = load("ramp_rally", "crates")
    later.resume(json.loads(json.dumps(round.progress())))
    assert [[crate.solid for crate in hole.obstacles].count(False) for hole in later.holes] == [1, 0]


def test_a_skittle_falls_only_to_a_real_shot_and_undo_stands_it_up():
    round = load("ramp_rally", "alley")
    round.practise(1)
    trial = round.hole.trial()
    trial.shoot(0, 0.6)
    advance(trial, 2)
    assert trial.find("skittle")[0].fallen and not round.hole.find("skittle")[0].fallen
    shoot(round, 0, 0.6)
    assert [skittle.fallen for skittle in round.hole.find("skittle")] == [True, True, False]
    assert not round.hole.may_win
    round.undo()
    assert all(skittle.solid and not skittle.fallen for skittle in round.hole.find("skittle"))


def test_a_gem_adds_time_and_the_clock_loses_the_hole():
    round = load("ramp_rally", "time-attack")
    round.tee_off()
    advance(round, 20)
    assert round.hole.status.counters == (("Time left", "12"),)
    round.shoot(0, 0.5)
    advance(round, 16.5)
    assert len(round.hole.find("gem")) == 1 and round.hole.status.counters == (("Time left", "0.5"),)
    advance(round, 1)
    assert round.hole.state.message == "Out of time — it counts as 17" and not round.can_shoot
    advance(round, 2)
    assert round.scores == [17] and round.hole.status.counters == (("Time left", "15"),)
    assert "?" not in info_of("ramp_rally").check(round)


def test_the_example_crate_serves_in_endless_and_one_that_does_not_is_named(tmp_path):
    assert command("ramp_rally", "endless", "--mod", "crate", "--headless", "--seconds", "1").returncode == 0
    file = shutil.copytree(PACK / "docs/examples/crate", tmp_path / "mine") / "ramp_rally/entities/crate.py"
    file.write_text(file.read_text("utf-8").replace("heading", "angle"), "utf-8")
    result = command("ramp_rally", "endless", "--mod", tmp_path / "mine", "--check")
    assert 'replaced by crate.py in "mine": rename the file, or turn the mod off' in result.stdout
