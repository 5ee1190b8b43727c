import os
import subprocess
import tempfile
from functools import partial

from common.folders import PACK
from common.simulation import STEP, Clock
from tests.fork_server import start_python

GAMES = ["ramp_rally", "ragdoll_maze", "drop_dummy"]
PATIENCE = 120  # seconds; only ever used up when something is wrong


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
    """Run `python -m GAME` to its end. Returns what subprocess.run() would."""
    env = {**os.environ, "PYTHONPATH": str(PACK), "DISPLAY": display, **(env or {})}
    text_file = partial(tempfile.TemporaryFile, "w+", encoding="utf-8")
    with text_file() as stdin, text_file() as stdout, text_file() as stderr:
        streams = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
        process = start_python("-m", game, *options, env=env, cwd=folder, **streams)
        try:
            status = process.wait(PATIENCE)
        finally:
            process.kill()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess([game, *options], status, stdout.read(), stderr.read())
