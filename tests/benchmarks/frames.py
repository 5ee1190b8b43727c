"""Times a frame of each built-in level: python -m tests.benchmarks.frames [GAME [LEVEL]] [--size WxH ...]

It needs a display; `xvfb-run -s "-screen 0 1920x1080x24"` gives it one with the software renderer.
"""

import runpy
import statistics
import subprocess
import sys
import time

from common.engine import start_engine
from tests.helpers import GAMES

WARM_UP, FRAMES = 10, 300


def time_frames(game):
    start_engine(sound=False)
    from common.app import App

    draw = App.run

    def run(app, *_):
        draw(app, 1)
        for level in [app.session.level] if app.options.levels else app.about.built_in_levels():
            app.session.open(level)
            times = []
            for _ in range(WARM_UP + FRAMES):
                start = time.perf_counter()
                app.base.step()
                times.append((time.perf_counter() - start) * 1000)
            median, slowest = (
                statistics.median(times[WARM_UP:]),
                statistics.quantiles(times[WARM_UP:], n=100)[-1],
            )
            print(f"{game:13} {level.stem:20} median {median:5.1f} ms   slowest 1% {slowest:5.1f} ms")

    App.run = run
    runpy.run_module(game, run_name="__main__")


if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1] in GAMES:
        time_frames(sys.argv.pop(1))
    else:
        for name in GAMES:  # a process can open only one Ursina window
            subprocess.run([sys.executable, "-m", __spec__.name, name, *sys.argv[1:]], check=True)
