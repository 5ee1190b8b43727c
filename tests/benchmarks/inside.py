"""Runs a job inside a game, in a process of its own, since a process can open only one window.

A job is a function of a Probe. It draws frames with timed(), and returns plain data.
"""

import json
import pkgutil
import subprocess
import sys
import time

from common.folders import PACK
from tests.play.probe import run_game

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


def timed(p, script):
    """Draw a frame of 1/60 s for each item of a script, as fast as possible. Returns their times in ms.

    An item is None, or something that the player does. That counts as part of the frame; choosing it does not.
    """
    times = []
    for action in script:
        start = time.perf_counter()
        if action:
            action()
        p.base.step()
        times.append((time.perf_counter() - start) * 1000)
        if p.fault:
            sys.exit(str(p.fault))
    return times


def wait(frames):
    return [None] * frames


def first_frame(p):
    """When it was on the screen."""
    return time.time()


def main():
    job = sys.argv[1]
    sys.argv = sys.argv[2:]

    def run_job(p, run, *_):
        p.base.clock.setMode(p.base.clock.MNonRealTime)
        run(2)  # a frame is shown when the next is drawn
        print(json.dumps(pkgutil.resolve_name(job)(p)))

    run_game(run_job)


if __name__ == "__main__":
    main()
