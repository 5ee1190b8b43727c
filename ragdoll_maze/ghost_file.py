"""Keeps the trail of each best run in a file of its own. A file that will not do only means no ghost."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from common.folders import app_data, write_safely
from common.kinematics import Vec
from ragdoll_maze.maze import Maze


class Contents(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    format: Literal[1]  # raise it if the layout changes, or the rules' TRAIL_EVERY
    maze: str  # a fingerprint of the map
    seconds: float
    trail: list[Vec]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20]


def fingerprint(maze: Maze) -> str:
    return digest("\n".join("".join(tile.character for tile in row) for row in maze.rows))


def folder() -> Path:
    return app_data() / "ghosts"


def path_of(record_name: str) -> Path:
    """Named by a digest, so that nothing in a level's name can lead out of the folder."""
    return folder() / f"{digest(record_name)}.json"


def load(record_name: str, maze: Maze, best: float | None) -> list[Vec]:
    """The trail of the run that set the best time in this very maze, or []."""
    try:
        ghost = Contents.model_validate_json(path_of(record_name).read_bytes())
    except (OSError, ValueError):
        return []
    return ghost.trail if (ghost.maze, ghost.seconds) == (fingerprint(maze), best) else []


def save(record_name: str, maze: Maze, seconds: float, trail: list[Vec]) -> bool:
    """Returns whether it could."""
    try:
        rounded = [Vec(round(x, 2), round(z, 2)) for x, z in trail]
        ghost = Contents(format=1, maze=fingerprint(maze), seconds=seconds, trail=rounded)
        folder().mkdir(parents=True, exist_ok=True)
        write_safely(path_of(record_name), ghost.model_dump_json())
    except (OSError, ValueError):
        return False
    return True
