"""The window, and the loop that draws one frame after another."""

import io
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import ursina
from panda3d.core import ClockObject, WindowProperties
from PIL import Image

from common.assets import asset
from common.controls import Controls
from common.game import Game

WINDOW_SIZE = (1280, 720)
SCREEN_SHARE = 0.9  # the most of the screen that the window takes, unless a size is asked for
FRAME_RATE = 60  # a second


class App:
    game: Game[Any]

    def __init__(self, title: str, size: tuple[int, int] | None) -> None:
        # Ursina searches this folder for models, and runs the code in some kinds: keep it to our own.
        ursina.application.asset_folder = asset()
        with redirect_stdout(io.StringIO()):  # it chatters as it starts
            self.base = ursina.Ursina(
                title=title,
                icon="",
                size=size or WINDOW_SIZE,
                development_mode=False,
                editor_ui_enabled=False,
                fullscreen=False,
                borderless=False,
            )
        self.base.ignore("aspectRatioChanged")  # the HUD lays itself out
        ursina.window.editor_ui.enabled = False
        ursina.window.input_entity.enabled = False  # its F10, F11 and F12 are for debugging
        ursina.camera.overlay.enabled = False  # invisible, but costs a whole screen of pixels
        ursina.mouse.enabled = False  # the games do their own picking
        if size is None:
            self.fit_screen()
        self.controls = Controls(self.base, lambda key: self.game.handle(key))

    def fit_screen(self) -> None:
        screen = ursina.window.main_monitor
        if screen and (screen.width < WINDOW_SIZE[0] or screen.height < WINDOW_SIZE[1] / SCREEN_SHARE):
            scale = SCREEN_SHARE * min(screen.width / WINDOW_SIZE[0], screen.height / WINDOW_SIZE[1])
            width, height = round(WINDOW_SIZE[0] * scale), round(WINDOW_SIZE[1] * scale)
            corner = (screen.x + (screen.width - width) // 2, screen.y + (screen.height - height) // 2)
            self.base.win.requestProperties(WindowProperties(size=(width, height), origin=corner))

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
