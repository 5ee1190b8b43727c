"""A level is a document: it can be read, changed, checked and written, and its faults know their place."""

import re
import subprocess
import sys

import pytest

from common.folders import PACK
from common.levels.errors import LevelError, Place
from common.levels.toml.document import TomlDocument
from common.levels.toml.text import sections_of
from drop_dummy.__main__ import INFO as DUMMY
from drop_dummy.levels import scene_file
from ragdoll_maze.__main__ import INFO as MAZE
from ragdoll_maze.levels import maze_file
from ragdoll_maze.levels.maze_file import MazeDocument
from ramp_rally.__main__ import INFO as GOLF
from ramp_rally.levels import course_file

COURSE = """\
# Ann's course
Name = "Mine"  # for now

# An easy start
[[Hole]]
PAR = 3  # generous
tee = [0, -9]
cup = [0, 9]

# In the way
[[hole.bumper]]
position = [0, 0]

[[hole.ramp]]
position = [5, 0]

[[HOLE.Bumper]]  # off to the side
position = [-5, 0]

# The last
[[hole]]
par = 2
tee = [0, -9]
cup = [0, 9]
ramp = [{ position = [5, 0] }]  # inline
"""
FIRST, SECOND = (("hole", 0),), (("hole", 1),)


def shipped(*games):
    levels = [path for info in games for path in info.built_in_levels() + info.lesson_levels()]
    return pytest.mark.parametrize("level", levels, ids=lambda path: f"{path.parent.name}/{path.stem}")


@shipped(GOLF, DUMMY)
def test_a_shipped_toml_level_survives_changes_and_their_undoing(level, tmp_path):
    original = TomlDocument.read(level)
    last = sections_of(original.text)[-1].table
    changed = original.with_key(last, "extra", [1, 2]).with_table((), "more", {"size": 2})
    changed.write(tmp_path / level.name)
    again = TomlDocument.read(tmp_path / level.name)
    assert again == changed and again.tables()["more"] == [{"size": 2}]
    again.without_table((("more", 0),)).with_key(last, "extra", None).write(tmp_path / level.name)
    assert (tmp_path / level.name).read_text("utf-8") == level.read_text("utf-8")


@shipped(MAZE)
def test_a_shipped_maze_survives_a_change_and_its_undoing(level, tmp_path):
    document = maze_file.read(level)
    if "\ngenerate " not in level.read_text("utf-8"):  # or it has no map
        changed = document.with_cell((0, 0), "G")
        assert changed.rows() == ["G" + document.rows()[0][1:], *document.rows()[1:]]
        document = changed.with_cell((0, 0), "#")
    document.write(tmp_path / level.name)
    assert (tmp_path / level.name).read_text("utf-8") == level.read_text("utf-8")


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda course: course.with_key(FIRST, "par", 4), "PAR = 3", "PAR = 4"),
        (lambda course: course.with_key((), "name", "Ours"), '"Mine"', '"Ours"'),
        (lambda course: course.with_key(FIRST, "hint", "Go"), "\n\n# In the", '\nhint = "Go"\n\n# In the'),
        (lambda course: course.with_key((), "name", None), 'Name = "Mine"  # for now\n', ""),
        (lambda course: course.with_key((*FIRST, ("bumper", 1)), "position", (-6, 1)), "[-5, 0]", "[-6, 1]"),
        (lambda course: course.with_key((*SECOND, ("ramp", 0)), "position", [4, 0]), "[5, 0] }", "[4, 0] }"),
        (
            lambda course: course.with_table(FIRST, "ramp", {"position": [5, 6]}),
            "\n# The last",
            "\n[[hole.ramp]]\nposition = [5, 6]\n\n# The last",
        ),
        (
            lambda course: course.with_table(SECOND, "ramp", {"position": [5, 6]}),
            "}]",
            "}, {position = [5, 6]}]",
        ),
        (
            lambda course: course.without_table((*FIRST, ("bumper", 0))),
            "# In the way\n[[hole.bumper]]\nposition = [0, 0]\n\n",
            "",
        ),
        (lambda course: course.without_table((*SECOND, ("ramp", 0))), "{ position = [5, 0] }", ""),
        (
            lambda course: course.without_table(FIRST),
            COURSE[COURSE.index("# An e") : COURSE.index("# The l")],
            "",
        ),
    ],
)
def test_a_change_leaves_the_rest_of_the_text_alone(change, old, new):
    changed = change(TomlDocument(COURSE))
    assert changed.text == COURSE.replace(old, new)
    assert course_file.build(changed).course.holes


@pytest.mark.parametrize(
    "text",
    ["", "# Empty", "[cube]", "[cube]\nmass = 1", "[[cube]]\nmass = 1", "cube = { mass = 1 }", "cube = []"],
)
def test_a_table_can_be_added_and_changed_however_the_file_ends(text):
    document = TomlDocument(text).with_key((), "paused", True).with_table((), "cube", {"mass": 2})
    cubes = document.with_key((("cube", 0),), "name", "first").tables()["cube"]
    assert (cubes[0]["name"], cubes[-1]["mass"]) == ("first", 2) and document.tables()["paused"]
    assert len(cubes) == (1 if text in ("", "# Empty", "cube = []") else 2)


@pytest.mark.parametrize(
    ("old", "new", "line", "column", "table", "key"),
    [
        ("PAR = 3", "  parr = 3", 6, 3, FIRST, "parr"),
        ("PAR = 3", "par = 0", 6, 1, FIRST, "par"),
        ("PAR = 3", "par = 3,5", 6, 0, (), ""),
        ("position = [-5, 0]", "", 17, 1, (*FIRST, ("bumper", 1)), "position"),
        ("[[hole.ramp]]", "[[hole.rampp]]", 14, 1, FIRST, "rampp"),
        ("{ position", "{ place", 25, 11, (*SECOND, ("ramp", 0)), "place"),
        ("{ position = [5, 0] }", "{}", 25, 1, (*SECOND, ("ramp", 0)), "position"),
        ("[0, 9]\nramp", "[0, 99]\nramp", 24, 1, SECOND, "cup"),
        ('"Mine"', "7", 2, 1, (), "name"),
    ],
)
def test_a_fault_in_a_course_has_its_place_as_data(old, new, line, column, table, key):
    with pytest.raises(LevelError, match=rf"line {line}\b") as error:
        course_file.build(TomlDocument(COURSE.replace(old, new), "mine.toml"))
    assert error.value.place[:5] == Place("mine.toml", line, column, table, key)[:5]


def test_an_inline_table_is_changed_without_parsing_the_others(monkeypatch):
    text = """\
hint = "cube = [{ ]"  # }
Cube = [  # {
    { name = "}", pin = [{ at = [0, 1, 0] }] },
    { mass = 1,  size = [1, 1, 1] },
]
"ball" = [{ mass = 3 }]
"""
    document, ball = TomlDocument(text), (("ball", 0),)
    assert document.with_key(ball, "mass", 4).text == text.replace("mass = 3", "mass = 4")
    monkeypatch.delattr("tomlkit.parse")
    changed = document.with_changes({(("cube", 1),): {"mass": 2}, (("cube", 0),): {"name": "box"}})
    assert changed.text == text.replace("mass = 1", "mass = 2").replace('"}"', '"box"')


def test_a_fault_that_check_finds_has_its_place_too():
    document = TomlDocument(COURSE, "mine.toml")
    with (
        pytest.raises(LevelError) as error,
        document.locating_errors(),
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr("ramp_rally.levels.solver.EFFORT", 0)
        GOLF.check(course_file.build(document))
    assert error.value.place == Place("mine.toml", 5, 1, FIRST, label="hole 1")


def test_a_scene_is_made_from_nothing_and_a_fault_in_it_is_found():
    cube = (("cube", 0),)
    scene = TomlDocument().with_table((), "cube", {"position": [0, 3, 0]}).with_table(cube, "pin", {})
    assert [len(actor.fitted) for actor in scene_file.build(scene).actors] == [1]
    with pytest.raises(LevelError) as error:
        scene_file.build(scene.with_key((*cube, ("pin", 0)), "part", 2))
    assert error.value.place == Place("", 5, 1, (*cube, ("pin", 0)), "part", label="cube 1")


@pytest.mark.parametrize(
    ("drawn", "changed", "column"),
    [
        ("#####\n#S G#\n#####", "#S~G#", 3),
        ("█████\n█A B█\n█████", "█A~B█", 3),
        ("# # # # #\n# S . G #\n# # # # #", "# S ~ G #", 5),
        ("o---o---o---o\n| S       G |\no---o---o---o", "| S   ~   G |", 0),
    ],
)
def test_a_maze_in_any_style_can_be_changed_and_keeps_its_titles_and_its_style(drawn, changed, column):
    cell, (top, _, bottom) = (2 if column else 3, 1), drawn.split("\n")
    document = MazeDocument(f"My hall\n\n{drawn}\n\nby Ann\n").with_cell(cell, "~")
    assert document.text == f"My hall\n\n{top}\n{changed}\n{bottom}\n\nby Ann\n"
    with pytest.raises(LevelError) as error:
        maze_file.build(document.with_cell(cell, "P"))
    assert error.value.place == Place(line=4 if column else 0, column=column, cell=cell)


def test_floor_at_the_edge_of_a_maze_is_kept():
    document = MazeDocument("#SG#").with_cell((0, 0), " ").with_cell((3, 0), " ")
    assert maze_file.build(document).maze.columns == 4


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    code = re.search(r"```python\n(.*?)```", (PACK / "docs/make/levels.md").read_text("utf-8"), re.DOTALL)[1]
    monkeypatch.chdir(tmp_path)
    exec(code.replace("ramp_rally/", f"{PACK.as_posix()}/ramp_rally/"), {})
    assert course_file.load(tmp_path / "mine.toml").hole.layout.par == 4


def test_opening_a_level_does_not_import_tomlkit():
    code = (
        "import sys; from ramp_rally.__main__ import INFO; import drop_dummy.levels.saving; "
        "INFO.load(INFO.find_level(None), 1); sys.exit('tomlkit' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=PACK).returncode == 0
