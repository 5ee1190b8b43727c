"""The machines, a large arena and the camera that pans and follows, with real input."""

import math

from tests.play.pad import Pad

SCENE = """
world = "rooftop"
arena = 60
[[cube]]
name = "sledge"
position = [-20, 0.6, 20]
friction = 0.1
thruster = [{at = [-0.6, 0, 0], toward = [1, 0, 0], force = 300, hotkey = "t"}]
[camera]
follow = "sledge"
"""


def looks_at(p):
    return p.game.camera.orbit.x, p.game.camera.orbit.z


def sledge(p):
    return p.rules.find("sledge")[0].position


def follows(p):
    return p.game.camera.orbit.follow


def test_the_camera_follows_and_pans_and_machines_are_dropped_and_clicked(play, tmp_path):
    (tmp_path / "large.toml").write_text(SCENE)
    window = play("drop_dummy", tmp_path / "large.toml", "--quality", "low")
    window.hold("t", lambda p: sledge(p).x > -14)
    x, y = window.on_screen(sledge)
    assert 300 < x < 640 and 200 < y < 520  # with room ahead of it
    window.do(lambda p: (setattr(p.rules.find("sledge")[0], "velocity", (0, 0, 0)), p.step(30)))
    window.frames(5)
    assert window.ask(lambda p: p.rules.find("sledge")[0].velocity.length) < 0.01

    def pans(act):
        before, heading = window.ask(lambda p: (looks_at(p), p.game.camera.orbit.heading))
        act()
        after = window.ask(lambda p: (looks_at(p), p.game.camera.orbit.heading, follows(p)))
        return math.dist(after[0], before) > 0.5 and after[1:] == [heading, False]

    def drag(button, x, y):
        window.move(x, y)
        window.press(button)
        window.move(x + 40, y - 10)
        window.release(button)

    pad = Pad(window)
    assert pans(lambda: drag(2, 600, 300))
    assert pans(lambda: [window.send(way, "shift+a") for way in ("keydown", "keyup")])
    window.click_on("View")
    window.click_on("Pan")
    assert pans(lambda: window.click_on("Down"))
    assert pans(lambda: (pad.set(3, right_x=1), pad.set(right_x=0)))
    pad.tap("back")
    assert not pans(lambda: drag(3, 600, 300))

    window.click_on("Follow")
    window.frames(10)
    window.click(*window.on_screen(sledge))
    assert window.ask(follows) == "sledge" == window.ask(lambda p: p.game.camera.saved().follow)
    window.move(1100, 500)
    window.key("o")
    assert window.ask(follows) is False

    def drop(name, place):
        window.key("i")
        window.click_on(name)
        window.click(*window.on_screen(place))
        window.do(lambda p: p.step(120))

    def click(name):
        window.click(*window.on_screen(lambda p: p.rules.find(name)[0].position + (0, 0.2, 0)))  # noqa: RUF005

    for name, changed in (
        ("Cannon", lambda p: p.rules.find("ball")),
        ("Fan", lambda p: not p.rules.find("fan")[0].on),
        ("Magnet", lambda p: not p.rules.find("magnet")[0].on),
        ("Conveyor", lambda p: not p.rules.find("conveyor")[0].on),
        ("Wall", lambda p: p.rules.find("brick")),
    ):
        drop(name, lambda p: sledge(p) + (8, -0.6, 0))  # noqa: RUF005
        click(name)
        assert window.ask(lambda p, changed=changed: bool(changed(p))), name
        window.key("u")
        assert not window.ask(lambda p, changed=changed: bool(changed(p))), name
        window.key("u")
    drop("Thruster", lambda p: sledge(p) + (0, 0.6, 0))  # noqa: RUF005
    assert window.ask(lambda p: [one.on for one in p.rules.find("thruster")]) == [False, True]
