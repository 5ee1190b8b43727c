"""Golf's worlds in a real window."""

import itertools
import shutil

import numpy as np

from common.mods.library import EXAMPLES

OLD_OPENGL = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"}


def border(window):
    """The pixels along the top and the right of the window, where the landscape is."""
    pixels = np.asarray(window.picture().convert("RGB"), float)
    return np.concatenate([pixels[:40, 150:-70].reshape(-1, 3), pixels[60:-60, -40:].reshape(-1, 3)])


def test_worlds_differ_move_keep_still_and_reload(play, tmp_path):
    mod = shutil.copytree(EXAMPLES / "candy", tmp_path / "candy")
    window = play(
        "ramp_rally", "garden", "--mod", mod, "--quality", "low", "--size", "640x360", env=OLD_OPENGL
    )
    window.pack = None  # so that a fault is expected
    window.do(lambda p: p.set("reduced_motion", True))
    colors = {}
    for course, holes in (("garden", (1, 3, 8)), ("wilds", (1, 2, 4))):
        window.do(lambda p, course=course: p.open(p.info.find_level(course)))
        stage = window.ask(lambda p: id(p.game.stage))
        for number in holes:
            window.do(lambda p, number=number: (p.rules.practise(number), p.hide_notice()))
            window.frames()
            colors[window.ask(lambda p: p.game.world.name)] = border(window).mean(0)
        assert window.ask(lambda p: id(p.game.stage)) == stage, "a new world needs no new stage"
    assert set(colors) == {"meadow", "beach", "autumn", "neon", "snow", "canyon"}
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(colors.values(), 2)) > 20

    window.do(lambda p: p.open(p.info.find_level("sweet-shop")))
    for calm in (True, False):
        window.do(lambda p, calm=calm: (p.set("reduced_motion", calm), p.hide_notice()))
        window.frames(20)
        before = border(window)
        window.frames(20)
        assert np.array_equal(before, border(window)) == calm

    file = mod / "ramp_rally/worlds/candy.toml"
    file.write_text('[ground]\ncolors = "blu"')
    window.wait(lambda p: p.fault)
    fault = window.ask(lambda p: p.fault)
    assert fault[0] == "worlds/candy.toml" and "(line 2)" in fault[1]
    file.write_text('[ground]\ncolors = "blue"')
    window.wait(lambda p: not p.fault)
    window.frames(30)
    red, green, blue = np.median(border(window), axis=0)
    assert blue > 150 and red + green < 60
