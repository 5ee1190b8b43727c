"""What is measured from outside a game's process."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from common.folders import PACK
from tests.benchmarks.inside import OPTIONS, first_frame, in_game, result_of
from tests.benchmarks.report import row
from tests.helpers import GAMES
from tests.play.window import Window

STARTS = 9
SETTLING, WATCHING = 1.5, 3.0  # seconds


def physics():
    """CPU time for a 12 s drop, beside panda3d.bullet; the target is 2.5×"""
    subprocess.run([sys.executable, "-m", "tests.benchmarks.physics"], cwd=PACK, check=True)


def start():
    """from the command to the first frame, beside an empty Ursina app"""
    seconds = {name: [] for name in ("empty", "libraries", "imports", *GAMES)}
    for _ in range(STARTS):
        for name, times in seconds.items():
            began = time.time()
            shown = in_game(name, first_frame) if name in GAMES else result_of("tests.benchmarks.stock", name)
            times.append(shown - began)
    empty = median(seconds["empty"])
    row("the same app, with numpy and pydantic", median(seconds["libraries"]) / empty, "×")
    row("the same, with the maze's code imported too", median(seconds["imports"]) / empty, "×")
    for game in GAMES:
        ours = median(seconds[game])
        row(game, ours / empty, "×", at_most=1.5, beside=f"{ours:.2f} s against {empty:.2f} s")


def share_of_a_core(process):
    def cpu_seconds():
        facts = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(facts[11]) + int(facts[12])) / os.sysconf("SC_CLK_TCK")

    time.sleep(SETTLING)
    before = cpu_seconds()
    time.sleep(WATCHING)
    return 100 * (cpu_seconds() - before) / WATCHING


def idle():
    """the share of a core that the real loop takes"""
    for game in GAMES:
        window = Window(os.environ["DISPLAY"], game, *OPTIONS, steady=False)
        try:
            playing = f"{share_of_a_core(window.process):.0f}% in play"
            window.key("p")
            row(f"{game}, paused", share_of_a_core(window.process), "%", at_most=10, beside=playing)
            window.key("p")
            window.xdotool("windowunmap", window.id)  # what a window manager does to minimise it
            row(f"{game}, minimised", share_of_a_core(window.process), "%", at_most=10)
        finally:
            window.close()
