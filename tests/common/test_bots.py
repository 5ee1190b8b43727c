"""Bots that go wrong, the table and the command line. The maze stands in for both games."""

import csv
import re
import subprocess
import sys

import filelock
import pytest

from common.assets import PACK
from common.bots import files
from common.bots.attempt import Attempt
from common.bots.contest import Contest
from ragdoll_maze import maze_file
from ragdoll_maze.__main__ import ABOUT as MAZE
from ragdoll_maze.rules import Run
from ramp_rally.__main__ import ABOUT as GOLF
from tests.helpers import command

MAP = "######\n#S  G#\n######"
GOOD = 'def steer(view):\n    return "right"\n'
# For each bot: its text, and how its fault begins after the file's name.
FAULTY = {
    "raises": ("def far():\n    return 1 / 0\ndef steer(view):\n    far()", ", line 2: ZeroDivisionError"),
    "word": ("def steer(view):\n    if view:\n        return 'north'\n    return 'up'", ", line 3: steer() returned 'north'"),
    "list": ("def steer(view):\n    return ['up']", ", line 2: steer() returned ['up']"),
    "nothing": ("def steer(view):\n    pass", ", line 2: steer() returned None"),
    "syntax": ("\ndef steer(view)\n", ", line 2: SyntaxError"),
    "missing": ("steer = 3", ": it has no function steer"),
    "no view": ("def steer():\n    return 'up'", ": TypeError"),
    "exits": ("import sys\nsys.exit(0)", ", line 2: it called exit()"),
    "dies": ("import os\nos._exit(0)", ": its Python ended"),
    "asks": ("def steer(view):\n    return input()", ", line 2: RuntimeError: a bot cannot use input()"),
    "wall": ("def steer(view):\n    return 'up'", ", line 2: it goes in circles: it keeps walking into a wall at (1, 1)"),
    "to and fro": ("def steer(view):\n    return min(view.open)", ", line 2: it goes in circles: it keeps making the same 2 moves"),
    "cheats": ("def steer(view):\n    view.cell = view.goal", ", line 2: AttributeError"),
}  # fmt: skip
HANGING = {
    "at import é": "\nwhile True: pass",
    "asleep": "import time\ndef steer(view): time.sleep(999)",
    "in C": "import re\ndef steer(view): re.match('(a+)+$', 'a' * 99 + 'b')",
}


def run():
    return Run(maze_file.parse(MAP, "test"))


def write(folder, name, text):
    (folder / f"{name}.py").write_bytes(text.encode())
    return folder / f"{name}.py"


def test_a_table_ranks_the_good_and_explains_the_rest(tmp_path, capsys):
    for name, (text, _) in FAULTY.items():
        write(tmp_path, name, text)
    write(tmp_path, "notepad", "\ufeff" + GOOD.replace("\n", "\r\n"))
    write(tmp_path, "_helper", "WAY = 'right'")
    write(
        tmp_path,
        "random",
        "import random, _helper\nrandom.random()\ndef steer(view):\n    print('at', view.cell)\n    return _helper.WAY",
    )
    write(
        tmp_path,
        "a slow one",
        "ways = ['right'] * 9 + ['up']\ndef steer(view):\n    view.open.add('up')\n    return ways.pop()",
    )
    shown = run()
    contest = Contest(MAZE, files.bots_in(tmp_path, MAZE), shown, 1)
    contest.play()
    ranking = contest.ranking()
    assert [(place, result.file.stem) for place, result in ranking[:3]] == [
        ("1", "notepad"),
        ("1", "random"),
        ("3", "a slow one"),
    ]
    assert {result.file.stem for place, result in ranking if place == "-"} == FAULTY.keys()
    for name, (_, fault) in FAULTY.items():
        assert f"{name}.py{fault}" in contest.table()
    assert capsys.readouterr().out == "at (1, 1)\nat (2, 1)\nat (3, 1)\n"
    assert shown.time == 0 and not shown.assisted


def test_bots_that_never_return_are_found_out_and_leave_no_process(tmp_path):
    attempts = [Attempt(write(tmp_path, *bot), MAZE.seat_at(run()), 1) for bot in HANGING.items()]
    assert not any(attempt.ready(deadline=0) for attempt in attempts)  # a frame is not held up
    # This game is killed while its bot is stuck. The bot holds a lock for as long as it lives.
    lock = filelock.FileLock(tmp_path / "alive")
    text = f"import filelock, time\nwith filelock.FileLock({lock.lock_file!r}):\n    print('stuck')\n    time.sleep(999)"
    stuck = write(tmp_path, "orphan", text)
    script = (
        "import os, sys, time, pathlib, common.bots.process as p\n"
        "bot = p.Process(pathlib.Path(sys.argv[1]), 'steer', 1); bot.send(None)\n"
        "while not bot.printed: time.sleep(0.01)\n"
        "os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, stuck], cwd=PACK, check=True, timeout=60)
    for attempt in attempts:
        fault = attempt.play().fault
        assert fault.place == f"{attempt.file.name}, line 2" and "no answer in 5 seconds" in fault.message
        assert attempt.process.child.poll() is not None
    with lock.acquire(timeout=60):
        assert lock.is_locked


def test_headless_prints_the_result_and_exits_by_it(tmp_path):
    data = tmp_path / "run.csv"
    result = command("ragdoll_maze", "--headless", "--bot", "starter", "--csv", data)
    assert (result.returncode, result.stdout, result.stderr) == (
        0,
        "starter.py: finished in 33.3s, 80 steps\n",
        "",
    )
    assert float(list(csv.DictReader(data.read_text().splitlines()))[-1]["time"]) == pytest.approx(
        33.3, abs=0.1
    )

    result = command("ramp_rally", "--headless", "--bot", GOLF.folder / "bots", "--seconds", 1)
    assert result.returncode == 1 and result.stdout.count("its time ran out, after 1s") == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--bot nobody", "no file or folder nobody (built in: starter, explorer)"),
        ("--bot starter --check", "cannot go with --check"),
        ("--bot . --csv a.csv", "cannot go with a folder"),
        ("--bot starter --seconds 3", "go together"),
        ("--bot . --headless", "there are no bots"),
    ],
)
def test_bad_options_are_explained(options, message, tmp_path):
    result = command("ragdoll_maze", *options.split(), folder=tmp_path)
    assert result.returncode != 0 and message in result.stderr and "Traceback" not in result.stderr


def test_each_game_lists_its_own_bots_and_overwrites_none():
    made = [files.new_bot(about) for about in (MAZE, MAZE, GOLF)]
    broken = write(files.users_folder(), "zed", "def stear(view): pass")
    assert set(files.bots_in(files.users_folder(), MAZE)) == {made[0], made[1], broken}
    assert files.bots_in(files.users_folder(), GOLF) == [made[2], broken]


def test_the_manuals_bots_finish(tmp_path):
    examples = re.findall(r"```python\n(.*?)```", (PACK / "docs/bots.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "hole.toml").write_text("[[hole]]\npar = 3\ntee = [0, -6]\ncup = [1, 4]")
    for about, rules, text in zip(
        (MAZE, GOLF), (run(), GOLF.load(tmp_path / "hole.toml", 1)), examples, strict=True
    ):
        assert Attempt(write(tmp_path, "example", text), about.seat_at(rules), 1).play().fault is None
