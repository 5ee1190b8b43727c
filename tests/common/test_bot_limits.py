"""A bot's memory, and the processes that it starts."""

import contextlib
import subprocess
import sys
import time

import psutil
import pytest

from common.bots.adapter import adapter_for
from common.bots.bot_run import BotRun
from common.folders import PACK
from ragdoll_maze.__main__ import INFO as MAZE
from ragdoll_maze.levels import maze_file
from ragdoll_maze.rules import Run

# It starts a child, which leaves a grandchild behind in a session of its own, and ends.
WITH_DESCENDANTS = """\
import os, subprocess, sys, time
SLEEP = [sys.executable, "-S", "-c", "import time; time.sleep(99)"]
LEAVE = f"import subprocess; print(subprocess.Popen({SLEEP}, start_new_session=True, stdout=-3).pid)"
grandchild = int(subprocess.check_output([sys.executable, "-S", "-c", LEAVE]))
print(os.getpid(), subprocess.Popen(SLEEP).pid, grandchild, flush=True)
def steer(view):
    """


def bot_run(folder, text):
    (folder / "bot.py").write_text(text)
    return BotRun(
        folder / "bot.py", adapter_for(MAZE, Run(maze_file.parse("#####\n#S G#\n#####", "test"))), 1
    )


def living(printed):
    """Which of the three processes that the bot printed are still running."""
    ids = [int(word) for word in printed.split()]
    assert len(ids) == 3
    alive = []
    for number in ids:
        with contextlib.suppress(psutil.NoSuchProcess):
            alive += [number] if psutil.Process(number).status() != psutil.STATUS_ZOMBIE else []
    return alive


@pytest.mark.parametrize(
    "line",
    [
        "while True: kept.append('x' * 5_000_000)",
        "kept = [1] * 150_000_000",
        "kept = [1] * 10**15",
        "[p.wait() for p in [subprocess.Popen([sys.executable, '-c', EAT]) for _ in range(2)]]",
    ],
    ids=["growing", "all at once", "more than there is", "in two children"],
)
def test_a_bot_is_stopped_at_the_memory_limit(line, tmp_path):
    text = f"import subprocess, sys\nkept, EAT = [], 'import time; a = b\"a\" * 300_000_000; time.sleep(99)'\n{line}"
    fault = bot_run(tmp_path, text).play().fault
    assert fault.place == "bot.py, line 3" and "more than 500 MB of memory" in fault.message


def test_a_bot_within_the_limit_may_use_numpy_and_share_its_memory_with_children(tmp_path):
    text = (
        "import multiprocessing, numpy, time\n"
        "table = numpy.ones(20_000_000)\n"
        "children = [multiprocessing.Process(target=time.sleep, args=[0.2]) for _ in range(3)]\n"
        "[child.start() for child in children], [child.join() for child in children]\n"
        "def steer(view):\n    return 'right'"
    )
    assert bot_run(tmp_path, text).play().fault is None


def test_a_child_finds_the_bots_functions_when_started_as_on_windows_and_macos(tmp_path):
    text = (
        "import multiprocessing\n"
        "def way():\n    return 'right'\n"
        "def steer(view):\n"
        "    with multiprocessing.get_context('spawn').Pool(1) as pool:\n        return pool.apply(way)"
    )
    assert bot_run(tmp_path, text).play().fault is None


@pytest.mark.parametrize(
    ("ending", "fault"),
    [("return 'right'", "None"), ("1 / 0", "ZeroDivisionError"), ("os._exit(0)", "its Python ended")],
)
def test_descendants_end_with_the_bot(ending, fault, tmp_path):
    run = bot_run(tmp_path, WITH_DESCENDANTS + ending)
    assert fault in str(run.play().fault)
    assert living(run.process.printed) == []


def test_descendants_end_when_the_bot_is_stopped(tmp_path):
    run = bot_run(tmp_path, WITH_DESCENDANTS + "time.sleep(99)")
    while not run.process.printed.endswith("\n"):
        assert not run.ready(time.monotonic() + 0.01)
    assert len(living(run.process.printed)) == 3
    run.process.close()
    assert living(run.process.printed) == []


def test_descendants_end_when_the_game_is_killed_while_its_bot_is_stuck_in_c(tmp_path):
    (tmp_path / "bot.py").write_text(WITH_DESCENDANTS + "sum(range(10**15))")
    script = (
        "import pathlib, sys, time, common.bots.process as p\n"
        "p.Process(pathlib.Path(sys.argv[1]), 'steer', 1).send(None); time.sleep(99)"
    )
    command = [sys.executable, "-c", script, tmp_path / "bot.py"]
    with subprocess.Popen(command, cwd=PACK, stdout=subprocess.PIPE, text=True) as game:
        printed = game.stdout.readline()
        game.kill()
    give_up = time.monotonic() + 60
    while living(printed) and time.monotonic() < give_up:
        time.sleep(0.02)
    assert living(printed) == []
