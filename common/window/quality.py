"""The levels of graphics quality, and the choice of one that the computer can draw at 60 frames a second."""

import statistics
from typing import NamedTuple

SLOW_FRAME = 1 / 54  # seconds; "auto" steps down when most frames are more work than this
SAMPLE_TIME = 0.8  # seconds of work to judge by
SAMPLE_FRAMES = 60  # or this many frames, if that comes sooner
WARM_UP = 5  # frames that are not judged, because they compile shaders
SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic")


class Quality(NamedTuple):
    name: str
    samples: int  # of antialiasing (MSAA), for each pixel
    shadow_size: int  # texels each way
    shadow_blur: float  # texels
    shadow_taps: int  # samples of the shadow map, for each pixel of floor


LEVELS = {
    "low": Quality("low", samples=0, shadow_size=896, shadow_blur=0.6, shadow_taps=2),
    "medium": Quality("medium", samples=2, shadow_size=2048, shadow_blur=1.6, shadow_taps=6),
    "high": Quality("high", samples=4, shadow_size=2048, shadow_blur=2.6, shadow_taps=14),
}


def is_software(renderer: str) -> bool:
    """Whether the driver of this name draws without a graphics card."""
    return any(word in renderer.lower() for word in SOFTWARE)


class AutoQuality:
    """Starts high on a graphics card and low without one. It only ever steps down, so it cannot flicker."""

    def __init__(self, renderer: str) -> None:
        self.name = "low" if is_software(renderer) else "high"
        self.frames: list[float] = []

    def watch(self, seconds: float) -> None:
        """Note how much work a frame was. Time spent waiting for the monitor is not work."""
        if self.name == "low":
            return
        self.frames.append(seconds)
        judged = self.frames[WARM_UP:]
        if len(judged) >= WARM_UP and (sum(judged) >= SAMPLE_TIME or len(judged) >= SAMPLE_FRAMES):
            if statistics.median(judged) > SLOW_FRAME:
                self.name = "medium" if self.name == "high" else "low"
            self.frames = []
