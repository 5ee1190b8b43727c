"""Puts generated holes to the test: python -m tests.benchmarks.endless_study [--holes 100] [--par] [--nudge]

Hole n of the sample has a seed of its own, and is one of Endless's first 60.
"""

import argparse
import contextlib
import math
import statistics
import time
from collections import Counter
from unittest.mock import patch

from tests.benchmarks import par_study  # isort: skip (it starts the engine)

from ramp_rally.levels import course_file, solver
from ramp_rally.levels.generating.supply import HoleSupply
from ramp_rally.rules import Hole


@contextlib.contextmanager
def other_last_bits():
    """As on a system whose sines and cosines are rounded the other way."""

    def nudged(function):
        return lambda *values: math.nextafter(function(*values), math.inf)

    with patch.multiple(
        math, **{name: nudged(getattr(math, name)) for name in ("sin", "cos", "tan", "atan2")}
    ):
        yield


def prove(supply, seed, number):
    """The refusals, the seconds of CPU, and the share of the solver's effort that its shots took."""
    steps, play = [], solver.play

    def counting(hole, stroke):
        after = play(hole, stroke)
        steps.append(((after.time - hole.time) / solver.STEP + 20) * hole.burden())
        return after

    start = time.process_time()
    with patch.object(solver, "play", counting):
        _, refusals = supply.prove(seed, number)
    return refusals, time.process_time() - start, sum(steps) / solver.EFFORT


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--holes", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, help="where in the sample to start")
    parser.add_argument("--par", action="store_true", help="compare each par with par_study's")
    parser.add_argument("--trials", type=int, default=12, help="for each of par_study's temperaments")
    parser.add_argument("--nudge", action="store_true", help="prove each again, with other last bits")
    options = parser.parse_args()
    supply, other = (HoleSupply(1, course_file.parse) for _ in range(2))
    seconds, efforts, refused, differences, changed, searched_again = [], [], 0, Counter(), 0, 0
    for seed in range(options.first, options.first + options.holes):
        number = seed * 37 % 60 + 1
        refusals, spent, effort = prove(supply, seed, number)
        seconds, efforts, refused = [*seconds, spent], [*efforts, effort], refused + len(refusals)
        layout, obstacles = supply.hole(seed, number).holes[0]
        pieces = supply.design(seed, number, supply.proved[seed, number]).pieces
        line = f"seed {seed} hole {number} # {pieces}: par {layout.par}, {spent:.2f} s, effort {effort:.0%}"
        if options.par:
            results = par_study.study(Hole(layout, obstacles, []), layout.par + 5, options.trials, seed)
            differences[par_study.suggested_par(results) - layout.par] += 1
            means = (f"{statistics.mean(one.strokes for one in tries):.1f}" for tries in results.values())
            line += f", suggested {par_study.suggested_par(results)}, means {' '.join(means)}"
        if options.nudge:
            with other_last_bits():
                searched_again += abs(prove(other, seed, number)[2] - effort) > 1e-6
            changed += other.proved[seed, number] != supply.proved[seed, number]
        print(line, *(f"REFUSED {refusal}" for refusal in refusals), flush=True)
    print(f"{options.holes} holes, {refused} candidates refused")
    print(f"CPU for a hole: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")
    print(f"Solver's effort: median {statistics.median(efforts):.1%}, worst {max(efforts):.0%}")
    if options.par:
        print("Suggested par minus par, and on how many holes:", dict(sorted(differences.items())))
    if options.nudge:
        print(
            f"With other last bits, {searched_again} searches went another way, and {changed} holes were others"
        )


if __name__ == "__main__":
    main()
