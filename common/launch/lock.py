"""Lets only one set-up run at a time. The system frees the lock when its holder ends, however it ends."""

from __future__ import annotations

import sys
import time
from pathlib import Path
from typing import IO

from common.launch.steps import say

TRY_EVERY = 0.2  # seconds

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


def take_lock(path: Path) -> IO[bytes]:
    """Wait for the lock. Close the file to give it back."""
    file = path.open("a+b")
    if not try_lock(file):
        say("Another game is setting up Tumble Pack. Waiting for it.")
        while not try_lock(file):
            time.sleep(TRY_EVERY)
    return file


def try_lock(file: IO[bytes]) -> bool:
    try:
        if sys.platform == "win32":
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
