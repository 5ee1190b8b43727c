"""How long a frame takes, in play."""

import os
import pkgutil
import resource
import time
from functools import cache, partial
from importlib.metadata import version
from statistics import median

import psutil

from common.window.system import opengl
from tests.benchmarks import samples
from tests.benchmarks.inside import in_game, result_of, timed, wait
from tests.benchmarks.players import PLAYERS
from tests.benchmarks.report import row, slowest
from tests.benchmarks.three import three_js
from tests.helpers import GAMES

FRAME, SLOW_FRAME = 1000 / 60, 25  # ms
FASTER = 3  # times as fast as Three.js draws the classic maze
CLASSIC_FASTER = 3.5  # the same, for the classic maze itself
PYTHON = 3  # ms of a frame, for all but the drawing
UNEVEN = 1.6  # times its median, the most that a level's slowest 1% of frames should take
REDRAWS = 30  # frames
TURNS = 3  # that two things being compared take, because a shared machine's speed wanders


def play(p, level=None):
    p.open(level or p.level)
    timed(p, wait(3))
    return timed(p, PLAYERS[p.info.package](p))


def beside_stock_ursina():
    """the classic maze in play, beside the same scene with Ursina's own shadow shader"""
    ours, stock = [], []
    for _ in range(TURNS):
        ours += in_game("ragdoll_maze", play)
        stock += result_of("tests.benchmarks.stock", "maze")
    ours, stock = median(ours), median(stock)
    row("median frame", ours, "ms", at_most=FRAME)
    row(f"speed beside Ursina {version('ursina')}", stock / ours, "×", at_least=7, beside=f"{stock:.1f} ms")


def chosen(game):
    """A game's shipped levels, or those of them that --only has a word for."""
    info, words = pkgutil.resolve_name(f"{game}.__main__:INFO"), os.environ.get("ONLY_LEVELS", "").split()
    levels = info.built_in_levels() + info.lesson_levels()
    return [level for level in levels if not words or any(word in f"{game}/{level.stem}" for word in words)]


def time_calls(owner, name):
    """A list that gets the CPU time, in ms, of each call of a method from now on."""
    times, method = [], getattr(owner, name)

    def timed_method(*arguments):
        began = time.thread_time()
        method(*arguments)
        times.append((time.thread_time() - began) * 1000)

    setattr(owner, name, timed_method)
    return times


def drawing_alone(p):
    """The ms for a frame that only draws the present picture again: no rules, no input and no HUD layout."""
    times = []
    for _ in range(REDRAWS):
        began = time.perf_counter()
        p.base.graphicsEngine.renderFrame()
        opengl.call("glFlush")
        times.append((time.perf_counter() - began) * 1000)
    return median(times)


def play_beside_three_js(p, levels=None):
    """Each level's frame times, with that of Three.js, which takes a turn just before and just after."""
    times, python, simulation = {}, time_calls(p.app, "frame"), time_calls(p.app.playback, "advance")
    with three_js() as peer:
        after = peer()
        for level in levels or [p.level]:
            python.clear()
            simulation.clear()
            before, ours, drawing, after = after, play(p, level), drawing_alone(p), peer()
            times[level.stem] = ours, (before + after) / 2, median(python), median(simulation), drawing
    return times


def report_frames(name, times, peer, python, simulation, drawing):
    usual, slow = median(times), slowest(times)
    row(f"{name}, median", usual, "ms", at_most=FRAME)
    faster = CLASSIC_FASTER if name == "ragdoll_maze classic" else FASTER
    row("    speed beside Three.js", peer / usual, "×", at_least=faster, beside=f"{peer:.1f} ms")
    row("    the same, for its last picture with no Python", peer / drawing, "×", beside=f"{drawing:.1f} ms")
    row("    slowest 1%, beside the median", slow / usual, "×", at_most=UNEVEN, beside=f"{slow:.1f} ms")
    row("    our Python, with the physics that it calls", python, "ms", at_most=PYTHON)
    row("    the simulation's part of that", simulation, "ms")


def play_every_level(p):
    times = play_beside_three_js(p, chosen(p.info.package))
    for visit in (partial(p.open_page, "Play"), p.menu.close, p.toggle_lab, partial(p.input, "f5")):
        timed(p, [visit, *wait(60)])
    play(p, p.info.find_level(None))
    return (
        times,
        psutil.Process().memory_info().rss / 2**20,
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    )


@cache
def tour(game):
    return in_game(game, play_every_level)


def every_level():
    """each shipped level in play, with the HUD on, beside the classic maze in Three.js"""
    for game in filter(chosen, GAMES):
        for level, times in tour(game)[0].items():
            report_frames(f"{game} {level}", *times)


def memory():
    """what a game holds after a tour of all its levels, the menu, the lab and the editor"""
    for game in filter(chosen, GAMES):
        row(game, tour(game)[1], "MB", at_most=350, beside=f"{tour(game)[2]:.0f} MB at the most")


def play_large_and_classic(p):
    large, classic = p.level, p.info.find_level(None)
    openings, times = [], {"large": [], "classic": []}
    for _ in range(TURNS):
        times["classic"] += play(p, classic)
        openings.append(sum(timed(p, [partial(p.open, large), None])))
        times["large"] += timed(p, PLAYERS["ragdoll_maze"](p))
    return openings, times["large"], times["classic"]


def large_maze():
    """a maze of 301×301 in play, beside the classic one"""
    openings, large, classic = in_game("ragdoll_maze", play_large_and_classic, samples.maze(301**2))
    both = f"{median(large):.1f} ms against {median(classic):.1f} ms"
    row("median frame", median(large) / median(classic), "×", at_most=1.3, beside=both)
    row("slowest 1%", slowest(large), "ms", at_most=SLOW_FRAME)
    row("opening it", median(openings) / 1000, "s", at_most=2)


def watch_in_real_time(p):
    """The first three seconds, while all are falling or tumbling."""
    rules, clock, frames = p.rules, p.base.clock, 0
    clock.setMode(clock.MNormal)
    timed(p, [p.restart, None])
    start, began = time.perf_counter(), rules.time
    while rules.time < began + 3:
        frames += len(timed(p, wait(1)))
    seconds = time.perf_counter() - start
    return frames / seconds, (rules.time - began) / seconds


def fifty_ragdolls():
    """50 ragdolls tumbling on screen, by the real clock"""
    rate, speed = in_game("drop_dummy", watch_in_real_time, samples.scene(50))
    row("frames a second", rate, "", at_least=30)
    row("game speed", round(speed * 100), "%", at_least=99)


def hundred_links():
    """100 links that join as many moving bodies, in play"""
    for kind in ("rope", "hinge"):
        [times] = in_game("drop_dummy", play_beside_three_js, samples.hundred_links(kind)).values()
        report_frames(f"{kind}s", *times)
