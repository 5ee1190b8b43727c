"""What the editor costs: its frames beside those of play, its edits, and going to play and back."""

import math
import time
from functools import partial
from statistics import median

from common.view import Pixel
from tests.benchmarks import samples
from tests.benchmarks.frames import FRAME, TURNS
from tests.benchmarks.inside import in_game, timed, wait
from tests.benchmarks.players import PLAYERS
from tests.benchmarks.report import row, slowest

BESIDE_PLAY = 1.15  # times a frame of play
SWITCH = 500  # ms, to play the level or to come back
# The shipped levels with the most in them, each with the page to edit, and a huge maze.
LEVELS = [
    ("ramp_rally", "quarry", 8),
    ("ragdoll_maze", "12-cursed-castle", 0),
    ("drop_dummy", "rope-bridge", 0),
]


def point_at(p, place):
    p.controls.pointer, p.controls.pad_has_pointer = Pixel(*place), True


def drag(p, frames=90):
    """Paint a loop in the maze. In the other games, carry a thing round one."""
    editor, start = p.editor, (640, 380)
    if hasattr(editor, "paths"):
        editor.state.selection = []
        start = editor.view.to_screen(
            editor.anchor(next(one for one in editor.paths() if "position" in editor.fields(one)))
        )
    point_at(p, start)
    yield partial(p.input, "left mouse down")
    for angle in (frame * 5 / frames for frame in range(frames)):
        yield partial(point_at, p, (start[0] + 90 * math.sin(angle), start[1] + 60 - 60 * math.cos(angle)))
    yield partial(p.input, "left mouse up")


def work(p, page):
    level, times = p.level, {name: [] for name in ("play", "still", "drag", "edit", "switch")}
    p.app.edit(level, page=page)
    for _ in range(TURNS):
        timed(p, wait(40))  # the palette's pictures
        times["switch"].append(sum(timed(p, [partial(p.input, "f5"), None])))
        times["play"] += timed(p, PLAYERS[p.info.package](p))
        times["switch"].append(sum(timed(p, [partial(p.input, "f5"), None])))
        while p.editor.advice.state == "thinking":
            timed(p, [partial(time.sleep, 0.1)])
        times["still"] += timed(p, wait(90))
        *moves, release = timed(p, drag(p))
        assert p.editor.draft.has_changes
        times["drag"] += moves + timed(p, wait(60))  # the solver is at work in the last of these
        times["edit"] += [release, *timed(p, [partial(p.editor.take_step, p.editor.draft.undo)])]
    return times


def work_on_hole(p):
    return work(p, LEVELS[0][2])


def work_on_level(p):
    return work(p, 0)


def editor():
    """the editor on each game's fullest level, and on a maze of 301×301"""
    for game, level, page in [*LEVELS, ("ragdoll_maze", samples.maze(301**2), 0)]:
        times = in_game(game, work_on_hole if page else work_on_level, level)
        play, still, drag = (median(times[name]) for name in ("play", "still", "drag"))
        row(f"{game} {level if isinstance(level, str) else '301×301'}, median", still, "ms", at_most=FRAME)
        row("    beside play", still / play, "×", at_most=BESIDE_PLAY, beside=f"{play:.1f} ms")
        row(
            "    in a drag, or with the solver at work",
            drag,
            "ms",
            at_most=FRAME,
            beside=f"slowest 1%: {slowest(times['drag']):.0f} ms",
        )
        row("    the end of a drag, or undo, at worst", max(times["edit"]), "ms", at_most=50)
        row("    to play or back, at worst", max(times["switch"]), "ms", at_most=SWITCH)
