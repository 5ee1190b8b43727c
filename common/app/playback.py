"""Time in the window: running, pausing, single steps, speed and rewinding. Every step starts here."""

from collections.abc import Callable
from functools import partial
from typing import Any

from common.app.history import History
from common.app.screens import Layer, ScreenStack
from common.input import actions
from common.simulation import STEP, Clock, Simulation

SPEEDS = (0.1, 0.25, 0.5, 1.0, 1.5, 2.0)
REWIND = 0.1  # seconds for each press; a key that is held repeats


class Playback:
    rules: Simulation[Any]

    def __init__(self, history: History, screens: ScreenStack, notify: Callable[[str], object]) -> None:
        self.history, self.screens, self.notify = history, screens, notify
        self.paused = False
        self.speed = 1.0  # as the player has set it
        self.rate = 0.0  # simulated seconds for each real one, in the last frame
        self.clock = Clock()
        self.handlers: actions.Handlers = {
            actions.PAUSE: self.toggle_pause,
            actions.STEP: self.step_on,
            actions.STEP_ON: self.step_on,
            actions.STEP_BACK: lambda: self.go_to(self.rules.time - STEP, exactly=True),
            actions.REWIND: lambda: self.go_to(self.rules.time - REWIND),
            actions.SLOWER: partial(self.change_speed, -1),
            actions.FASTER: partial(self.change_speed, 1),
        }

    def begin(self, rules: Simulation[Any], reloaded: bool = False) -> None:
        """A reload keeps the pause, the speed and the sliders, unless the level's own physics changed."""
        if not reloaded:
            self.paused, self.speed = rules.starts_paused, 1.0
        elif rules is self.rules:
            return
        elif rules.usual == self.rules.usual:
            rules.tune(self.rules.physics)
        self.rules, self.clock = rules, Clock()
        self.history.begin(rules, reloaded)

    @property
    def altered(self) -> bool:
        """Whether the speed or one of the lab's sliders is not as the level has it."""
        return self.speed != 1 or self.rules.physics != self.rules.usual

    def advance(self, seconds: float, stopped: bool = False) -> None:
        """Take the steps that are due in a frame. `stopped` is for a menu or a minimised window."""
        self.rate = 0 if stopped or self.paused else self.speed * self.rules.speed
        for screen in self.screens:
            if self.rate or (screen.works_while_paused and not stopped):
                screen.steer(seconds)
        for _ in self.clock.steps(seconds, self.rate):
            self.step()
        if self.paused:  # draw things just where the lab measures them, with no interpolation
            self.clock.blend = 1 - 1e-3
        self.history.end_frame(self.paused)

    def step(self) -> None:
        if all(screen.before_step() for screen in self.screens):
            self.rules.assisted |= self.altered and self.rules.on_record
            self.history.step()
            for screen in self.screens:
                screen.after_step()

    def shown_time(self, time: float) -> float:
        """The moment to draw: a frame usually falls between the last two steps."""
        return time - (1 - self.clock.blend) * STEP

    def toggle_pause(self) -> None:
        if not self.paused:
            self.void_record("Paused")
        self.paused = not self.paused
        self.screens.let_go()

    def resume(self) -> None:
        self.paused = False

    def step_on(self) -> None:
        """Pause, or if that is done, take a single step."""
        if not self.paused:
            self.toggle_pause()
            return
        self.rules.assisted = True
        for screen in self.screens:
            screen.steer(0)
        self.step()

    def go_to(self, moment: float, exactly: bool = False) -> None:
        """Pause at a moment on the timeline."""
        self.void_record("Paused")
        self.paused = True
        for screen in self.screens:
            screen.before_jump()
        self.history.go_to(moment, exactly)

    def change_speed(self, way: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + way))]
        if Layer.LAB not in self.screens:  # the lab has a read-out for it
            self.notify(f"Speed {self.speed:g}×")

    def void_record(self, cause: str) -> None:
        """Time has been stopped by something other than the menu."""
        if self.rules.on_record:
            self.rules.assisted = True
            self.notify(
                f"{cause}, so this run sets no record. {actions.key_label(actions.MENU)} pauses without that."
            )
