"""The keys that all games share, and who hears the others: the menu, the lab, the HUD or the game."""

from typing import TYPE_CHECKING

from common.simulation import STEP

if TYPE_CHECKING:
    from common.app.app import App
    from common.hud import Hud

REWIND = 0.1  # seconds for each press; a key that is held repeats
PAUSED = "Paused · P to go on · . for one step · , to rewind"
# For the menu
SHARED_KEYS = (
    ("Esc", "This menu"),
    ("P, dot, comma", "Pause, one step, rewind"),
    ("Page Up, Down", "One step back, one step on"),
    ("−  and  +", "Slower, faster"),
    ("L,  Tab", "The lab, and its next body"),
    ("Shift+L", "Lend the arrow keys to the lab"),
    ("M", "Sound on or off"),
    ("F11, F12", "Full screen, take a picture"),
)


class Keys:
    def __init__(self, app: "App") -> None:
        self.app = app

    def handle(self, key: str) -> None:
        app = self.app
        if key == "f11":
            app.toggle_fullscreen()
        elif app.session.fault:
            if key in ("enter", "left mouse up"):
                app.session.start_afresh()
        elif key == "f12":
            app.take_picture()
        elif key == "escape":
            app.menu.back()
        elif key == "m":
            app.set("muted", not app.settings.muted)
            app.notify("Sound off" if app.settings.muted else "Sound on")
        elif any(hud.handle(key, app.controls.pointer) for hud in self.listening()):
            if key != "left mouse down":
                app.speaker.play("click", 0.4)
        elif not app.menu.page:
            self.handle_in_play(key)

    def listening(self) -> "list[Hud]":
        """The HUDs that are on show, in the order in which they hear a key."""
        game = self.app.game
        if self.app.menu.page:
            return [self.app.menu]
        return [game.hud] if game.overlay is None else [game.overlay, game.hud]

    def handle_in_play(self, key: str) -> None:
        app, game = self.app, self.app.game
        if key in ("p", ".", "page down") and not app.paused:
            app.pause()
        elif key == "p":
            app.let_go()
            app.resume()
        elif key in (".", "page down"):
            game.rules.assisted = True
            game.steer(0)
            game.step()
        elif key == "page up":
            app.go_to(game.rules.time - STEP, exactly=True)
        elif key == ",":
            app.go_to(game.rules.time - REWIND)
        elif key in ("-", "+", "="):
            app.lab.change_speed(-1 if key == "-" else 1)
            if game.overlay is None:
                app.notify(f"Speed {app.lab.speed:g}×")
        elif key == "l":
            app.toggle_lab()
        elif game.overlay is None or not game.overlay.pick(key):
            self.pass_to_game(key)

    def pass_to_game(self, key: str) -> None:
        if not self.app.paused or self.app.game.works_while_paused:
            self.app.game.input(key)
        elif key == "left mouse down":
            self.app.notify(PAUSED)
