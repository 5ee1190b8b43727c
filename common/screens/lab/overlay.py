"""What the lab shows: it lays out the sidebar, the time bar and the marks, and keeps them up to date."""

import math
from collections.abc import Callable
from typing import Any

from ursina import application

from common.app.playback import Playback
from common.hud import Hud
from common.hud.hud import LARGE
from common.hud.sketch import Sketch
from common.lab.lab import Lab
from common.screens.lab.lab_view import LabView
from common.screens.lab.marks import Marks
from common.screens.lab.sidebar import PADDING, Sidebar
from common.screens.lab.style import WIDTH
from common.screens.lab.time_bar import TimeBar
from common.view import SCREEN_HEIGHT, Pixel, View

LARGEST_SHARE = 0.45  # of the window's width, for the sidebar
SIDEBAR_EVERY = 3  # frames; nobody can read figures that change more often
SHORTEST = 610  # pixels of height that the sidebar needs


class Overlay(Hud):
    def __init__(
        self,
        lab: Lab,
        lab_view: LabView[Any],
        playback: Playback,
        restart: Callable[[], None],
        save: Callable[[], None],
        close: Callable[[], None],
    ) -> None:
        super().__init__()
        self.reparentTo(self.getParent(), -1)  # so that the game's own panels are drawn over the marks
        self.visible = False  # until it has been laid out
        self.lab, self.lab_view, self.playback = lab, lab_view, playback
        self.marks = Marks(self, self.lab, lab_view)
        self.marks.parent = self
        self.time_bar = self.pin(TimeBar(playback, restart), "bottom left")
        self.sidebar = self.pin(Sidebar(self.lab, self.choose, save, close), "top right")
        self.sidebar.time_bar = self.time_bar
        self.curves = Sketch()
        self.curves.parent = self
        self.bodies, self.frames = self.lab.measure(), 0

    def _lay_out(self) -> None:
        width, height = self.window_size
        usual = height / SCREEN_HEIGHT * (LARGE if self.large else 1)
        self.zoom = min(usual, height / SHORTEST, LARGEST_SHARE * width / (WIDTH + 2 * PADDING[0]))
        self.sidebar.fill(self.zoom, width, height)
        self.time_bar.fill(self.zoom, self.sidebar.pixel_x, height)
        self.marks.width, self.marks.height = self.sidebar.pixel_x, self.time_bar.pixel_y

    @property
    def free(self) -> tuple[int, int]:
        """The width and height that are left for the game, in real pixels."""
        return max(1, self.marks.width), max(1, self.marks.height)

    def choose(self, way: int) -> None:
        """Choose the next body (1) or the previous one (-1)."""
        if names := list(self.bodies.names):
            self.lab.chosen = names[(self.bodies.names.get(self.lab.chosen, 0) + way) % len(names)]

    def handle(self, key: str, pointer: Pixel) -> bool:
        heard = "mouse" in key or key == "focus lost" or self.sidebar.keys_used
        if heard and super().handle(key, pointer):
            return True
        off_stage = not self.marks.covers(*self.real(pointer))
        return off_stage and (key.endswith("mouse down") or key.startswith("scroll"))

    def prepare(self, pointer: Pixel, seconds: float) -> None:
        """Called before the frame's steps."""
        self.time_bar.refresh(seconds)
        if self.window_size != tuple(application.base.win.getSize()):  # the game needs to know its room first
            self.lay_out(pointer, math.inf)

    def draw(self, view: View, pointer: Pixel) -> None:
        lab, paused, history = self.lab, self.playback.paused, self.playback.history
        self.lab_view.view = view
        self.bodies = history.reading(paused)
        if lab.chosen not in self.bodies.names:
            lab.chosen = next(iter(self.bodies.names), "")
        row = self.bodies.rows[self.bodies.names[lab.chosen]] if lab.chosen else None
        acceleration = lab.logbook.acceleration(lab.chosen, lab.now)
        self.frames += 1
        if due := paused or self.frames % SIDEBAR_EVERY == 1:
            self.sidebar.refresh(row, acceleration)
        self.lay_out(pointer, math.inf)
        if due:
            self.sidebar.draw(self.curves, history.span[1])
            self.curves.show_all()
        self.marks.draw(row, acceleration, pointer)
