"""The keyboard and the pointer, under Ursina's names for them."""

import string
from collections.abc import Callable
from typing import Any

from direct.showbase.DirectObject import DirectObject
from panda3d.core import ModifierButtons

from common.input.actions import Action
from common.input.scrolling import ScrollLimiter
from common.view import SCREEN_HEIGHT, Pixel

NAMES = {
    "mouse1": "left mouse",
    "mouse2": "middle mouse",
    "mouse3": "right mouse",
    "wheel_up": "scroll up",
    "wheel_down": "scroll down",
    "arrow_up": "up arrow",
    "arrow_down": "down arrow",
    "arrow_left": "left arrow",
    "arrow_right": "right arrow",
    "page_up": "page up",
    "page_down": "page down",
    "lshift": "shift",
    "rshift": "shift",
}
CLICK_SLOP = 6  # pixels that the pointer may move during a click
CONTROL_KEYS = ("lcontrol", "rcontrol", "lmeta", "rmeta")
WHEEL = ("wheel_up", "wheel_down")
SIGNS = (".", ",", "-", "+", "=")  # these go by what is typed, since some layouts need Shift for them


def named(key: str) -> str:
    return NAMES.get(key, key)


class Controls(DirectObject):
    """Ursina names every letter key by its position. That suits W, A, S and D, but "press R" should
    mean the key with an R on it. So `held` goes by position, and `on_input` goes by label.
    """

    def __init__(self, base: Any, on_input: Callable[[str], None]) -> None:
        self.window, self.clock = base.win, base.clock
        self.scrolling = ScrollLimiter()
        self.on_input = on_input
        self.held: set[str] = set()
        self.held_buttons: set[Action] = set()  # a game that has such buttons keeps this up to date
        self.pointer = Pixel(-1, -1)  # where it was last seen, or where the gamepad has moved it
        self.pad: dict[str, float] = {}  # how far each of the gamepad's controls is pressed
        self.pads: list[dict[str, float]] = []  # the same for each gamepad by itself
        self.pad_has_pointer = False  # until the mouse is used again
        self.by_pad = False  # whether the last key to go down was pressed for a gamepad's control
        self._mouse = self.pointer
        self.away = False  # whether the player has turned to another window

        thrower = base.buttonThrowers[0].node()
        thrower.setModifierButtons(ModifierButtons())  # Shift+R is still R
        base.mouseWatcherNode.setModifierButtons(ModifierButtons())
        thrower.setRawButtonDownEvent("position-down")
        thrower.setRawButtonUpEvent("position-up")
        self.accept("position-down", self._position_pressed)
        self.accept("position-up", lambda key: self.held.discard(named(key)))
        self.accept("buttonDown", self._pressed)
        self.accept("buttonUp", lambda key: self.release(named(key)))
        self.accept("keystroke", lambda sign: on_input(sign) if sign in SIGNS else None)
        self.accept("window-event", self._window_changed)
        self._focused = False

    @property
    def width(self) -> float:
        """The window's width in the pointer's pixels."""
        return SCREEN_HEIGHT * self.window.getXSize() / max(1, self.window.getYSize())

    def look_for_pointer(self) -> None:
        pointer = self.window.getPointer(0)
        dragging = any(key.endswith("mouse") for key in self.held)
        if pointer.getInWindow() or dragging:
            scale = SCREEN_HEIGHT / max(1, self.window.getYSize())
            mouse = Pixel(pointer.getX() * scale, pointer.getY() * scale)
            if mouse != self._mouse or not self.pad_has_pointer:
                self.pointer = self._mouse = mouse
                self.pad_has_pointer = False

    def amount(self, action: Action) -> float:
        """1 while an action's key is down, or its button on the screen. A gamepad's stick can give less."""
        if action in self.held_buttons or not self.held.isdisjoint(action.bound):
            return 1
        return max((self.pad.get(name, 0) for name in action.pad), default=0)

    def on_pad(self, number: int, action: Action) -> float:
        """How far one gamepad asks for an action. It is 0 if there are not that many."""
        pad = self.pads[number] if number < len(self.pads) else {}
        return max((pad.get(name, 0) for name in action.pad), default=0)

    def holds(self, action: Action) -> bool:
        return self.amount(action) > 0

    def axis(self, minus: Action, plus: Action) -> float:
        """From -1 to 1, for two actions that pull opposite ways."""
        return self.amount(plus) - self.amount(minus)

    def with_shift(self, key: str) -> str:
        """While Shift is held, "l" gives "shift+l"."""
        return f"shift+{key}" if "shift" in self.held else key

    def with_modifiers(self, key: str) -> str:
        """Like with_shift(), but "z" can give "ctrl+shift+z" too. A Mac's Command key counts as Ctrl."""
        if key not in SIGNS:
            key = self.with_shift(key)
        return key if self.held.isdisjoint(CONTROL_KEYS) else f"ctrl+{key}"

    def labels(self) -> dict[str, str]:
        """What is printed on the key in each letter's place: on AZERTY, "w" gives "Z"."""
        layout = self.window.getKeyboardMap()
        buttons = {letter: layout.getMappedButton(letter) for letter in string.ascii_lowercase}
        return {
            letter: (button.getName() if button.hasAsciiEquivalent() else letter).upper()
            for letter, button in buttons.items()
        }

    def _has_label(self, position: str) -> bool:
        return self.window.getKeyboardMap().getMappedButton(position).hasAsciiEquivalent()

    def _position_pressed(self, key: str) -> None:
        self.held.add(named(key))
        if len(key) == 1 and key.isalpha() and not self._has_label(key):  # a layout with no Latin letters
            self.on_input(key)

    def _pressed(self, key: str) -> None:
        if key in WHEEL and not self.scrolling.counts(self.clock.getFrameTime(), self.clock.getDt()):
            return
        if key.startswith("mouse"):
            self.pad_has_pointer = False
        self.press(named(key))

    def press(self, key: str, by_pad: bool = False) -> None:
        self.by_pad = by_pad
        if key.endswith("mouse"):
            self.held.add(key)
            key += " down"
        self.look_for_pointer()
        if key not in SIGNS:
            self.on_input(key)

    def release(self, key: str) -> None:
        self.look_for_pointer()
        if key.endswith("mouse"):
            self.held.discard(key)
        self.on_input(key + " up")

    def let_go(self) -> None:
        self.held.clear()
        self.on_input("focus lost")

    def _window_changed(self, _window: object) -> None:
        focused = self.window.getProperties().getForeground()
        if self._focused and not focused:  # another window will get the key-up events
            self.let_go()
        self.away = not focused and (self._focused or self.away)
        self._focused = focused
