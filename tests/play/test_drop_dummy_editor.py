"""Drop Dummy's editor, worked with real input."""

import math

from pytest import approx

from common.levels.toml.text import parse_toml

SCENE = """\
# Ann's pendulum
gravity = 9.81

[[Ball]]   # the bob
position = [2, 3, 0]

[[rope]]
ends = [[0, 7, 0], "ball 1"]

[[cube]]
position = [-4, 1, 0]
"""


def tables(window, name):
    return parse_toml(window.text).get(name, [])


def test_a_machine_is_built_from_nothing_by_one_pointer_and_does_what_its_paths_showed(edit, home):
    window = edit("drop_dummy")
    window.go("Make")
    window.click_on("New scene")
    window.pick("Domino")
    window.drag((0, 0, 0), (5, 0, 0))
    dominoes = tables(window, "domino")
    assert [one["rotation"][1] for one in dominoes] == approx([90] * 6, abs=2)
    assert "Nothing moves by itself" in window.advice()[1]

    window.pick("Box")
    window.tap((-5, 0, 0))
    top = tables(window, "cube")[0]["position"][1] * 2
    window.pick("Ball")
    window.tap((-5, top, 0))
    window.settle()
    radius = window.ask(lambda p: p.editor.scene.placed[p.editor.selection[0]].key("radius"))
    assert tables(window, "ball")[0]["position"] == approx([-5, top + radius, 0], abs=0.02)
    window.press_in_row("mass", "+")
    window.drag(window.handle("arrow"), (-0.5, top + radius, 0))
    assert tables(window, "ball")[0]["velocity"][0] > 5
    assert window.advice()[1].endswith("The lines show the first 5 seconds.")
    end = window.ask(lambda p: p.editor.advice.found.lines[("ball", 0),][-1][-1].tolist())

    before, button = window.text, window.middle_of("Play")
    window.click(*button)
    window.do(lambda p: p.step(600 - round(p.rules.time * 120)))
    places = window.ask(lambda p: {one.name: one.position for one in p.rules.readings()})
    assert math.dist(places["ball 1"], end) < 0.1
    assert all(places[f"domino {number}"][1] < 0.6 for number in range(1, 7))
    window.click(*button)
    assert window.text == before
    window.save_and_check("drop_dummy", home / "scenes/my scene.toml")


def test_links_follow_their_bodies_and_everything_undoes_to_the_first_bytes(edit, tmp_path):
    (path := tmp_path / "ann.toml").write_text(SCENE, "utf-8")
    window = edit("drop_dummy", "--edit", path)
    window.pick("Spring")
    window.drag((2, 3, 0), (-4, 1, 0))
    assert [end if isinstance(end, str) else end["body"] for end in tables(window, "spring")[0]["ends"]] == [
        "ball 1",
        "cube 1",
    ]
    window.key("Escape")
    window.tap((-4, 0.8, -0.4))
    window.click_on("Tilt")
    window.settle()
    x, y = window.handle("turn", 2)
    window.drag((x, y), (x + 40, y + 40))
    assert tables(window, "cube")[0]["rotation"][2] != 0
    window.click_on("Size")
    window.settle()
    x, y = window.handle("size")
    window.drag((x, y), (x + 20, y - 30))
    assert "size" in tables(window, "cube")[0]

    window.key("Escape")
    window.tap((2, 3.2, 0))
    window.type_in("name", "bob")
    assert tables(window, "rope")[0]["ends"][1] == "bob"
    window.click_on("Copy")
    assert [rope["ends"][1] for rope in tables(window, "rope")] == ["bob", "bob 2"]
    window.key("Escape")
    window.tap((2, 3.2, 0))
    window.click_on("Delete")
    assert (len(tables(window, "rope")), tables(window, "spring")) == (1, [])
    assert window.advice()[0] != "fault"

    while window.ask(lambda p: len(p.editor.draft.undos)):
        window.key("ctrl+z")
    assert window.text == SCENE


def test_every_shipped_scene_opens_and_each_kind_can_be_put_down(edit):
    def open_each(p):
        for level in p.info.levels() + p.info.lesson_levels():
            document = p.info.document(level.read_text("utf-8"), level.name)
            p.editor.commit(document)
            assert not p.editor.unreadable and len(p.editor.scene.placed) == len(p.editor.listed.bodies)
        while p.editor.draft.undos:
            p.editor.take_step(p.editor.draft.undo)

    def put_down_each(p):
        editor, faults = p.editor, {}
        for name in editor.kinds.bodies:
            editor.choose(name)
            editor.press(editor.view.to_screen((0, 0, 0))).tap()
            editor.turn(45)
            editor.duplicate()
            p.info.build(editor.document, 0).close()
            faults[name] = len(editor.listed.bodies) != 2
            while editor.draft.undos:
                editor.take_step(editor.draft.undo)
        return faults

    window = edit("drop_dummy", "--edit")
    window.do(open_each)
    faults = window.ask(put_down_each)
    assert len(faults) > 20 and not any(faults.values())
