"""Times a frame of each game: python -m tests.benchmarks.frames [the games' options, such as --size]

It needs a display; `xvfb-run -s "-screen 0 1920x1080x24"` gives it one with the software renderer.
"""

import runpy
import statistics
import subprocess
import sys
import time

from common.engine import start_engine
from tests.helpers import GAMES

WARM_UP, FRAMES = 30, 600


def time_frames(game):
    start_engine(sound=False)
    from common.app import App

    draw = App.run

    def run(app, *_):
        draw(app, WARM_UP)
        times = []
        for _ in range(FRAMES):
            start = time.perf_counter()
            app.base.step()
            times.append((time.perf_counter() - start) * 1000)
        slowest = statistics.quantiles(times, n=100)[-1]
        print(f"{game:13} median {statistics.median(times):5.1f} ms   slowest 1% {slowest:5.1f} ms")

    App.run = run
    runpy.run_module(game, run_name="__main__")


if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1] in GAMES:
        time_frames(sys.argv.pop(1))
    else:
        for name in GAMES:  # a process can open only one Ursina window
            subprocess.run([sys.executable, "-m", __spec__.name, name, *sys.argv[1:]], check=True)
