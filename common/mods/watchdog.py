"""Interrupts an entity file's endless loop, which would otherwise freeze the window for good."""

import ctypes
import sys
import threading
import time
import traceback
from pathlib import Path

from common.faults import is_for_modders

TIMEOUT = 4.0  # seconds
POLL_INTERVAL = 0.25  # seconds


class StuckError(Exception):
    def __str__(self) -> str:
        return f"this has been running for {TIMEOUT:g} seconds. Is there a loop that never ends?"


class Watchdog:
    """A thread that raises StuckError in the main thread when a call in an entity file never returns."""

    def __init__(self) -> None:
        self.watched = threading.get_ident()
        threading.Thread(target=self._watch, daemon=True).start()

    def _outermost_call(self) -> object:
        stack = traceback.walk_stack(sys._current_frames().get(self.watched))
        calls = [frame for frame, _ in stack if is_for_modders(Path(frame.f_code.co_filename))]
        return calls[-1] if calls else None

    def _watch(self) -> None:
        last, waited = None, 0.0
        while True:
            time.sleep(POLL_INTERVAL)  # polls are counted, not the clock, in case a laptop is suspended
            call = self._outermost_call()
            waited = waited + POLL_INTERVAL if call is not None and call is last else 0.0
            last = call
            if waited >= TIMEOUT:
                waited = 0.0
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(self.watched), ctypes.py_object(StuckError)
                )
