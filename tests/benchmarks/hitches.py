"""The worst frame after each thing that a player can do, the first time included."""

from functools import partial

from ramp_rally.rules.round.generated import GeneratedRound
from tests.benchmarks import players, samples
from tests.benchmarks.inside import in_game, timed, wait
from tests.benchmarks.players import point_at, press
from tests.benchmarks.report import row
from tests.helpers import GAMES

AFTERMATH = 8  # frames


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
        yield "open a course", [partial(p.open, course)]
        yield "tee off", [press(p, "enter")]
        for _ in range(2):
            yield "next hole", win_hole(p)
        if not isinstance(p.rules, GeneratedRound):
            yield "choose a hole to practise", [partial(p.rules.practise, 1)]
            for _ in p.rules.course.holes:
                yield "choose a hole to practise", [press(p, "n")]
            yield "a shot", players.shoot(p)
            yield "undo", [press(p, "u")]


def maze(p):
    yield "walk to the gate", players.walk(p)
    yield "walk to the gate", wait(AFTERMATH)
    yield "restart", [press(p, "r")]
    for level in p.info.built_in_levels()[1:]:
        yield "open a maze", [partial(p.open, level)]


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
        yield "open a scene", [partial(p.open, level)]


def shared(p):
    for name, key in 2 * [("open the menu", "escape"), ("open the lab", "l")]:
        yield name, [press(p, key)]
        yield name.replace("open", "close"), [press(p, key)]


SCRIPTS = {"ramp_rally": golf, "ragdoll_maze": maze, "drop_dummy": sandbox}


def try_everything(p):
    worst = {}
    timed(p, wait(60))  # nobody is quicker than this
    for script in (shared, SCRIPTS[p.info.package]):
        for name, actions in script(p):
            worst[name] = max(worst.get(name, 0), *timed(p, actions), *timed(p, wait(AFTERMATH)))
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
            row(f"{game}: {name}", worst, "ms", at_most=50)
