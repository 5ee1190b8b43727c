"""The screen that is open while the lab is. It makes room for the overlay, and answers the lab's keys."""

import pkgutil
from typing import TYPE_CHECKING, Any

from common.app.screens import Layer, Screen
from common.folders import documents
from common.input import actions
from common.lab.lab import Lab
from common.screens.game import Game
from common.screens.lab.presses import Press

if TYPE_CHECKING:
    from common.screens.lab.overlay import Overlay

ARROW_KEYS = {"left arrow", "right arrow", "up arrow", "down arrow"}


class LabScreen(Screen):
    layer = Layer.LAB

    def __init__(self, lab: Lab, game: Game[Any, Any]) -> None:
        self.lab, self.game = lab, game
        self.session, self.playback, self.controls = game.session, game.playback, game.controls
        self.overlay: Overlay | None = None  # made when it is first wanted, so that a level opens sooner
        self.lab_view = game.lab_view()
        self.press: Press | None = None  # on the stage

    def make_overlay(self) -> None:
        make = pkgutil.resolve_name("common.screens.lab.overlay:Overlay")
        self.overlay = make(self.lab, self.lab_view, self.game, self.save, self.toggle)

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
        self.lab_view.on_open()
        if self.overlay is not None:
            self.overlay.needs_refresh = True

    def on_close(self) -> None:
        self.lab.measuring = False
        self.game.room = None
        self.game.stage.share = self.game.stage.share_down = 1
        self.lab_view.on_close()
        self.game.hud.clear_away([])
        if self.overlay is not None:
            self.overlay.visible = False
            self.overlay.cache.pause()

    def save(self) -> None:
        folder = documents() / "data"
        try:
            path = self.lab.save(folder, f"{self.session.info.command} {self.session.level.stem}")
        except OSError as error:
            self.game.notify(f"The data cannot be saved in {folder}: {error.strerror}")
        else:
            self.game.notify(f"Saving {path.name}…")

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
        """Choose a body by a key, and answer presses on the stage."""
        if (overlay := self.overlay) is None:
            return False
        if key in actions.NEXT_BODY.keys:
            overlay.sidebar.choose(-1 if "shift" in self.controls.held else 1)
        elif key == "left mouse down":
            self.press = Press(overlay, self.game)
        elif key == "left mouse up" and (press := self.press):
            self.press = None
            press.follow(self.controls.pointer)
            press.release()
        else:
            if key == "focus lost":
                self.press = None
            return False
        overlay.needs_refresh = True
        return True

    def let_go(self) -> None:
        self.press = None
        if self.overlay is not None:
            self.overlay.pressed = None

    def before_frame(self, seconds: float) -> None:
        if (overlay := self.overlay) is None:
            return
        game, controls = self.game, self.controls
        if self.press:
            self.press.follow(controls.pointer)
        if overlay.sidebar.keys_used:
            controls.held -= ARROW_KEYS
        overlay.prepare(controls.pointer, seconds, game.preferences.settings.large_text)
        game.room = overlay.free
        game.stage.share = overlay.free[0] / overlay.window_size[0]
        game.stage.share_down = overlay.free[1] / overlay.window_size[1]
        keeps_buttons = self.lab.setup.game_buttons or self.lab_view.is_building
        game.hud.clear_away([game.corner] if keeps_buttons else [game.corner, *game.hud.gives_way])

    def draw(self, seconds: float) -> None:
        if self.overlay is None:  # made in this frame and drawn in the next, so that neither stutters
            self.make_overlay()
        elif self.game.room:
            self.overlay.visible = True
            self.overlay.draw(self.game.view, self.controls.pointer)
