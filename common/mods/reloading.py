"""Notices when a file has been saved, and makes Python forget the old code."""

import contextlib
import hashlib
import importlib
import importlib.util
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from common.game_info import GameInfo
from common.levels.document import LARGEST_FILE

POLL_INTERVAL = 0.12  # seconds
# Code in these folders takes colours from the theme as it is imported, so it is reloaded with the game.
DRAWING_FOLDERS = ("hud", "stage", "menus", "screens")

Stamps = dict[Path, tuple[int, int, int]]


def contents_of(path: Path) -> bytes | None:
    """A hash of a file's bytes, or None if it cannot be read."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        return hashlib.sha256(file.read(LARGEST_FILE + 1)).digest()
    return None


class Watcher:
    """It goes by names, not by open files, so editors that save by renaming are no trouble."""

    def __init__(self, file: Path, code: Callable[[], list[Path]] = list) -> None:
        """It watches a level or a bot, and any code that goes with it."""
        self.file, self.code = file, code
        self.loaded = self.seen = self.stamps()
        self.contents = {path: contents_of(path) for path in self.loaded}
        self.next_look = 0.0

    def watch(self, file: Path) -> None:
        """Watch another file in place of the last. Changes to the code are not forgotten."""
        self.loaded = {path: stamp for path, stamp in self.loaded.items() if path != self.file}
        self.file = file
        self.seen = self.stamps()
        self.loaded |= {path: stamp for path, stamp in self.seen.items() if path == file}
        self.contents[file] = contents_of(file)

    def stamps(self) -> Stamps:
        stamps = {}
        for path in (self.file, *self.code()):
            with contextlib.suppress(OSError):  # it may be gone for a moment
                facts = path.stat()
                stamps[path] = (facts.st_mtime_ns, facts.st_size, facts.st_ino)
        return stamps

    def changes(self) -> set[Path]:
        """The files whose bytes have changed, once they have stopped changing."""
        if time.monotonic() < self.next_look:
            return set()
        self.next_look = time.monotonic() + POLL_INTERVAL
        before, self.seen = self.seen, self.stamps()
        if self.seen != before:
            return set()
        saved = {path: contents_of(path) for path, _ in self.seen.items() ^ self.loaded.items()}
        changed = {path for path, contents in saved.items() if contents != self.contents.get(path)}
        self.loaded, self.contents = self.seen, self.contents | saved
        return changed


def forget_code(info: GameInfo, changed: set[Path]) -> list[ModuleType]:
    """After this, importing the game reads its files again. Returns the modules that were forgotten."""
    for path in changed:
        # Python's compiled copies go by whole seconds, and would miss a quick second edit.
        with contextlib.suppress(OSError):
            Path(importlib.util.cache_from_source(str(path))).unlink()
    packages = [info.package, "common.theme", *(f"common.{folder}" for folder in DRAWING_FOLDERS)]
    inside = tuple(f"{package}." for package in packages)
    names = [name for name in sys.modules if f"{name}.".startswith(inside) and not name.endswith(".__main__")]
    for package in packages[1:]:  # `from common import theme` would still find the old one
        vars(sys.modules["common"]).pop(package.removeprefix("common."), None)
    importlib.invalidate_caches()
    return [sys.modules.pop(name) for name in names]
