"""The screen that is open while the lab is. It makes room for the overlay, and answers the lab's keys."""

import math
import pkgutil
from typing import TYPE_CHECKING, Any

from common.app.screens import Layer, Screen
from common.folders import documents
from common.input import actions
from common.input.controls import CLICK_SLOP
from common.lab.lab import Lab
from common.screens.game import Game
from common.view import Pixel

if TYPE_CHECKING:
    from common.screens.lab.overlay import Overlay

ARROW_KEYS = {"left arrow", "right arrow", "up arrow", "down arrow"}


class LabScreen(Screen):
    layer = Layer.LAB

    def __init__(self, lab: Lab, game: Game[Any, Any]) -> None:
        self.lab, self.game = lab, game
        self.session, self.playback, self.controls = game.session, game.playback, game.controls
        self.overlay: Overlay | None = None  # made when it is first wanted, so that a level opens sooner
        self.pressed_at: Pixel | None = None  # a press on a body, until it is known to be a click or a drag

    def make_overlay(self) -> None:
        make = pkgutil.resolve_name("common.screens.lab.overlay:Overlay")
        lab_view = self.game.lab_view()
        self.overlay = make(self.lab, lab_view, self.playback, self.session.restart, self.save, self.toggle)

    def toggle(self) -> None:
        screens = self.playback.screens
        screens.let_go()
        if self.layer not in screens:
            screens.open(self)
            return
        screens.close(self.layer)
        if self.playback.altered:
            self.game.notify("The speed and the sliders stay as they are, until a level is opened")

    def on_open(self) -> None:
        self.lab.measuring = True

    def on_close(self) -> None:
        self.lab.measuring, self.game.room, self.game.stage.share = False, None, 1
        if self.overlay is not None:
            self.overlay.visible = False

    def save(self) -> None:
        folder = documents() / "data"
        try:
            path = self.lab.save(folder, f"{self.session.info.command} {self.session.level.stem}")
        except OSError as error:
            self.game.notify(f"The data cannot be saved in {folder}: {error.strerror}")
        else:
            self.game.notify(f"Data saved as {path}")

    def on_widgets(self, key: str) -> bool:
        if self.overlay is None:
            return False
        if self.controls.with_shift(key) in actions.LEND_ARROWS.keys:
            sidebar = self.overlay.sidebar
            sidebar.keys_used = not sidebar.keys_used
            self.game.notify("The arrow keys and Enter work the " + ("lab" if sidebar.keys_used else "game"))
            return True
        return key not in actions.NEXT_BODY.keys and self.overlay.handle(key, self.controls.pointer)

    def on_key(self, key: str) -> bool:
        """Choose a body, by a key or by a click."""
        if (overlay := self.overlay) is None:
            return False
        pointer = self.controls.pointer
        self.pass_on_drag()
        if key in actions.NEXT_BODY.keys:
            overlay.choose(-1 if "shift" in self.controls.held else 1)
            return True
        if key == "left mouse down" and (name := overlay.lab_view.body_at(pointer, overlay.bodies)):
            self.lab.chosen, self.pressed_at = name, pointer
            return True
        if key == "left mouse up":
            self.pressed_at = None
        return False

    def pass_on_drag(self) -> None:
        """Once a press turns out to be a drag, the game hears of it, at the place where it was made."""
        pointer = self.controls.pointer
        if self.pressed_at and math.dist(self.pressed_at, pointer) > CLICK_SLOP:
            self.controls.pointer, self.pressed_at = self.pressed_at, None
            self.game.on_key("left mouse down")
            self.controls.pointer = pointer

    def let_go(self) -> None:
        self.pressed_at = None
        if self.overlay is not None:
            self.overlay.pressed = None

    def before_frame(self, seconds: float) -> None:
        if (overlay := self.overlay) is None:
            return
        self.pass_on_drag()
        if overlay.sidebar.keys_used:
            self.controls.held -= ARROW_KEYS
        overlay.large = self.game.preferences.settings.large_text
        overlay.prepare(self.controls.pointer, seconds)
        self.game.room, self.game.stage.share = overlay.free, overlay.free[0] / overlay.window_size[0]

    def draw(self, seconds: float) -> None:
        if self.overlay is None:  # made in this frame and drawn in the next, so that neither stutters
            self.make_overlay()
        elif self.game.room:
            self.overlay.visible = True
            self.overlay.draw(self.game.view, self.controls.pointer)
