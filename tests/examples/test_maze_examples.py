"""The maze's example mods, played together without a window."""

import pytest

from common.levels.errors import NotProvedError
from ragdoll_maze.levels.checking import changed_by_mods
from tests.helpers import advance
from tests.mods import info_of, load, using
from tests.ragdoll_maze.walking import walk


@pytest.fixture(scope="module", autouse=True)
def mods():
    with using("coins", "timed-door", "chaser", "toll"):
        yield


def test_each_coin_is_taken_alone_and_the_gate_waits_for_all():
    run = load("ragdoll_maze", "treasure-hunt")
    assert run.status.counters == (("Coins left", "7"),)
    walk(run, "dddd rrrrr")
    assert run.status.counters == (("Coins left", "5"),)
    assert not run.state.won and run.saying == "Collect every coin first"
    halfway = run.snapshot()
    walk(run, "lll uu rr uu l r dd rr uu rrrr dddd l r uuuu llll dd llll dd rrr")
    assert run.state.won and run.status.counters == (("Coins left", "0"),)
    run.restore(halfway)
    assert len(run.find("coin")) == 5 and not run.state.won
    run.restart()
    assert len(run.find("coin")) == 7
    with pytest.raises(NotProvedError, match="Coin"):
        info_of("ragdoll_maze").check(run)


def test_a_built_in_maze_says_whose_coins_it_has():
    run = load("ragdoll_maze", "pocket-money")
    assert changed_by_mods(run.maze).startswith("coins/ragdoll_maze/entities/coin.py has taken over $")
    assert not changed_by_mods(load("ragdoll_maze", "heave-ho").maze)


def test_the_bat_catches_a_dawdler_and_not_a_runner():
    run = load("ragdoll_maze", "bat-cave")
    advance(run, 20)
    assert run.find("bat")[0].cell == (1, 5)  # it sleeps until the first move
    walk(run, "d")
    advance(run, 20)
    assert (run.status.outcome, run.status.verdict) == ("lost", "The bat got you.") and not run.on_record
    assert "played in" in info_of("ragdoll_maze").check(run)


def test_the_door_is_open_only_for_a_while():
    run = load("ragdoll_maze", "beat-the-door")
    walk(run, "dddd rrrrrrrrrr uu")
    assert run.state.spot.cell == (11, 4) and not run.stuck
    run.restart()
    walk(run, "rrrr dd ll")
    pressed = run.snapshot()
    assert run.status.counters[0][0] == "Door shuts in"
    way_out = "rrrr uu rr dddd rr uuuu"
    advance(run, 3)
    walk(run, way_out)
    assert not run.state.won and not run.status.counters
    run.restore(pressed)
    walk(run, way_out)
    assert run.state.won


def test_the_troll_lets_by_one_who_leaves_an_apple():
    run = load("ragdoll_maze", "troll-bridge")
    walk(run, "dd rrrrrr")
    assert not run.admits((7, 2), frozenset()) and run.status.counters == (("Apples left", "2"),)
    walk(run, "ll uu l r dd rr uuu rr")
    assert run.state.won


def test_the_solver_plans_for_the_see_saw():
    with using("see-saw"):
        report = info_of("ragdoll_maze").check(load("ragdoll_maze", "swings-and-roundabouts"))
    assert "24 steps to the goal, gold in" in report and "played in" in report
