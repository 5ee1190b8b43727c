"""Plain Ursina in a mod, in a real window: what docs/make/coming-from-ursina.md says."""

import re
import shutil
import sys
import wave

import numpy as np
import ursina
from PIL import Image
from pytest import approx

from common.folders import PACK
from common.mods.library import EXAMPLES
from tests.mods import write_mod

OLD_MAC = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"}
SMALL = ("--size", "640x360")
[STATUE] = re.findall(
    r"```python\n(.*?)```", (PACK / "docs/make/coming-from-ursina.md").read_text("utf-8"), re.DOTALL
)
ROOM = "#########\n#S      #\n#       #\n#   X   #\n#       #\n#      G#\n#########"


def file(name):
    """An entity file's module, inside the game."""
    return next(module for key, module in sys.modules.items() if key.endswith(f".entities.{name}"))


def made(kind):
    return [e for e in ursina.scene.entities if type(e).__name__ == kind and e and "gamepad" not in e.name]


def colours_at(window, *points):
    picture = window.picture()
    return [picture.getpixel([at / 2 for at in window.on_screen(point)]) for point in points]


def hue(colour):
    """The letters of the channels that stand out, such as "rg" for yellow."""
    return "".join(name for name, level in zip("rgb", colour, strict=True) if level > 0.6 * max(colour))


def saving(window, change):
    window.ask(lambda p: setattr(p, "before", (p.rules, p.fault)))
    change()
    while not window.ask(lambda p: p.rules is not p.before[0] or p.fault is not p.before[1]):
        pass
    window.frames()


SCENE = """from ursina import *
from ursina.shaders import lit_with_shadows_shader
from common.stage import Solid, box
from ragdoll_maze.maze import Tile
DirectionalLight(color=color.red)
Entity(model="plane", scale=(10, 1, 7), y=0.02)
card = Entity(model="plane", texture="quarters", scale=2, position=(-3, 0.05, -1), shader=lit_with_shadows_shader)
roof = Entity(model="plane", position=(1, 2, 0))
class Thing(Tile):
    characters = "X"
    def look(self):
        return [Solid(model="cube", texture="brick", color=color.blue, x=-1, z=2), box(1, 0.1, 1).painted("red")]
"""


def test_any_entity_is_lit_textured_and_shadowed(play, tmp_path):
    mod = write_mod(tmp_path, {"ragdoll_maze/entities/scene.py": SCENE, "ragdoll_maze/mazes/room.txt": ROOM})
    picture = mod / "assets" / "art" / "Quarters.PNG"
    picture.parent.mkdir(parents=True)
    quarters = np.uint8([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]])
    Image.fromarray(quarters.repeat(8, 0).repeat(8, 1)).save(picture)
    window = play("ragdoll_maze", "room", "--mod", mod, "--quality", "medium", *SMALL, env=OLD_MAC)
    spots = [(-3 + x, 0.05, -1 + z) for z in (0.5, -0.5) for x in (-0.5, 0.5)]

    def change(name, **values):
        window.do(lambda p: [setattr(getattr(file("scene"), name), *pair) for pair in values.items()])

    def card():
        return [hue(colour) for colour in colours_at(window, *spots)]

    assert card() == ["r", "g", "b", "rg"]
    assert [hue(colour) for colour in colours_at(window, (-1, 0.5, 2), (0, 0.1, 0))] == ["b", "r"]
    change("card", texture_offset=(0.5, 0))
    assert card() == ["g", "r", "rg", "b"]
    change("card", texture_offset=(0, 0), texture_scale=(0.5, 0.5))
    assert card() == ["b"] * 4
    lit = colours_at(window, spots[0])[0]
    change("card", unlit=True)
    assert colours_at(window, spots[0])[0] == approx((0, 0, 255), abs=3) != lit
    change("card", alpha=0.5)
    assert 70 < colours_at(window, spots[0])[0][0] < 130

    x, y, z = window.ask(lambda p: p.game.stage.lights.sun_from)
    under_roof = (1 - 2 * x / y, 0.02, -2 * z / y)

    def shadow():
        shaded, sunny = colours_at(window, under_roof, (3, 0.02, -1))
        return shaded[0] < 0.7 * sunny[0]

    assert shadow() and hue(colours_at(window, (3, 0.02, -1))[0]) == "rgb"
    change("roof", unlit=True)
    assert not shadow()
    window.do(lambda p: setattr(file("scene").roof, "texture", ursina.Texture(Image.new("RGBA", (2, 2)))))
    change("roof", unlit=False)
    assert not shadow()

    saving(window, lambda: Image.new("RGB", (4, 4), "magenta").save(picture))
    assert card() == ["rb"] * 4
    saving(window, picture.unlink)
    place, message, _ = window.ask(lambda p: p.fault)
    assert place.endswith("entities/scene.py, line 7") and 'no picture "quarters"' in message
    saving(window, lambda: Image.new("RGB", (4, 4), "cyan").save(mod / "assets" / "quarters.jpg"))
    assert card() == ["gb"] * 4
    assert {path.suffix for path in mod.rglob("*") if path.is_file()} == {".py", ".txt", ".jpg"}
    window.log.write_text("")  # the fault above


HABITS = """from ursina import *
from common.stage import Solid
from ragdoll_maze.maze import Tile
heard, frames = [], []
button = Button("Go", scale=0.15, x=0.6, color=color.green, on_click=lambda: heard.append("button"), eternal=True)
under_menu = Button(scale=0.2, position=window.bottom_right, on_click=lambda: heard.append("under the menu"))
ticks = Sequence(0.05, Func(heard.append, "tick"), loop=True, started=True)
tune, beep = Audio("tone.ogg", loop=True), Audio("beep", loop=True)
Sky(), DirectionalLight().look_at(button)
Entity(on_destroy=lambda: 1 / 0)
def update():
    frames.append(time.dt)
    assert not held_keys["b"], "broken"
class Flag(Tile):
    characters = "F"
    def on_start(self, run):
        self.sign = Text("flag")
        self.pole = Solid("cube")
    def look(self):
        Text("made by look")
        flag = Solid("cube", y=9)
        flag.update = lambda: setattr(flag, "x", 1)
        return flag
"""


def test_ursinas_habits_work_pause_and_go_with_the_level(play, tmp_path):
    files = {
        "entities/statue.py": STATUE,
        "entities/habits.py": HABITS,
        "mazes/room.txt": ROOM.replace("S ", "SF"),
    }
    mod = write_mod(tmp_path, {f"ragdoll_maze/{name}": text for name, text in files.items()})
    (mod / "assets" / "sounds").mkdir(parents=True)
    shutil.copy(PACK / "tests/play/tone.ogg", mod / "assets" / "sounds")
    shutil.copy(PACK / "assets/sounds/fanfare.wav", mod / "assets" / "beep.wav")
    window = play("ragdoll_maze", "room", "--mod", mod, *SMALL, env=OLD_MAC)

    def texts():
        return sorted(
            window.ask(lambda p: [text.text for text in made("Text") if text.parent == ursina.camera.ui])
        )

    at_first = texts()
    assert at_first == ["Click a statue, or hold G", "flag", "made by look"]
    assert window.ask(lambda p: [solid.x for solid in made("Solid")]) == [0, 1]
    top = np.asarray(window.picture())[36:46, 245:380]
    assert (top.min(2) > 150).sum() > 30  # the sign's letters
    assert hue(window.picture().getpixel((320 + 216, 180 - 20))) == "g"  # the button
    window.key("h")
    assert "Hello!" in texts()
    window.hold("g", until=lambda p: made("Spinner")[0].rotation_y > 10)
    window.move(*window.on_screen((0, 0.9, 0)))
    assert window.ask(lambda p: ursina.mouse.hovered_entity is made("Spinner")[0])
    window.press()
    assert window.ask(lambda p: p.rules.target) is None  # the game itself did not get the click
    window.release()
    window.wait(lambda p: made("Spinner")[0].y > 0.99)
    window.click(640 + 0.6 * 720, 360)
    assert window.ask(lambda p: file("habits").heard.count("button")) == 1

    def progress():
        return window.ask(
            lambda p: (len(file("habits").frames), len(file("habits").heard), file("habits").tune.playing)
        )

    def stands_still():
        window.frames()
        before = progress()
        window.key("h")
        window.frames(8)
        return progress() == before and not before[2]

    assert not stands_still() and window.ask(lambda p: file("habits").tune.length) == approx(0.5, abs=0.01)
    window.key("p")
    assert stands_still()
    window.key("p")
    window.click(1280 - 36, 720 - 36)
    assert window.ask(lambda p: bool(p.menu.page)) and stands_still()
    window.key("Escape")
    assert progress()[2] and "under the menu" not in window.ask(lambda p: file("habits").heard)
    window.do(lambda p: setattr(p.app.playback, "speed", 0.5))
    assert window.ask(lambda p: file("habits").frames[-1]) == approx(0.5 / 60)

    window.ask(lambda p: p.set("volume", 50))
    assert window.ask(lambda p: p.base.sfxManagerList[0].getVolume()) == 0.25
    window.ask(lambda p: p.speaker.play("tone"))
    assert window.ask(lambda p: p.speaker.voices[-1].sound.length()) == approx(0.5, abs=0.01)
    window.key("m")
    assert window.ask(lambda p: p.base.sfxManagerList[0].getVolume()) == 0

    for again in (lambda p: p.restart(), lambda p: p.set("quality", "medium")):
        window.do(again)
        window.frames()
        assert texts() == ["Hello!", "flag", "made by look"]
        assert window.ask(lambda p: bool(p.rules.find("flag")[0].pole))
    window.do(lambda p: p.rules.remove(p.rules.find("flag")[0]))
    assert texts() == ["Hello!", "flag"]
    window.do(lambda p: ursina.destroy(ursina.Entity(parent=made("Spinner")[0], update=print).parent))
    assert (
        window.ask(lambda p: [e.name for e in ursina.scene.entities if e and vars(e).get("update") is print])
        == []
    )

    def census(p):
        return (
            len(ursina.scene.entities),
            len(ursina.application.sequences),
            p.base.render.countNumDescendants(),
        )

    counts = []
    for _ in range(2):
        window.do(lambda p: (ursina.EditorCamera(), setattr(ursina.camera, "orthographic", True)))
        window.do(lambda p: (setattr(p, "tune", file("habits").tune.clip), p.open(p.level)))
        window.frames()
        assert texts() == at_first and progress()[0] < 9 and progress()[2]
        assert window.ask(lambda p: p.tune.status() != p.tune.PLAYING)
        assert window.ask(lambda p: ursina.camera.parent is ursina.scene and not ursina.camera.orthographic)
        counts.append(window.ask(census))
    assert counts[0] == counts[1]

    with wave.open(str(tmp_path / "short.wav"), "wb") as short:
        short.setparams((1, 2, 8000, 0, "NONE", ""))
        short.writeframes(bytes(4000))
    saving(window, lambda: shutil.copy(tmp_path / "short.wav", mod / "assets" / "beep.wav"))
    assert window.ask(lambda p: file("habits").beep.length) == approx(0.25, abs=0.01)

    window.xdotool("keydown", "b")
    window.frames(3)
    window.send("keyup", "b")
    assert window.ask(lambda p: p.fault.place).endswith("habits.py, line 13") and stands_still()
    window.log.write_text("")


BELL = """from ursina import Audio, Entity, Text, destroy, invoke
from common.kinematics import Box, Vec
from ramp_rally.rules import Obstacle
sign, doomed, ding, touches, rung = Text("no"), Entity(), Audio("tone", autoplay=False, loop=True), [], []
class Bell(Obstacle):
    solid = False
    def shape(self, time):
        return Box(Vec(0, -12), Vec(6, 1))
    def look(self):
        return Entity(model="cube", y=2)
    def touch(self, ball, contact, hole):
        touches.append(1)
        sign.text = "yes"
        ding.play()
        destroy(doomed)
        Audio("tone", loop=True)
        Entity(model="sphere").animate_y(3)
        invoke(rung.append, 1, delay=0.01)
"""
COURSE = "[[hole]]\npar = 2\ntee = [0, -16]\ncup = [0, 4]\n[[hole.bell]]\n"


def test_a_trial_shot_leaves_no_mark_and_a_real_one_does(play, tmp_path):
    mod = write_mod(tmp_path, {"ramp_rally/entities/bell.py": BELL, "ramp_rally/courses/bell.toml": COURSE})
    shutil.copy(PACK / "tests/play/tone.ogg", mod)
    window = play("ramp_rally", "bell", "--mod", mod, *SMALL)

    def marks(p):
        bell = file("bell")
        playing = sum(audio.playing for audio in made("Audio"))
        return bell.sign.text, bool(bell.doomed), playing, len(bell.rung), len(made("Entity"))

    def try_a_shot(p):
        trial = p.rules.hole.trial()
        trial.shoot(0, 0.5)
        for _ in range(120):
            trial.step()
        return len(file("bell").touches)

    window.do(lambda p: p.rules.tee_off())
    assert window.ask(lambda p: made("Entity")[-1].world_position) == approx((0, 2, -12), abs=0.3)
    assert window.ask(try_a_shot) == 1
    window.frames(3)
    assert window.ask(marks) == ["no", True, 0, 0, 2]
    window.do(lambda p: (p.rules.shoot(0, 0.5), p.step(120)))
    window.frames(3)
    assert window.ask(marks) == ["yes", False, 2, 1, 2]


def test_the_reskin_example_draws_a_garden_in_few_pieces(play):
    window = play("ragdoll_maze", "garden", "--mod", EXAMPLES / "reskin", *SMALL)
    leaves = colours_at(window, *((x / 10, 0.95, 7.25) for x in range(-60, -30, 4)))
    assert hue(np.median(leaves, axis=0)) == "g" and len(set(leaves)) > 5
    assert hue(colours_at(window, (-10.15, 1.17, 6.47))[0]) == "r"  # the rim of a tree's pot
    assert 1 <= window.ask(lambda p: len(made("Entity"))) <= 4  # the trees, and no hedge
    hedges = window.ask(lambda p: len(p.game.scenery.findAllMatches("**/copies/**/+GeomNode")))
    assert 0 < hedges <= window.ask(lambda p: len(p.game.scenery.chunks))
    window.hold("d", until=lambda p: p.rules.doll.position.x > -4.5)
    window.do(lambda p: p.step(240))
    assert window.ask(lambda p: p.rules.doll.position.x) < -2.2  # a hedge is still a wall
