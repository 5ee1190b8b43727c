"""Notices when a file has been saved, and makes Python forget the old code."""

import contextlib
import hashlib
import importlib
import importlib.util
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType

from common.folders import PACK
from common.game_info import GameInfo
from common.levels.document import LARGEST_FILE
from common.mods.source import imported_by

POLL_INTERVAL = 0.12  # seconds
LIST_EVERY = 6  # polls; looking for new files takes far longer than looking at the known ones

Stamps = dict[Path, tuple[int, int, int]]  # each file's time of last change, size and inode number


def hash_of(path: Path) -> bytes | None:
    """A hash of a file's bytes, or None if it cannot be read."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        return hashlib.sha256(file.read(LARGEST_FILE + 1)).digest()
    return None


class Watcher:
    """Polls files for changes. It goes by their paths, so it works with editors that save by renaming."""

    def __init__(self, file: Path, code: Callable[[], list[Path]] = list) -> None:
        """`file` is a level or a bot, and `code` lists the Python files to watch with it."""
        self.file, self.code = file, code
        self.listed, self.next_listing = code(), 0.0
        self.loaded = self.seen = self.stamps()
        self.hashes = {path: hash_of(path) for path in self.loaded}
        self.next_poll = 0.0

    def watch(self, file: Path) -> None:
        """Watch another file in place of the last. Changes to the code are not forgotten."""
        self.loaded = {path: stamp for path, stamp in self.loaded.items() if path != self.file}
        self.file = file
        self.seen = self.stamps()
        self.loaded |= {path: stamp for path, stamp in self.seen.items() if path == file}
        self.hashes[file] = hash_of(file)

    def stamps(self) -> Stamps:
        stamps = {}
        for path in (self.file, *self.listed):
            with contextlib.suppress(OSError):  # it may be gone for a moment
                stat = path.stat()
                stamps[path] = (stat.st_mtime_ns, stat.st_size, stat.st_ino)
        return stamps

    def changes(self) -> set[Path]:
        """The files whose bytes have changed, once they have stopped changing."""
        if time.monotonic() < self.next_poll:
            return set()
        self.next_poll = time.monotonic() + POLL_INTERVAL
        if time.monotonic() >= self.next_listing:
            self.listed, self.next_listing = self.code(), time.monotonic() + POLL_INTERVAL * LIST_EVERY
        before, self.seen = self.seen, self.stamps()
        if self.seen != before:
            self.next_listing = 0.0  # a new file may have come with the change
            return set()
        saved = {path: hash_of(path) for path, _ in self.seen.items() ^ self.loaded.items()}
        changed = {path for path, digest in saved.items() if digest != self.hashes.get(path)}
        self.loaded, self.hashes = self.seen, self.hashes | saved
        return changed


@cache
def theme_and_its_users() -> set[str]:
    """The theme, and each folder of common that imports it, directly or through another such folder.

    They read the theme's colours as they are imported, so they are reloaded with it. The folder app is left
    out, because it is what does the reloading.
    """
    common = PACK / "common"
    imports = {
        (file.relative_to(common).parts[0], other.relative_to(common).parts[0].removesuffix(".py"))
        for file in common.glob("*/**/[!.]*.py")
        for other in imported_by(file, PACK)
        if other.is_relative_to(common)
    }
    names = {"theme"}
    while more := {folder for folder, imported in imports if imported in names} - names - {"app"}:
        names |= more
    return names


def forget_code(info: GameInfo, changed: set[Path]) -> list[ModuleType]:
    """Unload the game's modules, so that the next import reads their files again. Returns the old ones."""
    for path in changed:
        # A .pyc file records its source's time in whole seconds, so it would miss a quick second edit.
        with contextlib.suppress(OSError):
            Path(importlib.util.cache_from_source(str(path))).unlink()
    packages = [info.package, *(f"common.{name}" for name in theme_and_its_users())]
    inside = tuple(f"{package}." for package in packages)
    names = [name for name in sys.modules if f"{name}.".startswith(inside) and not name.endswith(".__main__")]
    for name in theme_and_its_users():  # or `from common import theme` would find the old one
        vars(sys.modules["common"]).pop(name, None)
    importlib.invalidate_caches()
    return [sys.modules.pop(name) for name in names]
