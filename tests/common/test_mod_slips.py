"""A beginner's slips, each of which must be blamed on the right line, with what was expected."""

import pytest

from common.faults import describe
from tests.helpers import advance
from tests.mods import load, using, write_mod

TILE = """from common.kinematics import Vec
from common.stage import box
from ragdoll_maze.maze import Tile

count = 0


class Mud(Tile):
    characters = "M"
    solid = False
    reach = 9

    def block(self):
        return box(1, 1, 1)

    def place(self, maze, cell, elapsed):
        return maze.middle(cell)

    def on_step(self, level):
        pass
"""
OBSTACLE = """from common.kinematics import Circle, Vec
from ramp_rally.rules import Obstacle


class Mud(Obstacle):
    position: Vec

    def shape(self, time):
        return Circle(self.position, 1)
"""
BODY = """from drop_dummy.body import Body, Cuboid, Part


class Mud(Body):
    key = "k"
    bounce = 0.5

    def parts(self):
        return (Part(Cuboid(1, 1, 1), 2),)
"""
GAMES = {
    "ragdoll_maze": (TILE, "mazes/try.txt", "#####\n#SMG#\n#####"),
    "ramp_rally": (
        OBSTACLE,
        "courses/try.toml",
        "[[hole]]\npar = 2\ntee = [0, -9]\ncup = [0, 4]\n[[hole.mud]]\nposition = [3, 0]",
    ),
    "drop_dummy": (BODY, "scenes/try.toml", "[[mud]]\nposition = [0, 2, 0]"),
}
# What is changed, into what, the start of the line that is blamed, and part of the message.
SLIPS = {
    "ragdoll_maze": [
        (
            "block(self)",
            "block()",
            "def block",
            "block() has no self in its brackets: write def block(self):",
        ),
        ("on_step(self, level)", "on_step(self)", "def on_step", "write def on_step(self, level):"),
        (
            "on_step(self, level)",
            "on_step(self, level, dt)",
            "def on_step",
            "write def on_step(self, level):",
        ),
        ("def block", "def blok", "def blok", "did you mean block?"),
        ("def block", "def Block", "def Block", "did you mean block?"),
        ("def on_step", "def update", "def update", "did you mean on_step?"),
        ("def on_step", "def step", "def step", "did you mean on_step?"),
        ("def on_step", "def on_touch", "def on_touch", "did you mean touch?"),
        ("solid =", "sollid =", "sollid", "did you mean solid?"),
        ("characters =", "charcters =", "charcters", "did you mean characters?"),
        ("characters =", "character =", "class Mud", 'add characters = "X"'),
        ('    characters = "M"\n', "", "class Mud", 'add characters = "X"'),
        ('"M"', "5", "characters", "should be a valid string"),
        ("Mud(Tile)", "Mud", "class Mud", "write class Mud(Tile):"),
        (
            "    def on_step(self, level):\n        pass",
            "def on_step(self, level):\n    pass",
            "def on_step",
            "indent it",
        ),
        ("solid = False", "look = box(1, 1, 1)", "look =", "starts with def look(self):"),
        ("solid = False", "def solid(self): return True", "def solid", "as in solid = False"),
        ("solid = False", "solid = false", "solid", "Did you mean False?"),
        ("reach = 9", 'reach = "far"', "reach", "should be a valid number"),
        ('"M"', "“M”", "characters", 'straight "quotes"'),
        ("    solid", "\tsolid", "solid", "same number of spaces"),
        (
            "return maze.middle(cell)",
            "maze.middle(cell)",
            "def place",
            "should return a Vec(x, z). It gave nothing",
        ),
        ("pass", "count += 1", "count +=", "keep it on self"),
        ("pass", "self.hits += 1", "self.hits", "give it a first value"),
        ("pass", "print(reach)", "print", "Did you mean self.reach?"),
        ("pass", "level.sey('hi')", "level.sey", "Did you mean say?"),
        ("pass", "level.say('Steps: ' + 3)", "level.say", 'f"Score: {number}"'),
        ("pass", "sphere(1)", "sphere", "from common.stage import sphere"),
        ("pass", "print(Callable)", "print", "from collections.abc import Callable"),
        ("pass", "print(STEP)", "print", "from common.simulation import STEP"),
        ("pass", "print(Cell)", "print", "from ragdoll_maze.maze import Cell"),
        ("pass", "print(Piece)", "print", "from ragdoll_maze.puzzle import Piece"),
        ("pass", "print(Sequence)", "print", "from ursina import Sequence"),
        ("pass", "random.random()", "random", "import random"),
        ("pass", "self.go()\n\n    def go():\n        pass", "self.go", "needs self first"),
        ("import box", "import bx", "from common.stage", "Did you mean box?"),
        ("import box", "import box, Entity", "from common.stage", "from ursina import Entity"),
        ("count = 0", "import helpers", "import helpers", "from ragdoll_maze.entities.helpers import"),
        ("count = 0", "import usrina", "import usrina", "Did you mean ursina?"),
        ("count = 0", "input()", "input", "would freeze the game"),
        ("return box", "box", "def block", "does not return it"),
        (
            "    def on_step(self, level):\n        pass",
            "        def on_step(self, level):\n            pass",
            "def on_step",
            "inside place()",
        ),
        ("pass", "level.doll.velocity = 3", "level.doll", "should be a Vec(x, z)"),
        ("pass", "level.doll.position = (1, 2)", "level.doll", "should be a Vec(x, z)"),
        ("pass", "level.find(Wall)", "level.find", "from ragdoll_maze.entities.wall import Wall"),
        ("count = 0", "\0", "", "plain text"),
        ("reach = 9", "def touch(self, run, cell): pass", "def touch", "add reach = 0.6"),
        ("count = 0", "raise SystemExit", "raise", "this would close the game"),
    ],
    "ramp_rally": [
        (
            "import Obstacle\n",
            "import Obstacle\nfrom ursina import *\n",
            "from ursina",
            "Ursina's Circle hides the one from common.kinematics",
        ),
        (
            "from common.kinematics import Circle,",
            "from ursina import *\nfrom common.kinematics import",
            "return",
            "This Circle is Ursina's",
        ),
        ("Circle(self.position, 1)", "self.position", "def shape", "should return a Circle or a Box"),
        (
            "def shape(self, time):\n        return",
            "def other(self):\n        return",
            "class Mud",
            "needs a method that starts with def shape(self, time):",
        ),
        ("Circle(self.position, 1)", "Circle((3, 0), 1)", "def shape", "Vec"),
        ("Circle(self.position, 1)", 'Circle(self.position, "1")', "def shape", "number"),
        ("position: Vec", "position = Vec", "position", "write position: Vec"),
        ("self.position, 1", "self.postion, 1", "return", "Did you mean position?"),
    ],
    "drop_dummy": [
        ('"k"', '"K"', "key", "one small letter or one digit"),
        ("bounce", "bonce", "bonce", "did you mean bounce?"),
        ("def parts", "def part", "def part", "did you mean parts?"),
        ("bounce = 0.5", 'colors = "red"', "colors", "should be a valid tuple"),
        ("bounce = 0.5", "def __init__(self):\n        self.hits = 0", "def __init__", "on_start"),
        ("return (Part", "(Part", "def parts", "parts()"),
    ],
}


def play(game, folder, text):
    _, level, drawing = GAMES[game]
    files = {"entities/mud.py": text, "entities/helpers.py": "", level: drawing}
    with using(write_mod(folder, {f"{game}/{name}": text for name, text in files.items()})):
        try:
            advance(load(game, "try"), 0.05)
        except Exception as error:
            return describe(error)
    return None


@pytest.mark.parametrize(
    ("game", "old", "new", "line", "message"), [(game, *slip) for game in SLIPS for slip in SLIPS[game]]
)
def test_a_slip_is_blamed_on_its_line(tmp_path, game, old, new, line, message):
    assert old in GAMES[game][0]
    fault = play(game, tmp_path / "mine", GAMES[game][0].replace(old, new, 1))
    assert fault.place.startswith(f"mine/{game}/entities/mud.py, line ")
    assert fault.code.startswith(line) and message in fault.message, str(fault)


def test_a_modders_own_names_are_no_slips(tmp_path):
    helpers = """self.blocks(), Bag().look()

    def blocks(self):
        return self.solids

    def placed(self):  # never used, but place() is here as well
        pass

    solids = 3
    looks: int = 2


class Bag:
    def look(self):
        pass
"""
    assert play("ragdoll_maze", tmp_path, TILE.replace("pass", helpers)) is None
