"""How often an unsteady player makes par: python -m tests.benchmarks.par_study [COURSE ...] [--trials N]

The player chooses each shot by trying some with the real rules, and prefers one that forgives a slip. The
shot that is then played is off by normally distributed errors, which the player does not know beforehand.
Exits with 1 if any hole is made in par less than half of the time.
"""

import argparse
import random
import statistics
import sys

from common.window.engine import start_engine

start_engine(sound=False)

from ramp_rally.__main__ import INFO  # noqa: E402
from ramp_rally.levels.route import Route  # noqa: E402
from ramp_rally.levels.solver import Lie, Stroke  # noqa: E402
from ramp_rally.rules import Hole  # noqa: E402

AIM_ERROR, POWER_ERROR, TIMING_ERROR = 2.0, 0.05, 0.1  # standard deviations: degrees, a share, seconds
SLIPS = [(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)]  # that the player allows for, in deviations
TEE_THOUGHT, LATER_THOUGHT = (150, 12), (20, 3)  # shots to try, and how many of the best to test for slips
STROKE = 15.0  # units from the cup that seem as bad as one more stroke


def slipped(stroke, aim, power, timing):
    return Stroke(
        stroke.heading + aim * AIM_ERROR,
        min(1, stroke.power * (1 + power * POWER_ERROR)),
        max(0, stroke.wait + timing * TIMING_ERROR),
    )


def cost(lie):
    return lie.hole.state.strokes + (0 if lie.sunk else 1 + lie.distance / STROKE)


def choose(lie, thought):
    tries, finalists = thought
    if lie.try_another().sunk and lie.distance < 8:  # a short, straight putt needs no thought
        return lie.tried[0].strokes[-1]
    for _ in range(tries):
        lie.try_another()
    strokes = [tried.strokes[-1] for tried in sorted(lie.tried, key=cost)[:finalists]]
    return min(strokes, key=lambda stroke: sum(cost(lie.after(slipped(stroke, *slip))) for slip in SLIPS))


def scores(hole, trials, chance):
    """The strokes that each trial took. One that has not dropped by par is given up, as par + 1."""
    tee, par = Lie(hole, Route(hole)), hole.layout.par
    opening = choose(tee, TEE_THOUGHT)
    for _ in range(trials):
        lie = tee
        while not lie.sunk and lie.hole.state.strokes < par:
            stroke = opening if lie is tee else choose(lie, LATER_THOUGHT)
            lie = lie.after(slipped(stroke, *(chance.gauss(0, 1) for _ in range(3))))
        yield lie.hole.state.strokes if lie.sunk else par + 1


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("courses", nargs="*", default=[path.stem for path in INFO.built_in_levels()])
    parser.add_argument("--trials", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--holes", type=int, nargs="+", help="only these, by number")
    options, shares = parser.parse_args(), []
    for name in options.courses:
        holes = INFO.load(INFO.find_level(name), 0).course.holes
        for number, (layout, obstacles) in enumerate(holes, 1):
            if options.holes and number not in options.holes:
                continue
            chance = random.Random(f"{options.seed} {number}")
            results = list(scores(Hole(layout, obstacles, []), options.trials, chance))
            made = sum(result <= layout.par for result in results)
            shares.append(made / options.trials)
            print(
                f"{name} {number} {layout.name:16} par {layout.par}: made {made} of {options.trials},"
                f" median {statistics.median(results):g}, best {min(results)}",
                flush=True,
            )
    sys.exit(min(shares) < 0.5)


if __name__ == "__main__":
    main()
