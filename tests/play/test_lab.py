"""The lab, worked with real keys and a real pointer."""

import itertools
import time

import numpy as np
import openpyxl
import pytest

from common.lessons.library import built_in_lessons
from common.screens.lab import style
from common.theme import rgba
from common.window import idle
from tests.fork_server import COLD
from tests.helpers import GAMES, command
from tests.play.test_sizes import boxes_of
from tests.play.window import PATIENCE

SMALL = ("--size", "800x450")


def spot(window, widget, share=0.5):
    """A place along a button or a slider of the lab's."""
    _, left, top, width, height = window.ask(lambda p: boxes_of([widget(p)])[0])
    whole = window.ask(lambda p: p.hud.window_size[1])
    return (left + height / 2 + (width - height) * share) * 720 / whole, (top + height / 2) * 720 / whole


def press(window, text):
    def button(p):
        return next(
            w for w in p.overlay.widgets() if hasattr(w, "face") and getattr(w.face, "text", "") == text
        )

    window.click(*spot(window, button))


def figures(window):
    return window.ask(
        lambda p: {name: figure.text for name, figure in p.overlay.sidebar.readouts.figures.items()}
    )


def open_lab(window):
    window.key("l")
    window.wait(lambda p: p.overlay is not None and p.overlay.visible)


def where_painted(picture, color, left, right):
    """The middle of all that has a colour, between two shares of the picture's width."""
    pixels = np.asarray(picture, int)
    rows, columns = np.nonzero(abs(pixels - np.multiply(rgba(color)[:3], 255)).sum(2) < 30)
    wanted = (columns >= left * picture.width) & (columns < right * picture.width)
    assert wanted.sum() > 20, color
    return np.array([columns[wanted].mean(), rows[wanted].mean()]) * 720 / picture.height


def test_measuring_a_fall_rewinding_it_and_saving_the_data(play, tmp_path, home):
    scene = tmp_path / "two.toml"
    balls = "".join(
        f'[[ball]]\nname = "{name}"\nposition = [{x}, 7, 0]\n' for name, x in (("<b>A", -3), ("B", 3))
    )
    scene.write_text(f"gravity = 9.81\ndrag = 0\npaused = true\n[camera]\npitch = 10\nheight = 3\n{balls}")
    as_a_mac = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"}
    window = play("drop_dummy", scene, *SMALL, env=as_a_mac)
    open_lab(window)
    assert window.ask(lambda p: p.overlay.sidebar.body.text) == "<b>A"
    window.key("Tab")
    assert window.ask(lambda p: p.lab.chosen) == "B"

    ball = window.on_screen((-3, 7, 0))
    window.click(*ball)
    assert window.ask(lambda p: (p.lab.chosen, len(p.rules.history), len(p.rules.actors))) == ["<b>A", 0, 2]
    assert figures(window)["height"] == "7.00 m"

    window.ask(lambda p: p.step(59))
    press(window, "Step")
    shown = figures(window)
    assert shown.pop("speed") in ("4.90 m/s", "4.91 m/s")  # it is 4.905
    assert shown == {
        "x": "−3.00 m", "height": "5.77 m", "z": "0.00 m", "acceleration": "9.81 m/s²",
        "mass": "2.00 kg", "kinetic": "24.06 J", "potential": "113.3 J", "total": "137.3 J",
    }  # fmt: skip
    assert window.ask(lambda p: p.overlay.time_bar.clock.text) == "0.500 s"
    picture, (x, y) = window.picture(), window.on_screen((-3, 5.77, 0))
    assert where_painted(picture, style.COLORS["speed"], 0, 0.68)[1] > y + 20  # the arrows point down
    assert where_painted(picture, style.COLORS["acceleration"], 0.1, 0.35)[1] > y + 20
    where_painted(picture, style.COLORS["potential"], 0.75, 1)

    press(window, "Save data")
    window.frames()  # the game acts on input in the frame after it arrives
    window.ask(lambda p: p.history.lab.saving and p.history.lab.saving.problem.result(60))
    window.frames()
    (path,) = (home / "data").iterdir()
    assert str(path) in window.ask(lambda p: p.notice)
    assert [page.max_row for page in openpyxl.load_workbook(path)][1:] == [1 + 31] * 3

    window.move(x, y)  # a drag still moves a body
    window.press()
    window.move(x + 60, y)
    assert window.ask(lambda p: p.rules.held.name) == "<b>A"
    window.release()
    window.key("Delete")
    assert window.ask(lambda p: (len(p.rules.actors), p.lab.chosen)) == [1, "B"]
    window.key("comma")
    assert window.ask(lambda p: (len(p.rules.actors), p.rules.time < 0.5)) == [2, True]

    press(window, "Sliders")
    press(window, "Moon")
    window.move(*spot(window, lambda p: p.overlay.sidebar.pages["Sliders"].sliders["bounce"]))
    window.press()
    window.move(-50, 300)  # right out of the window
    window.release()
    assert window.ask(lambda p: p.rules.physics) == [1.62, 0, 1, 0]
    press(window, "Restart")
    window.ask(lambda p: p.step(20))
    assert figures(window)["acceleration"] == "1.62 m/s²"

    press(window, "Show")
    press(window, "Axes")
    press(window, "Colliders")
    window.move(*window.on_screen((1, 0, -0.5)))
    text = window.ask(lambda p: p.overlay.marks.pen.labels["pointer", "#ffffff"][1].text)
    assert eval(text.removeprefix("position = ")) == pytest.approx([1, 0, -0.5], abs=0.45)


def test_the_timeline_and_the_speeds_in_golf_and_the_keyboard_alone(play):
    window = play("ramp_rally", *SMALL)
    window.key("Return")
    open_lab(window)
    x, y = window.on_screen(lambda p: p.rules.hole.ball.centre())
    window.move(x, y)
    window.press()
    window.move(x, y + 50)
    window.release()
    window.wait(lambda p: p.rules.hole.ball.position.z > -12)
    assert window.ask(lambda p: p.rules.on_record)

    window.move(*spot(window, lambda p: p.overlay.time_bar.timeline, 0.9))
    window.press()
    window.move(*spot(window, lambda p: p.overlay.time_bar.timeline, 0))
    window.release()
    assert window.ask(lambda p: (p.paused, p.rules.assisted, p.rules.hole.state.strokes)) == [True, True, 0]
    window.click(*spot(window, lambda p: p.overlay.time_bar.timeline, 1))
    assert window.ask(lambda p: p.rules.hole.ball.position.z > -12)

    window.send("key", "minus", "minus", "minus", "minus", "p")
    (first, before), _, (last, after) = (
        window.ask(lambda p: (p.frame, p.rules.time)),
        window.frames(30),
        window.ask(lambda p: (p.frame, p.rules.time)),
    )
    assert after - before == pytest.approx(0.1 * (last - first) / 60, abs=0.01)

    for key in ("shift+l", *["Down"] * 5, "Return", "Left"):  # past ‹, › and × to Sliders
        window.key(key)
    assert window.ask(lambda p: (p.rules.physics.gravity, p.game.swing.by_keys)) == [25.5, False]


def test_stepping_keeps_the_recording_until_a_key_pushes_the_ragdoll(play):
    window = play("ragdoll_maze", *SMALL)
    open_lab(window)
    window.hold("d", lambda p: p.rules.state.elapsed > 0.5)
    assert window.ask(lambda p: p.rules.on_record)
    window.click(*spot(window, lambda p: p.overlay.time_bar.timeline, 1))  # this pauses, but goes nowhere
    assert window.ask(lambda p: (p.paused, p.rules.on_record)) == [True, False]
    end = window.ask(lambda p: p.history.span[1])
    window.send("key", "comma", "comma", "comma")
    step, before = window.ask(lambda p: p.lab.now), figures(window)
    press(window, "Step")
    window.key("Next")
    assert window.ask(lambda p: p.lab.now) == step + 2 and figures(window) != before
    press(window, "Back")
    window.key("Prior")
    assert window.ask(lambda p: (p.lab.now, p.history.span[1])) == [step, end] and figures(window) == before

    window.send("keydown", "a", "key", "period", "keyup", "a")
    assert window.ask(lambda p: p.history.span[1]) == pytest.approx((step + 1) / 120)


def test_a_pause_sets_no_record_but_the_menu_does_and_a_still_game_rests(play, home):
    window = play("ragdoll_maze", "--size", "400x300", steady=False)
    window.key("p")
    window.key("p")
    window.hold("Right", until=lambda p: p.rules.state.elapsed)
    window.send("key", "Escape", "Escape")
    assert window.ask(lambda p: p.rules.on_record)
    window.key("p")
    assert not window.ask(lambda p: p.rules.on_record) and "no record" in window.ask(lambda p: p.notice)

    window.wait(lambda p: not p.app.music.frame(0, silent=False))  # it has faded in
    window.ask(lambda p: (p.hide_notice(), vars(idle).update(REDRAW_EVERY=1e9, SETTLING_TIME=0.1)))
    first = window.ask(lambda p: p.frame)
    time.sleep(1)
    assert window.ask(lambda p: p.frame) - first <= 15
    time.sleep(0.5)
    window.xdotool("key", "m")  # only the key itself can wake it now, since nothing is being asked
    deadline = time.monotonic() + PATIENCE
    while not (home / "saved.json").exists():
        assert time.monotonic() < deadline
        time.sleep(0.05)
    window.send("key", "p", "r")
    window.hold("Right", until=lambda p: p.rules.on_record)

    window.xdotool("windowunmap", "--sync", window.id)
    window.wait(lambda p: p.minimised and not p.rules.on_record)
    assert window.ask(lambda p: p.rules.time) == window.ask(lambda p: p.rules.time)


@pytest.mark.parametrize("game", GAMES)
def test_each_lesson_opens_from_the_menu_and_the_lab_fits(play, game):
    window = play(game, *SMALL)
    window.ask(lambda p: p.game.stage.hide())
    lessons = [lesson for lesson in built_in_lessons() if lesson.game == game]
    assert lessons
    for lesson in lessons:
        window.do(lambda p, title=lesson.title: p.open_page("Learn", "Lessons", title))
        assert window.ask(lambda p: str(p.level)) == str(lesson.level)
        assert {lesson.title, "Questions", lesson.page.blocks[0].text} <= window.labels().keys()
        window.click_on("To the experiment")
    window.click_on("Lesson")
    assert lesson.title in window.labels()

    window.ask(lambda p: (p.menu.close(), p.game.stage.hide(), p.set_lab(True)))
    for size, large, page in itertools.product(
        [(800, 600), (360, 640)], (False, True), ("", "Measure", "Show", "Sliders")
    ):
        window.ask(
            lambda p: (
                setattr(p.settings, "large_text", large),
                p.lab.show(game_buttons=True, axes=True),
                setattr(p.lab, "page", page),
            )
        )
        window.resize(*size)
        panels = window.ask(
            lambda p: boxes_of(w for w, _ in p.hud.in_use + p.overlay.pinned if w.shown and w.parts)
        )
        controls = window.ask(
            lambda p: boxes_of(p.overlay.sidebar.buttons() + p.overlay.sidebar.graphs * (page == ""))
        )
        for boxes in (panels, controls):
            for name, left, top, across, down in boxes:
                assert left >= 0 and top >= 0 and left + across <= size[0] and top + down <= size[1], (
                    name,
                    size,
                )
            for (a, ax, ay, aw, ah), (b, bx, by, bw, bh) in itertools.combinations(boxes, 2):
                assert ax + aw <= bx or bx + bw <= ax or ay + ah <= by or by + bh <= ay, (a, b, size, large)


def test_csv_in_a_window_is_the_same_as_without(display, tmp_path):
    options = ("drop_dummy", "--seed", 1, "--csv")
    command(*options, tmp_path / "a.csv", "--frames", 30, "--size", "200x200", display=display)
    command(*options, tmp_path / "b.csv", "--headless", "--seconds", 0.4, env=COLD)
    headless = (tmp_path / "b.csv").read_text()
    assert len(headless.splitlines()) > 24 and (tmp_path / "a.csv").read_text().startswith(headless)
