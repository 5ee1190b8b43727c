"""The keyboard alone, and one pointer alone. The maze's tests, and golf's full round, cover the rest."""

from pytest import approx

SMALL = ("--size", "854x480")


def shot(p):
    return p.game.swing.shot(p.game.view)


PUTTING_GREEN = """
[[hole]]
par = 2
tee = [-3, -12]
cup = [2, -6]
[[hole]]
par = 2
tee = [0, -10]
cup = [-6, -8]
"""


def test_golf_by_keyboard(play, tmp_path):
    (tmp_path / "green.toml").write_text(PUTTING_GREEN)
    window = play("ramp_rally", tmp_path / "green.toml", *SMALL)
    window.key("space")
    assert window.ask(lambda p: (p.rules.started, p.rules.total_strokes)) == [True, 0]

    def turned_in_ten_frames(*keys):
        window.send("keydown", *keys)
        first, first_frame = window.ask(lambda p: (p.game.swing.turned, p.frame))
        window.frames(10)
        last, last_frame = window.ask(lambda p: (p.game.swing.turned, p.frame))
        window.send("keyup", *keys)
        return (last - first) * 10 / (last_frame - first_frame)

    assert turned_in_ten_frames("Right") > 4
    assert turned_in_ten_frames("Shift_L", "Left") == approx(-5 / 6) == turned_in_ten_frames("Down")
    assert window.ask(lambda p: p.game.aim.arrow.visible)
    window.send("keydown", "space")
    window.key("BackSpace")
    window.send("keyup", "space")
    assert window.ask(lambda p: p.rules.total_strokes) == 0

    while not window.ask(lambda p: p.rules.finished):
        assert window.ask(lambda p: p.rules.total_strokes) < 20
        distance = window.ask(lambda p: (p.rules.hole.layout.cup - p.rules.hole.ball.position).length)
        window.hold("space", lambda p: shot(p).power > (0.02 * distance))
        window.wait(lambda p: p.rules.can_shoot or p.rules.finished)
    assert "Course Clear" in window.labels()
    window.choose("Play Again")
    assert window.ask(lambda p: (p.rules.number, p.rules.can_shoot)) == [1, True]


def test_drop_dummy_by_keyboard(play):
    window = play("drop_dummy", *SMALL)

    def steer_to(x, y):
        for axis, wanted, less, more in ((0, x, "Left", "Right"), (1, y, "Up", "Down")):

            def at(p):
                return p.game.player.cursor.place[axis]

            for slack, slowly in ((70, ()), (3, ("Shift_L",))):
                if abs((now := window.ask(at)) - wanted) > slack:
                    keys = (*slowly, more if now < wanted else less)
                    window.xdotool("keydown", *keys)
                    window.wait(lambda p: (wanted - at(p)) * (1 if now < wanted else -1) < slack)
                    window.send("keyup", *keys)

    steer_to(*window.on_screen((-2, 0, -5)))
    assert window.ask(lambda p: p.hud.cursor.shown)
    window.key("space")
    assert window.ask(lambda p: p.rules.actors[-1].origin.keys["position"]) == approx((-2, 4.2, -5), abs=0.7)
    window.wait(lambda p: p.rules.time > 3)

    def cube(p):
        return p.rules.actors[4].rig.poses()[0, :3]

    steer_to(*window.on_screen(cube))
    assert window.ask(
        lambda p: p.game.lit_target().actor is p.rules.actors[4] and p.game.body_looks.colors[:, 3].sum() > 0
    )
    window.key("space")
    window.hold("e", lambda p: cube(p)[1] > 3)
    window.hold("Left", lambda p: cube(p)[0] < 0)
    window.key("space")
    window.wait(lambda p: cube(p)[1] < 2)
    assert window.ask(lambda p: p.rules.summary()).startswith("Ragdolls: 3")


def test_drop_dummy_by_one_pointer(play):
    window = play("drop_dummy", *SMALL)
    for thing in ("Box", "Ball"):
        window.click_on("Things")
        window.click_on(thing)
        window.click(*window.on_screen((-5, 0, -3)))
    for button in ("Done", "Slow", "View"):
        window.click_on(button)
    assert "Ragdolls: 2 · Props: 4 · Time: 0.35x" in window.labels()
    window.click_on("Reset")
    assert "Ragdolls: 2 · Props: 2 · Time: 1.0x" in window.labels()

    for button, done in (
        ("Right", lambda orbit: orbit.heading < -35),
        ("Left", lambda orbit: orbit.heading > -30),
        ("Up", lambda orbit: orbit.pitch > 40),
        ("Down", lambda orbit: orbit.pitch < 35),
        ("In", lambda orbit: orbit.distance < 24),
        ("Out", lambda orbit: orbit.distance > 27),
    ):
        window.move(*window.middle_of(button))
        window.press()
        window.wait(lambda p: done(p.game.camera.orbit))
        window.release()

    window.click_on("Lift 0")
    window.click_on("Lift 1")
    window.wait(lambda p: p.rules.time > 3)
    window.move(*window.on_screen(lambda p: p.rules.actors[4].rig.poses()[0, :3]))
    window.press()
    window.wait(lambda p: p.rules.actors[4].rig.poses()[0, 1] > 3)
