"""Holds --check against real play, on random mazes with every kind of tile.

    python -m tests.ragdoll_maze.check_study 400 [puzzles]

A maze that is called ok must be won in one unbroken run, by keys alone; a puzzle, in its gold time. A maze that is refused is played at
random, to count those that could have been won after all.
"""

import random
import sys
from collections import Counter

from common.window.engine import start_engine

start_engine(sound=False)

from common.kinematics import toward  # noqa: E402
from common.levels.errors import LevelError, NotProvedError  # noqa: E402
from ragdoll_maze.levels.checking import check  # noqa: E402
from ragdoll_maze.levels.maze_file import parse, tiles_by_character  # noqa: E402
from ragdoll_maze.maze import Maze  # noqa: E402
from ragdoll_maze.rules import Run, medals, pilot  # noqa: E402
from tests.helpers import advance  # noqa: E402

FILLINGS = ["........####~~O<>^VWN", "......#####WN", "....##~~~~~~<>^VO", "..........###~O<>^VWWNN"]
PUZZLE_FILLINGS = ["........##", "......##::U", "......###~~O>V", "........####U", ".........###W"]
PUZZLE_SETS = ["&_I", "&&__II", "3Z", "2ZZ", "$$", "$", "F", "&O", "$::", "$U#"]
WILD_MOVES = 150  # each of up to 0.8 s


class RecordedRun(Run):
    """It notes the keys that are held in each step, and forgets those that a restore() takes back."""

    def __init__(self, maze):
        super().__init__(maze)
        self.steps, self.state.last_step = [], None

    def step(self):
        self.steps.append((self.state.last_step, self.push))
        self.state.last_step = len(self.steps) - 1
        super().step()

    def keys_held(self):
        keys, step = [], self.state.last_step
        while step is not None:
            step, push = self.steps[step]
            keys.append(push)
        return keys[::-1]


def random_rows(chance):
    columns, rows = chance.randint(4, 9), chance.randint(3, 6)
    pairs = chance.sample(["KD", "JB", "LC", "PP", "QQ", "RR", "TT"], chance.randint(0, 3))
    return filled(chance, columns, rows, pairs, FILLINGS)


def puzzle_rows(chance, largest=(8, 5)):
    columns, rows = chance.randint(4, largest[0]), chance.randint(4, largest[1])
    sets = chance.sample(PUZZLE_SETS, chance.randint(1, 3)) + chance.choice([[], [], ["KD"], ["PP"]])
    return filled(chance, columns, rows, sets[:3], PUZZLE_FILLINGS)


def filled(chance, columns, rows, sets, fillings):
    cells = [*"SG", *"".join(sets)]
    cells += chance.choices(chance.choice(fillings), k=columns * rows - len(cells))
    chance.shuffle(cells)
    inside = ["#" + "".join(cells[row * columns : (row + 1) * columns]) + "#" for row in range(rows)]
    return ["#" * (columns + 2), *inside, "#" * (columns + 2)]


def won_by_keys(maze):
    planned, run = RecordedRun(maze), Run(maze)
    pilot.play(planned)
    for push in planned.keys_held():
        run.tilt(push)
        run.step()
    in_time = not maze.puzzle or not medals.missed(run.elapsed, medals.targets(maze))
    return run.state.won and ("ok, and won" if in_time else "ok, but slower than gold")


def unchecked(rows):
    tiles = tiles_by_character()
    return Maze("", [[tiles[character] for character in row] for row in rows])


def won_by_chance(rows, chance):
    run = Run(unchecked(rows))
    for _ in range(WILD_MOVES):
        run.tilt(toward(45 * chance.randrange(8)))
        advance(run, chance.uniform(0.1, 0.8))
    return run.state.won


def verdict(seed, play_refused=True, draw=random_rows):
    chance = random.Random(seed)
    rows = draw(chance)
    try:
        run = Run(parse("\n".join(rows), ""))
        check(run)
    except NotProvedError as error:
        return "too large" if "gave up" in str(error) else "solved, but not played"
    except LevelError:
        return "refused, but won" if play_refused and won_by_chance(rows, chance) else "refused"
    return won_by_keys(run.maze) or "ok, but not won"


if __name__ == "__main__":
    draw = puzzle_rows if sys.argv[2:] else random_rows
    verdicts = {seed: verdict(seed, draw=draw) for seed in range(int(sys.argv[1]))}
    for result, count in Counter(verdicts.values()).most_common():
        seeds = [seed for seed in verdicts if verdicts[seed] == result]
        print(f"{count:5} {result}", seeds if "but" in result else "")
    sys.exit("ok, but not won" in verdicts.values())
