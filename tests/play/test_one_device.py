"""The keyboard alone, and one pointer alone. The maze's tests, and golf's full round, cover the rest."""

from pytest import approx

SMALL = ("--size", "854x480")
SHOT = "game.swing.shot(game.view)"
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
    window.steady_clock()
    window.key("space")
    assert window.ask("(rules.started, rules.total_strokes)") == [True, 0]

    def turned_in_ten_frames(*keys):
        window.send("keydown", *keys)
        first, first_frame = window.ask("(game.swing.turned, frame)")
        window.frames(10)
        last, last_frame = window.ask("(game.swing.turned, frame)")
        window.send("keyup", *keys)
        return (last - first) * 10 / (last_frame - first_frame)

    assert turned_in_ten_frames("Right") > 4
    assert turned_in_ten_frames("Shift_L", "Left") == approx(-5 / 6) == turned_in_ten_frames("Down")
    assert window.ask("game.aim.arrow.visible")
    window.send("keydown", "space")
    window.key("BackSpace")
    window.send("keyup", "space")
    assert window.ask("rules.total_strokes") == 0

    while not window.ask("rules.finished"):
        assert window.ask("rules.total_strokes") < 20
        distance = window.ask("(rules.hole.layout.cup - rules.hole.ball.position).length")
        window.hold("space", f"{SHOT}.power > {0.02 * distance}")
        window.wait("rules.can_shoot or rules.finished")
    assert "Course Clear" in window.labels()
    window.choose("Play Again")
    assert window.ask("(rules.number, rules.can_shoot)") == [1, True]


def test_drop_dummy_by_keyboard(play):
    window = play("drop_dummy", *SMALL)
    window.steady_clock()

    def steer_to(x, y):
        for axis, wanted, less, more in ((0, x, "Left", "Right"), (1, y, "Up", "Down")):
            at = f"game.player.cursor.place[{axis}]"
            for slack, slowly in ((70, ()), (3, ("Shift_L",))):
                if abs((now := window.ask(at)) - wanted) > slack:
                    keys = (*slowly, more if now < wanted else less)
                    window.xdotool("keydown", *keys)
                    window.wait(f"({wanted} - {at}) * {1 if now < wanted else -1} < {slack}")
                    window.send("keyup", *keys)

    steer_to(*window.on_screen((-2, 0, -5)))
    assert window.ask("hud.cursor.shown")
    window.key("space")
    assert window.ask("rules.actors[-1].body.position") == approx((-2, 4.2, -5), abs=0.7)
    window.wait("rules.time > 3")

    cube = "rules.actors[4].rig.poses()[0, :3]"
    steer_to(*window.on_screen(cube))
    assert window.ask("game.lit_up() is rules.actors[4] and game.body_looks.colors[:, 3].sum() > 0")
    window.key("space")
    window.hold("e", f"{cube}[1] > 3")
    window.hold("Left", f"{cube}[0] < 0")
    window.key("space")
    window.wait(f"{cube}[1] < 2")
    assert window.ask("rules.summary()").startswith("Ragdolls: 3")


def test_drop_dummy_by_one_pointer(play):
    window = play("drop_dummy", *SMALL)
    for button in ("Box", "Ball", "Slow"):
        window.click_on(button)
    assert "Ragdolls: 2 · Props: 4 · Time: 0.35x" in window.labels()
    window.click_on("Reset")
    assert "Ragdolls: 2 · Props: 2 · Time: 1.0x" in window.labels()

    orbit = "game.player.orbit"
    for button, done in (
        ("↻", "heading < -35"),
        ("↺", "heading > -30"),
        ("▲", "pitch > 40"),
        ("▼", "pitch < 35"),
        ("+", "distance < 24"),
        ("−", "distance > 27"),
    ):
        window.move(*window.middle_of(button))
        window.press()
        window.wait(f"{orbit}.{done}")
        window.release()

    window.click_on("Lift 0")
    window.click_on("Lift 1")
    window.wait("rules.time > 3")
    window.move(*window.on_screen("rules.actors[4].rig.poses()[0, :3]"))
    window.press()
    window.wait("rules.actors[4].rig.poses()[0, 1] > 3")
