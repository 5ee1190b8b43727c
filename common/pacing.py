"""Keeps the frame rate steady, and measures each frame."""

from typing import Any

from panda3d.core import ClockObject

FRAME_RATE = 60  # a second


class Pacer:
    def __init__(self, base: Any, real_time: bool) -> None:
        """Without `real_time`, frames are drawn as fast as possible and each counts as 1/60 s."""
        self.clock = base.clock
        self.clock.setMode(ClockObject.MLimited if real_time else ClockObject.MNonRealTime)
        self.clock.setFrameRate(FRAME_RATE)

    @property
    def seconds(self) -> float:
        """The time from the last frame to this one."""
        return self.clock.getDt()

    @property
    def work(self) -> float:
        """The seconds that the last frame took to make."""
        return self.clock.getDt()
