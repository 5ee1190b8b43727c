"""Holds Endless against the solver and real play: python -m tests.ragdoll_maze.endless_study [SEEDS]

Every maze's own route is checked move by move. One maze of each seed is also solved with no help, and played.
"""

import sys
from collections import Counter
from functools import partial

from ragdoll_maze.__main__ import INFO
from ragdoll_maze.levels import maze_file
from ragdoll_maze.levels.designer import Design
from ragdoll_maze.rules import Run, pilot

MAZES = 24

if __name__ == "__main__":
    plan, parse = INFO.load(INFO.find_level("endless"), 0).plan, partial(maze_file.parse, name="")
    counts: Counter[str] = Counter()
    for seed in range(int(sys.argv[1]) if sys.argv[1:] else 20):
        for number in range(1, MAZES + 1):
            design = Design(*plan.size(number), seed, number, parse)
            maze = design.maze()
            outcomes = ["has a route" if maze.known_route else "NO ROUTE"]
            if number == seed % MAZES + 1:
                spare = len(maze.known_route) - len(found := parse(design.text).best_route)
                outcomes.append(f"solved, {spare} steps shorter" if found else "the solver gave up")
                outcomes.append("played" if pilot.play(Run(maze)) else "NOT PLAYED")
            counts.update(outcomes)
            if faults := [outcome for outcome in outcomes if outcome.isupper()]:
                print(f"seed {seed} maze {number}:", *faults)
    print(*(f"{count} {outcome}" for outcome, count in sorted(counts.items())), sep="\n")
