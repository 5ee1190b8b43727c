"""No level text ends in a traceback or a hang: it loads and plays, or it is refused in words."""

import random
import re

import pytest

from common.levels.errors import LevelError
from drop_dummy.__main__ import INFO as DUMMY
from ragdoll_maze.__main__ import INFO as MAZE
from ramp_rally.__main__ import INFO as GOLF
from tests.helpers import advance

VALUES = [
    "0",
    "-1",
    "1e308",
    "1e-300",
    "999",
    "nan",
    "inf",
    "true",
    '"x"',
    "[]",
    "[[1]]",
    "{}",
    "{x=1}",
    "[0, 0]",
    "[1, 2, 3]",
]
VALUES += [
    "9" * 5000,
    "[" * 2000,
    "1979-05-27",
    "[[0, 0], [0, 0], [0, 0]]",
    "[[-9, -20], [9, 20], [9, -20], [-9, 20]]",
]
SCRAPS = [
    "\n",
    "\0",
    "\t",
    "#",
    "S",
    "G",
    "[[hole]]\n",
    "[[ball]]\n",
    "=",
    '"',
    "|",
    "o---o",
    "é",
    "\u2028",
    "\x0c",
    " ",
    "fairway = ",
]
MOUSE = "o---o---o---o\n| G         |\no---o   o   o\n|       |   |\no   o---o   o\n| S |       |\no---o---o---o\n"


def mangled(text, chance):
    for _ in range(chance.randint(1, 3)):
        at, way = chance.randrange(len(text) + 1), chance.randrange(5)
        values = list(re.finditer(r"(?<== ).*|-?\d+\.?\d*", text))
        if way < 2 and values:
            value = chance.choice(values)
            text = text[: value.start()] + chance.choice(VALUES) + text[value.end() :]
        elif way == 2:
            text = text[:at] + text[at + chance.choice([1, 5, 200]) :]
        elif way == 3 and (lines := text.splitlines(keepends=True)):
            lines.insert(chance.randrange(len(lines)), chance.choice(lines))
            text = "".join(lines)
        else:
            text = text[:at] + chance.choice(SCRAPS) + text[at + chance.randrange(2) :]
    return text


@pytest.mark.parametrize("info", [GOLF, MAZE, DUMMY], ids=lambda info: info.package)
def test_mangled_levels(info, tmp_path):
    chance, path = random.Random(1), tmp_path / info.find_level(None).name
    texts = [level.read_text("utf-8") for level in info.built_in_levels()] + [MOUSE] * (info is MAZE)
    loaded = 0
    for _ in range(500):
        path.write_text(mangled(chance.choice(texts), chance), "utf-8")
        try:
            simulation = info.load(path, 1)
        except LevelError as error:
            assert str(error).startswith(f"{path.name}: ") and len(str(error)) < 400
        else:
            advance(simulation, 0.05)
            loaded += 1
    assert 10 < loaded < 490  # both outcomes were tried
