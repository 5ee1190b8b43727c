import itertools
import math

from pytest import approx

from drop_dummy.ui.hud import HELP


def newest(p):
    return p.rules.actors[-1]


def status(window):
    return next(text for text in window.labels() if text.startswith("Ragdolls: "))


def skip(window, seconds):
    """Get past the opening fall without watching it. The last moment is played, so that it is drawn."""
    now = window.ask(lambda p: (p.step(seconds * 120), p.rules.events.clear(), p.rules.time))[-1]
    window.wait(lambda p: p.rules.time > now + 0.1)


def test_the_opening_screen(play):
    window = play("drop_dummy")
    assert list(window.labels())[:3] == ["Drop Dummy", "Ragdolls: 2 · Props: 2 · Time: 1.0x", HELP]
    assert HELP == (
        "Click ground to spawn ragdolls · Drag bodies to yank them around · B box · C ball · F slow-mo · R reset"
    )
    assert window.ask(
        lambda p: [w.covers(640, 360) for w in p.hud.widgets() if w.width == w.height == 14]
    ) == [True]
    skip(window, 7)
    picture = window.picture()
    platform, ramp, red, teal, cube, ball = (
        window.on_screen(lambda p: p.rules.actors[n].rig.poses()[0, :3]) for n in range(6)
    )
    assert platform[0] < 640 < ramp[0] and platform[1] < ramp[1] and cube[0] > 640  # not mirrored
    slate, red, teal, cube, ball = (picture.getpixel(tuple(at)) for at in (platform, red, teal, cube, ball))
    assert max(slate) < 150 and red[0] > 1.8 * red[1] and teal[1] > 1.5 * teal[0]
    assert cube[0] > cube[1] > cube[2] and ball[2] > 2 * ball[0]
    assert picture.getpixel((1270, 10)) == (0xCF, 0xE4, 0xF7)


def test_spawning_slowing_and_resetting(play):
    window = play("drop_dummy")
    for point in ((-3, 0, -8), (-6, 1.2, 5.5)):  # through the near wall, and on the platform
        window.click(*window.on_screen(point))
        assert window.ask(lambda p: newest(p).origin.keys["position"])[::2] == approx(point[::2], abs=0.6)
        assert window.ask(lambda p: newest(p).origin.keys["position"])[1] > point[1] + 3
    window.click(1250, 40)  # the sky
    window.move(*window.on_screen((-6, 0, -3)))
    window.press()
    window.move(*window.on_screen((-7, 0, -1)))  # a drag is not a click
    window.release()
    assert status(window) == "Ragdolls: 4 · Props: 2 · Time: 1.0x"

    window.key("b")
    assert window.ask(lambda p: newest(p).origin.keys["position"]) == approx((-7, 4.2, -1), abs=0.1)
    window.move(1270, 300)
    window.key("shift+c")
    assert window.ask(lambda p: type(newest(p).body).__name__) == "Ball"
    assert 7.5 < window.ask(lambda p: newest(p).origin.keys["position"])[0] < 9

    window.key("f")
    assert status(window) == "Ragdolls: 4 · Props: 4 · Time: 0.35x"
    heights = [
        window.ask(lambda p: p.game.body_looks.poses_at(p.shown_time(p.rules.time))[-1, 1]) for _ in range(12)
    ]
    assert all(later < earlier for earlier, later in itertools.pairwise(heights))  # it moves in every frame
    window.key("f")
    assert status(window).endswith("Time: 1.0x")
    window.key("r")
    assert status(window) == "Ragdolls: 2 · Props: 2 · Time: 1.0x"


def test_grabbing_lifting_and_throwing(play):
    window = play("drop_dummy")
    skip(window, 3)

    def torso(p):
        return p.rules.actors[2].rig.poses()[0, :3]

    x, y = window.on_screen(torso)
    window.move(x, y)
    window.press()
    assert window.ask(lambda p: p.rules.hand.rig is p.rules.actors[2].rig and p.game.marker.visible)
    assert window.on_screen(lambda p: p.rules.hand.target) == approx((x, y), abs=4)

    eye = window.ask(lambda p: p.game.view.eye)
    for _ in range(6):
        window.send("click", 4)
    window.wait(lambda p: torso(p)[1] > 2.4)
    window.send("keydown", "e")
    window.wait(lambda p: torso(p)[1] > 4)
    window.send("keyup", "e")
    window.press(3)
    window.move(x - 200, y)
    window.release(3)
    assert window.ask(lambda p: p.game.view.eye) == approx(eye)  # the camera keeps still during a grab

    window.wait(lambda p: abs(torso(p) - p.rules.hand.target).max() < 0.6)
    before = window.ask(torso)
    window.xdotool("mousemove_relative", 330, 0)
    window.wait(lambda p: p.rules.actors[2].rig.velocities()[0, 0] > 8)
    window.release()
    assert not window.ask(lambda p: p.game.marker.visible)
    window.wait(lambda p: torso(p)[1] < 1.5)
    assert math.dist(window.ask(torso)[::2], before[::2]) > 5
    assert status(window).startswith("Ragdolls: 2")


def test_orbit_and_zoom(play):
    window = play("drop_dummy")
    window.move(900, 400)
    window.press(3)
    window.move(1200, 440)
    window.release(3)
    assert window.ask(lambda p: (p.game.camera.orbit.heading, p.game.camera.orbit.pitch)) == approx(
        (-30 + 105, 33 + 14), abs=1
    )
    window.wait(
        lambda p: p.game.view.eye[0] < -9 and p.game.arena.walls[3][1].scale_y < 0.03
    )  # the near wall has sunk
    assert window.ask(lambda p: p.game.arena.walls[1][1].scale_y) > 0.9
    window.send("click", 4)
    assert window.ask(lambda p: p.game.camera.orbit.distance) < 25
    for key, done in (
        ("q", lambda p: p.game.camera.orbit.distance > 30),
        ("d", lambda p: p.game.camera.orbit.heading < 50),
        ("w", lambda p: p.game.camera.orbit.pitch > 60),
    ):
        window.send("keydown", key)
        window.wait(done)
        window.send("keyup", key)


def test_the_hud_says_when_the_oldest_is_reused(play):
    window = play("drop_dummy", "--size", "640x360")
    window.do(lambda p: [p.rules.drop("c", (n % 12 - 6, 0, n // 12 - 6)) for n in range(148)])
    window.key("b")
    assert "The arena holds 150 props, so the oldest was reused" in window.labels()
    assert "Props: 150" in status(window)


def test_a_far_crowd_has_fewer_triangles_and_a_near_one_has_all(play):
    window = play("drop_dummy", "--size", "640x360")
    window.key("p")

    def drawn(p):
        return [
            (c.getInstanceCount(), len(m.triangles))
            for m, c in p.game.body_looks.instances.items()
            if c.visible
        ]

    window.do(lambda p: [p.rules.drop("click", (n % 4 - 2, 0, n // 4 - 2)) for n in range(12)])
    window.wait(lambda p: len(p.game.body_looks.actors) == 18)
    far = window.ask(drawn)
    window.ask(lambda p: setattr(p.game.camera.orbit, "distance", 8))
    window.wait(lambda p: p.game.camera.shown.distance < 8.5)
    near = window.ask(drawn)
    assert sum(count for count, _ in far) == sum(count for count, _ in near) == 144
    assert sum(map(math.prod, far)) < 0.75 * sum(map(math.prod, near))
