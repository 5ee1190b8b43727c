"""A copy of a game with no window, which takes pictures of levels for the menu.

storage/level_pictures.py starts it with the game's package and the mods' folders as its arguments. Each line
of its input is a level and the file for its picture, and it answers with an empty line when that is written.
"""

import io
import json
import pkgutil
import sys
from pathlib import Path
from typing import Any

from PIL import Image

from common.app.options import parse
from common.folders import write_safely
from common.window.system.offscreen import use_no_window
from common.workers.serving import become_worker

OPTIONS = "--frames 1 --no-mods --mute --seed 1 --quality medium --size 960x540"
PICTURE_SIZE = (400, 225)  # pixels
SHOWN = 0.88  # of the window's width and height; the rest is mostly the HUD's room
FRAMES = 5  # of a tenth of a second, which are played first


def picture_of(app: Any, level: Path) -> bytes:
    app.session.open(level)
    for _ in range(FRAMES):
        app.frame(0.1)
    app.game.hud.visible = False
    app.base.graphicsEngine.renderFrame()
    image, jpeg = app.display.picture(), io.BytesIO()
    left, top = (side * (1 - SHOWN) / 2 for side in image.size)
    middle = (left, top, image.width - left, image.height - top)
    image.resize(PICTURE_SIZE, Image.Resampling.LANCZOS, middle).save(jpeg, "JPEG", quality=86)
    return jpeg.getvalue()


def main(package: str, *mods: str) -> None:
    info, sys.argv[1:] = pkgutil.resolve_name(f"{package}.__main__:INFO"), OPTIONS.split()
    answers = become_worker(mods)
    use_no_window()
    from common.app.app import App  # imports Ursina, which must come after start_engine()

    app = App(info, parse(info), info.find_level(None), None)
    for line in sys.stdin:
        level, picture = map(Path, json.loads(line))
        try:
            jpeg = picture_of(app, level)
        except Exception:  # a mod can raise anything; opening the level will say what is wrong
            jpeg = b""
        write_safely(picture, jpeg)
        answers.write(b"\n")
        answers.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
