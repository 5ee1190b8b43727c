"""The tools, the scenes and saving, with real input."""

from pytest import approx

from tests.play.test_sizes import check_layout

SMALL = ("--size", "640x360")
CUBE = "rules.actors[4].rig.poses()[0, :3]"
DOLL = "rules.actors[2].rig.poses()[0, :3]"
FITTINGS = "[type(one.fitting).__name__ for actor in rules.actors for one in actor.fitted]"


def skip(window, seconds):
    window.ask(f"[rules.step() for _ in range({round(seconds * 120)})] and 0")


def point_at(window, place):
    """With the keyboard's cursor. test_one_device.py steers it with the arrow keys."""
    window.ask(f"setattr(game.player.cursor, '_place', game.view.to_screen({place}))")


def test_the_tools_by_keyboard(play):
    window = play("drop_dummy", *SMALL)
    skip(window, 5)
    point_at(window, CUBE)
    window.key("space")
    window.hold("e", f"{CUBE}[1] > 3")
    window.key("n")
    skip(window, 2)
    assert window.ask(f"not rules.hand and {CUBE}[1] > 2")

    point_at(window, DOLL)
    window.key("h")
    skip(window, 3)
    assert window.ask(FITTINGS) == ["Balloon", "Pin"] and window.ask(f"{DOLL}[1]") > 3

    window.key("p")
    balloon = "rules.actors[2].ends_of(rules.actors[2].fitted[0], rules.actors[2].rig.poses(), rules.time)[1]"
    x, y = window.on_screen(balloon)
    red, green, blue = window.picture().getpixel((x / 2, y / 2))
    assert red > 150 and green > 120 and red > blue + 60  # it is drawn, in gold
    point_at(window, balloon)
    window.key("BackSpace")
    assert window.ask(FITTINGS) == ["Pin"]
    point_at(window, CUBE)
    window.key("space")  # pointing is not enough: its pin may have swung round to the front
    window.key("Delete")
    assert window.ask(FITTINGS) == [] and window.ask("app.info.check(rules)") == "2 ragdolls, 1 prop"
    for _ in range(3):
        window.key("u")
    assert window.ask(FITTINGS) == ["Balloon", "Pin"]

    point_at(window, (-7, 0, -7))
    window.key("h")
    assert "Point at a thing first" in window.labels()
    window.key("b")
    window.key("x")
    assert window.ask("rules.actors[-1].rig.velocity()[1]") > 5


def test_the_tools_by_one_pointer_while_paused(play):
    window = play("drop_dummy", *SMALL)
    skip(window, 5)
    assert "Pin" not in window.labels()
    for button in ("Tools", "Pause", "Lift 0", "Lift 1", "Pin"):
        window.click_on(button)
    stopped_at = window.ask("rules.time")
    assert "✓ Pin" in window.labels()
    window.move(*window.on_screen(CUBE))
    window.press()
    window.move(*window.on_screen((-4, 1, -4)))
    window.release()
    assert window.ask(CUBE) == approx((-4, 3.4, -4), abs=0.9)
    assert window.ask("game.body_looks.now[1][22, :3]") == approx(window.ask(CUBE))  # and is drawn there

    window.click_on("Balloon")
    window.click(*window.on_screen(CUBE))
    assert window.ask(FITTINGS) == ["Pin", "Balloon"]
    window.click_on("Delete")
    window.click(*window.on_screen((5, 0.7, -4)))  # the ramp
    assert window.ask("len(rules.actors)") == 5
    window.click_on("Undo")
    assert window.ask("len(rules.actors)") == 6
    window.click_on("Blast")
    window.click(*window.on_screen(DOLL))
    assert window.ask("rules.actors[2].rig.velocity()[1]") > 5
    window.wait("not len(game.sparks.rows['ball'])")

    window.click_on("Tools")  # folded away, a click drops a ragdoll again
    window.click(*window.on_screen((7, 0, 7)))
    assert window.ask("app.info.check(rules), rules.time") == ["3 ragdolls, 2 props", stopped_at]
    window.click_on("Tools")
    window.click_on("Play")
    skip(window, 2)
    assert window.ask(f"not app.paused and {CUBE}[1] > 2")


def test_choosing_a_scene_restarting_it_and_saving_it(play, home):
    window = play("drop_dummy", *SMALL)
    window.key("Escape")
    window.choose("Levels")
    window.choose("Seesaw")
    assert window.ask("game.player.orbit.heading == rules.scene.camera.heading != -30")
    window.key("b")
    window.key("r")
    assert window.ask("rules.scene.name, app.info.check(rules)") == ["Seesaw", "3 ragdolls, 6 props"]
    skip(window, 1.3)
    window.key("p")
    poses = window.ask("[actor.rig.poses()[-1, 1] for actor in rules.actors]")

    (home / "scenes").write_text("a file is in the way")
    window.key("Escape")
    window.choose("Save scene")
    assert window.ask("app.notice").startswith(f"Cannot save the scene in {home / 'scenes'}")
    (home / "scenes").unlink()
    window.key("Escape")
    window.choose("Save scene")
    assert str(home / "scenes" / "my seesaw.toml") in window.ask("app.notice")

    window.key("Escape")
    for button in ("Levels", "Page 1 of 2  ›", "My seesaw"):
        window.choose(button)
    assert window.ask("app.paused and rules.time == 0")
    assert window.ask("[actor.rig.poses()[-1, 1] for actor in rules.actors]") == approx(poses, abs=0.001)


def test_the_open_tools_fit_at_any_size(play):
    window = play("drop_dummy", "wrecking-ball", *SMALL)
    window.ask("game.stage.hide(), setattr(app, 'paused', True)")
    window.click_on("Tools")
    for width, height in ((360, 640), (611, 333), (800, 600), (2560, 1080)):
        window.resize(width, height)
        for large, tool in ((False, "pin"), (True, "pin"), (True, "balloon")):
            window.ask(
                f"setattr(app.settings, 'large_text', {large}), setattr(game.player, 'tool', {tool!r})"
            )
            window.ask("app.notify(rules.scene.hint)")
            check_layout(window, width, height, (width, height, large, tool))
