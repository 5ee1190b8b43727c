"""The player's own folders. TUMBLE_PACK_HOME puts them all in one place, such as on a USB stick."""

import contextlib
import itertools
import os
import subprocess
import sys
from pathlib import Path

import platformdirs


def app_data() -> Path:
    """For what the games keep for themselves."""
    return Path(os.environ.get("TUMBLE_PACK_HOME") or platformdirs.user_data_dir("tumble-pack", False))


def documents() -> Path:
    """For what the player will want to find: levels, mods and pictures."""
    return Path(os.environ.get("TUMBLE_PACK_HOME") or platformdirs.user_documents_path() / "Tumble Pack")


def unused(folder: Path, name: str, suffix: str = "") -> Path:
    """A path that nothing has yet: with a number after the name, if need be."""
    paths = (folder / f"{name}{f' {n}' if n > 1 else ''}{suffix}" for n in itertools.count(1))
    return next(path for path in paths if not path.exists())


def write_safely(path: Path, text: str) -> None:
    """Write beside the file and then swap, so that a crash leaves either the old one or the new."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def reveal(folder: Path) -> None:
    """Open a folder in the desktop's file manager. Where there is none, a notice has the path anyway."""
    opener = {"win32": "explorer", "darwin": "open"}.get(sys.platform, "xdg-open")
    with contextlib.suppress(OSError):
        subprocess.Popen([opener, folder.resolve()], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
