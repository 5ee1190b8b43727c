"""Keeps the trail of each best run in a file of its own. If it cannot be used, there is no ghost."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from common.folders import app_data
from common.kinematics import Vec
from common.levels.seeds import without_day
from common.simulation import Trial
from common.storage.saved import Replay
from ragdoll_maze.maze import Maze
from ragdoll_maze.rules import Run


class Contents(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    format: Literal[1]  # raise it if the layout changes, or the rules' TRAIL_EVERY
    maze: str  # a fingerprint of the map
    seconds: float
    trail: list[Vec]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20]


@Trial()
def fingerprints(maze: Maze) -> tuple[str, str]:
    """A maze's fingerprint, and the one that release 0.2.0 gave it, which told a space from a dot."""
    return digest(Run(maze).identity()), digest(maze.drawn)


def folder() -> Path:
    return app_data() / "ghosts"


def path_of(record_name: str) -> Path:
    """A ghost's file. It is named by a hash, so that no level's name can lead out of the folder.

    The maze of the day has one file, which each day's ghost takes over.
    """
    return folder() / f"{digest(without_day(record_name))}.json"


def load(record_name: str, maze: Maze, best: float | None) -> list[Vec]:
    """The trail of the run that set the best time in this very maze, or []."""
    try:
        ghost = Contents.model_validate_json(path_of(record_name).read_bytes())
    except (OSError, ValueError):
        return []
    return ghost.trail if ghost.seconds == best and ghost.maze in fingerprints(maze) else []


def as_replay(record_name: str, maze: Maze, seconds: float, trail: list[Vec]) -> Replay:
    """The ghost's file, for saved.py to write along with the record."""
    rounded = [Vec(round(x, 2), round(z, 2)) for x, z in trail]
    ghost = Contents.model_construct(format=1, maze=fingerprints(maze)[0], seconds=seconds, trail=rounded)
    return Replay("The ghost", seconds, path_of(record_name), ghost.model_dump_json())
