"""The tools, the scenes and saving, with real input."""

from pytest import approx

from tests.play.test_sizes import check_layout

SMALL = ("--size", "640x360")


def cube(p):
    return p.rules.actors[4].rig.poses()[0, :3]


def doll(p):
    return p.rules.actors[2].rig.poses()[0, :3]


def fittings(p):
    return [type(one.fitting).__name__ for actor in p.rules.actors for one in actor.fitted]


def skip(window, seconds):
    window.do(lambda p: [p.rules.step() for _ in range(round(seconds * 120))])


def take(window, name):
    window.click_on("Things")
    window.click_on(name)


def point_at(window, place):
    """With the keyboard's cursor. test_one_device.py steers it with the arrow keys."""
    window.ask(
        lambda p: setattr(
            p.game.player.cursor, "_place", p.game.view.to_screen(place(p) if callable(place) else place)
        )
    )


def test_the_tools_by_keyboard(play):
    window = play("drop_dummy", *SMALL)
    skip(window, 5)
    point_at(window, cube)
    window.key("space")
    window.hold("e", lambda p: cube(p)[1] > 3)
    window.key("n")
    skip(window, 2)
    assert window.ask(lambda p: not p.rules.hand and cube(p)[1] > 2)

    point_at(window, doll)
    window.key("h")
    skip(window, 3)
    assert window.ask(fittings) == ["Balloon", "Pin"] and window.ask(lambda p: doll(p)[1]) > 3

    window.key("p")

    def balloon(p):
        return p.rules.actors[2].ends_of(
            p.rules.actors[2].fitted[0], p.rules.actors[2].rig.poses(), p.rules.time
        )[1]

    x, y = window.on_screen(balloon)
    red, green, blue = window.picture().getpixel((x / 2, y / 2))
    assert red > 150 and green > 120 and red > blue + 60  # it is drawn, in gold
    point_at(window, balloon)
    window.key("BackSpace")
    assert window.ask(fittings) == ["Pin"]
    point_at(window, cube)
    window.key("space")  # pointing is not enough: its pin may have swung round to the front
    window.key("Delete")
    assert window.ask(fittings) == [] and window.ask(lambda p: p.info.check(p.rules)) == "2 ragdolls, 1 prop"
    for _ in range(3):
        window.key("u")
    assert window.ask(fittings) == ["Balloon", "Pin"]

    point_at(window, (-7, 0, -7))
    window.key("h")
    assert "Point at a thing first" in window.labels()
    window.key("b")
    window.key("x")
    assert window.ask(lambda p: p.rules.actors[-1].rig.velocity()[1]) > 5


def test_the_tools_by_one_pointer_while_paused(play):
    window = play("drop_dummy", *SMALL)
    skip(window, 5)
    assert "Pin" not in window.labels()
    for button in ("Pause", "Lift 0", "Lift 1"):
        window.click_on(button)
    take(window, "Pin")
    stopped_at = window.ask(lambda p: p.rules.time)
    window.click_on("Things")
    assert "✓ Pin" in window.labels()
    window.click(1200, 300)  # this only shuts the drawer
    window.move(*window.on_screen(cube))
    window.press()
    window.move(*window.on_screen((-4, 1, -4)))
    window.release()
    assert window.ask(cube) == approx((-4, 3.4, -4), abs=0.9)
    assert window.ask(lambda p: p.game.body_looks.now[1][22, :3]) == approx(
        window.ask(cube)
    )  # and is drawn there

    take(window, "Balloon")
    window.click(*window.on_screen(cube))
    assert window.ask(fittings) == ["Pin", "Balloon"]
    take(window, "Delete")
    window.click(*window.on_screen((5, 0.7, -4)))  # the ramp
    assert window.ask(lambda p: len(p.rules.actors)) == 5
    window.click_on("Undo")
    assert window.ask(lambda p: len(p.rules.actors)) == 6
    take(window, "Blast")
    window.click(*window.on_screen(doll))
    assert window.ask(lambda p: p.rules.actors[2].rig.velocity()[1]) > 5
    window.wait(lambda p: not len(p.game.sparks.rows["ball"]))

    window.click_on("Done")  # a click drops a ragdoll again
    window.click(*window.on_screen((7, 0, 7)))
    assert window.ask(lambda p: (p.info.check(p.rules), p.rules.time)) == ["3 ragdolls, 2 props", stopped_at]
    window.click_on("Play")
    skip(window, 2)
    assert window.ask(lambda p: not p.paused and cube(p)[1] > 2)


def test_choosing_a_scene_restarting_it_and_saving_it(play, home):
    window = play("drop_dummy", *SMALL)
    window.go("Play")
    window.choose("Seesaw")
    assert window.ask(lambda p: p.game.camera.orbit.heading == p.rules.scene.camera.heading != -30)
    window.key("b")
    window.key("r")
    assert window.ask(lambda p: (p.rules.scene.name, p.info.check(p.rules))) == [
        "Seesaw",
        "3 ragdolls, 6 props",
    ]
    skip(window, 1.3)
    window.key("p")
    poses = window.ask(lambda p: [actor.rig.poses()[-1, 1] for actor in p.rules.actors])

    (home / "scenes").write_text("a file is in the way")
    window.go("Make", "Save scene")
    assert window.ask(lambda p: p.notice).startswith(f"Cannot save the scene in {home / 'scenes'}")
    (home / "scenes").unlink()
    window.go("Make", "Save scene")
    assert str(home / "scenes" / "my seesaw.toml") in window.ask(lambda p: p.notice)

    window.go("Play", "My seesaw")
    assert window.ask(lambda p: p.paused and p.rules.time == 0)
    assert window.ask(lambda p: [actor.rig.poses()[-1, 1] for actor in p.rules.actors]) == approx(
        poses, abs=0.001
    )


def test_the_open_tools_fit_at_any_size(play):
    window = play("drop_dummy", "wrecking-ball", *SMALL)
    window.ask(lambda p: (p.game.stage.hide(), setattr(p, "paused", True)))
    window.click_on("View")
    for width, height in ((360, 640), (611, 333), (800, 600), (2560, 1080)):
        window.resize(width, height)
        for large, tool in ((False, "pin"), (True, "pin"), (True, "balloon")):
            window.ask(
                lambda p: (setattr(p.settings, "large_text", large), setattr(p.game.player, "tool", tool))
            )
            window.ask(lambda p: p.notify(p.rules.scene.hint))
            for _ in range(2):  # with the drawer shut, and open
                check_layout(window, width, height, (width, height, large, tool))
                window.key("i")
