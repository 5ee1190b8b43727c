import os
import subprocess
import sys

from common.folders import PACK
from common.simulation import STEP, Clock

GAMES = ["ramp_rally", "ragdoll_maze", "drop_dummy"]


def advance(simulation, seconds):
    for _ in range(round(seconds / STEP)):
        simulation.step()


def play_at(frame_rate, simulation, commands, seconds, speed=lambda: 1.0):
    """Run frames as the window does. `commands` maps fifteenths of a second to things to do."""
    clock = Clock()
    for frame in range(round(seconds * frame_rate)):
        if frame * 15 % frame_rate == 0:
            commands.get(frame * 15 // frame_rate, lambda: None)()
        for _ in clock.steps(1 / frame_rate, speed()):
            simulation.step()


def command(game, *options, display="", folder=None, env=None):
    return subprocess.run(
        [sys.executable, "-m", game, *map(str, options)],
        env={**os.environ, "PYTHONPATH": str(PACK), "DISPLAY": display, "PYTHONUTF8": "1", **(env or {})},
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
