"""How a person might score on each hole: python -m tests.benchmarks.par_study [COURSE ...] [--holes N ...]

A safe golfer and a bold one each play every hole many times: see golfer.py. A course is a name or a file.
The suggested par is the score that the better of the two makes, or beats, in two tries out of three.
It is never below the better of their means.
"""

import argparse
import math
import random
import statistics

from common.window.engine import start_engine

start_engine(sound=False)

from ramp_rally.__main__ import INFO  # noqa: E402
from ramp_rally.rules import Hole  # noqa: E402
from tests.benchmarks.eye import Eye  # noqa: E402
from tests.benchmarks.golfer import TEMPERAMENTS, Golfer  # noqa: E402

LOWEST_PAR = 2


def study(hole, limit, trials, seed):
    """Each temperament's results."""
    eye, chance = Eye(hole), random.Random(seed)
    return {
        name: [Golfer(eye, temperament, chance).play_hole(hole, limit) for _ in range(trials)]
        for name, temperament in TEMPERAMENTS.items()
    }


def suggested_par(results):
    scores = [sorted(one.strokes for one in tries) for tries in results.values()]
    usual = min(ranked[len(ranked) * 2 // 3] for ranked in scores)
    return max(LOWEST_PAR, usual, math.ceil(min(map(statistics.mean, scores))))


def figures(tries):
    strokes = [one.strokes for one in tries]
    penalties = statistics.mean(one.penalties > 0 for one in tries)
    picked_up = statistics.mean(one.picked_up for one in tries)
    spread = f"{statistics.mean(strokes):4.1f} ±{statistics.pstdev(strokes):3.1f}"
    return f"{spread} best {min(strokes)} penalty {penalties:4.0%} picked up {picked_up:4.0%}"


def story(result):
    """Each shot as heading/power, with where the ball stopped."""
    return "  ".join(
        f"{shot.heading:.0f}°/{shot.power:.2f} to [{ball.position.x:.0f}, {ball.position.z:.0f}]"
        for shot, ball in result.shots
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("courses", nargs="*", default=[path.stem for path in INFO.built_in_levels()])
    parser.add_argument("--holes", type=int, nargs="+", help="only these, by number")
    parser.add_argument("--trials", type=int, default=20, help="for each temperament")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--shots", action="store_true", help="print the shots of each one's best, middle and worst try"
    )
    options = parser.parse_args()
    for name in options.courses:
        course = INFO.load(INFO.find_level(name), 0).course
        for number, (layout, obstacles) in enumerate(course.holes, 1):
            if options.holes and number not in options.holes:
                continue
            limit = layout.par + course.limit_over_par
            results = study(Hole(layout, obstacles, []), limit, options.trials, f"{options.seed} {number}")
            print(
                f"{course.name} {number} {layout.name}: par {layout.par}, suggested {suggested_par(results)}"
            )
            for temperament, tries in results.items():
                print(f"  {temperament} {figures(tries)}", flush=True)
                ranked = sorted(tries, key=lambda one: one.strokes)
                for one in (ranked[0], ranked[len(ranked) // 2], ranked[-1]) if options.shots else ():
                    print(f"    {one.strokes}: {story(one)}")


if __name__ == "__main__":
    main()
