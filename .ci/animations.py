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

SIZE = (480, 270)
EVERY = 4  # of the game's frames, one is kept


def film(display: str, name: str) -> None:
    game, level, prepare, play = FILMS[name]
    with tempfile.TemporaryDirectory() as folder:
        options = (level, "--size", "960x540", "--quality", "high", "--seed", 5, "--mute")
        window = Window(display, game, *options, env={"TUMBLE_PACK_HOME": folder})
        try:
            window.do(prepare)
            window.do(lambda p: p.hide_notice())
            window.frames(12)
            window.ask(lambda p: p.film(folder, EVERY))
            play(window)
        finally:
            window.close()
        paths = sorted(Path(folder).glob("*.bmp"))[:-1]  # the last may be half written
        first, *rest = (Image.open(path).resize(SIZE, Image.Resampling.LANCZOS) for path in paths)
    target = PACK / "docs" / "pictures" / f"{name}.webp"
    first.save(
        target, save_all=True, append_images=rest, duration=round(1000 * EVERY / 60), quality=42, loop=0
    )
    print(f"{target.name}: {len(paths)} frames, {target.stat().st_size // 1000} kB")


if __name__ == "__main__":
    with own_display() as display:
        for name in sys.argv[1:] or FILMS:
            film(display, name)
