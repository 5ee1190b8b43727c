"""The worst frame after each thing that a player can do, the first time included."""

from functools import partial

from tests.benchmarks import players
from tests.benchmarks.inside import in_game, timed, wait
from tests.benchmarks.players import point_at, press
from tests.benchmarks.report import row
from tests.helpers import GAMES

AFTERMATH = 8  # frames


def golf(app):
    rules = app.game.rules
    yield "tee off", [press(app, "enter")]
    yield "a shot", players.shoot(app)
    yield "restart", [app.restart]
    for course in app.info.built_in_levels():
        yield "open a course", [partial(app.session.open, course)]
        rules = app.game.rules
        yield "next hole", [partial(rules.practise, 1)]
        for _ in rules.course.holes:
            yield "next hole", [press(app, "n")]
        yield "a shot", players.shoot(app)
        yield "undo", [press(app, "u")]


def maze(app):
    yield "walk to the gate", players.walk(app)
    yield "walk to the gate", wait(AFTERMATH)
    yield "restart", [press(app, "r")]
    for level in app.info.built_in_levels()[1:]:
        yield "open a maze", [partial(app.session.open, level)]


def sandbox(app):
    keys = [kind.key for kind in app.game.rules.kinds.values() if len(kind.key) == 1]
    for number in range(5):
        point_at(app, (2 * number - 4, 0, -3))
        yield "spawn", [press(app, "left mouse down"), press(app, "left mouse up")]
    for key in keys:
        yield "spawn", [press(app, key)]
    yield "blast", [press(app, "x")]
    for _ in range(3):
        yield "undo", [press(app, "u")]
    yield "reset", [press(app, "r")]
    for level in app.info.built_in_levels()[1:]:
        yield "open a scene", [partial(app.session.open, level)]


def shared(app):
    for name, key in 2 * [("open the menu", "escape"), ("open the lab", "l")]:
        yield name, [press(app, key)]
        yield name.replace("open", "close"), [press(app, key)]


SCRIPTS = {"ramp_rally": golf, "ragdoll_maze": maze, "drop_dummy": sandbox}
LOADS = ("open a course", "open a maze", "open a scene")  # these come from a menu, and have no target


def try_everything(app):
    worst = {}
    timed(app, wait(60))  # nobody is quicker than this
    for script in (shared, SCRIPTS[app.info.package]):
        for name, actions in script(app):
            worst[name] = max(worst.get(name, 0), *timed(app, actions), *timed(app, wait(AFTERMATH)))
    return worst


def worst_frames():
    """the worst frame after each action, in the better of two runs of the game"""
    for game in GAMES:
        runs = [in_game(game, try_everything) for _ in range(2)]
        for name in runs[0]:
            worst = min(run[name] for run in runs)
            row(f"{game}: {name}", worst, "ms", at_most=None if name in LOADS else 50)
