"""Keeps the frame rate steady, and measures how much work each frame is."""

import time
from typing import Any

from panda3d.core import ClockObject

from common.window.patches import BEFORE_DRAWING
from common.window.quality import SLOW_FRAME, is_software
from common.window.system import opengl
from common.window.system.monitors import fastest_refresh_rate

FRAME_RATE = 60  # a second, without a graphics card and for --frames
UNKNOWN_REFRESH_RATE = 240  # Hz, assumed where the system does not say
HEADROOM = 1.05  # our own limit is this much above the monitor's rate, so that vsync sets the pace
IDLE_GAP = 0.02  # seconds; a longer gap between two frames means that the game has been idle
FIRST, LAST = -100, 100  # sort values for a frame's tasks


def frame_limit(refresh_rate: float | None) -> float:
    """The most frames a second with a graphics card. It only matters while vsync is not working."""
    return HEADROOM * max(FRAME_RATE, refresh_rate or UNKNOWN_REFRESH_RATE)


class Pacer:
    """Limits the frame rate. Panda3D's own limiter uses Windows's Sleep(), which can wake 15 ms late."""

    def __init__(self, base: Any, real_time: bool) -> None:
        """Without `real_time`, frames are drawn as fast as possible and each counts as 1/60 s."""
        self.base, self.clock = base, base.clock
        self.clock.setMode(ClockObject.MNormal if real_time else ClockObject.MNonRealTime)
        self.clock.setFrameRate(FRAME_RATE)
        self.has_card = not is_software(base.win.getGsg().getDriverRenderer())
        self.limit = frame_limit(fastest_refresh_rate()) if self.has_card else FRAME_RATE
        self.work = 0.0  # seconds that the last frame took; if it was slow, without the wait for the monitor
        self.waited = 0.0  # seconds that this frame has waited for the monitor (vsync)
        self.interval, self.was_slow = 0.0, False
        self.ended = self.due = time.perf_counter()  # when the last frame did end, and was meant to
        base.taskMgr.add(self._begin_frame, "begin frame", sort=FIRST)
        base.taskMgr.add(self._time_vsync, "time vsync", sort=BEFORE_DRAWING)
        base.taskMgr.add(self._end_frame, "end frame", sort=LAST)

    @property
    def seconds(self) -> float:
        """The time from the last frame to this one. Panda3D's own is taken in mid-frame, and is less even."""
        return self.interval if self.is_real_time else self.clock.getDt()

    @property
    def is_real_time(self) -> bool:
        return self.clock.getMode() == ClockObject.MNormal

    def _begin_frame(self, task: Any) -> int:
        if time.perf_counter() - self.ended > IDLE_GAP:
            self.ended = self.due = time.perf_counter()
        self.waited = 0.0
        return task.cont

    def _time_vsync(self, task: Any) -> int:
        """Slow frames may come from a slow card or from a 30 Hz projector. Time the two waits apart."""
        if self.was_slow and self.base.win.isActive():
            opengl.call("glFinish")  # the card finishes the last picture, which counts as work
            began = time.perf_counter()
            self.base.graphicsEngine.flipFrame()
            # Some drivers return at once, and wait for the monitor when the next picture is begun.
            opengl.call("glClear", opengl.COLOR_BUFFER)
            opengl.call("glFinish")
            self.waited = time.perf_counter() - began
        return task.cont

    def _end_frame(self, task: Any) -> int:
        now = time.perf_counter()
        self.work = now - self.ended - self.waited
        # A software renderer starts at the lowest quality, so it need not be timed.
        self.was_slow = self.is_real_time and self.has_card and now - self.ended > SLOW_FRAME
        if self.is_real_time:
            self.due = max(self.due + 1 / self.limit, now)
            time.sleep(self.due - now)
            now = time.perf_counter()
        self.interval, self.ended = now - self.ended, now
        return task.cont
