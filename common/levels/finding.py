"""Finds the level files in a folder and its subfolders, and puts them in order."""

import os
import re
from collections.abc import Callable
from pathlib import Path

HIDDEN_SUFFIX = ".txt"  # Notepad and TextEdit add it, and the desktop does not show it: course.toml.txt


def find(folder: Path, suffixes: tuple[str, ...], notify: Callable[[str], object]) -> list[Path]:
    """The level files in a folder, followed by those in its subfolders."""

    def unreadable(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):  # the player's folder is made only when it is wanted
            notify(f"Cannot read the levels in {error.filename}: {error.strerror}")

    endings = (*suffixes, *(suffix + HIDDEN_SUFFIX for suffix in suffixes))
    levels = []
    for parent, subfolders, files in os.walk(folder, onerror=unreadable):
        subfolders[:] = visible(subfolders)  # os.walk() goes into those that are left, in this order
        levels += [Path(parent, name) for name in visible(files) if name.lower().endswith(endings)]
    return levels


def visible(names: list[str]) -> list[str]:
    return sorted((name for name in names if not name.startswith(".")), key=natural_order)


def natural_order(name: str) -> tuple[list[str], str]:
    """A sort key by which "maze 2" comes before "maze 10", and "maze" before both."""
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold())
    return padded.split("."), name


def bare_name(level: Path) -> str:
    """A level's name with no suffix, even if a hidden .txt has given it two."""
    return re.sub(r"(?i)(?<=.)\.(toml|txt|lay)$", "", level.stem)


def is_named(level: Path, name: str) -> bool:
    """Whether a level has this name. The name may have folders in front, as in "class 4/maze"."""
    wanted = Path(name.casefold()).parts
    forms = (level.parent / form for form in (level.name, level.stem, bare_name(level)))
    return any(Path(str(form).casefold()).parts[-len(wanted) :] == wanted for form in forms)
