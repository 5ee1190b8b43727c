"""What the bots and the searches cost, on jobs of the usual size and on ten times that."""

import time
from functools import partial
from itertools import cycle

from common.bots.adapter import adapter_for
from common.bots.bot_run import BotRun
from common.bots.contest import Contest, levels_for
from common.bots.files import Entry
from ragdoll_maze.__main__ import INFO as MAZE
from ragdoll_maze.rules.search_demo import SearchDemo
from ramp_rally.__main__ import INFO as GOLF
from tests.benchmarks import samples
from tests.benchmarks.growth import compare

STARTER = MAZE.folder / "bots" / "starter.py"
SLOWED = "import time\nquick = steer\ndef steer(view):\n    time.sleep(0.2)\n    return quick(view)"
TRIER = "def shoot(view):\n    [view.try_shot(n * 360 / {0}, 0.6) for n in range({0})]\n    return 0, 0.5\n"


def seconds_for(job):
    """By the clock, since a bot works in another process."""
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def try_shots(count):
    adapter = adapter_for(GOLF, GOLF.load(GOLF.find_level(None), 1))
    return seconds_for(BotRun(samples.saved("trier.py", TRIER.format(count)), adapter, 1, limit=0.01).play)


def rank(count, texts):
    """A class that hands in these bots, over and over, on the usual levels."""
    names = [f"bot{number}.py" for number in range(count)]
    entries = [
        Entry(samples.saved(name, text), name) for name, text in zip(names, cycle(texts), strict=False)
    ]
    return seconds_for(Contest(MAZE, entries, levels_for(MAZE), 1).wait)


def follow_a_wall(seconds):
    return seconds_for(
        BotRun(STARTER, adapter_for(MAZE, MAZE.load(samples.maze(301**2), 1)), 1, seconds).play
    )


def search(name, visits):
    watch = SearchDemo(MAZE.load(samples.maze(301**2), 1), name)
    watch.run.state.time = visits / watch.pace
    seconds = seconds_for(watch.catch_up)
    return seconds * visits / len(watch.visits)


def bots():
    """the cost of ten times the job, for bots and searches"""
    compare("golf: try_shot", try_shots, 50, "shots")
    good = [(STARTER.parent / name).read_text("utf-8") for name in ("starter.py", "explorer.py", "mapper.py")]
    compare("maze: a class of good bots", partial(rank, texts=good), 3, "bots")
    awkward = [good[0], good[0] + SLOWED, "def steer(view):\n    while True: pass"]
    compare("maze: a third slow, a third in a loop", partial(rank, texts=awkward), 3, "bots")
    compare("maze: a bot in 301×301", follow_a_wall, 100, "seconds of play")
    compare("maze: A* in 301×301", partial(search, "A*"), 1000, "visits")
