"""What the three games do alike in each frame: input → command → steps → events → picture."""

from typing import Any, Generic, TypeVar

from common.controls import Controls
from common.hud import Hud
from common.simulation import STEP, Clock, Event, Simulation
from common.stage import Stage

Rules = TypeVar("Rules", bound=Simulation[Any])


class Game(Generic[Rules]):
    """Joins a simulation to a stage, a HUD and the controls. It decides nothing itself."""

    stage: Stage
    hud: Hud

    def __init__(self, rules: Rules, controls: Controls) -> None:
        self.rules = rules
        self.controls = controls
        self.clock = Clock()

    @property
    def speed(self) -> float:
        """Simulated seconds for each real one."""
        return 1.0

    def input(self, key: str) -> None:
        """Turn a key or a click, such as "r" or "left mouse down", into a command."""

    def steer(self, seconds: float) -> None:
        """Turn what is held down into commands, before each frame's steps."""

    def react(self, event: Event) -> None:
        """Answer something that happened in the simulation."""

    def draw(self, seconds: float) -> None:
        """Bring the stage and the HUD up to date, `seconds` after the last frame."""

    def shown_time(self, time: float) -> float:
        """The moment to draw: a frame usually falls between the last two steps."""
        return time - (1 - self.clock.blend) * STEP

    def handle(self, key: str) -> None:
        if not self.hud.handle(key, self.controls.pointer):
            self.input(key)

    def frame(self, seconds: float) -> None:
        self.steer(seconds)
        for _ in self.clock.steps(seconds, self.speed):
            self.rules.step()
        for event in self.rules.take_events():
            self.react(event)
        self.draw(seconds)
        self.hud.refresh(self.controls.pointer, seconds)
