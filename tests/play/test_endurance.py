"""A short run of the monkey. docs/maintain/developing.md says how to run a long one."""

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
        monkey.play(moves=60 if game == "ragdoll_maze" else 120)
        for racing in (False, True) if game == "ragdoll_maze" else ():  # in a puzzle, with a step to go back
            window = monkey.window
            window.do(lambda p: (p.app.session.set_racing(racing), p.open(p.info.find_level("heave-ho"))))
            window.do(lambda p: p.step(400))
            window.hold("d", lambda p: getattr(p.rules, "runs", [p.rules])[0].can_step_back)
            monkey.play(moves=monkey.counts.total() + 30)
    finally:
        monkey.window.close()
