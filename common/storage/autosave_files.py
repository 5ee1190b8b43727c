"""The folder of autosaves: one JSON file for each arena or round that the player has left unfinished."""

import contextlib
import os
import time
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from common.folders import write_safely
from common.game_info import GameInfo
from common.levels.errors import LevelError
from common.simulation import Progress, Trial

FORMAT = 1  # the version of the file's layout
NEWEST_KEPT = 8
LARGEST_KEPT = 4  # of the older ones, so that many short games cannot push out a big arena
ABANDONED_AFTER = 3600.0  # seconds; an older temporary file was left by a game that was killed


class Versioned(BaseModel):
    model_config = ConfigDict(defer_build=True)

    format: int


class Autosave(Versioned):
    level: str  # the path of its file
    mod: str = ""  # the fingerprint of the rules that it was played by, unless they were the original's
    summary: str  # the state of play in one line, for the menu
    paused: bool = False  # it is continued paused, or what was built in the pause might fall down
    progress: Progress


def new_path(folder: Path) -> Path:
    """A name that no other game, open now or earlier, has used."""
    return folder / f"{time.time_ns()}-{os.getpid()}.json"


def listed(folder: Path) -> dict[Path, os.stat_result]:
    """The autosaves, with the latest first."""
    found = {}
    with contextlib.suppress(OSError):
        for path in folder.glob("[!.]*.json"):
            with contextlib.suppress(OSError):  # another open game may just have removed it
                found[path] = path.stat()
    return dict(sorted(found.items(), key=lambda item: (item[1].st_mtime_ns, item[0]), reverse=True))


def read(path: Path) -> Autosave:
    """Read an autosave. Raises ValueError, with a message for the player, if it cannot be used."""
    try:
        data = path.read_bytes()
        if Versioned.model_validate_json(data).format <= FORMAT:
            return Autosave.model_validate_json(data)
    except OSError as error:
        raise ValueError(f"it cannot be read: {error.strerror}") from None
    except ValueError:
        raise ValueError("it is damaged") from None
    raise ValueError("it is from a newer version of the games")


def level_for(autosave: Autosave, info: GameInfo) -> Path:
    """The level that an autosave fits, since its own may have been changed, moved or deleted.

    Raises ValueError, with a message for the player, if there is none.
    """
    own = Path(autosave.level)
    moved = [level for level in info.levels() if level.name == own.name]
    reasons = []
    for level in dict.fromkeys([own, *moved, info.find_level(None)]):
        try:
            with Trial(), contextlib.closing(info.load(level, 0)) as trial:
                trial.resume(autosave.progress)
        except ValidationError:
            reasons.append("it is damaged")
        except LevelError as error:
            reasons.append(f"its level does not open ({error})")
        except ValueError as error:
            reasons.append(str(error))
        else:
            return level
    raise ValueError(reasons[0])


def write(path: Path, autosave: Autosave) -> None:
    is_new = not path.exists()
    path.parent.mkdir(parents=True, exist_ok=True)
    write_safely(path, autosave.model_dump_json())
    if is_new:
        prune(path.parent)


def prune(folder: Path) -> None:
    """Remove the autosaves beyond those that are kept. One that is damaged or newer is left alone."""
    files = listed(folder)
    older = sorted(list(files)[NEWEST_KEPT:], key=lambda path: -files[path].st_size)
    for path in older[LARGEST_KEPT:]:
        with contextlib.suppress(OSError, ValueError):
            read(path)
            path.unlink()
    for temporary in folder.glob(".*.json.*"):
        with contextlib.suppress(OSError):
            if temporary.stat().st_mtime < time.time() - ABANDONED_AFTER:
                temporary.unlink()
