"""The worst frame after each thing that a player can do, the first time included."""

import itertools
import time
from functools import partial

from common.menus.loading import LoadingScreen
from ramp_rally.rules.round.generated import GeneratedRound
from tests.benchmarks import players, samples
from tests.benchmarks.inside import in_game, timed, wait
from tests.benchmarks.players import point_at, press
from tests.benchmarks.report import row
from tests.helpers import GAMES

AFTERMATH = 8  # frames


def covered(p, action):
    """An action behind the loading screen, as the menu does it."""
    return lambda: p.menu.opening("A level", action)()


def win_hole(p):
    number = p.rules.number
    yield p.rules.hole.win
    while p.rules.number == number:
        yield None


def golf(p):
    yield "tee off", [press(p, "enter")]
    yield "a shot", players.shoot(p)
    yield "restart", [p.restart]
    for course in p.info.built_in_levels():
        yield "open a course", [covered(p, partial(p.open, course))]
        yield "tee off", [press(p, "enter")]
        for _ in range(2):
            yield "next hole", win_hole(p)
        if not isinstance(p.rules, GeneratedRound):
            yield "choose a hole to practise", [covered(p, partial(p.rules.practise, 1))]
            for _ in p.rules.course.holes:
                yield "next hole, in practice", [press(p, "n")]
            yield "a shot", players.shoot(p)
            yield "undo", [press(p, "u")]


def maze(p):
    yield "walk to the gate", players.walk(p)
    yield "walk to the gate", wait(AFTERMATH)
    yield "restart", [press(p, "r")]
    for level in p.info.built_in_levels()[1:]:
        yield "open a maze", [covered(p, partial(p.open, level))]


def sandbox(p):
    keys = [kind.key for kind in p.rules.kinds.values() if len(kind.key) == 1]
    for number in range(5):
        point_at(p, (2 * number - 4, 0, -3))
        yield "spawn", [press(p, "left mouse down"), press(p, "left mouse up")]
    for key in keys:
        yield "spawn", [press(p, key)]
    yield "blast", [press(p, "x")]
    for _ in range(3):
        yield "undo", [press(p, "u")]
    yield "reset", [press(p, "r")]
    for level in p.info.built_in_levels()[1:]:
        yield "open a scene", [covered(p, partial(p.open, level))]


def shared(p):
    for name, key in 2 * [("open the menu", "escape"), ("open the lab", "l")]:
        yield name, [press(p, key)]
        yield name.replace("open", "close"), [press(p, key)]


SCRIPTS = {"ramp_rally": golf, "ragdoll_maze": maze, "drop_dummy": sandbox}


def try_everything(p):
    worst, drawn, draw_alone = {}, [], LoadingScreen._draw_alone

    def note_frame(screen):
        draw_alone(screen)
        drawn.append(time.perf_counter())

    def gaps(actions):
        """The ms from each frame to the next, those of a loading screen included."""
        for action in actions:
            drawn[:] = [time.perf_counter()]
            whole = timed(p, [action])[0]
            drawn.append(time.perf_counter())
            yield from (1000 * (end - start) for start, end in itertools.pairwise(drawn))
            if len(drawn) > 2:
                worst[f"{name}, all its frames"] = max(worst.get(f"{name}, all its frames", 0), whole)

    LoadingScreen._draw_alone = note_frame
    timed(p, wait(60))  # nobody is quicker than this
    for script in (shared, SCRIPTS[p.info.package]):
        for name, actions in script(p):
            worst[name] = max(worst.get(name, 0), *gaps(actions), *timed(p, wait(AFTERMATH)))
    return worst


def try_in_a_crowd(p):
    timed(p, wait(60))
    point_at(p, (2, 0, -3))
    keys = {"no action": "", "spawn": "space", "undo": "u", "reset": "r"}
    return {name: max(timed(p, [key and press(p, key), *wait(AFTERMATH)])) for name, key in keys.items()}


def worst_frames():
    """the worst frame after each action, in the better of two runs of the game"""
    jobs = {game: (game, try_everything) for game in GAMES}
    for game, job in (jobs | {"100 ragdolls": ("drop_dummy", try_in_a_crowd, samples.scene(100))}).items():
        runs = [in_game(*job) for _ in range(2)]
        for name in runs[0]:
            worst = min(run[name] for run in runs)
            row(f"{game}: {name}", worst, "ms", at_most=None if name.endswith("all its frames") else 50)
