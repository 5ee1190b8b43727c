"""The pack's folders and the player's. TUMBLE_PACK_HOME moves all the player's, such as to a USB stick."""

import contextlib
import itertools
import os
import subprocess
import sys
import time
from collections.abc import Collection
from pathlib import Path

import platformdirs

PACK = Path(__file__).resolve().parent.parent  # the folder that holds common/, assets/ and the games
REPLACE_WAITS = (0.01, 0.03, 0.1, 0.2)  # seconds between tries, while another program holds a file

# The folders that the game is made of, from the top down: the mods that are in use, and then the pack.
LAYERS = [PACK]

# Drop Dummy changes the working folder for a moment to load a ragdoll, and a thread may be saving just then.
if os.environ.get("TUMBLE_PACK_HOME"):
    os.environ["TUMBLE_PACK_HOME"] = str(Path(os.environ["TUMBLE_PACK_HOME"]).absolute())


def layer_of(file: Path) -> Path | None:
    """The folder of the mod that a file is in, or else of the pack. None if it is in neither."""
    return next((layer for layer in LAYERS if file.is_relative_to(layer)), None)


def asset(name: str = "") -> Path:
    """The path of an asset, such as asset("fonts/Inter-Bold.otf"). A mod's file wins over the pack's."""
    paths = [layer / "assets" / name for layer in LAYERS]
    return next((path for path in paths[:-1] if path.is_file()), paths[-1])


def app_data() -> Path:
    """The folder for the games' own data: settings, records and autosaves."""
    return Path(os.environ.get("TUMBLE_PACK_HOME") or platformdirs.user_data_dir("tumble-pack", False))


def documents() -> Path:
    """The folder for what the player will want to find: levels, mods and pictures."""
    return Path(os.environ.get("TUMBLE_PACK_HOME") or platformdirs.user_documents_path() / "Tumble Pack")


def unused(folder: Path, name: str, suffix: str = "", taken: Collection[Path] = ()) -> Path:
    """A path in a folder that is not taken yet. A number is added to the name if need be."""
    names = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
    paths = (folder / f"{each}{suffix}" for each in names)
    return next(path for path in paths if not path.exists() and path not in taken)


def write_safely(path: Path, contents: str | bytes) -> None:
    """Write a temporary file and then rename it, so that a crash or a full disk never leaves half a file."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        mode, encoding = ("wb", None) if isinstance(contents, bytes) else ("w", "utf-8")
        with temporary.open(mode, encoding=encoding) as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        replace_with_retries(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def replace_with_retries(temporary: Path, path: Path) -> None:
    """Rename a file over another. Windows refuses while a virus scanner or another game is reading it."""
    for seconds in REPLACE_WAITS:
        with contextlib.suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(seconds)
    temporary.replace(path)


def reveal(path: Path) -> None:
    """Show a folder or a file in the desktop's file manager. Where there is none, a notice has the path."""
    command = [{"win32": "explorer", "darwin": "open"}.get(sys.platform, "xdg-open")]
    if path.is_file() and sys.platform in ("win32", "darwin"):
        command.append("/select," if sys.platform == "win32" else "-R")
    elif path.is_file():
        path = path.parent
    with contextlib.suppress(OSError):
        subprocess.Popen([*command, path.resolve()], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
