"""The loading screen: a level's title and three bouncing dots, which cover the window while it opens."""

import math
import time
from collections.abc import Callable

from panda3d.core import NodePath
from ursina import application, camera

from common import theme
from common.hud import Label, Panel, Plate, Row, Widget
from common.levels.progress import Progress, checkpoint
from common.window.display import draw_without
from common.window.patches import BEFORE_DRAWING
from common.window.shaders import topmost_bin
from common.words import short

LONGEST_TITLE = 40  # characters
DOT_SIZE, BOUNCE_HEIGHT = 12, 10  # pixels
BOUNCE_TIME, DOT_DELAY = 0.45, 0.09  # seconds


class Shade(Panel):
    """Dims the whole window."""

    def __init__(self, *parts: Widget, fill: str = "#05081480", gap: float = 0) -> None:
        super().__init__(*parts, fill=fill, border=theme.CLEAR, corner=0, padding=(0, 0), gap=gap, align=0.5)
        self.shown = False

    def put(self, left: int, top: int) -> None:
        super().put(left, top)
        self.box.fit(-10, -10, 10_000, 10_000, 0)


class LoadingScreen(Shade):
    def __init__(self) -> None:
        title = Label(size=34, color=theme.GOLD, bold=True, one_line=True)
        dots = [Plate(DOT_SIZE, DOT_SIZE, color) for color in (theme.CYAN, theme.GOLD, theme.PINK)]
        super().__init__(title, Row(*dots, gap=DOT_SIZE), fill="#0b1020", gap=3 * BOUNCE_HEIGHT)
        self.title, self.dots = title, dots
        self.setBin(topmost_bin(), 0)  # over the HUD of the level that is left, and of the next
        self.calm = False  # whether the dots keep still

    def cover(self, title: str, lay_out: Callable[[], object]) -> None:
        """Show it at once. It is drawn at each checkpoint() until the next whole frame, and then fades."""
        self.title.text = short(title, LONGEST_TITLE)
        self.show_at_once(True)
        lay_out()
        Progress.draw, Progress.due = self._draw_alone, 0.0
        checkpoint()
        application.base.graphicsEngine.flipFrame()  # or it would not show until the next is drawn
        application.base.taskMgr.add(self._uncover, "end loading screen", sort=BEFORE_DRAWING)

    def _uncover(self, _task: object) -> None:
        Progress.draw, self.shown = None, False

    def _draw_alone(self) -> None:
        """Draw a frame with nothing else in it, since the stage and its HUD may be half built."""
        if self.isEmpty():  # a mod's files have been read again, and the menu went with the old code
            return
        for number, dot in enumerate(self.dots):
            phase = (time.perf_counter() - number * DOT_DELAY) / BOUNCE_TIME
            height = 0 if self.calm else BOUNCE_HEIGHT * self.zoom
            dot.setY(abs(math.sin(phase * math.pi)) * height)  # `dot.y =` would do nothing in a Trial
        engine, window = application.base.graphicsEngine, application.base.win
        buffers = [output for output in engine.getWindows() if output != window]
        regions = [region for region in window.getDisplayRegions() if region != camera.ui_display_region]
        camera.ui_camera.node().setScene(self.parent)  # the menu, without the other HUDs
        draw_without(buffers + regions)
        camera.ui_camera.node().setScene(NodePath())
