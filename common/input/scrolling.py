"""Slows a trackpad's scrolling. Panda3D reports each tiny movement of a swipe as a notch of the wheel."""

import math

WHEEL_GAP = 0.03  # seconds; a swipe's events come closer together than this, and a wheel's seldom do
BURST = 3  # notches after the first that count however fast they come, for a quick flick of the wheel
SWIPE_RATE = 5.0  # notches a second that count after those


class ScrollLimiter:
    def __init__(self) -> None:
        self.allowance = float(BURST)  # notches
        self.last_event = -math.inf

    def counts(self, now: float, frame_seconds: float) -> bool:
        """Whether a scroll event counts. All the events of one frame have the same time."""
        gap, self.last_event = now - self.last_event, now
        self.allowance = min(BURST, self.allowance + abs(gap) * SWIPE_RATE)
        if gap > max(WHEEL_GAP, 1.5 * frame_seconds):  # at least one frame had none
            return True
        if self.allowance < 1:
            return False
        self.allowance -= 1
        return True
