"""Follows the pointer on the editor's stage, from a press to its release, and runs the gesture."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from common.editor.editor import Editor
from common.editor.gestures import Gesture, in_steps
from common.editor.hud import EditorHud
from common.editor.palette import ChoiceButton
from common.input.controls import CLICK_SLOP
from common.levels.errors import LevelError
from common.view import Pixel


class PointerTracker:
    def __init__(self, editor: Editor[Any], hud: EditorHud) -> None:
        self.editor, self.hud = editor, hud
        self.controls = editor.controls
        self.gesture: Gesture | None = None
        self.button = ""  # the mouse button that is making the gesture
        self.pressed_at = self.dragged_to = Pixel(0, 0)
        self.is_dragging = False
        self.held_choice = ""  # in the palette, while the pointer is pressed on it

    def press(self, button: str) -> None:
        pointer = self.controls.pointer
        if button == "right mouse":
            gesture = Gesture(in_steps(pointer, self.editor.camera.orbit))
        elif button == "left mouse" and not self.editor.unreadable:
            gesture = self.editor.press(pointer)
        else:
            gesture = self.editor.pan(pointer)
        self.begin(gesture, button)

    def press_on_panels(self) -> None:
        pressed = self.hud.pressed
        self.held_choice = pressed.choice.key if isinstance(pressed, ChoiceButton) else ""

    def carry_from_palette(self) -> None:
        """Begin a gesture if a choice has just been dragged onto the stage."""
        editor, pointer = self.editor, self.controls.pointer
        if self.held_choice and self.hud.pressed is not None and self.hud.on_stage(pointer):
            editor.state.choice = self.held_choice
            self.held_choice = ""
            self.hud.pressed = None
            with self.explaining_errors():
                self.begin(None if editor.unreadable else editor.carry(pointer), "left mouse")

    def begin(self, gesture: Gesture | None, button: str) -> None:
        self.gesture, self.button = gesture, button
        self.pressed_at = self.dragged_to = self.controls.pointer
        self.is_dragging = False

    def follow(self) -> None:
        pointer = self.controls.pointer
        self.is_dragging |= math.dist(self.pressed_at, pointer) > CLICK_SLOP
        if self.gesture and self.is_dragging and pointer != self.dragged_to:
            with self.explaining_errors():
                self.dragged_to = pointer
                self.gesture.move(pointer)

    def release(self) -> None:
        self.follow()
        gesture = self.gesture
        self.gesture = None
        if gesture and self.is_dragging:
            gesture.end()
        elif gesture:
            gesture.tap()

    def cancel(self) -> None:
        self.hud.pressed = None
        self.editor.needs_drawing = True
        if self.gesture:
            self.gesture = None
            self.editor.drop_changes()

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        """An edit that cannot be made is explained, and changes nothing."""
        self.editor.needs_drawing = True
        try:
            yield
        except LevelError as error:
            self.cancel()
            self.editor.drop_changes()
            self.editor.notify(f"That cannot be done: {error.problem}")
