"""Keeps a loading screen moving during one long job, such as opening a level.

Python draws no frame until the job returns. So the slow parts call checkpoint() now and then, which draws
the loading screen if that is due. At any other time it does nothing.
"""

import threading
import time
from collections.abc import Callable
from typing import ClassVar

GAP = 0.03  # seconds of work between two frames of a loading screen


class Progress:
    draw: ClassVar[Callable[[], object] | None] = None  # set while a loading screen is shown
    due: ClassVar[float] = 0.0


def checkpoint() -> None:
    if not Progress.draw or time.perf_counter() < Progress.due:
        return
    if threading.current_thread() is threading.main_thread():  # only that one may draw
        Progress.draw()
        Progress.due = time.perf_counter() + GAP
