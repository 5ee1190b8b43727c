"""The player's own folders. TUMBLE_PACK_HOME puts them all in one place, such as on a USB stick."""

import itertools
import os
import threading
import webbrowser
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


def reveal(folder: Path) -> None:
    """Open a folder in the desktop's file manager, without holding up the game."""
    threading.Thread(target=webbrowser.open, args=[folder.resolve().as_uri()], daemon=True).start()
