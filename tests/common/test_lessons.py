"""Lessons as teachers really save and zip them, their pages, and what --check says of them."""

import shutil
import sys
import zipfile

import pytest
from PIL import Image

from common.folders import PACK
from common.lessons import library
from common.lessons.choosing import lesson_to_open
from common.lessons.library import built_in_lessons, copy_lesson, lessons_at, players_lessons, zip_lesson
from common.lessons.page import LONGEST_PAGE, Page, Span
from common.levels.errors import LevelError
from drop_dummy.__main__ import INFO
from tests.helpers import command
from tests.lessons import answers

PAGE = "# Momentum\n\nUse [the scene](my scene.toml).\n\n## Do this\n\n![Two balls](pictures/two balls.png)\n"
SCENE = '[[ball]]\nname = "A"\nposition = [0, 1, 0]\n'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if text is None:
            Image.new("RGBA", (40, 20)).save(folder / name, "PNG")
        else:
            (folder / name).write_bytes(text.encode())
    return folder


def lesson_in(folder, more=()):
    return write(
        folder, {"page.md": PAGE, "my scene.toml": SCENE, "pictures/two balls.png": None, **dict(more)}
    )


def zipped(folder, archive, top=""):
    archive.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(archive, "w") as opened:
        for file in folder.rglob("*.*"):
            opened.write(file, top + file.relative_to(folder).as_posix())
        opened.writestr(f"__MACOSX/{top}._page.md", "\0")
    return archive


def test_a_page_becomes_blocks():
    page = Page(
        "# Title\n\nOne\n**bold *both*** `x` v<sub>1</sub> <b>a</b><br>b <u> [Web](https://example.org/p)\n\n"
        "<!-- a note -->\n\n3. Three\n   - inside\n4. Four\n\n| A | B |\n|---|---|\n| 1 |\n\n```\ncode\n```\n\n"
        "Words\nand [a level](a%20b.toml#top) ![Caption](c.png)\n"
    )
    assert page.title == "Title"
    assert [(block.kind, block.depth, block.mark, block.text) for block in page.blocks] == [
        ("paragraph", 0, "", "One bold both x v1 a\nb <u> Web (example.org/p)"),
        ("paragraph", 1, "3.", "Three"),
        ("paragraph", 2, "•", "inside"),
        ("paragraph", 1, "4.", "Four"),
        ("row", 0, "", "AB"),
        ("row", 0, "", "1"),
        ("code", 0, "", "code"),
        ("paragraph", 0, "", "Words and a level "),
        ("picture", 0, "", "Caption"),
    ]
    styled = {
        Span("both", ("strong", "em")),
        Span("x", ("code",)),
        Span("1", ("sub",)),
        Span("a", ("strong",)),
    }
    assert styled <= set(page.blocks[0].cells[0]) and len(page.blocks[5].cells) == 2
    assert page.links == [("a b.toml", 21, False), ("c.png", 21, True)]
    for too_much in "a" * (LONGEST_PAGE + 1), "![](a.png)" * 31, "a|b\n-|-\n" + "1|2\n" * 1000:
        with pytest.raises(LevelError, match="the limit of"):
            Page(too_much)


SAVED = {
    "plain": {"page.md": PAGE, "my scene.toml": SCENE, "pictures/two balls.png": None},
    "by Notepad": {
        "Page.MD.txt": "\ufeff" + PAGE.replace("pictures/", "pictures\\").replace("\n", "\r\n"),
        "My Scene.toml.txt": "\ufeff" + SCENE,
        "Pictures/Two Balls.PNG": None,
    },
    "another name": {
        "Work sheet.md": PAGE,
        "Teacher.md": PAGE,
        "my scene.toml": SCENE,
        "two balls.png": None,
    },
    "no link": {
        "page.md": "# Momentum\n![](C:/Users/me/a.png)",
        "x.toml": SCENE,
        "notes.txt": "",
        "a.png": None,
    },
}


@pytest.mark.parametrize("files", SAVED.values(), ids=SAVED)
def test_a_lesson_works_however_it_was_saved(files, tmp_path, home):
    folder = write(tmp_path / "Year 9", files)
    shutil.copytree(folder, home / "lessons/extracted/Year 9")
    zipped(folder, home / "lessons/flat.zip")
    zipped(folder, home / "lessons/Wrapped.ZIP", "Term 1/Year 9/")
    lessons = players_lessons()
    assert [(one.title, one.game, one.faults()) for one in lessons] == [("Momentum", "drop_dummy", [])] * 3
    assert all(one.level.read_text("utf-8-sig") == SCENE for one in lessons)


def test_the_level_says_which_game(tmp_path):
    levels = {"a.toml": SCENE, "b.toml": "[[ Hole ]]", "c.toml": 'generate = "daily"', "d.txt": "#SG#"}
    for name, text in levels.items():
        write(tmp_path / name[0], {"page.md": "Words", name: text})
    assert [one.game for one in lessons_at(tmp_path)] == ["drop_dummy", *["ramp_rally"] * 2, "ragdoll_maze"]


def test_nothing_outside_a_lesson_is_read(tmp_path):
    write(tmp_path, {"private.png": None, "private.toml": SCENE})
    page = f"[a](../private.toml)\n![](../private.png)\n![]({tmp_path}/private.png)\n![](https://example.org/a.png)\n"
    folder = write(tmp_path / "lesson", {"page.md": page + "![](link.png)\n![](out/private.png)"})
    if sys.platform != "win32":
        (folder / "link.png").symlink_to(tmp_path / "private.png")
        (folder / "out").symlink_to(tmp_path)
    (lesson,) = lessons_at(folder)
    assert [(fault.place.line, "outside" in fault.problem) for fault in lesson.faults()] == [
        *((line, True) for line in range(1, 5)),
        (5, False),
        (6, False),
    ]
    assert not lesson.game


def test_what_cannot_be_a_lesson_says_why(home, tmp_path, monkeypatch):
    folder = write(home / "lessons", {"a.rar": "", "b.zip": "no", "c/x.toml": SCENE, "d/page.docx": ""})
    write(
        folder, {"e/page.md": "{\\rtf1", "f/page.md": "Hi", "g/page.md": "Hi", "g/1.toml": "", "g/2.toml": ""}
    )
    with zipfile.ZipFile(folder / "h.zip", "w") as opened:
        opened.writestr("../page.md", PAGE)
    zipped(write(tmp_path, {"big.md": " " * 2_000_000}), folder / "i.zip")
    lesson_in(folder / "j", {"pictures/two balls.png": "%!PS-Adobe-3.0 EPSF-3.0"})
    monkeypatch.setattr("common.mods.archive.LARGEST", 1)
    problems = {lesson.source.name[0]: str(lesson.faults()[0]) for lesson in players_lessons()}
    expected = "unpacked|damaged|no page|no page|rich text|no level|2 levels|outside|limit of 1 MB|as a .png"
    assert len(problems) == 10
    for name, words in zip("abcdefghij", expected.split("|"), strict=True):
        assert words in problems[name]


def test_check_gives_file_and_line_and_runs_no_code(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    good = lesson_in(tmp_path / "all/good", {"a.py": code, "drop_dummy/entities/ball.py": code})
    write(good, {"lab.toml": 'chosen = "A"'})
    zipped(good, tmp_path / "all/good.zip")
    lesson_in(tmp_path / "all/keys", {"lab.toml": "\nsideview = true", "my scene.toml": SCENE + "mas = 1"})
    lesson_in(tmp_path / "all/names", {"lab.toml": '\n\nbodies = ["a"]', "page.md": PAGE + "![](gone.png)"})
    write(tmp_path / "all", {"maze/page.md": "Hi", "maze/m.txt": "#SG#", "loose.toml": SCENE})
    result = command("drop_dummy", "--check", tmp_path / "all")
    assert result.returncode == 1 and not result.stderr and not (tmp_path / "ran").exists()
    assert result.stdout.splitlines() == [
        "loose.toml: ok, 0 ragdolls, 1 prop",
        "good/my scene.toml: ok, 0 ragdolls, 1 prop",
        'good/page.md: ok, "Momentum"',
        "good.zip/my scene.toml: ok, 0 ragdolls, 1 prop",
        'good.zip/page.md: ok, "Momentum"',
        'keys/my scene.toml: ball 1: unknown key "mas" (did you mean "mass"?) (line 4)',
        'keys/lab.toml: unknown key "sideview" (did you mean "side_view"?) (line 2)',
        "maze: not checked, it is a lesson for Ragdoll Maze: give it to ragdoll-maze",
        "names/my scene.toml: ok, 0 ragdolls, 1 prop",
        'names/lab.toml: nothing in the level is called "a" (did you mean "A"?) (line 3)',
        'names/page.md: line 8: there is no "gone.png" in the lesson',
    ]
    options = ("--headless", "--seconds", 0)
    assert command("drop_dummy", tmp_path / "all/good.zip", *options).returncode == 0
    assert "a lesson for Drop Dummy" in command("ramp_rally", good, *options).stderr
    assert "holds 5 lessons" in command("ramp_rally", tmp_path / "all", *options).stderr


def test_a_name_means_a_level_before_a_lesson_but_the_players_lesson_before_ours(home):
    for name in "momentum", "seesaw":
        lesson_in(home / "lessons" / name)
    assert lesson_to_open(INFO, "Momentum").folder == home / "lessons/momentum"
    assert lesson_to_open(INFO, "07-momentum").level == INFO.find_level("momentum")
    assert not lesson_to_open(INFO, "seesaw") and not lesson_to_open(INFO, "free-fall")


def test_notes_and_backups_among_levels_are_no_lessons(tmp_path):
    write(tmp_path, {"notes.md": "Mark these", "a.txt": "####\n#SG#\n####", "b.txt": "####\n#GS#\n####"})
    write(tmp_path, {"backup.zip": "old"})
    result = command("ragdoll_maze", "--check", tmp_path)
    assert result.returncode == 0 and [line[:9] for line in result.stdout.splitlines()] == [
        "a.txt: ok",
        "b.txt: ok",
    ]


@pytest.mark.parametrize("game", ["drop_dummy", "ramp_rally", "ragdoll_maze"])
def test_the_built_in_lessons_pass_check(game):
    result = command(game, "--check", PACK / game / "lessons")
    assert result.returncode == 0, result.stdout


def test_each_question_is_answered_on_the_teachers_page_only():
    for lesson in built_in_lessons():
        blocks = lesson.page.blocks
        questions = blocks[[block.text for block in blocks].index("Questions") :]
        assert sum(block.mark.endswith(".") for block in questions) == len(answers(lesson.level.stem))
        assert "Expected figures" not in lesson.page_file.read_text("utf-8")


def test_a_copy_and_a_zip_work_and_leave_the_answers_out(home):
    page = f"Read [these](notes.txt). [Answers](Teacher.md)\n{PAGE}"
    lesson_in(home / "lessons/mine", {"page.md": page, "notes.txt": "Hi"})
    write(home / "lessons/mine", {"Teacher.md": "42", "answers.png": None, "lab.toml": "trail = false"})
    (mine,) = players_lessons()
    for path in zip_lesson(mine), copy_lesson(mine):
        (lesson,) = lessons_at(path)
        assert not lesson.faults() and not lesson.setup().trail
        assert {file.name for file in lesson.files.values()} == {
            "page.md",
            "my scene.toml",
            "two balls.png",
            "lab.toml",
            "notes.txt",
        }


def test_a_page_added_to_the_pack_as_in_release_0_5_is_still_listed(tmp_path, monkeypatch):
    page = "# Mine\n\nIn [its scene](../../drop_dummy/lessons/{}.toml).\n\n## Do this\n"
    write(tmp_path, {"drop_dummy/lessons/mine.toml": SCENE, "docs/lessons/7.md": page.format("mine")})
    write(tmp_path, {"drop_dummy/lessons/01/moved.toml": SCENE, "docs/lessons/8.md": page.format("moved")})
    monkeypatch.setattr(library, "PACK", tmp_path)
    assert [(one.level.name, one.faults()) for one in built_in_lessons()] == [
        ("mine.toml", []),
        ("moved.toml", []),
    ]


def test_a_no_break_space_does_not_spoil_a_heading_or_a_list():
    typed = "# Free fall\n\n- Drop it\n"
    plain, pasted = Page(typed), Page(typed.replace(" ", "\N{NO-BREAK SPACE}"))
    assert (pasted.title, pasted.blocks) == ("Free fall", plain.blocks)
