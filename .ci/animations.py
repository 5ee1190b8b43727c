"""Makes the README's animations by playing each game with real input: python .ci/animations.py [NAME...]

It needs what the window tests need. Each frame is exactly 1/60 s of play, however long it takes to draw.
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image

PACK = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PACK))

from tests.play.desktop import own_display  # noqa: E402
from tests.play.films import FILMS  # noqa: E402
from tests.play.window import Window  # noqa: E402

SIZE = (640, 360)
EVERY = 3  # of the game's frames, one is kept


def film(display: str, name: str) -> None:
    game, size = ("drop_dummy", (960, 540)) if name == "lab" else (name, SIZE)
    with tempfile.TemporaryDirectory() as folder:
        options = ("--size", "960x540", "--quality", "high", "--seed", 5, "--mute")
        window = Window(display, game, *options, env={"TUMBLE_PACK_HOME": folder})
        try:
            if name == "lab":
                window.ask(lambda p: (p.open(p.info.find_level("bounces")), p.toggle_lab()))
                window.ask(lambda p: p.hide_notice())
                window.frames(20)
            window.ask(lambda p: p.film(folder, EVERY))
            FILMS[name](window)
        finally:
            window.close()
        paths = sorted(Path(folder).glob("*.bmp"))[:-1]  # the last may be half written
        first, *rest = (Image.open(path).resize(size, Image.Resampling.LANCZOS) for path in paths)
    target = PACK / "docs" / "pictures" / f"{name}.webp"
    first.save(
        target, save_all=True, append_images=rest, duration=round(1000 * EVERY / 60), quality=55, loop=0
    )
    print(f"{target.name}: {len(paths)} frames, {target.stat().st_size // 1000} kB")


if __name__ == "__main__":
    with own_display() as display:
        for name in sys.argv[1:] or FILMS:
            film(display, name)
