"""A short run of the monkey. docs/developing.md says how to run a long one."""

import pytest

from tests.helpers import GAMES
from tests.play.monkey import Monkey, wear


@pytest.mark.parametrize("game", GAMES)
def test_a_monkey_breaks_nothing_and_leaves_nothing_behind(display, tmp_path, game):
    monkey = Monkey(display, game, tmp_path, seed=1, draw_every=20)
    try:
        monkey.window.resize(320, 240)
        _, nodes = wear(monkey.window, 2)
        assert wear(monkey.window, 6)[1] == nodes
        monkey.play(moves=160)
    finally:
        monkey.window.close()
