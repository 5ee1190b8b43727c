"""The camera, the faces, the drawer and the worlds, with real input."""

import math

from pytest import approx

from tests.mods import write_mod

SMALL = ("--size", "640x360")
TOYS = """
from ursina import Entity, color
from drop_dummy.body import Body

class Aerial(Body):
    clicks = 0
    def look(self):
        return Entity(model="cube", color=color.magenta)
    def on_click(self, level):
        self.clicks += 1

class Sign(Body):
    words: str
""" + "".join(f"class Toy{n}(Body): pass\n" for n in range(10, 30))


def eye(p):
    return p.game.view.eye


def moods(p):
    return sorted(p.game.body_looks.faces.moods.values())


def torso(p):
    return p.rules.group("Ragdolls")[0].rig.poses()[0, :3]


def test_the_camera_follows_but_never_against_the_player_and_the_faces_react(play):
    window = play("drop_dummy", "wrecking-ball", *SMALL, draw_every=30)
    height = window.ask(lambda p: 2.8 * p.game.view.focal_length / math.dist(eye(p), torso(p)))
    assert height > 720 / 7  # a dummy is large from the first frame
    start = window.ask(eye)
    window.wait(lambda p: moods(p) == ["scared"])
    window.wait(lambda p: moods(p) == ["wince"])
    window.wait(lambda p: p.rules.time > 4.5)
    assert math.dist(start, window.ask(eye)) > 2

    window.key("r")
    window.wait(lambda p: p.rules.time > 0.6)
    assert window.ask(eye) == approx(start, abs=2.5)
    window.move(*window.on_screen(torso))
    window.press()
    start = window.ask(eye)
    window.wait(lambda p: p.rules.time > 2.2)  # the tower falls, but the hand has hold
    assert window.ask(lambda p: bool(p.rules.hand)) and window.ask(eye) == approx(start, abs=0.01)
    window.release()

    window.hold("a", lambda p: p.game.camera.orbit.heading > -20)
    assert window.ask(lambda p: p.game.camera.orbit.follow)
    window.send("click", 4)
    assert not window.ask(lambda p: p.game.camera.orbit.follow)

    window.do(lambda p: setattr(p.settings, "reduced_motion", True))
    window.key("v")
    start = window.ask(eye)
    for corner in ((-8, 0, -8), (8, 0, -8), (8, 0, 8), (0.6, 12, 4)):
        x, y = window.on_screen(corner)
        assert 0 < x < 1280 and 0 < y < 720
    window.do(lambda p: setattr(p.game.player, "aiming_for", 0))
    window.key("r")
    window.frames(20)
    assert window.ask(eye) == start

    # From low down and far out, no world hides the floor: it is the same with the surroundings gone.
    for scene in ("seesaw", "dominoes", "staircase"):
        window.do(lambda p: p.open(p.info.find_level(scene)))
        window.do(lambda p: (setattr(p, "paused", True), p.hud.hide()))
        for heading, distance in ((10, 30), (135, 24), (250, 50)):
            orbit = {"heading": heading, "pitch": 12, "distance": distance, "x": 0, "z": 0, "height": 0}
            window.do(lambda p: (vars(p.game.camera.orbit).update(orbit), p.game.surroundings.show()))
            window.frames()
            floor = [(x, 0, z) for x in range(-7, 8, 2) for z in range(-7, 8, 2)]
            spots = window.ask(lambda p: p.game.view.all_to_screen(floor)[0] / 2)
            with_world = window.picture()
            window.do(lambda p: p.game.surroundings.hide())
            without = window.picture()
            assert with_world.tobytes() != without.tobytes()
            assert all(with_world.getpixel(tuple(at)) == without.getpixel(tuple(at)) for at in spots), orbit


def test_the_drawer_holds_a_mods_things_and_a_click_is_one_undo(play, tmp_path):
    write_mod(tmp_path, {"drop_dummy/entities/toys.py": TOYS})
    window = play("drop_dummy", "--mod", tmp_path, *SMALL, draw_every=30)
    window.key("p")
    window.key("i")
    assert "Aerial" in window.labels() and not {"Sign", "Delete"} & window.labels().keys()
    red, green, blue = window.ask(
        lambda p: (tile := p.hud.drawer.pictures[p.rules.kinds["aerial"]]).getpixel(
            (tile.width / 2, tile.height / 2)
        )[:3]
    )
    assert min(red, blue) > green + 80
    for key in ("End", "Return"):  # it scrolls to the last tool
        window.key(key)
    assert "Click a thing to delete it, or a link to cut it" in window.labels()
    for key in ("i", "Home", "Right", "Right", "Right", "Return"):
        window.key(key)
    assert "Aerial: click to drop one" in window.labels()
    window.key("i")
    window.key("Escape")
    assert "Aerial" not in window.labels() and "Things" in window.labels()  # the menu has not opened

    def aerial(p):
        return p.rules.find("aerial")[0]

    window.click(*window.on_screen((-5, 0, -4)))
    window.click(*window.on_screen(lambda p: aerial(p).position))
    assert window.ask(lambda p: (aerial(p).clicks, len(p.rules.history))) == [1, 2]
    window.key("u")
    assert window.ask(lambda p: aerial(p).clicks) == 0
    window.key("u")
    assert window.ask(lambda p: len(p.rules.find("aerial"))) == 0
