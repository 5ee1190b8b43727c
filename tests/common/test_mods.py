"""Mods as folders and zips: laying them over the pack, unzipping them, and turning them on."""

import json
import shutil
import sys
import zipfile

import pytest

from common.faults import ModError, describe
from common.mods import archive, layers
from common.mods.fingerprint import code_fingerprint
from common.mods.library import Mod, find_mod
from common.storage.mod_switches import ModSwitches
from common.storage.saved import Saved
from tests.helpers import command
from tests.mods import info_of, load, using, write_mod

MAZE = info_of("ragdoll_maze")
MUD = 'from ragdoll_maze.maze import Tile\nclass Mud(Tile):\n    characters = "M"\n'
SWAMP = {"ragdoll_maze/entities/mud.py": MUD, "ragdoll_maze/mazes/bog.txt": "#####\n#SMG#\n#####"}
PROP = """from drop_dummy.body import Body, Cuboid, Part
class {}(Body):
    key = "{}"
    def parts(self):
        return (Part(Cuboid(1, 1, 1), 2),)
"""


def write_zip(path, files):
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as opened:
        for name, text in files.items():
            opened.writestr(name, text)
    return path


def built_in(name):
    return (MAZE.folder.parent / name).read_text("utf-8")


def test_two_mods_add_and_replace_things_and_levels(tmp_path):
    other = {
        "ragdoll_maze/entities/Wall.PY": "\ufeff"
        + built_in("ragdoll_maze/entities/wall.py").replace("HEIGHT = 0.95", "from .sizes import HEIGHT"),
        "ragdoll_maze/entities/sizes.py": "HEIGHT = 3",
        "ragdoll_maze/entities/pair.py": MUD.replace("Mud", "Keg").replace('"M"', '"k"')
        + 'class Bell(Tile):\n    characters = "!"',
        "ragdoll_maze/mazes/classic.txt": "#######\n#SMK!G#\n#######",
    }
    with using(write_mod(tmp_path / "a", SWAMP), write_mod(tmp_path / "b", other)):
        maze = load("ragdoll_maze").maze
        assert [type(maze[x, 1]).__name__ for x in (2, 3, 4)] == ["Mud", "Keg", "Bell"]  # K was the key's
        assert sys.modules["ragdoll_maze.entities.wall"].HEIGHT == 3
        assert len(MAZE.levels()) == len(MAZE.built_in_levels()) + 1
    assert not list(tmp_path.rglob("__pycache__")) and load("ragdoll_maze").maze.columns > 7


def test_a_file_with_several_things_and_keys_that_were_built_in(tmp_path):
    things = PROP.format("BigRock", "r") + PROP.format("Barrel", "b")
    scene = "[[big_rock]]\nposition = [0, 2, 0]\n[[barrel]]\nposition = [3, 2, 0]\n[[things]]\nposition = [6, 2, 0]"
    with using(
        write_mod(tmp_path, {"drop_dummy/entities/things.py": things, "drop_dummy/scenes/x.toml": scene})
    ):
        from drop_dummy import actions

        sandbox = load("drop_dummy", "x")
        assert [type(actor.body).__name__ for actor in sandbox.actors] == ["BigRock", "Barrel", "Barrel"]
        assert (sandbox.kinds["barrel"].key, sandbox.kinds["cube"].key, actions.RESET.bound) == ("b", "", ())
    assert load("drop_dummy").kinds["cube"].key == "b" and actions.RESET.bound == ("r",)


@pytest.mark.parametrize("name", ["ragdoll_maze/entities/mud.py", "assets/mud.png", "common/theme.py"])
def test_a_file_in_two_mods_is_a_clash_unless_it_is_the_same(tmp_path, name):
    mods = [write_mod(tmp_path / mod, {name: "A = 1"}) for mod in "ab"]
    with using(*mods):
        layers.check_clashes("ragdoll_maze")
        write_mod(mods[1], {name: "A = 22"})
        with pytest.raises(ModError) as caught:
            layers.check_clashes("ragdoll_maze")
        assert str(describe(caught.value)).startswith(f"b/{name}: a/{name} has the same name")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("entities/mud.py.txt", "with the name mud.py"),
        ("mud.py", "go in ragdoll_maze/entities"),
        ("rules/run.py", "go in"),
    ],
)
def test_a_file_that_would_never_be_read_is_named(tmp_path, name, message):
    with using(write_mod(tmp_path, {f"ragdoll_maze/{name}": MUD})), pytest.raises(ModError, match=message):
        load("ragdoll_maze")


@pytest.mark.parametrize(
    "rename",
    [str, "swamp/{}".format, "./a/b/{}".format, str.upper, lambda name: f"Zoë/{name}".replace("/", "\\")],
)
def test_zips_as_people_make_them(tmp_path, rename):
    junk = {"__MACOSX/swamp/ragdoll_maze/entities/._mud.py": "\0", ".DS_Store": "", "Thumbs.db": ""}
    with using(
        write_zip(tmp_path / "Swamp.ZIP", junk | {rename(name): text for name, text in SWAMP.items()})
    ):
        assert type(load("ragdoll_maze", "bog").maze[2, 1]).__name__ == "Mud"


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        *(
            ({name: "", **SWAMP}, "outside its own folder")
            for name in ("../x", "a\\..\\..\\x", "/x", "C:/x", ".. /x")
        ),
        ({"mud.py": MUD}, "as in my-mod/ragdoll_maze/entities/mud.py"),
        ({"swamp/mud.py": MUD, "swamp/README": ""}, "as in my-mod/ragdoll_maze/entities/mud.py"),
        ({"a/assets/x.png": "", "b/assets/y.png": ""}, "several mods"),
        ({"inner.zip": ""}, "inner.zip must be unpacked"),
        ({**SWAMP, "common/launch/start.py": ""}, "whole copy of the game"),
        ({"assets/big": "0" * 1_000_001}, "limit"),
        ({"assets/a": "", "assets/a/b": ""}, "cannot be read"),
        ({}, "needs a folder called"),
    ],
)
def test_a_zip_that_cannot_be_used_says_why(tmp_path, home, monkeypatch, files, problem):
    monkeypatch.setattr(archive, "LARGEST", 1)
    assert problem in Mod(write_zip(tmp_path / "bad.zip", files)).problem
    assert not list(home.rglob("x")) and not list(tmp_path.rglob("x"))


def test_a_damaged_zip_and_a_missing_one(tmp_path):
    (tmp_path / "half.zip").write_bytes(write_zip(tmp_path / "whole.zip", SWAMP).read_bytes()[:90])
    assert "damaged" in Mod(tmp_path / "half.zip").problem and "no such" in find_mod("nothing").problem


@pytest.mark.parametrize(("name", "write"), [("swamp", write_mod), ("swamp.zip", write_zip)])
def test_a_mod_stays_on_until_another_takes_its_name(home, name, write):
    def in_use(game="ragdoll_maze"):
        return [mod.name for mod in ModSwitches(info_of(game), []).in_use()]

    (home / "saved.json").write_text('{"format": 1, "best": {"ragdoll-maze": {"classic": 9}}}')
    path = write(home / "mods" / name, SWAMP)
    assert not in_use()
    ModSwitches(MAZE, []).turn(Mod(path), True, Saved(print))
    assert in_use() == [name] and not in_use("ramp_rally")
    assert json.loads((home / "saved.json").read_text())["best"] == {"ragdoll-maze": {"classic": 9}}
    shutil.rmtree(path, ignore_errors=True)
    write(path, SWAMP | {"README.md": "Another."})
    assert not in_use()


def test_only_a_mods_code_for_this_game_keeps_records_apart(tmp_path):
    wall = "ragdoll_maze/entities/wall.py"
    harmless = {
        wall: built_in(wall) + "# Mine.",
        "assets/a.png": "",
        "common/theme.py": "RED = 1",
        "ramp_rally/entities/a.py": "A = 1",
    }
    stock = code_fingerprint(MAZE)
    with using(write_mod(tmp_path, harmless)):
        assert code_fingerprint(MAZE) == stock
        write_mod(tmp_path, {"ragdoll_maze/entities/cheat.py": "import sys"})
        assert code_fingerprint(MAZE) != stock


def test_the_command_line_names_the_mod_that_a_level_needs(home, tmp_path):
    barrel = "print('It ran')\nfrom ramp_rally.entities.bumper import Bumper\nclass Barrel(Bumper): pass"
    course = "[[hole]]\npar = 2\ntee = [0, -9]\ncup = [0, 4]\n[[hole.barrel]]\nposition = [3, 0]"
    write_mod(
        home / "mods/my barrels",
        {"ramp_rally/entities/barrel.py": barrel, "ramp_rally/courses/yard.toml": course},
    )
    write_mod(home, {"courses/mine.toml": course, "courses/other.toml": course.replace("barrel", "zebra")})
    lines = command("ramp_rally", "--check", "mine", "yard", "other").stdout.splitlines()
    needs = (
        'it needs the mod "my barrels": turn it on under Make, Mods in the menu, or add --mod "my barrels"'
    )
    assert lines[:2] == [f"mine.toml: {needs}", f"yard: {needs}"] and "a mod that you do not have" in lines[2]


def test_a_built_in_level_that_a_mod_spoils_names_the_file(tmp_path):
    jump = "from ramp_rally.entities.bumper import Bumper\nclass Jump(Bumper): pass"
    write_mod(tmp_path / "hops", {"ramp_rally/entities/jump.py": jump})
    said = command("ramp_rally", "--check", "wilds", "--mod", tmp_path / "hops").stdout
    assert 'replaced by jump.py in "hops": rename the file' in said


def test_a_bot_and_a_theme_get_the_mod_too(tmp_path):
    files = {**SWAMP, "common/theme.py": 'RED = "#010203"'}
    bot = "from common import theme\nfrom ragdoll_maze.entities import mud\nprint(mud.Mud.characters, theme.RED, theme.WHITE)\n"
    (tmp_path / "bot.py").write_text(bot + 'def steer(view):\n    return "right"')
    mod = write_zip(tmp_path / "swamp.zip", files)
    result = command("ragdoll_maze", "bog", "--mod", mod, "--headless", "--bot", tmp_path / "bot.py")
    assert result.returncode == 0 and "M #010203 #ffffff" in result.stdout
