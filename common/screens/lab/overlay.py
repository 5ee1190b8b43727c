"""What the lab shows: it lays out the sidebar, the time bar and the marks, and keeps them up to date."""

import math
from collections.abc import Callable
from typing import Any

from ursina import application

from common.hud import Hud, Icon
from common.hud.hud import LARGE, NOTCHES
from common.lab.lab import Lab
from common.screens.game import Game
from common.screens.lab.lab_view import LabView
from common.screens.lab.marks.marks import Marks
from common.screens.lab.sidebar.graph import SPANS, Graph, time_span
from common.screens.lab.sidebar.sidebar import PADDING, Sidebar
from common.screens.lab.style import BACKGROUND, WIDTH, button
from common.screens.lab.time_bar import TimeBar
from common.screens.panel_cache import PanelCache
from common.simulation import STEP
from common.view import SCREEN_HEIGHT, Margins, Pixel, View

LARGEST_SHARE = 0.4  # of the window's width, for the sidebar
SIDEBAR_EVERY, ON_LOW_QUALITY = 4, 6  # frames; nobody can read figures that change more often
AIM_EVERY = 3  # frames between looks at what the camera should show
SHORTEST = 610  # pixels of height that the sidebar and the time bar need
MARGINS = Margins(top=30, side=44, bottom=40)  # pixels of the stage round the experiment
SIDEBAR_ICON = "line 3,5 21,5 21,19 3,19 3,5; fill 14,5 21,5 21,19 14,19"


class Overlay(Hud):
    def __init__(
        self,
        lab: Lab,
        lab_view: LabView[Any],
        game: Game[Any, Any],
        save: Callable[[], None],
        close: Callable[[], None],
    ) -> None:
        super().__init__()
        self.reparentTo(self.getParent(), -1)  # so that the game's own panels are drawn over the marks
        self.visible = False  # until it has been laid out
        self.lab, self.lab_view, self.playback = lab, lab_view, game.playback
        self.marks = Marks(self, lab, lab_view)
        self.instruments = self.marks.instruments
        self.fold = button(Icon(SIDEBAR_ICON, 22), self.toggle_sidebar)
        lesson = [button(each.caption.text, each.action, 72) for each in game.lesson_buttons]
        others = [button("Save data", save, 92), *lesson, button("Menu", game.menu.open, 60), self.fold]
        self.time_bar = self.pin(TimeBar(game.playback, game.session.restart, others), "bottom left")
        self.sidebar = self.pin(Sidebar(self.instruments, self.time_bar, game, close), "top right")
        self.cache = PanelCache(self, BACKGROUND)
        self.cache.take([self.time_bar, self.sidebar])
        self.free = (1, 1)  # the width and height that are left for the game, in real pixels
        self.frames = 0
        self.was_paused = False
        self.every = ON_LOW_QUALITY if game.stage.quality.name == "low" else SIDEBAR_EVERY
        self.watched: list[str] = []  # the chosen body, and those that are compared
        self.needs_refresh = True  # whether a key or a click may have changed what it shows
        self.take_reading()
        self.sidebar.refresh(self.sample, self.compared)

    def toggle_sidebar(self) -> None:
        self.sidebar.shown = not self.sidebar.shown

    def _lay_out(self) -> None:
        width, height = self.window_size
        usual = height / SCREEN_HEIGHT * (LARGE if self.large else 1)
        self.zoom = min(usual, height / SHORTEST, LARGEST_SHARE * width / (WIDTH + 2 * PADDING[0]))
        self.time_bar.fill(self.zoom, width, height)
        if self.sidebar.shown:
            self.sidebar.fill(self.zoom, width, max(1, self.time_bar.pixel_y))
        right = max(1, self.sidebar.pixel_x if self.sidebar.shown else width)
        bottom = max(1, self.time_bar.pixel_y)
        self.free = (right, bottom)
        for pen in self.marks.pens:
            pen.width, pen.height = self.free
        self.cache.fit(width, height, [(0, bottom, width, height), (right, 0, width, bottom)])

    def on_destroy(self) -> None:
        super().on_destroy()
        self.cache.remove()

    def handle(self, key: str, pointer: Pixel) -> bool:
        self.needs_refresh = True
        if key in NOTCHES and self.time_bar.covers(*self.real(pointer)):
            self.time_bar.timeline.zoom_by(-NOTCHES[key])
        heard = "mouse" in key or key in NOTCHES or key == "focus lost" or self.sidebar.keys_used
        if heard and super().handle(key, pointer):
            return True
        off_stage = not self.marks.pen.covers(*self.real(pointer))
        return off_stage and (key.endswith("mouse down") or key in NOTCHES)

    def prepare(self, pointer: Pixel, seconds: float, large: bool) -> None:
        """Called before the frame's steps."""
        self.time_bar.steer(seconds)
        if (self.window_size, self.large) != (tuple(application.base.win.getSize()), large):
            self.large = large  # the game needs to know its room first
            self.lay_out(pointer, math.inf)
            self.needs_refresh = True
        if self.needs_refresh or self.playback.paused or self.frames % AIM_EVERY == 0:
            bottom = MARGINS.bottom + SCREEN_HEIGHT * (1 - self.free[1] / self.window_size[1])
            self.lab_view.aim_camera(self.lab, self.watched, MARGINS._replace(bottom=bottom))

    def take_reading(self) -> None:
        lab = self.lab
        self.sample = self.instruments.sample = self.playback.history.reading(self.playback.paused)
        if self.sample.row(lab.chosen) is None:
            lab.chosen = next(iter(self.sample.names), "")
        wanted = dict.fromkeys(lab.setup.bodies)  # in order, and each only once
        self.compared = [name for name in wanted if self.sample.row(name) is not None]
        self.watched = list(dict.fromkeys([lab.chosen, *self.compared]))

    def draw(self, view: View, pointer: Pixel) -> None:
        """In play, the sidebar's work is shared out over a few frames: the figures, and then each graph."""
        lab = self.lab
        self.lab_view.view = view
        self.take_reading()
        if lab.page == "Change" and self.was_paused and not self.playback.paused:
            lab.page = ""  # the experiment runs again, so show its graphs
            self.needs_refresh = True
        self.frames += 1
        self.was_paused = self.playback.paused
        all_due = self.playback.paused or self.needs_refresh or self.pressed is not None
        self.needs_refresh = False
        turn = self.frames % self.every
        self.marks.pen.is_rewriting = is_due = all_due or turn == 0
        if is_due:
            self.cache.redraw()
            self.time_bar.refresh()
            self.sidebar.refresh(self.sample, self.compared)
            self.lay_out(pointer, math.inf)
        self.cache.frame()
        graphs = self.sidebar.graphs if all_due else self.sidebar.graphs[self.every - 1 - turn :][:1]
        if graphs and self.sidebar.shown and not lab.page:
            self.draw_graphs(graphs)
        self.marks.draw(self.sample, self.watched, pointer)

    def draw_graphs(self, graphs: list[Graph]) -> None:
        lab = self.lab
        last_run = lab.last_run if lab.setup.last_run else None
        latest = self.playback.history.span[1]
        if last_run:  # make room for it from the start, as far as a graph goes without scrolling
            latest = max(latest, min(SPANS[-1], last_run.last * STEP))
        span = self.time_bar.timeline.zoomed_span or time_span(lab.rules.time, latest)
        for graph in graphs:
            graph.draw(span, lab.rules.time, lab.chosen, lab.logbook, last_run)
            graph.animate(0)
