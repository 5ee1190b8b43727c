"""Joins the lab to its sidebar, its time bar and its marks, and answers its keys and clicks."""

import math
from typing import TYPE_CHECKING, Any

from common.folders import documents
from common.hud import Hud
from common.hud.hud import LARGE
from common.hud.sketch import Sketch
from common.input.controls import ARROWS
from common.screens.lab.lab_view import LabView
from common.screens.lab.marks import Marks
from common.screens.lab.sidebar import PADDING, Sidebar
from common.screens.lab.style import WIDTH
from common.screens.lab.time_bar import TimeBar
from common.view import SCREEN_HEIGHT, Pixel

if TYPE_CHECKING:
    from common.app.app import App

CLICK_SLOP = 6  # pixels that the pointer may move during a click
LARGEST_SHARE = 0.45  # of the window's width, for the sidebar
SIDEBAR_EVERY = 3  # frames; nobody can read figures that change more often
SHORTEST = 610  # pixels of height that the sidebar needs


class Overlay(Hud):
    def __init__(self, app: "App", lab_view: LabView[Any]) -> None:
        super().__init__()
        self.reparentTo(self.getParent(), -1)  # so that the game's own panels are drawn over the marks
        self.visible = False  # until it has been laid out
        self.app, self.lab, self.lab_view = app, app.lab, lab_view
        self.marks = Marks(self, self.lab, lab_view)
        self.marks.parent = self
        self.time_bar = self.pin(TimeBar(app), "bottom left")
        self.sidebar = self.pin(Sidebar(self.lab, self.choose, self.save, app.toggle_lab), "top right")
        self.sidebar.also = self.time_bar
        self.curves = Sketch()
        self.curves.parent = self
        self.bodies, self.frames = self.lab.measure(), 0
        self.pressed_at: Pixel | None = None  # a press on a body, until it is known to be a click or a drag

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
        """The next body, or the one before."""
        if names := list(self.bodies.names):
            self.lab.chosen = names[(self.bodies.names.get(self.lab.chosen, 0) + way) % len(names)]

    def save(self) -> None:
        app, folder = self.app, documents() / "data"
        try:
            path = self.lab.save(folder, f"{app.info.command} {app.session.level.stem}")
        except OSError as error:
            app.notify(f"The data cannot be saved in {folder}: {error.strerror}")
        else:
            app.notify(f"Data saved as {path}")

    def handle(self, key: str, pointer: Pixel) -> bool:
        if key == "l" and "shift" in self.app.controls.held:  # this lends the game's arrow keys to the lab
            self.sidebar.keys_used = not self.sidebar.keys_used
            self.app.notify(
                "The arrow keys and Enter work the " + ("lab" if self.sidebar.keys_used else "game")
            )
            return True
        heard = "mouse" in key or key == "focus lost" or (self.sidebar.keys_used and key != "tab")
        if heard and super().handle(key, pointer):
            return True
        off_stage = not self.marks.covers(*self.real(pointer))
        return off_stage and (key.endswith("mouse down") or key.startswith("scroll"))

    def pick(self, key: str) -> bool:
        """Choose a body by Tab or by a click. True means that the game should not hear of it."""
        pointer = self.app.controls.pointer
        self.pass_on_drag()
        if key == "tab":
            self.choose(-1 if "shift" in self.app.controls.held else 1)
            return True
        if key == "left mouse down" and (name := self.lab_view.body_at(pointer, self.bodies)):
            self.lab.chosen, self.pressed_at = name, pointer
            return True
        if key == "left mouse up":
            self.pressed_at = None
        return False

    def pass_on_drag(self) -> None:
        """Once a press turns out to be a drag, the game hears of it, at the place where it was made."""
        controls, pointer = self.app.controls, self.app.controls.pointer
        if self.pressed_at and math.dist(self.pressed_at, pointer) > CLICK_SLOP:
            controls.pointer, self.pressed_at = self.pressed_at, None
            self.app.keys.pass_to_game("left mouse down")
            controls.pointer = pointer

    def let_go(self) -> None:
        self.pressed = self.pressed_at = None

    def steer(self, seconds: float) -> None:
        """Before the frame's steps."""
        self.pass_on_drag()
        if self.sidebar.keys_used:
            self.app.controls.held -= ARROWS.keys()
        self.time_bar.refresh(seconds)
        self.large = self.app.settings.large_text
        if self.window_size != tuple(self.app.base.win.getSize()):  # the game needs to know its room first
            self.lay_out(self.app.controls.pointer, math.inf)

    def draw(self) -> None:
        lab, pointer = self.lab, self.app.controls.pointer
        self.bodies = lab.reading(self.app.paused)
        if lab.chosen not in self.bodies.names:
            lab.chosen = next(iter(self.bodies.names), "")
        row = self.bodies.rows[self.bodies.names[lab.chosen]] if lab.chosen else None
        acceleration = lab.logbook.acceleration(lab.chosen, lab.now)
        self.frames += 1
        if due := self.app.paused or self.frames % SIDEBAR_EVERY == 1:
            self.sidebar.refresh(row, acceleration)
        self.lay_out(pointer, math.inf)
        if due:
            self.sidebar.draw(self.curves)
            self.curves.show_all()
        self.marks.draw(row, acceleration, pointer)
