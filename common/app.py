"""The loop that draws one frame after another."""

import sys
from pathlib import Path
from typing import Any

from panda3d.core import ClockObject
from PIL import Image

from common.controls import Controls
from common.game import Game
from common.window import open_window

FRAME_RATE = 60  # a second


class App:
    game: Game[Any]

    def __init__(self, title: str, size: tuple[int, int] | None) -> None:
        self.base = open_window(title, size)
        self.controls = Controls(self.base, lambda key: self.game.handle(key))

    def run(self, frames: int | None = None, screenshot: Path | None = None) -> None:
        """Play until the window is closed, or draw a number of frames as fast as possible."""
        clock = ClockObject.getGlobalClock()
        clock.setMode(ClockObject.MNonRealTime if frames else ClockObject.MLimited)
        clock.setFrameRate(FRAME_RATE)
        # After the input has been read (sort 0) and before the picture is drawn (sort 50).
        self.base.taskMgr.add(self.frame, "game", sort=10, extraArgs=[clock])
        if frames is None:
            self.base.taskMgr.run()
            return
        for _ in range(frames):
            self.base.step()
        if screenshot:
            try:
                self.picture().save(screenshot)
            except OSError as error:
                sys.exit(f"{screenshot}: cannot save the picture: {error.strerror}")

    def frame(self, clock: ClockObject) -> int:
        self.controls.look_for_pointer()
        self.game.frame(clock.getDt())
        return self.base.taskMgr.getCurrentTask().cont

    def picture(self) -> Image.Image:
        """What the window shows."""
        self.base.graphicsEngine.renderFrame()  # the last frame is shown only when the next is drawn
        shot = self.base.win.getScreenshot()
        size = (shot.getXSize(), shot.getYSize())
        return Image.frombytes("RGB", size, bytes(shot.getRamImageAs("RGB")), "raw", "RGB", 0, -1)
