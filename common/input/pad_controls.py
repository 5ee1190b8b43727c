"""Turns the gamepad into what the screens already understand: actions' keys, a menu's keys and a pointer."""

import math
from collections.abc import Callable
from typing import Any

from common.input import actions, gamepad
from common.input.controls import Controls
from common.kinematics import clamp
from common.simulation import LONGEST_FRAME
from common.view import SCREEN_HEIGHT, Pixel

PRESSED, RELEASED = 0.5, 0.25  # of full strength; the gap keeps a trembling stick from pressing twice
REPEAT_DELAY, REPEAT_GAP = 0.4, 0.11  # seconds, for a direction that is held in a menu
POINTER_SPEED = 700.0  # pixels a second, at full tilt
ARROWS = {f"{part} {way}": f"{way} arrow" for part in ("Left stick", "D-pad") for way in actions.WAYS}
MENU_KEYS = {"A": "enter", "B": "escape", **ARROWS}
CLICK = "left mouse"


class PadControls:
    def __init__(self, devices: Any, controls: Controls, notify: Callable[[str], None]) -> None:
        self.devices, self.controls, self.notify = devices, controls, notify
        self.pads = gamepad.plugged_in(devices)
        self.amounts: dict[str, float] = {}
        self.down: dict[str, str] = {}  # each control that is pressed, with the key that it stands for
        self.pointing = False  # whether the player has turned the pointer on, in a game that has none
        self.repeat_in = 0.0  # seconds

    def has_changed(self) -> bool:
        """Whether there is something new for frame() to do."""
        pads = gamepad.plugged_in(self.devices)
        return len(pads) != len(self.pads) or self._read(pads) != self.amounts

    def _read(self, pads: list[Any]) -> dict[str, float]:
        amounts = gamepad.read(pads)
        return {} if self.controls.away else amounts  # the system gives a gamepad to every window

    def frame(self, seconds: float, table: actions.Table, in_menu: bool) -> None:
        """`table` has the actions that can be used now. `in_menu` is true of a dialog too."""
        controls, count_before = self.controls, len(self.pads)
        self.pads = gamepad.plugged_in(self.devices)
        is_unplugged = len(self.pads) < count_before
        if is_unplugged:
            self.notify("Gamepad unplugged")
        elif len(self.pads) > count_before:
            self.notify("Gamepad ready. Start opens the menu.")
        self.amounts = {} if is_unplugged else self._read(self.pads)
        if is_unplugged or (controls.away and self.down):
            self._let_go()

        has_pointer = actions.has_pointer(table)
        pointing = (self.pointing or has_pointer) and not in_menu
        for name, key in list(self.down.items()):
            if self.amounts.get(name, 0) < RELEASED:
                del self.down[name]
                if key:
                    controls.release(key)
        for name in self.amounts:
            if name not in self.down and self.amounts[name] >= PRESSED:
                self._press(name, table, in_menu, pointing)
        controls.pad = {} if in_menu else dict(self.amounts)
        is_apart = controls.pad and len(self.pads) > 1  # or there is no need to read them again
        controls.pads = [self._read([pad]) if is_apart else controls.pad for pad in self.pads]
        if in_menu:
            self._repeat(seconds)
        elif self.pointing or has_pointer:
            self._move_pointer(seconds)
        else:
            controls.pad_has_pointer = False

    def _let_go(self) -> None:
        """End a drag or a swing without finishing it."""
        self.down = {}
        self.pointing = self.controls.pad_has_pointer = False
        self.controls.let_go()

    def _press(self, name: str, table: actions.Table, in_menu: bool, pointing: bool) -> None:
        action = next((action for row in table for action in row if name in action.pad), None)
        key = ""
        if in_menu and name in MENU_KEYS:
            if name not in ARROWS or not set(self.down.values()) & set(ARROWS.values()):  # one way at a time
                key, self.repeat_in = MENU_KEYS[name], REPEAT_DELAY
        elif pointing and name == "A":
            key = CLICK
            self._take_pointer()
        elif action == actions.POINT:
            self.pointing = not self.pointing and not in_menu
            self._take_pointer()
        elif action and action.bound and not (pointing and name in actions.POINTER):
            key = "" if in_menu and action.held else action.bound[0]
        self.down[name] = key
        if not in_menu:  # so a stick that is still held does nothing in a dialog that opens meanwhile
            self.repeat_in = math.inf
        if key:
            self.controls.press(key, by_pad=True)

    def _repeat(self, seconds: float) -> None:
        self.repeat_in -= seconds
        for name, key in self.down.items():
            if name in ARROWS and key == ARROWS[name] and self.repeat_in <= 0:
                self.repeat_in = REPEAT_GAP
                self.controls.press(key)

    def _take_pointer(self) -> None:
        """The gamepad's pointer starts in the middle, since the mouse may be anywhere."""
        if not self.controls.pad_has_pointer:
            self.controls.pad_has_pointer = True
            self.controls.pointer = Pixel(self.controls.width / 2, SCREEN_HEIGHT / 2)

    def _move_pointer(self, seconds: float) -> None:
        controls = self.controls
        left, right, up, down = (controls.pad.pop(name, 0) for name in actions.POINTER)
        if left or right or up or down:
            self._take_pointer()
            step = POINTER_SPEED * min(seconds, LONGEST_FRAME)
            x, y = controls.pointer.x + (right - left) * step, controls.pointer.y + (down - up) * step
            controls.pointer = Pixel(clamp(x, 0, controls.width - 1), clamp(y, 0, SCREEN_HEIGHT - 1))
