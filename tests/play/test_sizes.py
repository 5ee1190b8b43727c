import itertools
from pathlib import Path
from unittest.mock import patch

import panda3d
import pytest

from tests.helpers import GAMES

SIZES = [(360, 640), (800, 600), (1024, 768), (1280, 720), (1920, 1080), (2560, 1080)]
PAGES = [["Play"], ["Make", "Mods"], ["Settings"], ["Settings", "Controls"]]
ON_THE_WAY = [(500, 640), (611, 333)]
PLAY_AREA = {"ramp_rally": (11, 24), "ragdoll_maze": (10.875, 7.975), "drop_dummy": (9, 9)}
# What to set up, besides the opening screen: the most that each game ever shows at once.
BUSIEST = {
    "ramp_rally": lambda p: (
        p.rules.tee_off(),
        p.rules.scores.extend([9, 9, 9]),
        p.rules.hole.say("Ball in play — avoid the moving hazards"),
        p.game.hud.finish.set_note("Best: 12 strokes"),
    ),
    "ragdoll_maze": lambda p: p.rules.win(),
    "drop_dummy": lambda p: p.rules.grab(
        p.rules.world.ray(
            (p.rules.actors[4].rig.poses()[0, :3] + (0, 2, 0)).tolist(), p.game.view.axes[1] * (0, -1, 0)
        )
    ),
}


def boxes_of(widgets):
    return [(getattr(w, "text", type(w).__name__), w.pixel_x, w.pixel_y, w.width, w.height) for w in widgets]


def layout(p):
    """The boxes of the labels and of the panels, and any text that spills out of its panel."""
    widgets = list(p.hud.widgets())
    spilling = [
        w.text
        for panel in widgets
        if hasattr(panel, "box")
        for w in panel.walk()
        if hasattr(w, "text")
        and (w.pixel_x < panel.pixel_x or w.pixel_x + w.width > panel.pixel_x + panel.width)
    ]
    cut_off = {  # by the edge of a scrolling list
        id(w)
        for each in widgets
        if hasattr(each, "makers")
        for w in each.face.walk()
        if not each.pixel_y <= w.pixel_y <= each.pixel_y + each.height - w.height
    }
    labels = boxes_of(w for w in widgets if getattr(w, "text", "") and id(w) not in cut_off)
    return labels, boxes_of(w for w, _ in p.hud.pinned if w.shown and w.parts), spilling


def check_layout(window, width, height, note):
    labels, panels, spilling = window.ask(layout)
    assert labels and panels
    for name, left, top, across, down in labels + panels:
        assert left >= 0 and top >= 0 and left + across <= width and top + down <= height, (name, note)
    for boxes in (labels, panels):
        for (a, ax, ay, aw, ah), (b, bx, by, bw, bh) in itertools.combinations(boxes, 2):
            assert ax + aw <= bx or bx + bw <= ax or ay + ah <= by or by + bh <= ay, (a, b, note)
    assert spilling == [], note


@pytest.mark.parametrize("game", GAMES)
def test_everything_fits_at_every_size(play, game):
    window = play(game)
    window.ask(lambda p: p.game.stage.hide())  # only the layout matters here, and big frames are slow
    x, z = PLAY_AREA[game]
    for width, height in SIZES + ON_THE_WAY:
        window.resize(width, height)
        for corner in itertools.product((-x, x), (0.2,), (-z, z)):
            across, down = window.on_screen(corner)
            assert 0 <= across <= 720 * width / height and 0 <= down <= 720, (corner, width, height)
        for large in (False, True):
            window.ask(lambda p: (setattr(p.settings, "large_text", large), p.rules.restart(), p.notify("")))
            window.ask(lambda p: p.hide_notice())
            pages = [lambda p, page=page: p.open_page(*page) for page in PAGES]
            for action in [
                lambda p: None,
                BUSIEST[game],
                lambda p: p.notify("Sound off"),
                lambda p: p.menu.open(),
                *pages,
                lambda p: p.menu.close(),
            ]:
                window.do(action)
                check_layout(window, width, height, (action, large, width, height))


def test_higher_quality_smooths_edges_and_survives_a_resize(play):
    window = play("ramp_rally", "--size", "640x360")

    def shades_along_an_edge():
        """Down the base's right side, where dark green meets the navy."""
        window.frames(3)
        picture, scale = window.picture(), window.ask(lambda p: p.hud.window_size[1]) / 720
        spots = [window.on_screen((14, -0.25, z / 4)) for z in range(-72, -56)]
        return len(
            {picture.getpixel((int(x * scale) + step, int(y * scale))) for x, y in spots for step in (0, 1)}
        )

    window.ask(lambda p: [part.hide() for part in p.game.scenery.children[1:]])
    jagged = shades_along_an_edge()
    window.ask(lambda p: p.set("quality", "high"))
    window.resize(800, 500)
    window.ask(lambda p: [part.hide() for part in p.game.scenery.children[1:]])
    assert window.ask(lambda p: p.game.stage.antialiasing.buffer.getFbProperties().getMultisamples()) == 4
    assert window.ask(lambda p: list(p.game.stage.antialiasing.buffer.getSize())) == [800, 500]
    assert shades_along_an_edge() > jagged


def test_a_scaled_desktop_a_swipe_and_a_picture_on_a_full_disk(play, home):
    (home / "zoom.prc").write_text("display-zoom 1.25")
    window = play("drop_dummy", env={"PANDA_PRC_PATH": f"{home}:{Path(panda3d.__file__).with_name('etc')}"})
    window.wait(lambda p: p.hud.window_size == (1600, 900))
    window.resize(400, 300)

    before = window.ask(lambda p: p.game.camera.orbit.distance)
    window.ask(lambda p: [p.base.messenger.send("buttonDown", ["wheel_up"]) for _ in range(40)])
    assert window.ask(lambda p: p.game.camera.orbit.distance) == pytest.approx(before / 1.12**4)

    full = OSError(28, "No space left on device")
    window.do(lambda p: patch("os.fsync", side_effect=full).start())
    window.key("F12")
    assert "No space left" in window.ask(lambda p: p.notice)
    assert list((home / "pictures").iterdir()) == []
