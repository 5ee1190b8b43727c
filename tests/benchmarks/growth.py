"""Whether ten times the job costs more than ten times as much."""

import contextlib
import io
import os
import pkgutil
import time
from pathlib import Path
from unittest.mock import patch

from common.app import command_line
from ramp_rally.levels import course_file
from ramp_rally.ui.aim import Shot
from ramp_rally.ui.preview import Preview
from tests.benchmarks import samples
from tests.benchmarks.inside import in_game, timed, wait
from tests.benchmarks.report import row

# For each game: what makes a level, the small one's size, and what that counts.
LEVELS = {
    "ramp_rally": (samples.course, 10, "bumpers"),
    "ragdoll_maze": (samples.maze, 9000, "cells"),
    "drop_dummy": (samples.scene, 10, "ragdolls"),
}
TRIES = 3  # the quickest counts


def compare(name, cost, size, counted):
    """`cost` gives the seconds that a job of some size takes."""
    small, large = cost(size), cost(10 * size)
    both = f"{small * 1000:.0f} ms for {size} {counted}, {large * 1000:.0f} ms for {10 * size}"
    row(name, large / small, "×", at_most=10, beside=both)


def cpu_time(job, tries=TRIES):
    times = []
    for _ in range(tries):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def command(game, *options):
    """In this process, so that starting Python does not hide the cost of the job."""

    def job():
        with patch("sys.argv", [game, *map(str, options)]), contextlib.redirect_stdout(io.StringIO()) as said:
            try:
                command_line.run(pkgutil.resolve_name(f"{game}.__main__:INFO"))
            except SystemExit as ending:
                assert not ending.code, (ending.code, said.getvalue())

    return cpu_time(job)


def save_an_entity_file(p):
    """The seconds that the game stands still for."""
    stalls = []
    for _ in range(TRIES):
        game, times = p.game, []
        entity = max(p.info.folder.glob("entities/*.py"))
        entity.touch()
        del p.watcher.hashes[entity]  # or the game would see that its text is the same, and not reload it
        while p.game is game:
            times = timed(p, wait(1))
        stalls.append(sum(times + timed(p, wait(1))) / 1000)
    return min(stalls)


def preview(bumpers):
    hole = course_file.load(samples.course(bumpers)).hole

    def job():
        for heading in range(-80, 81, 20):
            path = Preview()
            while not path.path:
                path.work(hole, Shot(heading, 1))

    return cpu_time(job)


def game_rows(game, level, size, counted):
    csv = ("--csv", Path(os.environ["TUMBLE_PACK_HOME"], "data.csv"), "--headless", "--seconds")
    compare(f"{game}: live reload", lambda n: in_game(game, save_an_entity_file, level(n)), size, counted)
    compare(f"{game}: --check", lambda n: command(game, level(n), "--check"), size, counted)
    compare(f"{game}: --csv, 2 s", lambda n: command(game, level(n), *csv, 2), size, counted)
    compare(f"{game}: --csv, its first level", lambda n: command(game, *csv, n), 3, "seconds")


def ten_times_the_job():
    """the cost of a job ten times the size"""
    for game, sample in LEVELS.items():
        game_rows(game, *sample)
    compare("ramp_rally: nine path previews", preview, 10, "bumpers")
