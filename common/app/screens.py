"""The stack of screens. Each mode of the window is a screen, and the open ones lie on top of each other."""

from collections.abc import Iterator
from enum import IntEnum

from common.input.actions import Table


class Layer(IntEnum):
    """The places in the stack, from the bottom up. Each holds one screen at most."""

    PLAY = 0
    AUTOPILOT = 1  # a bot or a search, which takes the controls from the player
    LAB = 2
    MENU = 3
    FAULT = 4


class Screen:
    """A mode of the window. It overrides the methods that it needs; those of a frame come in this order."""

    layer: Layer
    modal = False  # whether it stops time, and keeps all input from the screens beneath it
    works_while_paused = False  # whether steer() is still called in a pause
    table: Table = ()  # its own actions

    @property
    def music(self) -> str:
        """The name of its tune."""
        return ""

    @property
    def has_dialog(self) -> bool:
        """Whether the arrow keys and Enter choose among its buttons just now."""
        return self.modal

    @property
    def outdated(self) -> bool:
        """Whether the screens must be built again before the next frame."""
        return False

    def on_open(self) -> None:
        """It has been put on the stack."""

    def on_close(self) -> None:
        """It has been taken off the stack."""

    def on_widgets(self, key: str) -> bool:
        """Offer a key or a click to its buttons. True means that it has been used."""
        return False

    def on_key(self, key: str) -> bool:
        """Answer a key or a click that no screen's buttons have used. True means that it has been used."""
        return False

    def let_go(self) -> None:
        """End any drag, because the player has turned to something else."""

    def before_jump(self) -> None:
        """Time is about to jump to another moment on the timeline."""

    def before_picture(self) -> None:
        """A picture is about to be saved. The next draw() undoes what this hides or shows."""

    def before_frame(self, seconds: float) -> None:
        """Called at the start of each frame, whether time runs or not."""

    def steer(self, seconds: float) -> None:
        """Turn what is held down into commands, before a frame's steps."""

    def before_step(self) -> bool:
        """Called before each step of the simulation. False holds the step back."""
        return True

    def after_step(self) -> None:
        """Called after each step of the simulation."""

    def draw(self, seconds: float) -> None:
        """Bring its picture up to date, `seconds` after the last frame."""


class ScreenStack:
    def __init__(self) -> None:
        self.layers: dict[Layer, Screen] = {}

    def __iter__(self) -> Iterator[Screen]:
        """The open screens, from the bottom up."""
        return iter([self.layers[layer] for layer in sorted(self.layers)])

    def __contains__(self, layer: Layer) -> bool:
        return layer in self.layers

    @property
    def modal(self) -> bool:
        """Whether a screen is open that stops time."""
        return any(screen.modal for screen in self.layers.values())

    def open(self, screen: Screen) -> None:
        """Put a screen on the stack, in place of any other in its layer."""
        if self.layers.get(screen.layer) is not screen:
            self.close(screen.layer)
            self.layers[screen.layer] = screen
            screen.on_open()

    def close(self, layer: Layer) -> None:
        if (screen := self.layers.pop(layer, None)) is not None:
            screen.on_close()

    def discard_below(self, layer: Layer) -> None:
        """Drop screens that are about to be built again. They are not closed, so a bot keeps running."""
        self.layers = {kept: screen for kept, screen in self.layers.items() if kept >= layer}

    def listening(self) -> Iterator[Screen]:
        """The screens that hear input, from the top down."""
        for screen in reversed(list(self)):
            yield screen
            if screen.modal:
                return

    def let_go(self) -> None:
        for screen in self:
            screen.let_go()
