"""What runs in the Prover's process. Its arguments are the pace and the mods' folders.

Each line of its input is a seed and a hole's number. It answers with those and the candidate that passed.
"""

import contextlib
import os
import sys
from pathlib import Path

import psutil

from common.mods import layers
from common.mods.watchdog import Watchdog
from common.window.engine import start_engine


def main(pace: str, *mods: str) -> None:
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # what a mod prints is no answer
    with contextlib.suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))  # the game comes first
    layers.use(map(Path, mods))
    start_engine(sound=False)
    Watchdog()
    from ramp_rally.levels.course_file import parse  # these import the entities, which the mods may replace
    from ramp_rally.levels.generating.supply import HoleSupply

    supply = HoleSupply(int(pace), parse)
    for line in sys.stdin:
        seed, number = map(int, line.split())
        supply.prove(seed, number)
        print(seed, number, supply.proved[seed, number], file=answers, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
