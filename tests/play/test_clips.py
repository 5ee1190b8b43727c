"""Save a clip: what is in the GIF, and that a full disk or quitting loses nothing."""

import io
import sys

import numpy as np
from PIL import Image, ImageSequence

from common.folders import documents
from common.window import gif


def pictures(data):
    with Image.open(data) as clip:
        return [(np.asarray(f.convert("RGB"), int), f.info["duration"]) for f in ImageSequence.Iterator(clip)]


def frame(pixels, seconds):
    jpeg = io.BytesIO()
    Image.fromarray(pixels).save(jpeg, "JPEG")
    return gif.Frame(jpeg.getvalue(), seconds)


def test_a_clip_keeps_true_time_survives_a_resize_and_shrinks_to_its_limit(monkeypatch):
    monkeypatch.setattr(gif, "MOST_BYTES", 100_000)
    noise = np.random.default_rng(1).integers(0, 255, (24, 90, 160, 3), np.uint8)
    shares = []
    data = gif.make_gif(
        [frame(noise[0, :, :50], 1), *(frame(each, 1 / 12) for each in noise[1:])], shares.append
    )
    clip = pictures(io.BytesIO(data))
    assert 20_000 < len(data) <= 100_000 and len(clip) == 24
    assert sum(duration for _, duration in clip) == 2000 and max(shares) == shares[-1] == 1


def test_a_clip_shows_play_without_the_menu_and_outlasts_a_full_disk_and_a_quit(play):
    window = play("ragdoll_maze", "--size", "356x200", "--quality", "low", draw_every=1)
    window.hold("a", lambda p: p.rules.state.elapsed > 1)
    seen = np.asarray(window.picture(), int)
    window.frames(6)
    window.key("Escape")
    window.frames(20)
    in_the_way = documents() / "pictures"
    in_the_way.write_text("")
    window.key("F9")
    window.do(lambda p: p.open(p.info.levels()[1]))
    window.wait(lambda p: p.notice.startswith("The clip cannot be saved"))
    in_the_way.unlink()
    window.do(lambda p: p.base.taskMgr.add(lambda task: sys.exit(), "quit"))
    assert window.exit_status() == 0

    (file,) = in_the_way.iterdir()
    clip = pictures(file)
    assert file.suffix == ".gif" and 1000 < sum(duration for _, duration in clip) < 1600
    assert abs(clip[-1][0] - seen).mean() < 5 and abs(clip[-1][0] - clip[0][0]).max() > 80
