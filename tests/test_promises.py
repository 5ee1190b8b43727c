"""What release 0.2.0 promised to mods, bots and players still holds.

release-0.2.0.zip has that release's entity files, searches, bots and levels, and the mods and bots that its
manual gave as examples. Never change it, nor the endings below, to make a test pass.
"""

import importlib
import json
import operator
import pkgutil
import random
import shutil
from pathlib import Path

import pytest

from common.folders import PACK
from common.kinematics import Vec, toward
from common.storage.saved import Saved
from tests.helpers import GAMES, advance, command
from tests.mods import load, using, write_mod

TESTS = Path(__file__).parent

# By module. A dot leads to a method, a class attribute or a key of a class.
NAMES = {
    "common.kinematics": """Vec Vec.length Vec.heading Vec.dot Vec.turned Vec.capped Vec.blended Vec.at_height
        toward Circle Box Contact Contact.normal Contact.depth Contact.velocity wave clamp""",
    "common.stage": """Solid Glow Model Model.moved Model.turned Model.scaled Model.painted
        box bar cylinder cone sphere capsule ring disc patch lathe""",
    "common.things": "Number Positive NotNegative Share Color",
    "common.theme": "NAVY WHITE GOLD YELLOW ORANGE RED PINK PURPLE BLUE CYAN TEAL GREEN mix",
    "common.simulation": "STEP",
    "ramp_rally.rules": """Fixture Ground Obstacle.solid Obstacle.shape Obstacle.span Obstacle.touch
        Obstacle.carry Obstacle.lift Obstacle.swallows Obstacle.parts Obstacle.bounds Obstacle.fault
        Obstacle.look Obstacle.animate Ball.bounce Hole.emit Hole.say Hole.send Hole.replay""",
    "ramp_rally.area": "Area.covers",
    "ramp_rally.bot_view": """View.ball View.cup View.try_shot View.hole View.par View.strokes View.time
        Place.x Place.z End.sunk End.lost""",
    "ragdoll_maze.maze": """CELL Cell Tile.characters Tile.character Tile.solid Tile.admits Tile.gives Tile.sends
        Tile.speed Tile.leads_to Tile.sound Tile.fault Tile.patrol Tile.place Tile.reach Tile.touch Tile.carry
        Tile.block Tile.look Tile.animate Tile.show Tile.track""",
    "ragdoll_maze.rules": "Run.emit Run.send_to Run.has_held Run.win",
    "ragdoll_maze.bot_view": "View.cell View.goal View.open View.bag View.spooks View.time",
    "drop_dummy.body": """Part Cuboid Capsule Body.parts Body.key Body.label Body.dropped Body.colors Body.group
        Body.friction Body.bounce Body.drag Body.spin_drag Body.sound Body.gloss Body.look Body.scale
        Body.comes_with Body.act""",
    "drop_dummy.fitting": """Fitting.key Fitting.label Fitting.hint Fitting.sound Fitting.colors Fitting.anchors
        Fitting.put_on Fitting.pull Fitting.look Fitting.length Fitting.radius Fitting.direction Fitting.lag""",
}
# What a mod finds on the objects that its hooks are given.
ATTRIBUTES = {
    "ramp_rally": """hole.ball.position hole.ball.velocity hole.ball.was_at hole.ball.height hole.ball.climb
        hole.layout.tee hole.layout.cup hole.state.time""",
    "ragdoll_maze": "doll.position doll.velocity maze.middle start state.spot.bag state.time",
}

# By course and seed: the finished holes' scores, and the strokes and the ball's place on the hole in play.
GOLF_ENDINGS = {
    ("classic", 1): ([2, 4, 3], 3, [0.0, 18.0]),
    ("classic", 2): ([3, 3, 3], 3, [0.0, 18.0]),
    ("garden", 1): ([2, 4, 2, 9, 3, 9], 7, [-13.81, 0.78]),
    ("wilds", 1): ([3, 9, 4, 3, 9, 10], 3, [-12.99, 1.32]),
}
# By maze and seed: whether it is won, the clock, the bag and the ragdoll's place.
MAZE_ENDINGS = {
    ("classic", 1): (True, 8.4, [], [8.61, -5.16]),
    ("plain-endless", 7): (True, 6.35, [], [5.68, -2.28]),
    ("02-three-keys", 1): (False, 40.1, ["▲", "◆", "●"], [-8.49, -6.24]),
    ("03-thin-ice", 1): (True, 15.69, [], [3.54, -5.75]),
    ("05-one-way-streets", 1): (True, 14.97, [], [10.87, -5.89]),
    ("08-islands", 1): (False, 40.1, [], [-8.37, 0.99]),
    ("09-night-watch", 1): (False, 40.1, [], [-3.62, 4.08]),
    ("12-cursed-castle", 1): (False, 40.1, ["●"], [-10.63, -1.71]),
}


def opened(game, level=None, seed=1):
    info = pkgutil.resolve_name(f"{game}.__main__:INFO")
    return info.load(info.find_level(level), seed)


@pytest.mark.parametrize("module", NAMES)
def test_every_name_in_the_manual_is_there(module):
    for name in NAMES[module].split():
        first, _, member = name.partition(".")
        found = getattr(importlib.import_module(module), first)
        assert not member or hasattr(found, member) or member in getattr(found, "model_fields", ()), name


@pytest.mark.parametrize("game", ATTRIBUTES)
def test_hooks_are_given_what_the_manual_says(game):
    assert None not in operator.attrgetter(*ATTRIBUTES[game].split())(opened(game))


@pytest.fixture(scope="module")
def modded(tmp_path_factory):
    """A copy of today's pack, with the files of 0.2.0 put in place of its own."""
    folder = tmp_path_factory.mktemp("modded")
    for package in ("assets", "common", *GAMES):
        shutil.copytree(PACK / package, folder / package)
    shutil.unpack_archive(TESTS / "release-0.2.0.zip", folder)
    return folder


def output_of(pack, game, *options, display=""):
    result = command(game, *options, display=display, folder=pack, env={"PYTHONPATH": str(pack)})
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize(
    ("game", "levels"),
    [
        ("ramp_rally", ["pillars", "classic"]),
        ("ragdoll_maze", ["muddy", "classic", "endless", "09-night-watch", "11-black-ice"]),
        ("drop_dummy", ["planks", "classic", "trampoline-park", TESTS / "drop_dummy/saved-1.toml"]),
    ],
)
def test_old_mods_and_levels_pass_check(modded, game, levels):
    assert output_of(modded, game, "--check", *levels).count(": ok, ") == len(levels)


@pytest.mark.parametrize(
    ("game", "level", "bot", "result"),
    [
        ("ramp_rally", "pillars", "manual.py", "finished in 3 strokes, par 2"),
        ("ragdoll_maze", "muddy", "explorer.py", "finished in 4.2s, 10 steps"),
    ],
)
def test_an_old_bot_plays_an_old_mod(modded, game, level, bot, result):
    assert result in output_of(modded, game, level, "--headless", "--bot", modded / game / "bots" / bot)


@pytest.mark.parametrize(
    ("game", "level"),
    [
        ("ramp_rally", "wilds"),
        ("ragdoll_maze", "12-cursed-castle"),
        ("drop_dummy", TESTS / "drop_dummy/saved-1.toml"),
    ],
    ids=GAMES,
)
def test_old_entity_files_are_drawn(modded, game, level, display, tmp_path):
    output_of(modded, game, level, "--frames", 3, "--screenshot", tmp_path / "shot.png", display=display)
    assert (tmp_path / "shot.png").exists()


def test_an_old_tile_may_use_names_that_tiles_have_since_gained(tmp_path):
    mud = """
from common.kinematics import Vec
from ragdoll_maze.maze import Tile
class Mud(Tile):
    characters = "M"
    position: Vec = Vec(0.1, 0)
    def hole(self):
        return self.position.x
"""
    write_mod(tmp_path, {"ragdoll_maze/entities/mud.py": mud, "muddy.txt": "#####\n#SMG#\n#####"})
    with using(tmp_path):
        assert load("ragdoll_maze", tmp_path / "muddy.txt").at((2, 1)).hole() == 0.1


def test_old_settings_and_records_open(home):
    """tests/common/test_records.py goes on to find each record, and its ghost, from its level."""
    shutil.copytree(TESTS / "common/stored-0.2.0", home, dirs_exist_ok=True)
    stored, saved = json.loads((home / "saved.json").read_text()), Saved(pytest.fail)
    assert stored["settings"].items() <= saved.contents.settings.model_dump().items()
    assert saved.contents.best == stored["best"]


def golf_ending(round, seed):
    """After thirty shots that are aimed roughly at the cup."""
    chance = random.Random(seed)
    round.tee_off()
    for _ in range(30):
        while not (round.can_shoot or round.finished):
            advance(round, 0.25)
        way = round.hole.layout.cup - round.hole.ball.position
        round.shoot(way.heading + chance.uniform(-8, 8), min(1, way.length / 30) * chance.uniform(0.6, 1))
    return round.scores, round.hole.state.strokes, rounded(round.hole.ball.position)


def maze_ending(run, seed):
    """After up to forty seconds of following the shortest route, with an unsteady hand."""
    chance = random.Random(seed)
    while run.time < 40 and not run.state.won:
        route = run.maze.solver.shortest(run.state.spot)[:2]
        way = run.maze.middle(route[-1].cell) - run.doll.position if route else Vec(0, 0)
        run.tilt(way + toward(chance.uniform(0, 360)) * 0.5)
        advance(run, 0.1)
    return (
        run.state.won,
        *rounded([run.state.elapsed]),
        sorted(run.state.spot.bag),
        rounded(run.doll.position),
    )


def rounded(numbers):
    return [round(number, 2) for number in numbers]


@pytest.mark.parametrize(("course", "seed"), GOLF_ENDINGS)
def test_a_seeded_round_ends_as_it_always_did(course, seed):
    assert golf_ending(opened("ramp_rally", course), seed) == GOLF_ENDINGS[course, seed]


@pytest.mark.parametrize(("maze", "seed"), MAZE_ENDINGS)
def test_a_seeded_run_ends_as_it_always_did(maze, seed):
    assert maze_ending(opened("ragdoll_maze", maze, seed), seed) == MAZE_ENDINGS[maze, seed]
