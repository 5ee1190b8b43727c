"""Times the bots and the searches, on jobs of the usual size and on larger: python -m tests.benchmarks.bots"""

import math
import shutil
import tempfile
import time
from pathlib import Path

from common.bots.attempt import Attempt
from common.bots.contest import Contest
from common.bots.process import Process
from common.engine import start_engine
from ragdoll_maze.__main__ import ABOUT as MAZE
from ragdoll_maze.bot_view import View
from ramp_rally.__main__ import ABOUT as GOLF

STARTER = MAZE.folder / "bots" / "starter.py"
TRIER = "def shoot(view):\n    [view.try_shot(n * 360 / {0}, 0.6) for n in range({0})]\n    return 0, 0.5\n"


def timed(action):
    began = time.perf_counter()
    return action(), time.perf_counter() - began


def main(folder):
    start_engine(sound=False)
    from ragdoll_maze.watch import Watch

    def call(process):
        process.send(View((1, 1), (3, 3), {"up"}, frozenset(), set(), 0.0))
        return process.receive(math.inf)

    process, starting = timed(lambda: Process(STARTER, "steer", 1))
    print(f"start-up, to the first answer: {(starting + timed(lambda: call(process))[1]) * 1000:.0f} ms")
    print(f"a call: {timed(lambda: [call(process) for _ in range(1000)])[1]:.2f} ms")
    process.close()

    for tries in (100, 1000):
        (folder / "trier.py").write_text(TRIER.format(tries))
        attempt = Attempt(folder / "trier.py", GOLF.seat_at(GOLF.load(GOLF.find_level(None), 1)), 1, 0.01)
        print(f"try_shot, {tries} times: {timed(attempt.play)[1] / tries * 1000:.1f} ms each")

    for count in (3, 30):
        files = [Path(shutil.copy(STARTER, folder / f"{number}.py")) for number in range(count)]
        contest = Contest(MAZE, files, MAZE.load(MAZE.find_level(None), 1), 1)
        print(f"a folder of {count} on the classic maze: {timed(contest.play)[1]:.1f} s")

    for side in (31, 101, 301):
        (folder / "maze.txt").write_text(f"generate {side}x{side}, growing by 0x0")
        run = MAZE.load(folder / "maze.txt", 1)
        watch = Watch(run, "A*")
        run.state.time = 1000.0
        seconds = timed(watch.catch_up)[1]
        print(
            f"{side}×{side}: A* makes {len(watch.visits):,} visits, {seconds / len(watch.visits) * 1e6:.0f} µs each"
        )
        result, seconds = timed(Attempt(STARTER, MAZE.seat_at(run), 1).play)
        print(
            f"{side}×{side}: {result}; that took {seconds:.1f} s, {seconds / run.state.moves * 1000:.1f} ms a cell"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
