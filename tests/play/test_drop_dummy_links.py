"""Building with links, with real input: a car, a pendulum and a bridge, from an empty scene."""

import math

from pytest import approx

from tests.play.pad import Pad

SCENE = 'world = "workshop"\narena = 30\n[camera]\ndistance = 26\nheading = 0\n'


def links(p):
    return [one.link for one in p.rules.links.values()]


def place(name):
    return lambda p: next(actor for actor in p.rules.actors if actor.name == name).position()


def choose(window, name):
    window.key("i")
    window.click_on(name)


def drop(window, name, *spots):
    choose(window, name)
    for x, z in spots:
        window.click(*window.on_screen((x, 0, z)))
    window.do(lambda p: p.step(100))


def drag(window, start, end, meanwhile=lambda: None):
    window.move(*window.on_screen(start))
    window.press()
    window.move(*window.on_screen(end))
    meanwhile()
    window.release()


def rim(name):
    return lambda p: place(name)(p) + (0, 0.5, 0)  # noqa: RUF005


def hub(p):
    """The tip of an axle that faces the camera."""
    return min((link.middle for link in links(p) if hasattr(link, "motor")), key=lambda at: at.z) - (
        0,
        0,
        0.3,
    )


def speed(p):
    return p.rules.find("plank")[0].velocity.x


def test_a_car_a_pendulum_and_a_bridge_are_built_driven_and_saved(play, tmp_path, look=lambda window: None):
    (tmp_path / "empty.toml").write_text(SCENE)
    window = play("drop_dummy", tmp_path / "empty.toml", "--quality", "low")

    def after(steps, question):
        window.do(lambda p: p.step(steps))
        window.frames(1)
        return window.ask(question)

    drop(window, "Plank", (0, -4))
    drop(window, "Wheel", (-7, -7), (-4, -1), (4, -1), (7, -7))
    choose(window, "Motor")
    for number in range(1, 5):
        drag(window, rim(f"wheel {number}"), place("plank 1"), lambda n=number: n == 3 and look(window))
        assert after(40, lambda p: len(links(p))) == number
    assert after(120, place("plank 1"))[1] == approx(0.7, abs=0.05)  # it stands on its four wheels
    window.click_on("Done")

    # It is driven by a key, a button and the D-pad, and no key sticks when the menu opens.
    window.send("keydown", "k")
    assert abs(forward := after(50, speed)) > 3
    window.key("Escape")
    window.send("keyup", "k")
    window.key("Escape")
    assert after(90, speed) == approx(0, abs=0.2)
    window.move(*window.middle_of("J"))
    window.press()
    assert after(50, speed) / forward < -0.5
    window.release()
    pad = Pad(window)
    pad.set(dpad_right=1)
    assert after(70, speed) > 3
    pad.set(dpad_right=0)
    assert after(90, speed) == approx(0, abs=0.2)

    # A click on one motor changes all four. Delete cuts one, and each can be undone.
    window.click(*window.on_screen(hub))
    window.frames(10)
    look(window)
    window.choose("Run")
    assert after(50, speed) > 3 and "J" not in window.labels()
    window.key("u")
    window.move(*window.on_screen(hub))
    window.key("Delete")
    assert window.ask(lambda p: (len(links(p)), len(p.rules.actors))) == [3, 5]
    window.key("u")

    # A pendulum, by two presses of Enter: the ball is lifted off the floor.
    drop(window, "Ball", (-9, 0))
    window.do(lambda p: p.step(500))
    choose(window, "Rope")
    window.key("p")
    for end in (place("ball 1"), lambda p: place("ball 1")(p) * (1, 0, 1) + (2, 6, 0)):
        window.move(*window.on_screen(end))
        window.key("Return")
    window.key("p")
    assert window.ask(lambda p: links(p)[-1].places[1].y) == approx(6, abs=0.6)
    assert after(240, place("ball 1"))[1] > 1

    # A bridge: hinges lay planks end to end, and ropes hang them up.
    drop(window, "Plank", (0, 4), (7, 1), (-4, 9))
    choose(window, "Hinge")
    drag(window, place("plank 3"), place("plank 2"))
    for name in ("plank 4", "plank 2"):
        pad.point_at(*window.on_screen(place(name)))
        pad.tap("face_a")
    ends = window.ask(lambda p: [place(f"plank {n}")(p) for n in (3, 4)])
    assert math.dist(*ends) == approx(10.3, abs=0.1)
    choose(window, "Rope")
    for end, other in (ends, ends[::-1]):
        tip = [a + (a - b) * 0.2 for a, b in zip(end, other, strict=True)]
        drag(window, tip, (tip[0] * 1.1, 7, tip[2]))
    assert after(400, place("plank 3"))[1] > 0.6
    drag(window, (10, 0, -8), (12, 0, -9))
    assert window.ask(lambda p: p.notice).startswith("Neither end can move")
    look(window)

    window.go("Make", "Save scene")
    window.do(lambda p: p.open(p.info.find_level("my empty")))
    window.frames()
    assert window.ask(lambda p: len(links(p))) == 9
    window.send("keydown", "k")
    assert abs(after(50, speed)) > 3
    window.send("keyup", "k")

    # A motor's key does nothing else, unless Shift is held.
    window.do(lambda p: setattr(links(p)[0], "keys", ("c", "left arrow")))
    window.frames()
    window.key("c")
    window.hold("Left", lambda p: p.rules.held_keys)
    assert window.ask(lambda p: (len(p.rules.find("ball")), p.game.player.cursor.by_keys)) == [1, False]
    window.key("shift+c")
    assert window.ask(lambda p: len(p.rules.find("ball"))) == 2
