"""Runs a job inside a game, in a process of its own, since a process can open only one window.

A job is a function of the App. It draws frames with timed(), and returns plain data.
"""

import json
import pkgutil
import runpy
import subprocess
import sys
import time

from common.folders import PACK
from common.window.engine import start_engine

OPTIONS = ("--size", "1280x720", "--quality", "auto", "--seed", "1")


def result_of(module, *arguments):
    """What a module prints last, as JSON."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    finished = subprocess.run(command, cwd=PACK, capture_output=True, encoding="utf-8")
    if finished.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{finished.stderr}")
    return json.loads(finished.stdout.splitlines()[-1])


def in_game(game, job, *level):
    return result_of(__name__, f"{job.__module__}:{job.__name__}", game, *level, *OPTIONS)


def timed(app, script):
    """Draw a frame of 1/60 s for each item of a script, as fast as possible. Returns their times in ms.

    An item is None, or something that the player does. That counts as part of the frame; choosing it does not.
    """
    times = []
    for action in script:
        start = time.perf_counter()
        if action:
            action()
        app.base.step()
        times.append((time.perf_counter() - start) * 1000)
        if app.session.fault:
            sys.exit(str(app.session.fault))
    return times


def wait(frames):
    return [None] * frames


def first_frame(app):
    """When it was on the screen."""
    return time.time()


def main():
    job = sys.argv[1]
    sys.argv = sys.argv[2:]
    start_engine(sound=True)
    from common.app.app import App

    real_run = App.run

    def run(app, *_):
        app.base.clock.setMode(app.base.clock.MNonRealTime)
        real_run(app, 2)  # a frame is shown when the next is drawn
        print(json.dumps(pkgutil.resolve_name(job)(app)))

    App.run = run
    runpy.run_module(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()
