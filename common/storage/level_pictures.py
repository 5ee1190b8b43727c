"""Finds a picture of each level for the menu, in a thread, so that the menu never waits for one.

The built-in levels' pictures are in assets/levels. Another level's is taken by a second copy of the game
that has no window (screens/photographer.py), and kept under a hash of the level and the mods in use.
"""

import contextlib
import hashlib
import json
import os
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from common import VERSION
from common.folders import LAYERS, PACK, app_data
from common.launch.start import command_for

TIMEOUT = 40.0  # seconds for one picture
IDLE_TIME = 3.0  # seconds that the photographer waits for more work
MOST_KEPT = 2000  # pictures, of about 15 kB each
LOOKS = ("*/entities/*", "*/worlds/*", "assets/*")  # the files in a mod that change how a level looks

Deliver = Callable[[Image.Image | None], object]  # it is given None if the level cannot be opened


class Request(NamedTuple):
    level: Path
    deliver: Deliver
    wanted: Callable[[], bool]  # false once the level's card has been scrolled away


def shipped_picture(level: Path) -> Path:
    """Where the picture of a level in the pack belongs."""
    return PACK / "assets" / "levels" / level.relative_to(PACK).parts[0] / f"{level.stem}.jpg"


def is_shipped(level: Path) -> bool:
    in_pack = PACK in level.parents[2:4]  # a lesson's level is one folder deeper than the others
    return in_pack and shipped_picture(level).exists()


def cached_picture(level: Path) -> Path:
    """Where the picture of any other level belongs. An empty file there means that the level is broken."""
    files = [file for mod in LAYERS[:-1] for pattern in LOOKS for file in sorted(mod.glob(pattern))]
    mods = [(file.name, file.stat().st_mtime) for file in files]
    digest = hashlib.sha256(ascii([VERSION, level.suffix, mods]).encode() + level.read_bytes())
    return app_data() / "level pictures" / f"{digest.hexdigest()[:20]}.jpg"


class Photographer:
    """The process that takes the pictures."""

    def __init__(self, package: str) -> None:
        self.mods = LAYERS[:-1]
        self.process = subprocess.Popen(
            [*command_for("common.screens.photographer"), package, *self.mods],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"TUMBLE_PACK_HOME": str(app_data() / "level pictures" / "home")},
            text=True,
        )

    def take(self, level: Path, picture: Path) -> bool:
        """Have a picture written, and wait for it. False means that the process has died."""
        assert self.process.stdin and self.process.stdout
        timer = threading.Timer(TIMEOUT, self.process.kill)
        timer.daemon = True
        timer.start()
        try:
            print(json.dumps([str(level), str(picture)]), file=self.process.stdin, flush=True)
            return bool(self.process.stdout.readline())
        except OSError:
            return False
        finally:
            timer.cancel()

    def close(self) -> None:
        with contextlib.suppress(OSError), self.process:
            self.process.kill()


class LevelPictures:
    def __init__(self, package: str, wake: Callable[[], None]) -> None:
        self.package, self.wake = package, wake
        self.waiting: deque[Request] = deque()
        self.ready: deque[tuple[Request, Image.Image | None]] = deque()
        self.thread: threading.Thread | None = None
        self.photographer: Photographer | None = None
        self.given_up: set[Path] = set()  # pictures that killed the photographer

    def request(self, level: Path, deliver: Deliver, wanted: Callable[[], bool] = lambda: True) -> None:
        """Have a level's picture delivered, now or by a later frame(), if it is still wanted then."""
        if is_shipped(level) and (image := read(shipped_picture(level))):
            deliver(image)
        else:
            self.waiting.append(Request(level, deliver, wanted))

    def frame(self) -> None:
        for _ in range(len(self.waiting)):  # forget those that have been scrolled away
            with contextlib.suppress(IndexError):  # the thread has taken the last
                if (request := self.waiting.popleft()).wanted():
                    self.waiting.append(request)
        while self.ready:
            request, image = self.ready.popleft()
            if request.wanted():
                request.deliver(image)
        if self.waiting and not (self.thread and self.thread.is_alive()):
            self.thread = threading.Thread(target=self._work, daemon=True)
            self.thread.start()

    def _work(self) -> None:
        busy_at = time.monotonic()
        while time.monotonic() < busy_at + IDLE_TIME:
            try:
                request = self.waiting.popleft()
            except IndexError:
                time.sleep(0.05)
                continue
            with contextlib.suppress(OSError):  # the card keeps its stand-in
                self.ready.append((request, self._find(request.level)))
                self.wake()
            busy_at = time.monotonic()
        if self.photographer:
            self._close_photographer()
            kept = sorted((app_data() / "level pictures").glob("*.jpg"), key=os.path.getmtime)
            for picture in kept[:-MOST_KEPT]:
                picture.unlink(missing_ok=True)

    def _find(self, level: Path) -> Image.Image | None:
        picture = cached_picture(level)
        if not picture.exists() and picture not in self.given_up:
            picture.parent.mkdir(parents=True, exist_ok=True)
            if self.photographer and self.photographer.mods != LAYERS[:-1]:
                self._close_photographer()
            self.photographer = self.photographer or Photographer(self.package)
            if not self.photographer.take(level, picture):
                self.given_up.add(picture)
                self._close_photographer()
        return read(picture) if picture.stat().st_size else None

    def _close_photographer(self) -> None:
        if self.photographer:
            self.photographer.close()
        self.photographer = None


def read(picture: Path) -> Image.Image | None:
    with contextlib.suppress(OSError), Image.open(picture) as image:
        return image.convert("RGB")
    return None
