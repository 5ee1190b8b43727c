"""--check says ok only to a maze that can be finished, and the limits keep every maze quick to open."""

from collections import Counter

import pytest

from common.levels.errors import LevelError
from ragdoll_maze.levels.checking import check
from ragdoll_maze.levels.maze_file import parse
from ragdoll_maze.rules import Run, pilot
from tests.ragdoll_maze import check_study


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("###\n#S#\n#W#\n#G#", "line 3, column 2"),
        ("S.~w~.G", "line 1, column 4"),
        ("G#K\nDSN", "line 2, column 3"),
    ],
)
def test_a_spook_that_cannot_move_blocks_the_way(text, place):
    with pytest.raises(LevelError, match=f"{place}: .* cannot be won"):
        parse(text, "")


def test_the_route_goes_round_a_spook_that_cannot_move():
    run = Run(parse("S.N.G\n.###.\n.###.\n.....", ""))
    assert ", 10 steps" in check(run) and pilot.play(run)


def test_random_mazes_that_are_ok_can_be_won(monkeypatch):
    monkeypatch.setattr(pilot, "TRIES", 60)
    verdicts = Counter(check_study.verdict(seed, play_refused=False) for seed in range(30))
    assert verdicts.keys() == {"ok, and won", "refused"} and verdicts["ok, and won"] > 10


@pytest.mark.parametrize(("tile", "message"), [("G", "spooks and goals"), ("~", "more ice")])
def test_a_limit_is_named(tile, message):
    rows = ["SKJ" + "." * 96 + "G", *[tile * 100] * 101]
    with pytest.raises(LevelError, match=f"{message} than the limit of 10,000"):
        parse("\n".join(rows), "")
    assert parse("\n".join(rows[:100]), "").best_route
