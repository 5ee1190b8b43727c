"""Holds --check against real play: python -m tests.ramp_rally.check_study [--holes N] [--effort STEPS]

Each random hole that the check passes is played through a round's own commands, and must be sunk in the
strokes that the check reported. Every fourth hole is shut between the tee and the cup, and must not pass.
"""

import argparse
from collections import Counter

from common.window.engine import start_engine

start_engine(sound=False)

from ramp_rally.levels import solver  # noqa: E402
from tests.ramp_rally.random_holes import verdict  # noqa: E402

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--holes", type=int, default=300)
    parser.add_argument("--effort", type=int, default=solver.EFFORT, help="the solver's steps for a hole")
    options, verdicts = parser.parse_args(), Counter()
    solver.EFFORT = options.effort
    for seed in range(options.holes):
        try:
            verdicts[verdict(seed)] += 1
        except AssertionError as error:
            verdicts["WRONG"] += 1
            print(f"seed {seed}: {error}", flush=True)
    print(*(f"{count} {name}" for name, count in sorted(verdicts.items())), sep="\n")
    raise SystemExit("WRONG" in verdicts)
