"""Bots that go wrong, the table and the command line. The maze stands in for both games."""

import csv
import errno
import os
import re
import zipfile
from pathlib import Path

import pytest

from common.bots import files
from common.bots.adapter import adapter_for
from common.bots.bot_run import BotRun
from common.bots.contest import Contest, contest, levels_for, marking, tables
from common.folders import PACK
from ragdoll_maze.__main__ import INFO as MAZE
from ragdoll_maze.levels import maze_file
from ragdoll_maze.rules import Run
from ramp_rally.__main__ import INFO as GOLF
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
    "waits for a child": "import multiprocessing as m, time\ndef steer(view): m.Pool(1).apply(time.sleep, [999])",
    "in C": "import re\ndef steer(view): re.match('(a+)+$', 'a' * 99 + 'b')",
}


def run():
    return Run(maze_file.parse(MAP, "test"))


def write(folder, name, text):
    (folder / f"{name}.py").write_bytes(text.encode())
    return folder / f"{name}.py"


@pytest.fixture
def played(home, monkeypatch):
    """Plays a folder's bots on MAP, or on other maps."""
    monkeypatch.setattr(contest, "MOST_WORKERS", 1)  # each takes most of a second to start

    def play(folder, *maps):
        levels = [home / f"maze {number}.txt" for number, _ in enumerate(maps or [MAP], 1)]
        for level, text in zip(levels, maps or [MAP], strict=True):
            level.write_text(text)
        table = Contest(MAZE, files.bots_in(folder, MAZE), levels, 1)
        assert table.wait(120) and table.is_over
        return table

    return play


def test_a_table_ranks_the_good_and_explains_the_rest(tmp_path, capsys, played):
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
    table = played(tmp_path)
    ranking = table.ranking()
    assert [(place, entry.file.stem) for place, entry, _ in ranking[:3]] == [
        (1, "notepad"),
        (1, "random"),
        (3, "a slow one"),
    ]
    faults = {entry.file.stem: str(marks[0].result.fault) for _, entry, marks in ranking[3:]}
    assert faults.keys() == FAULTY.keys()
    for name, (_, fault) in FAULTY.items():
        assert faults[name].startswith(f"{name}.py{fault}") and fault.lstrip(",: ") in tables.table(table)
    assert capsys.readouterr().out == "at (1, 1)\nat (2, 1)\nat (3, 1)\n"


def test_an_error_shows_the_calls_and_the_decisions_that_led_to_it(tmp_path):
    write(
        tmp_path, "_help", "import random\ndef pick(n):\n    return pick(n - 1) if n else random.choice([])"
    )
    text = "from _help import pick\ndef steer(view):\n    return 'right' if view.cell < (3, 1) else pick(50)"
    result = BotRun(write(tmp_path, "é", text), adapter_for(MAZE, run()), 1).play()
    assert str(result).splitlines()[1:] == [
        "_help.py, line 3: IndexError: Cannot choose from an empty sequence",
        "    return pick(n - 1) if n else random.choice([])",
        "The calls that led to it:",
        "    é.py, line 3, in steer: return 'right' if view.cell < (3, 1) else pick(50)",
        "    _help.py, line 3, in pick (51 times): return pick(n - 1) if n else random.choice([])",
        "Its last decisions:",
        "    1. at (1, 1), open: right → 'right'",
        "    2. at (2, 1), open: left, right → 'right'",
        "    3. at (3, 1), open: left, right → no answer",
    ]


def test_a_class_is_ranked_over_levels_with_part_marks_and_saved(tmp_path, home, played):
    # In the second maze the gate is just over a wall from the start, and the true way leads away from it.
    around = "######\n#S   #\n#### #\n#G   #\n######"
    walks = {"=1+1": "rrrddlll", "far": "rrrd", "near": "rrrddll", "0012": "r"}
    for name, walk in walks.items():
        ways = [{"r": "right", "d": "down", "l": "left"}[letter] for letter in walk]
        write(tmp_path, name, f"ways = {ways}\ndef steer(view):\n    return ways.pop(0)")
    write(tmp_path, "still", "def steer(view):\n    raise ValueError('no letter: \\udce9')")
    table = played(tmp_path, MAP, around)
    rows = {entry.file.stem: (place, [one.marks for one in marks]) for place, entry, marks in table.ranking()}
    assert [place for place, _ in rows.values()] == [1, 2, 3, 4, None]
    assert list(rows) == ["=1+1", "near", "far", "0012", "still"] and min(rows["=1+1"][1]) > 90
    assert [marks[1] for _, marks in list(rows.values())[1:]] == [round(49 * n / 8, 1) for n in (7, 4, 1, 0)]
    report = tables.report(table)
    assert (
        "near.py, in maze 2: near.py, line 3: IndexError" in report and "Levels: 1 maze 1, 2 maze 2" in report
    )

    tables.save_workbook(table, home / "class.xlsx")
    sheet = zipfile.ZipFile(home / "class.xlsx").read("xl/worksheets/sheet1.xml").decode()
    assert "<t>=1+1.py</t>" in sheet and "<f>" not in sheet
    assert f'<c r="C2"><v>{table.ranking()[0].average:g}</v>' in sheet


def test_a_bot_that_is_too_slow_twice_keeps_its_part_marks_and_plays_no_more(tmp_path, monkeypatch):
    monkeypatch.setattr(marking, "THINKING_LIMIT", 0.3)
    (tmp_path / "maze.txt").write_text(MAP)
    slow = write(
        tmp_path,
        "slow",
        "import time\ndef steer(view):\n    time.sleep(0.3 * (view.cell > (1, 1)))\n    return 'right'",
    )
    marks = list(marking.mark_levels(marking.Terms(MAZE, [tmp_path / "maze.txt"] * 3, 1, None), slow))
    assert [mark.marks for mark in marks] == [16.3, 16.3, 0] and "too slow" in marks[0].result.fault.message
    assert marks[2].result.progress == "not played"


def test_levels_are_the_usual_ones_or_those_named_or_those_in_a_folder(tmp_path):
    hand_in(tmp_path, {"a.txt": MAP, "more/b.txt": MAP})
    assert len(levels_for(MAZE)) == 6 and len(levels_for(GOLF)) > 1
    assert [level.stem for level in levels_for(MAZE, ["classic", str(tmp_path), "classic"])] == [
        "classic",
        "a",
        "b",
    ]


def test_bots_that_never_return_are_found_out_and_leave_no_process(tmp_path):
    attempts = [BotRun(write(tmp_path, *bot), adapter_for(MAZE, run()), 1) for bot in HANGING.items()]
    assert not any(bot_run.ready(deadline=0) for bot_run in attempts)  # a frame is not held up
    for bot_run in attempts:
        fault = bot_run.play().fault
        assert fault.place == f"{bot_run.file.name}, line 2" and "no answer in 5 seconds" in fault.message
        assert bot_run.result.was_too_slow and bot_run.result.calls[-1].startswith(fault.place)
        assert bot_run.process.child.poll() is not None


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

    options = ("--headless", "--bot", GOLF.folder / "bots", "--seconds", 1, "--xlsx", tmp_path / "a.xlsx")
    result = command("ramp_rally", "classic", *options)
    assert b"patient.py" in zipfile.ZipFile(tmp_path / "a.xlsx").read("xl/worksheets/sheet1.xml")
    assert result.returncode == 1 and result.stdout.count("its time ran out, after 1s") == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--bot nobody", "no file or folder nobody (built in: starter, explorer, mapper)"),
        ("--bot starter --check", "cannot go with --check"),
        ("--bot . --csv a.csv", "cannot go with a folder"),
        ("--bot starter --seconds 3", "go together"),
        ("--bot . --headless", "there are no bots"),
        ("classic leapfrog --bot starter --headless", "give one level"),
    ],
)
def test_bad_options_are_explained(options, message, tmp_path):
    result = command("ragdoll_maze", *options.split(), folder=tmp_path)
    assert result.returncode != 0 and message in result.stderr and "Traceback" not in result.stderr


def test_each_game_lists_its_own_bots_and_overwrites_none():
    made = [files.new_bot(info) for info in (MAZE, MAZE, GOLF)]
    broken = write(files.users_folder(), "zed", "def stear(view): pass")
    for info, own in ((MAZE, made[:2]), (GOLF, made[2:])):
        entries = files.bots_in(files.users_folder(), info)
        assert {entry.file for entry in entries if not entry.problem} == {*own, broken}
        assert {entry.problem for entry in entries} == {"", "it is a bot for the other game"}


def hand_in(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_the_table_lists_all_that_was_handed_in_and_no_litter(tmp_path, played):
    rows = {
        "ann/bot.py": (GOOD, "finished in"),
        "ben/week 1/bot.py": ("import _way\ndef steer(view):\n    return _way.WAY", "finished in"),
        "cy/bot.py": ("def steer(view):\n    1 / 0", "bot.py, line 2: ZeroDivisionError"),
        "cy/setup.py": (f"open({str(tmp_path / 'ran')!r}, 'w')", "did not run: it has no function steer"),
        "di.PY.txt": ("", "did not run: its name must end in .py: rename it to di.py"),
        "ed.txt": (GOOD, "rename it to ed.py"),
        "flo": (GOOD, "rename it to flo.py"),
        "gus.zip": ("PK", "did not run: it is an archive"),
        "hal.ipynb": ("{}", "did not run: it is a notebook"),
        "ivy.docx": ("PK", "did not run: it is not a .py file"),
    }
    litter = (
        "_shared/a.py __MACOSX/._a.py ann/__pycache__/b.pyc .DS_Store jo/Thumbs.db env/pyvenv.cfg env/a.py"
    )
    hand_in(tmp_path, {name: text for name, (text, _) in rows.items()} | dict.fromkeys(litter.split(), GOOD))
    hand_in(tmp_path, {"ben/week 1/_way.py": "WAY = 'right'"})
    (tmp_path / "ann/loop").symlink_to(tmp_path)
    (tmp_path / "kit.py").symlink_to(tmp_path / "gone")
    rows |= {
        "jo/": ("", "there is no bot in this folder"),
        "kit.py": ("", "did not run: it is a broken link"),
    }
    lines = tables.table(played(tmp_path)).splitlines()[1:]
    table = {re.split(" {2,}", line.strip())[1]: line for line in lines}
    assert table.keys() == rows.keys() and not (tmp_path / "ran").exists()
    for name, (_, words) in rows.items():
        assert words in table[name]


@pytest.mark.parametrize(
    ("names", "fails"), [("a.py notes.txt a.zip", False), ("a.py b.py.txt", True), ("a.zip", True)]
)
def test_only_a_bot_that_did_not_run_fails_the_folder(names, fails, tmp_path, played):
    hand_in(tmp_path, {name: GOOD if ".py" in name else "hello" for name in names.split()})
    assert played(tmp_path).all_finished != fails


def test_a_folder_that_may_not_be_read_is_a_row(tmp_path, monkeypatch, played):
    hand_in(tmp_path, {"locked/a.py": GOOD, "open/a.py": GOOD})
    iterdir = Path.iterdir

    def refuse(folder):
        if folder.name == "locked":
            raise PermissionError(errno.EACCES, "Permission denied")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", refuse)
    assert [(entry.name, entry.problem) for entry in files.bots_in(tmp_path, MAZE)] == [
        ("locked", "it cannot be read: Permission denied"),
        ("open/a.py", ""),
    ]
    assert "did not run: it cannot be read" in tables.table(played(tmp_path / "locked"))


def test_a_new_bot_on_a_full_disk_leaves_no_file(monkeypatch):
    def full(_file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        files.new_bot(MAZE)
    assert list(files.users_folder().iterdir()) == []


def test_the_manuals_bots_finish(tmp_path):
    examples = re.findall(r"```python\n(.*?)```", (PACK / "docs/teach/bots.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "hole.toml").write_text("[[hole]]\npar = 3\ntee = [0, -6]\ncup = [1, 4]")
    for info, rules, text in zip(
        (MAZE, GOLF), (run(), GOLF.load(tmp_path / "hole.toml", 1)), examples, strict=True
    ):
        assert BotRun(write(tmp_path, "example", text), adapter_for(info, rules), 1).play().fault is None
