"""What a best result is kept under. stored-0.2.0 is a home folder that release 0.2.0 wrote: never edit it."""

import ast
import pkgutil
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from common.folders import PACK
from common.mods.fingerprint import code_fingerprint, rule_files
from common.mods.source import without_comments
from common.storage.records import Records, list_originals
from common.storage.saved import Saved
from ragdoll_maze.__main__ import INFO as MAZE
from ragdoll_maze.levels import ghost_file
from ramp_rally.__main__ import INFO as GOLF

STORED = Path(__file__).parent / "stored-0.2.0"
BOM = "\ufeff"
DECIDE_PLAY = ("kinematics", "rotations", "simulation", "things")  # of common's modules


def has_ghost(rules, name, result):
    return bool(ghost_file.load(name, rules.maze, result))


def best_of(info, name, variant=""):
    """The best result, as a newly opened game finds it."""
    level = info.find_level(name)
    rules = info.load(level, 1)
    records = Records(info, Saved(pytest.fail), rules)
    records.adopt(level, rules, has_ghost if info is MAZE else lambda *_: False)
    return records.results.get(records.name_of(level, rules) + variant)


@pytest.fixture
def stored(home):
    shutil.copytree(STORED, home, dirs_exist_ok=True)
    return home


def test_every_record_of_release_0_2_0_is_found(stored):
    mazes = {"hall": 2.025, "classic": 8.033, "01-lock-and-key": 34.942, "first-bot": 10.025}
    assert {name: best_of(MAZE, name) for name in mazes} == mazes
    assert [best_of(MAZE, name, " seed 1 maze 1") for name in ("plain-endless", "more")] == [5, 1.575]
    assert [best_of(GOLF, name) for name in ("classic", "putt", "garden")] == [9, 1, None]
    assert '"hall a70d3be9a884": 2.025' in (stored / "saved.json").read_text()  # a 0.2.0 copy still needs it


@pytest.mark.parametrize("opened_first", [False, True])
@pytest.mark.parametrize(
    ("info", "file", "edit", "result"),
    [
        (MAZE, "mazes/hall.txt", lambda text: BOM + text, 2.025),
        (MAZE, "mazes/hall.txt", lambda text: text + "\n", 2.025),
        (MAZE, "mazes/hall.txt", lambda text: text.replace("Straight on", "Keep going"), 2.025),
        (MAZE, "mazes/hall.txt", lambda text: text.replace("S    G", "S   G "), None),
        (GOLF, "courses/putt.toml", lambda text: BOM + text + "\n", 1),
        (GOLF, "courses/putt.toml", lambda text: text.replace("-4", "-5"), None),
    ],
)
def test_a_record_outlasts_any_edit_that_plays_the_same(stored, info, file, edit, result, opened_first):
    level = stored / file
    if opened_first:
        assert best_of(info, level.stem)
    level.write_text(edit(level.read_text("utf-8")), "utf-8")
    assert best_of(info, level.stem) == result


def test_a_level_keeps_its_record_under_a_new_name_and_hint(stored):
    assert best_of(GOLF, "putt") == 1
    level = (stored / "courses/putt.toml").rename(stored / "courses/tap in.toml")
    level.write_text(level.read_text() + 'hint = "Gently"\n')
    assert best_of(GOLF, "tap in") == 1


def test_a_mod_and_the_original_never_take_each_others_records(stored, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("common.storage.records.code_fingerprint", lambda info: "0123456789ab")
        assert [best_of(MAZE, name) for name in ("classic", "hall")] == [None, None]
    Saved(pytest.fail).record(MAZE.command, "hall a70d3be9a884 mod 0123456789ab", 0.1)
    assert best_of(MAZE, "hall") == 2.025


@pytest.fixture
def copy(tmp_path, monkeypatch):
    for package in ("common", "ragdoll_maze", "ramp_rally"):
        shutil.copytree(PACK / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr("common.game_info.PACK", tmp_path)
    return tmp_path


def append(file, text):
    with file.open("a", encoding="utf-8") as opened:
        opened.write(text)


@pytest.mark.parametrize("info", [MAZE, GOLF], ids=["maze", "golf"])
def test_only_a_change_to_how_it_plays_makes_a_mod(copy, info):
    original = code_fingerprint(info)
    kit = [file for file in (copy / "common").rglob("*.py") if file.stem not in DECIDE_PLAY]
    looks = [*info.folder.glob("view/*.py"), *info.folder.glob("ui/*.py"), info.folder / "game.py"]
    assert {"hud.py", "camera.py", "theme.py", "view.py"} <= {file.name for file in kit + looks}
    for file in kit + looks:
        append(file, "SIZE = 3\n")
    append(info.folder / "my_bot.py", f"import {info.package}.rules\nthis is not even Python")
    append(info.folder / "entities/notes.py", "import math\nprint('homework')\n")
    for file in rule_files(info):
        text = file.read_text("utf-8").replace('"""', '"""It\'s "new". ', 1).replace("  # ", "  # see ")
        file.write_text(BOM + text + "\n# One more comment\n", "utf-8", newline="\r\n")
    assert code_fingerprint(info) == original

    seen = {original}
    entity = info.folder / "entities/wall.py"
    for file, text in [
        (entity, "import homework\nHEIGHT = 9\n"),
        (info.folder / "entities/cheat.py", f"from {info.package} import my_bot\n"),
        (info.folder / "my_bot.py", " at all"),  # now that an entity imports it
        (info.folder / f"levels/{'maze' if info is MAZE else 'course'}_file.py", "LIMIT = '# 1'\n"),
        (info.folder / ("rules/run.py" if info is MAZE else "rules/hole.py"), "LIMIT = 1\n"),
        (copy / "common/kinematics.py", "ZERO = Vec(1, 1)\n"),
        (copy / "common/simulation.py", "STEP = 1\n"),
    ]:
        append(file, text)
        assert code_fingerprint(info) not in seen, file
        seen.add(code_fingerprint(info))


@pytest.mark.parametrize("info", [MAZE, GOLF], ids=["maze", "golf"])
def test_a_new_camera_shares_the_real_record_and_a_mod_never_replaces_it(copy, info):
    def finish_in(result):
        level = info.find_level(None)
        rules, saved = info.load(level, 1), Saved(pytest.fail)
        saved.record(info.command, Records(info, saved, rules).name_of(level, rules), result)

    (info.folder / "originals.txt").write_text(list_originals(info), "utf-8")
    finish_in(30)
    append(info.folder / "view/camera.py", "NEAREST = 3\n")
    assert best_of(info, None) == 30
    finish_in(20)

    wall = info.folder / "entities/wall.py"
    unmodded = wall.read_bytes()
    append(wall, "HEIGHT = 0.1\n")
    assert best_of(info, None) is None
    finish_in(1)
    assert best_of(info, None) == 1
    wall.write_bytes(unmodded)
    assert best_of(info, None) == Saved(pytest.fail).best(info.command, "classic") == 20


@pytest.mark.parametrize("info", [MAZE, GOLF], ids=["maze", "golf"])
def test_the_fingerprint_covers_all_that_a_level_loads_and_drops_only_comments(info):
    script = (
        f"import sys; from common.window.engine import start_engine; start_engine(sound=False)\n"
        f"from {info.package}.__main__ import INFO; INFO.load(INFO.find_level(None), 0)\n"
        "for module in list(sys.modules.values()): print(getattr(module, '__file__', ''))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=PACK, encoding="utf-8")
    loaded = {Path(line) for line in printed.splitlines() if Path(line).is_relative_to(info.folder)}
    files = rule_files(info)
    assert len(loaded) > 20
    assert {file.name for file in loaded - files if without_comments(file.read_text("utf-8"))} == {
        "__main__.py"
    }

    def tokens(tree):
        """Every name, operator and value, as Python's own parser sees them."""
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        leaves = (node for node in ast.walk(tree) if isinstance(node, ast.Name | ast.Constant | ast.operator))
        return sorted(ast.dump(node) for node in leaves if node not in docstrings)

    for file in files:
        source = file.read_text("utf-8")
        code = without_comments(source.replace('"""\n', '"""\n# a comment\n'))
        assert "a comment" not in code and '"""' not in code, file
        lines = code.splitlines()  # a body that was only a docstring needs a `pass` to be parsed
        for number, (line, after) in enumerate(zip(lines, [*lines[1:], ""], strict=False)):
            if line.endswith(":") and not after.startswith(line[: -len(line.lstrip())] + " "):
                lines[number] += " pass"
        assert tokens(ast.parse("\n".join(lines))) == tokens(ast.parse(source)), file


def test_drop_dummy_has_no_records_and_needs_no_originals():
    info = pkgutil.resolve_name("drop_dummy.__main__:INFO")
    assert best_of(info, None) is None and not (info.folder / "originals.txt").exists()
