"""The pack's folders and the player's. TUMBLE_PACK_HOME moves all the player's, such as to a USB stick."""

import contextlib
import itertools
import os
import subprocess
import sys
import time
from pathlib import Path

import platformdirs

PACK = Path(__file__).resolve().parent.parent  # the folder that holds common/, assets/ and the games
REPLACE_WAITS = (0.01, 0.03, 0.1, 0.2)  # seconds between tries, while another program holds a file


def asset(name: str = "") -> Path:
    """The path of an asset, such as asset("fonts/Inter-Bold.otf")."""
    return PACK / "assets" / name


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


def write_safely(path: Path, contents: str | bytes) -> None:
    """Write beside the file and then swap, so that a crash or a full disk leaves the old one or the new."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        mode, encoding = ("wb", None) if isinstance(contents, bytes) else ("w", "utf-8")
        with draft.open(mode, encoding=encoding) as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        replace_patiently(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def replace_patiently(draft: Path, path: Path) -> None:
    """Windows refuses to replace a file while a virus scanner or another game is reading it."""
    for seconds in REPLACE_WAITS:
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(seconds)
    draft.replace(path)


def reveal(folder: Path) -> None:
    """Open a folder in the desktop's file manager. Where there is none, a notice has the path anyway."""
    opener = {"win32": "explorer", "darwin": "open"}.get(sys.platform, "xdg-open")
    with contextlib.suppress(OSError):
        subprocess.Popen([opener, folder.resolve()], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
