"""Level files as people really save them, and the messages for those that are wrong."""

import pytest

from common.levels.errors import LevelError
from drop_dummy.__main__ import INFO as DUMMY
from drop_dummy.levels import scene_file
from ragdoll_maze.__main__ import INFO as MAZE
from ragdoll_maze.levels import maze_file
from ramp_rally.__main__ import INFO as GOLF
from ramp_rally.levels import course_file

READERS = {
    "course.toml": (GOLF, lambda path: course_file.load(path).course.holes),
    "scene.toml": (DUMMY, lambda path: scene_file.load(path).scene.bodies),
    "maze.txt": (MAZE, lambda path: maze_file.load(path).maze.rows),
}
SAVED_AS = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "spaces": lambda text: "    " + text.replace("\n", "  \n    "),
    "other case": lambda text: text.swapcase().replace("#FFC", "#ffc"),
    "title": lambda text: "# My level #2\n" + text + "# The end",
}
HOLE = "[[hole]]\npar = 3\ntee = [0, -9]\ncup = [0, 9]\n"


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize("way", SAVED_AS)
def test_ordinary_variants_load_alike(name, way, tmp_path):
    info, read = READERS[name]
    path = tmp_path / name
    path.write_bytes(SAVED_AS[way](info.find_level(None).read_text("utf-8")).encode())
    assert repr(read(path)) == repr(read(info.find_level(None)))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "course.toml",
            HOLE * 2 + "[[hole.ramp]]\npostion = [0, 0]",
            'hole 2, ramp 1: unknown key "postion" (did you mean "position"?)',
        ),
        ("course.toml", HOLE + "[[hole.rampp]]", 'hole 1: unknown key "rampp" (did you mean "ramp"?)'),
        ("course.toml", HOLE + "[[hole.ramp]]", 'hole 1, ramp 1: "position" is missing'),
        (
            "course.toml",
            HOLE + "[[hole.ramp]]\nposition = [nan, 0]",
            'hole 1, ramp 1: "position" should be a finite number',
        ),
        ("course.toml", HOLE.replace("[0, 9]", "[0]"), 'hole 1: "cup" needs more numbers'),
        ("course.toml", HOLE.replace("[0, 9]", "[0, 90]"), "hole 1: the cup is off the fairway"),
        ("course.toml", HOLE + "[[hole.gate]]\nposition = [0, -9]", "hole 1: the tee is inside an obstacle"),
        ("course.toml", HOLE.replace("-9", "\u22129"), "line 3: it has a minus sign: type a plain - instead"),
        ("course.toml", HOLE.replace("[0, 9]", "[0, 0, 9]"), 'hole 1: "cup" has too many numbers'),
        ("course.toml", HOLE.replace("[0, 9]", "9"), 'hole 1: "cup" should be numbers in [square brackets]'),
        (
            "course.toml",
            HOLE + "fairway = [[-9, -20], [9, 20], [9, -20], [-9, 20]]",
            'hole 1: "fairway" crosses or touches itself',
        ),
        ("course.toml", "", "a course needs from 1 to 100 [[hole]] tables"),
        (
            "course.toml",
            "\nMy course\n",
            'line 2: "My course" is not key = value. If it is a title, put # in front of it',
        ),
        ("scene.toml", "[[ball]]\nposition = [0, 3, 0]\nmass = -1", 'ball 1: "mass" should be greater than'),
        ("scene.toml", "[[cube]]\nposition = [40, 3, 0]", "cube 1: it is outside the arena"),
        (
            "scene.toml",
            "[[ragdoll]]\nposition = [0, 3, 0]\n" * 101,
            "there are more ragdolls than the limit of 100",
        ),
        ("maze.txt", "###\n#G#\n###", "no start"),
        ("maze.txt", "###\n#S#\n###", "no goal"),
        ("maze.txt", "#####\n#S#G#\n#####", "no route"),
        ("maze.txt", "#####\n#S?G#\n#####", "line 2, column 3: unknown character '?'"),
        ("maze.txt", "S" + "." * 300 + "G", "the maze is larger than the limit of 301×301"),
        ("maze.txt", "#" * 1_000_001, "the file is larger than the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_name_the_file_and_the_place(name, text, message, tmp_path):
    (tmp_path / name).write_text(text, "utf-8")
    with pytest.raises(LevelError) as error:
        READERS[name][1](tmp_path / name)
    assert str(error.value).startswith(f"{name}: {message}")


def test_another_encoding_is_named(tmp_path):
    (tmp_path / "maze.txt").write_text("SG", encoding="utf-16")
    with pytest.raises(LevelError, match="save it again with the encoding UTF-8"):
        maze_file.load(tmp_path / "maze.txt")
