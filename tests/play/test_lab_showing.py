"""What the lab shows and lets a pupil change, by one pointer, on a projector's 1024 by 768 with Larger text."""

import math

import pytest

from tests.play.test_lab import open_lab, press, spot

PROJECTOR = ("--size", "1024x768")
HEADING = "gravity = 9.81\ndrag = 0\npaused = true\n"
COLLISION = """
[[ball]]
name = "Light"
position = [-3, 2, 0]
velocity = [2, 0, 0]
radius = 0.3
mass = 1
bounce = 1
[[ball]]
name = "Heavy"
position = [0, 2, 0]
radius = 0.3
mass = 3
bounce = 1
"""
SWING = """
[[ball]]
name = "Bob"
position = [-1, 3.2679492, 0]
radius = 0.2
mass = 2
[[rope]]
ends = [[0, 5, 0], "Bob"]
[[ball]]
name = "Shot"
position = [-3, 0.3, 2]
radius = 0.3
"""


def on_a_projector(play, tmp_path, things):
    (scene := tmp_path / "experiment.toml").write_text(HEADING + things)
    window = play("drop_dummy", scene, *PROJECTOR)
    window.do(lambda p: p.set("large_text", True))
    open_lab(window)
    return window, scene


def tap(window, *texts):
    for text in texts:
        press(window, text)


def drag(window, start, end):
    window.move(*start)
    window.press()
    window.move(*end)
    window.release()


def labels(window, pen="pen"):
    """The words on the stage."""
    return window.ask(
        lambda p: [
            label.text for box, label in getattr(p.overlay.marks, pen).labels.values() if not box.isHidden()
        ]
    )


def test_a_collision_is_measured_with_tables_graphs_and_instruments(play, tmp_path):
    window, _ = on_a_projector(play, tmp_path, COLLISION)
    tap(window, "Sliders")
    window.click(*spot(window, lambda p: p.overlay.sidebar.pages["Sliders"].sliders["gravity"], 0))
    tap(window, "Show", "Side view", "Ruler", "Add a light gate")
    assert window.ask(lambda p: (p.rules.physics.gravity, p.hud.widgets())) == [
        0,
        [],
    ]  # nothing hides the stage
    (x, y), (edge, _), (behind, _) = map(window.on_screen, [(0, 2, 0), (0.3, 2, 0), (0.3, 2, 2)])
    assert 2 * (edge - x) > 30 and behind == pytest.approx(edge, abs=1)  # large, and with no perspective

    # A near miss chooses, a wobble moves nothing, and a tap on nothing drops nothing.
    window.click(x + 10, y - 40)
    assert window.ask(lambda p: p.lab.chosen) == "Heavy"
    left, _ = window.on_screen((-3, 2, 0))
    drag(window, (left, y), (left + 10, y + 10))
    window.click(*window.on_screen((-1, 0, 0)))
    assert window.ask(lambda p: (p.lab.chosen, len(p.rules.actors), len(p.rules.history))) == ["Light", 2, 0]

    # The ruler's ends snap to the balls. The gate is dragged by its middle.
    for end, pixel in enumerate([(left + 5, y - 4), (x - 4, y + 5)]):
        drag(window, window.on_screen(lambda p: p.lab.setup.ruler[end]), pixel)
    assert "3.00 m" in labels(window, "still_pen")
    gate = window.ask(lambda p: p.lab.setup.gates[0])
    start = window.on_screen([(a + 3 * b) / 4 for a, b in zip(*gate, strict=True)])
    drag(window, start, (window.on_screen((-1, 2, 0))[0], start[1]))
    (gate_x, *_), _ = window.ask(lambda p: p.lab.setup.gates[0])
    assert gate_x == pytest.approx(-1, abs=0.04)

    tap(window, "Measure", "Bodies", "Light", "Heavy", "Whole system", "Graphs", "Velocity x", "Measure")
    window.do(lambda p: (p.lab.show(readouts=("vx", "px", "total")), p.step(240)))
    window.frames()
    table = window.ask(lambda p: [one.text for one in p.overlay.sidebar.readouts.figures.values()])
    assert table == ["−1.00", "1.00", "0.50", "−1.00", "3.00", "2.00", "0.50", "1.50", "2.00"]
    assert {"vx = −1.00 m/s", "vx = 1.00 m/s"} <= set(labels(window))
    passing = window.ask(lambda p: [one.text for one in p.overlay.sidebar.gate_times.rows[0]])
    assert passing == ["A", f"{(gate_x + 3) / 2:.3f} s", "2.00 m/s", "Light"]
    curves = window.ask(lambda p: [(curve.key, curve.dashes) for curve in p.overlay.sidebar.graphs[1].curves])
    assert [key for key, _ in curves] == ["speed"] * 3 + ["vx"] * 3 and curves[0] != curves[1] != curves[2]

    left, top, right, _ = (
        edge * 720 / 768 for edge in window.ask(lambda p: p.overlay.sidebar.graphs[0].plot)
    )
    window.click(left + (right - left) / 4, top + 10)
    assert window.ask(lambda p: p.rules.time) == pytest.approx(0.5, abs=0.01)

    # Zoomed in, the timeline has room for a finger at each step.
    window.do(
        lambda p: (
            p.app.playback.go_to(2),
            [(p.step(40), p.history.end_frame()) for _ in range(30)],
            p.app.playback.go_to(6),
        )
    )
    for _ in range(3):
        window.click(*spot(window, lambda p: p.overlay.time_bar.zoom_in))
    x, y = spot(window, lambda p: p.overlay.time_bar.timeline)
    steps = []
    for offset in range(0, 40, 8):
        window.click(x + offset, y)
        steps.append(window.ask(lambda p: p.lab.now))
    assert sorted(set(steps)) == [720, 721, 722, 723]

    window.do(lambda p: p.toggle_lab())
    window.frames()
    assert "Drop Dummy" in window.labels() and window.ask(lambda p: p.game.arena.visible)


def test_a_pupil_changes_a_rope_and_a_launch_and_puts_them_back(play, tmp_path):
    window, scene = on_a_projector(play, tmp_path, SWING)
    written = scene.read_bytes()

    def row(p, key):
        return next(
            one for one in p.overlay.widgets() if getattr(getattr(one, "key", None), "name", "") == key
        )

    def type_in(key, text):
        window.click(*spot(window, lambda p: row(p, key).values[0]))
        for sign in (*text, "OK"):
            window.click_on(sign)

    def body(name):
        return window.ask(lambda p: p.overlay.sample.row(name)[:6])

    window.do(lambda p: p.lab.show(changes=("speed", "angle", "length"), side_view=True))
    tap(window, "Show", "Velocity", "Acceleration", "Forces", "Net force", "Protractor")
    for handle, place in [(1, (0.5, 1, 0)), (2, (-1, 1, 0)), (0, (0, 5, 0)), (2, (-1, 3.268, 0))]:
        drag(window, window.on_screen(lambda p: p.lab.setup.protractor[handle]), window.on_screen(place))
    centre, end = window.ask(lambda p: p.lab.setup.protractor[:2])
    on_arm = [(a + b) / 2 for a, b in zip(centre, end, strict=True)]
    drag(window, window.on_screen(on_arm), window.on_screen((0, 0.01, 0)))
    assert "30.0°" in labels(window, "still_pen")
    window.do(lambda p: p.step(86))  # a quarter of a swing: T = mg(3 - 2 cos 30°)
    forces = dict(text.removesuffix(" N").split(" = ") for text in labels(window))
    assert (float(forces.pop("W")), float(forces.pop("T"))) == pytest.approx((19.62, 24.88), abs=0.1)
    assert [float(net) for net in forces.values()] == pytest.approx([24.88 - 19.62], abs=0.1)

    tap(window, "Change")
    window.click(*spot(window, lambda p: row(p, "rope_length").steps[1]))
    assert body("Bob") == pytest.approx([-1.25, 5 - 2.5 * math.cos(math.pi / 6), 0, 0, 0, 0], abs=1e-4)
    assert window.ask(lambda p: (p.lab.last_run.last, p.lab.now, p.paused)) == [86, 0, True]
    type_in("rope_length", "9")
    assert "outside the arena" in window.ask(lambda p: p.notice) and body("Bob")[0] == pytest.approx(-1.25)

    tap(window, "›")
    type_in("launch_angle", "30")  # while it is still at rest
    type_in("launch_speed", "8")
    assert body("Shot")[3:] == pytest.approx([8 * math.cos(math.pi / 6), 4, 0], abs=1e-3)
    tap(window, "Put all back")
    assert body("Shot")[3:] == [0, 0, 0] and body("Bob")[0] == pytest.approx(-1)
    assert scene.read_bytes() == written


def test_a_lab_that_is_closed_just_after_opening_draws_its_panels_no_more(play):
    window = play("drop_dummy", "--size", "480x360", draw_every=1)
    window.do(lambda p: p.toggle_lab())
    window.wait(lambda p: p.overlay is not None and p.overlay.cache.frames_to_draw > 1)
    window.do(lambda p: (setattr(p, "cache", p.overlay.cache), p.toggle_lab()))
    assert not window.ask(lambda p: p.cache.buffer.isActive())
