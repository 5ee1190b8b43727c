"""What the shader draws, measured in pixels, on new and old OpenGL."""

import gc

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from common import stage
from common.rotations import from_angles, rotate
from common.window.system import opengl
from tests.helpers import GAMES, command

OLD_MAC = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"}


@pytest.mark.parametrize("game", GAMES)
def test_opengl_2_1_draws_the_same_picture(game, display, tmp_path):
    pictures = []
    for name, env in (("new.png", {}), ("old.png", OLD_MAC)):
        options = ("--frames", 30, "--seed", 1, "--size", "640x360", "--screenshot", tmp_path / name)
        result = command(game, *options, display=display, env=env)
        assert result.returncode == 0 and "error" not in result.stderr
        with Image.open(tmp_path / name) as picture:
            pictures.append(np.asarray(picture, int))
    assert abs(pictures[0] - pictures[1]).mean() < 0.2
    assert pictures[0].std() > 15


def test_light_shadow_glow_gloss_and_fog(play):
    window = play("ramp_rally", env=OLD_MAC, draw_every=1)
    assert window.ask(lambda p: p.base.win.getGsg().getDriverVersionMajor()) == 2
    window.ask(
        lambda p: (
            p.set("reduced_motion", True),
            p.rules.tee_off(),
            p.game.scenery.hide(),
            p.game.ball.hide(),
        )
    )

    def put(model, **options):
        window.do(lambda p: stage.Solid(model(), **options))

    def lights(**inputs):
        window.ask(lambda p: p.game.stage.setShaderInputs(**inputs))

    def seen(point):
        return window.picture().getpixel(tuple(window.on_screen(point)))

    dark = dict.fromkeys(["sky_color", "ground_color", "sun_color", "rim_color"], (0.0, 0.0, 0.0))
    put(lambda: stage.box(26, 0.2, 200), y=-0.2, color="#c08040", backdrop=True)
    put(lambda: stage.box(3, 0.3, 3), position=(0, 3, -10), color="#4080ff", glow=1)
    put(lambda: stage.sphere(2), position=(-7, 2, -12), color="#000000", gloss=1)

    lights(**dark)
    assert seen((5, 0, -15)) == (0, 0, 0)
    assert seen((0, 3.3, -10)) == approx((0x40, 0x80, 0xFF), abs=3)  # a glow of 1 is its own colour
    lights(sky_color=(1.0, 1.0, 1.0))
    assert seen((5, 0, -15)) == approx((0xC0, 0x80, 0x40), abs=3)
    assert seen((5, 0, 23))[0] < 0xC0 - 15  # fog
    lights(sky_color=(0.5, 0.5, 0.5))
    assert seen((5, 0, -15))[0] == approx(
        0xC0 * 0.5 ** (1 / 2.2), abs=3
    )  # half the light, not half the number

    lights(**dark | {"sun_color": (1.0, 1.0, 1.0)})
    picture = np.asarray(window.picture())
    x, y = map(round, window.on_screen((3, 0, -8)))  # the sun is at the front left
    across = picture[y, x : x + 40, 0]
    assert across[0] == 0 and across[-1] > 150
    assert 2 <= ((across > 10) & (across < across[-1] - 5)).sum() <= 8  # the edge is soft
    x, y = map(round, window.on_screen((-7, 2, -12)))
    assert picture[y - 40 : y + 40, x - 40 : x + 40, 2].max() > 200  # the glint on a black ball


def test_a_kept_shadow_follows_whatever_a_mod_does_to_its_thing(play):
    window = play("ramp_rally", "--size", "640x360", draw_every=1)
    window.ask(
        lambda p: (p.set("reduced_motion", True), p.rules.tee_off(), p.game.scenery.hide(), p.hud.hide())
    )
    window.do(lambda p: stage.Solid(stage.box(26, 0.2, 50), y=-0.2, backdrop=True))
    spots = [window.on_screen((x + 3.75, 0, -7.5)) for x in (-5, 3)]  # the sun is at the front left

    def shadows():
        window.frames()
        picture = window.picture()
        return [picture.getpixel((x / 2, y / 2))[0] < 200 for x, y in spots]

    def is_cached(p):
        return any(kept is p.game.thing for kept, *_ in p.game.stage.shadows.static.cached)

    for change, expected in [
        (lambda thing: thing.setX(8), [False, True]),
        (lambda thing: thing.parent.setX(3), [False, True]),
        (lambda thing: setattr(thing.parent, "visible", False), [False, False]),
        (lambda thing: setattr(thing, "enabled", False), [False, False]),
        (lambda thing: setattr(thing, "model", stage.box(2, 0.2, 2).moved(x=8).to_node()), [False, True]),
    ]:
        window.ask(
            lambda p: setattr(
                p.game, "thing", stage.Solid(stage.box(2, 0.2, 2), parent=stage.Solid(position=(-5, 5, -10)))
            )
        )
        assert shadows() == [True, False]
        assert window.ask(is_cached)
        window.ask(lambda p: change(p.game.thing))
        assert shadows() == expected, change
        window.ask(lambda p: p.game.thing.parent.remove())
    assert shadows() == [False, False]

    def place(p, x, frames):
        for _ in range(frames):
            p.game.thing.place(np.array([[x, 5, -10, 0, 0, 0, 1]]), np.ones(1), np.ones(4))

    window.ask(lambda p: setattr(p.game, "thing", stage.Instances(stage.box(2, 0.2, 2))))
    for x, frames in ((3, 40), (-5, 1), (-5, 40), (3, 1)):  # instances are cached while they are at rest
        window.ask(lambda p: place(p, x, frames))
        assert shadows() == [x == -5, x == 3] and window.ask(is_cached) == (frames > 1)
    window.ask(lambda p: p.game.thing.remove())

    window.ask(lambda p: p.game.stage.shadows.static.buffer.setActive(False))  # frames that are not drawn
    window.do(lambda p: stage.Solid(stage.box(2, 0.2, 2), position=(-5, 5, -10)))
    window.frames()
    window.ask(lambda p: p.game.stage.shadows.static.buffer.setActive(True))
    assert shadows() == [True, False]


def test_an_old_stage_leaves_nothing_with_the_driver(play):
    window = play("ragdoll_maze", "--size", "320x240", draw_every=1)

    def held_by_the_driver(p):
        prepared = p.base.win.getGsg().getPreparedObjects()
        return {
            "textures": prepared.getNumPreparedTextures(),
            "vertex buffers": prepared.getNumPreparedVertexBuffers(),
            "index buffers": prepared.getNumPreparedIndexBuffers(),
        }

    counts = []
    for _ in range(7):
        window.do(lambda p: p.open(p.level))
        window.do(lambda p: gc.collect())
        window.frames(3)
        counts.append(window.ask(held_by_the_driver))
    for kind in counts[0]:
        series = [count[kind] for count in counts]
        # The lowest of three, because the watchdog may hold on to one stage for a moment.
        assert 0 < min(series[-3:]) <= min(series[:3]), (kind, series)


def test_a_model_turns_as_an_entity_does():
    axes = stage.Model.of(np.eye(3), np.eye(3), []).turned(20, 50, 70)
    assert axes.points == approx(rotate(from_angles(20, 50, 70), np.eye(3)))
    assert axes.normals == approx(axes.points)


def test_rotations_agree_with_ursina(play):
    window = play("ragdoll_maze", "--size", "320x240", draw_every=1)
    forward, up = window.ask(lambda p: (lambda e: (e.forward, e.up))(stage.Solid(rotation=(20, 50, 70))))
    assert rotate(from_angles(20, 50, 70), [(0, 0, 1), (0, 1, 0)]) == approx(
        np.array([forward, up]), abs=1e-5
    )


def test_buttons_answer_hover_and_press_and_text_stays_text(play):
    window = play("ramp_rally", draw_every=1)
    x, y = window.middle_of("Tee Off")
    colors = []
    for action in (window.frames, lambda: window.move(x, y), window.press):
        action()
        colors.append(window.picture().getpixel((x - 65, y)))
    assert len(set(colors)) == 3
    window.move(5, 5)
    window.release()  # let go somewhere else: not a click
    assert not window.ask(lambda p: p.rules.started)

    window.ask(lambda p: p.rules.hole.say("<b>{0} %s \\1red\x01x\x05 é"))
    assert window.ask(lambda p: p.hud.message.letters.getWtext()) == r"<b>{0} %s \1red x  é"


def test_antialiasing_works_on_opengl_2_1_and_is_dropped_if_the_driver_refuses(play):
    window = play("ramp_rally", "--size", "320x240", "--quality", "medium", env=OLD_MAC, draw_every=1)
    window.ask(lambda p: (p.set("reduced_motion", True), p.hud.hide()))
    window.wait(lambda p: p.game.stage.antialiasing.frames_checked == 10)
    assert window.ask(lambda p: p.game.stage.antialiasing.buffer.getTexture().getNumComponents()) == 4
    smooth = np.asarray(window.picture(), int)

    def make_an_error(task):
        opengl.call("glEnable", 0)

    window.do(lambda p: (p.base.taskMgr.add(make_an_error, sort=50), p.rebuild_stage()))
    window.wait(lambda p: p.game.stage.antialiasing.has_failed)
    window.ask(lambda p: p.hud.hide())
    assert window.ask(lambda p: p.game.stage.antialiasing.buffer) is None
    assert smooth.std() > 15 and abs(np.asarray(window.picture(), int) - smooth).mean() < 5
