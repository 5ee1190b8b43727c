"""Keeps the route of each puzzle maze that was slow to solve, so that its medals are known at once.

The campaign's routes are shipped in mazes/routes.json, which .ci/seal.py writes.
"""

import contextlib
import json
from functools import lru_cache
from pathlib import Path
from typing import Any

from common.folders import PACK, app_data
from common.game_info import GameInfo
from common.simulation import Trial
from ragdoll_maze.grid import DIRECTIONS, STAY, Way
from ragdoll_maze.levels.ghost_file import digest
from ragdoll_maze.maze import Maze
from ragdoll_maze.rules import Run, medals

SHIPPED = PACK / "ragdoll_maze" / "mazes" / "routes.json"
WAYS = {name[0]: way for name, way in DIRECTIONS.items()} | {".": STAY}
LETTERS = {way: letter for letter, way in WAYS.items()}


def path_of(maze: Maze) -> Path:
    return app_data() / "routes" / f"{digest(maze.drawn)}.txt"


def recall(maze: Maze) -> None:
    """Give the solver the route that it found before. It refuses one that does not lead out."""
    if maze.puzzle and not maze.puzzle.is_done:
        with contextlib.suppress(OSError, ValueError, KeyError):
            path = path_of(maze)
            letters = json.loads(SHIPPED.read_bytes()).get(path.stem) or path.read_text("ascii")
            maze.puzzle.adopt([WAYS[letter] for letter in letters], is_shortest=False)


def spelt(ways: list[Way]) -> str:
    return "".join(LETTERS[way] for way in ways)


def shipped_text(mazes: list[Maze]) -> str:
    """What SHIPPED is to hold, given the campaign's mazes."""
    routes = {
        path_of(maze).stem: spelt(maze.puzzle.ways) for maze in mazes if maze.puzzle and maze.best_route
    }
    return json.dumps(routes, indent=0) + "\n"


def think_and_keep(run: Run) -> None:
    """Let the solver work for a frame. If its route cannot be written, it is only found again next time."""
    if puzzle := run.maze.puzzle:
        was_done = puzzle.is_done
        run.think()
        if puzzle.route and not was_done:
            with contextlib.suppress(OSError):
                path_of(run.maze).parent.mkdir(parents=True, exist_ok=True)
                path_of(run.maze).write_text(spelt(puzzle.ways), "ascii")
            targets_of.cache_clear()


@lru_cache(64)
@Trial()
def targets_of(info: GameInfo, level: Path, contents: bytes) -> list[int]:
    """A level's medal times, for the menu. `contents` makes the cache notice a changed file."""
    run: Any = info.load(level, 0)
    if run.variant:
        return []  # each endless maze has times of its own
    recall(run.maze)
    return medals.targets(run.maze)
