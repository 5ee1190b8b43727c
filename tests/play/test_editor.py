"""The editor that the games share, worked with real input on Ramp Rally's courses."""

import time
from pkgutil import resolve_name
from unittest.mock import patch

import pytest

from common.folders import PACK
from common.levels.toml.text import parse_toml
from tests.helpers import command

COURSE = """\
# My own
[[hole]]
Par = 3   # or 4?
tee = [-10, 0]
cup = [10.0, 0]
fairway = [[-14, -7], [-14, 7], [14, 7], [14, -7]]

# In the way
[[hole.bumper]]
position = [0, 3]
"""
TROLL = '''"""A troll: it stands in the way."""
from typing import Annotated
from pydantic import Field
from common.kinematics import Circle, Vec
from common.stage import cylinder
from ramp_rally.rules import Fixture

class Troll(Fixture):
    position: Vec
    radius = 1.5
    anger: Annotated[float, Field(ge=0, le=9)] = 2  # newtons of push

    def shape(self, time):
        return Circle(self.position, self.radius)

    def look(self):
        return cylinder(self.radius, 2).painted("#ff0000")
'''


def hole(window, number=0):
    return parse_toml(window.text)["hole"][number]


def after_a_save(window, condition):
    window.wait(lambda p: condition(p) or time.sleep(0.02))


@pytest.fixture
def mine(tmp_path):
    (path := tmp_path / "mine.toml").write_bytes(COURSE.replace("\n", "\r\n").encode())
    return path


def test_a_hole_is_made_from_nothing_by_one_pointer_and_played_to_the_end(edit, home):
    window = edit("ramp_rally")
    window.go("Make")
    window.click_on("New course")
    window.pick("Fairway")
    window.drag((-14, 0, -6), (-2, 0, -6), (4, 0, 0), (12, 0, 6))
    assert (hole(window)["tee"], hole(window)["cup"]) == ([-14, -6], [12, 6])
    window.pick("Sand")
    window.drag((-6, 0, -5), (-6, 0, -3), (-3, 0, -3), (-3, 0, -5), (-5.7, 0, -5))
    corners = hole(window)["sand"][0]["corners"]
    window.drag(
        window.handle("add"), (-4.5, 0, -4.2), (9, 0, 9), stride=30
    )  # it stops before the outline crosses
    assert len(hole(window)["sand"][0]["corners"]) == len(corners) + 1

    window.drag(
        window.middle_in("palette", "Bumper"), (12, 0, 6), stride=200
    )  # from the palette, onto the cup
    assert window.advice() == ("fault", "The cup is under an obstacle: move one of them")
    note = window.ask(lambda p: [panel.parts[0].text for panel in p.game.hud.marks.used])
    assert "The cup is under an obstacle: move one of them" in note
    window.click_on("Play")
    assert window.ask(lambda p: p.session.in_editor and p.notice).startswith("It cannot be played yet")
    window.click_on("Save")  # a fault never blocks that
    assert (home / "courses" / "my course.toml").read_text("utf-8") == window.text
    window.click_on("Undo")
    assert "bumper" not in hole(window)

    window.tap((-14, 0, 8))
    window.press_in_row("name")
    for caption in ("Z", "i", "g", "OK"):
        window.click_on(caption)
    assert window.advice()[0] == "good" and hole(window)["name"] == "Zig"
    par = window.ask(lambda p: p.editor.advice.found.par)
    if par != hole(window)["par"]:
        window.click_on(f"Make it par {par}")
    assert hole(window)["par"] == par

    def place(p):
        return p.editor.draft.text, len(p.editor.draft.undos), p.editor.camera.pose, p.editor.state.selection

    window.tap((-4.5, 0, -4))
    before, button = window.ask(place), window.middle_of("Play")
    window.click(*button)
    for _ in range(par):
        if not window.ask(lambda p: p.rules.hole.is_over):
            window.wait(lambda p: p.rules.can_shoot)
            stroke = window.ask(lambda p: resolve_name("ramp_rally.levels.solver:solve")(p.rules.hole)[0])
            window.do(lambda p: (p.rules.shoot(*stroke[:2]), p.step(1150)))
    window.wait(lambda p: p.step(10) or p.rules.finished)
    assert not (home / "saved.json").exists() or "my course" not in (home / "saved.json").read_text()
    assert not list(home.glob("autosaves/*/*"))
    window.click(*button)
    assert window.ask(place) == before and before[3]
    window.click_on("Save")
    assert command("ramp_rally", "--check", "my course").stdout.startswith("my course.toml: ok")


def test_selecting_moving_turning_resizing_copying_and_ordering_all_undo_to_the_first_bytes(edit, mine):
    first, window = mine.read_bytes(), edit("ramp_rally", "--edit", mine)
    window.drag((0, 0.5, 3), (2.1, 0.5, 3.9))
    assert window.text == COURSE.replace("[0, 3]", "[2, 4]")
    x, y = window.handle("size")
    window.drag((x, y), (x + 25, y))
    assert 1.4 < hole(window)["bumper"][0]["radius"] < 2.2
    window.type_in("radius", "1,25")
    window.press_in_row("radius", "+")
    window.type_in("position", "-3", button=1)
    assert hole(window)["bumper"] == [{"position": [2, -3], "radius": 1.3}]

    window.pick("Ramp")
    window.tap((-4, 0, 3))
    window.drag(window.handle("turn"), (0, 0, 3.2))
    assert hole(window)["ramp"] == [{"position": [-4, 3], "heading": 90}]
    window.click_on("Several")
    window.drag((-8, 0, 5.5), (6, 0, -5.5))
    window.click_on("Turn")
    window.key("r")
    assert hole(window)["ramp"][0]["heading"] == 180
    assert hole(window)["bumper"][0]["position"] == pytest.approx([-4, -3], abs=0.01)
    window.click_on("Copy")
    window.key("Right")
    assert [len(hole(window)[name]) for name in ("bumper", "ramp")] == [2, 2]
    window.click_on("Delete")
    assert [len(hole(window)[name]) for name in ("bumper", "ramp")] == [1, 1]

    window.key("Escape")
    window.tap((14, 0, 7))
    window.click_on("Delete")
    assert len(hole(window)["fairway"]) == 3
    window.click_on("Hole")
    window.key("ctrl+v")
    window.key("Escape")
    window.press_in_row("world")
    window.click_on("Snow")
    window.click_on("Earlier")
    assert (hole(window)["world"], len(hole(window)["ramp"]), hole(window, 1)["tee"]) == ("snow", 1, [-10, 0])
    window.key("ctrl+s")
    assert (
        b"Par = 3   # or 4?\r\n" in mine.read_bytes()
        and b"# In the way\r\n[[hole.bumper]]" in mine.read_bytes()
    )
    while window.ask(lambda p: len(p.editor.draft.undos)):
        window.key("ctrl+z")
    window.key("ctrl+s")
    assert mine.read_bytes() == first


def test_lines_become_things_and_a_tapped_corner_is_typed_in_or_deleted(edit, mine):
    window = edit("ramp_rally", "--edit", mine)

    def draw(choice, *places):
        window.do(lambda p: p.editor.choose(choice))
        window.drag(*[(x, 0.2, z) for x, z in places])
        window.key("Escape" if window.ask(lambda p: p.editor.selection) else "f")

    draw("wall", (-6, -5), (0, -5))
    assert hole(window)["wall"] == [{"start": [-6, -5], "end": [0, -5]}]
    draw("track", (2, -4), (10, -4))
    assert hole(window)["track"] == [{"points": [[2, -4, 0], [6, -4, 1], [10, -4, 0]]}]
    window.tap((14, 0, 7))
    window.type_in("x", "13")
    assert hole(window)["fairway"][2] == [13, 7]
    draw("an island", (-8, 2), (-6, 6), (-2, 2), (-7.5, 2))
    ((x, z), _, _) = hole(window)["islands"][0]
    window.tap((x, 0.2, z))
    window.click_on("Delete")
    assert "islands" not in hole(window)


def test_the_text_and_the_editor_follow_each_other_and_work_survives_a_kill(edit, mine):
    window = edit("ramp_rally", mine)
    window.key("F5")
    window.drag((0, 0.5, 3), (2, 0.5, 4))
    mine.write_text(COURSE.replace("[-10, 0]", "[-9, 0]"), "utf-8")
    after_a_save(window, lambda p: p.editor.picture.layout.tee == (-9, 0))
    both = COURSE.replace("[-10, 0]", "[-9, 0]").replace("[0, 3]", "[2, 4]")
    assert window.text == both

    mine.write_text(COURSE.replace("[-10, 0]", "[-9, 0]").replace("[10.0, 0]", "10 0"), "utf-8")
    after_a_save(window, lambda p: p.editor.unreadable)
    assert "line 5" in window.advice()[1]
    window.drag((2, 0.5, 4), (0, 0.5, 0))
    window.key("F5")
    mine.write_text(COURSE.replace("[-10, 0]", "[-9, 0]"), "utf-8")
    after_a_save(window, lambda p: not p.editor.unreadable)
    assert window.text == both

    after_a_save(
        window, lambda p: "[2, 4]" in "".join(one.read_text() for one in p.app.drafts.folder.glob("*.json"))
    )
    window.process.kill()
    window = edit("ramp_rally")
    window.go("Make", 'Go on with "mine"')
    assert window.text == both and "[0, 3]" in mine.read_text("utf-8")
    window.key("Escape")
    window.click_on("Leave")
    window.click_on("Throw them away")
    assert window.ask(lambda p: (str(p.level), p.session.in_editor, len(p.app.drafts.all()))) == [
        str(mine),
        False,
        0,
    ]


def test_a_new_entity_file_appears_in_the_palette_and_the_inspector_and_share_names_its_mod(
    edit, home, tmp_path
):
    (entities := tmp_path / "trolls" / "ramp_rally" / "entities").mkdir(parents=True)
    (entities / "nothing.py").write_text("")
    classic = (PACK / "ramp_rally/courses/classic.toml").read_bytes()
    window = edit("ramp_rally", "--mod", tmp_path / "trolls", "--edit", "classic")
    window.do(lambda p: patch("common.folders.subprocess").start())
    (entities / "troll.py").write_text(TROLL)
    after_a_save(window, lambda p: "troll" in p.game.hud.palette.choices)
    window.frames(12)
    x, y = window.middle_in("palette", "Troll")
    red, green, _ = window.picture().getpixel((x, y - 34))[:3]
    assert red > 2 * green
    window.pick("Troll")
    window.tap((6, 0, 10))
    assert {"Anger (N)", "Radius (units)", "It stands in the way."} <= window.labels().keys()
    window.press_in_row("anger")
    assert {"From 0 to 9 N", "Newtons of push"} <= window.labels().keys()
    window.send("type", "77")  # the second 7 would take it past its limit
    window.key("Return")
    assert hole(window)["troll"] == [{"position": [6, 10], "anger": 7}]

    window.click_on("Share")
    assert {"my classic.toml", 'It needs this mod too: "trolls"'} <= window.labels().keys()
    assert window.ask(
        lambda p: str(resolve_name("common.folders:subprocess").Popen.call_args.args[0][-1])
    ) == str(home / "courses")
    assert (PACK / "ramp_rally/courses/classic.toml").read_bytes() == classic
    assert (home / "courses/my classic.toml").read_text("utf-8") == window.text


def test_the_cached_panels_show_each_change(edit, mine):
    window = edit("ramp_rally", "--edit", mine, "--size", "640x360", draw_every=1)
    window.frames(20)

    def is_fresh():
        window.frames(2)
        shown = window.picture()
        window.do(lambda p: setattr(p.game.hud.cache, "frames_to_draw", 2))
        window.frames(1)
        width = window.ask(lambda p: p.game.hud.marks.free[2])
        return (
            shown.crop((width, 0, *shown.size)).tobytes()
            == window.picture().crop((width, 0, *shown.size)).tobytes()
        )

    window.tap((0, 0.5, 3))
    assert is_fresh()
    window.key("Right")
    assert is_fresh()
    window.key("Escape")
    assert is_fresh()
    window.move(*window.middle_of("Share"))
    assert is_fresh()
    window.resize(500, 400)
    window.frames(4)
    assert is_fresh()
