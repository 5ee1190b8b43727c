"""Tells a tap on the stage from a drag, and gives each to an instrument, a body, the game or the camera."""

import math
from typing import TYPE_CHECKING, Any

from common.screens.game import Game
from common.view import Pixel

if TYPE_CHECKING:
    from common.screens.lab.overlay import Overlay

WOBBLE = 18  # pixels that a finger may slide on a whiteboard, and still tap


class Press:
    """One press of the pointer. Nothing moves until it has gone further than a wobble."""

    def __init__(self, overlay: "Overlay", game: Game[Any, Any]) -> None:
        self.overlay, self.game, self.lab, self.lab_view = overlay, game, overlay.lab, overlay.lab_view
        self.start = self.last = game.controls.pointer
        self.grip = overlay.instruments.grip_at(self.start)
        self.body = self.lab_view.body_at(self.start, overlay.sample)
        self.is_drag = self.is_for_game = False

    def follow(self, pointer: Pixel) -> None:
        if not self.is_drag and math.dist(self.start, pointer) > WOBBLE:
            self.is_drag = True
            if self.game_wants_it():
                self.is_for_game = True
                self.lab.chosen = self.body or self.lab.chosen
                self.tell_game("left mouse down")
        if not self.is_drag or self.is_for_game or pointer == self.last:
            return
        if self.grip:
            self.overlay.instruments.drag(self.grip, self.start, pointer)
        else:
            self.lab_view.drag_camera(pointer.x - self.last.x, pointer.y - self.last.y)
        self.last = pointer

    def release(self) -> None:
        if self.is_for_game:
            self.game.on_key("left mouse up")
        elif self.is_drag:
            return
        elif self.body:
            self.lab.chosen = self.body
        elif self.game_wants_it():
            self.tell_game("left mouse down", "left mouse up")

    def game_wants_it(self) -> bool:
        buttons = self.lab.setup.game_buttons
        return not self.grip and self.lab_view.gets_press(self.start, self.is_drag, buttons)

    def tell_game(self, *keys: str) -> None:
        """The game hears of the press at the place where it was made."""
        controls = self.game.controls
        pointer, controls.pointer = controls.pointer, self.start
        for key in keys:
            self.game.on_key(key)
        controls.pointer = pointer
