"""What the lab costs: closed, open, rewinding and saving."""

import os
import time
from pathlib import Path
from statistics import mean, median

from common.app.history import History
from common.lab.lab import Lab
from drop_dummy.levels import scene_file
from drop_dummy.rules import tools
from tests.benchmarks import samples
from tests.benchmarks.editor import BESIDE_PLAY
from tests.benchmarks.frames import play
from tests.benchmarks.growth import compare, cpu_time
from tests.benchmarks.inside import in_game, timed, wait
from tests.benchmarks.report import row
from tests.helpers import GAMES


def closed_and_open(p):
    """The share of a frame that goes on keeping the timeline, and the median frames without and with the lab."""
    spent, end_frame = [], p.history.end_frame

    def timed_end_frame(paused):
        began = time.perf_counter()
        end_frame(paused)
        spent.append((time.perf_counter() - began) * 1000)

    p.history.end_frame = timed_end_frame
    frames = play(p)
    share = 100 * mean(spent) / mean(frames)
    p.history.end_frame, times = end_frame, {False: [], True: []}
    for is_open in (True, False, False, True):
        p.set_lab(is_open)
        times[is_open] += play(p)
    return share, median(times[False]), median(times[True])


def resident():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def keep_stirring(p):
    """The MB that a full timeline and logbook add, with a blast each second so that nothing sleeps."""
    history = p.history
    timed(p, wait(30))
    history.lab.measuring, before = True, resident()
    for step in range(3700):
        if step % 120 == 0:
            tools.set_off_blast(history.rules, (step % 7 - 3, 0, step % 11 - 5))
        history.step()
        history.end_frame()
        history.rules.events.clear()
    return resident() - before


def recorded(ragdolls):
    history = History(Lab())
    history.begin(scene_file.load(samples.scene(ragdolls)))
    history.lab.measuring = True
    for _ in range(240):
        history.step()
        history.end_frame()
    return history


def rewind(ragdolls):
    history = recorded(ragdolls)
    return cpu_time(lambda: [history.go_to(tenths / 10) for tenths in range(19, 9, -1)])


def save(ragdolls):
    """The CPU time of the process that writes the workbook."""
    lab, began = recorded(ragdolls).lab, os.times().children_user
    lab.save(Path(os.environ["TUMBLE_PACK_HOME"]), "data")
    lab.saving.problem.result()
    return os.times().children_user - began


def lab():
    """the lab's share of a frame, its memory, and ten times the job"""
    for name, *level in [*zip(GAMES), ("drop_dummy", samples.scene(100))]:
        share, closed, opened = in_game(name, closed_and_open, *level)
        title = "100 ragdolls" if level else name
        row(f"{title}: closed", share, "%", at_most=5)
        row(
            "    open, beside play",
            opened / closed,
            "×",
            at_most=BESIDE_PLAY,
            beside=f"{opened:.1f} ms against {closed:.1f}",
        )
    row("30 s of 100 ragdolls", in_game("drop_dummy", keep_stirring, samples.scene(100)), "MB", at_most=100)
    compare("ten rewinds", rewind, 10, "ragdolls")
    compare("Save data, 2 s", save, 10, "ragdolls")
