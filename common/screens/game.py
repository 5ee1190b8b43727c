"""What the three games do alike in each frame: input → command → steps → events → picture."""

import math
import pkgutil
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from common.hud import Hud, Notice, Row
from common.menus.continue_page import ContinueButton
from common.menus.lesson_pages import lesson_button
from common.menus.menu import menu_button
from common.simulation import STEP, Clock, Event, Simulation
from common.stage import Lights, Sparks, Stage

if TYPE_CHECKING:
    from common.app.app import App
    from common.screens.lab.overlay import Overlay

MOST_EVENTS = 200  # in a frame; past this, the weakest are not shown

Rules = TypeVar("Rules", bound=Simulation[Any])
GameHud = TypeVar("GameHud", bound=Hud)


class Game(Generic[Rules, GameHud]):
    """Joins a simulation to a stage, a HUD and the controls. It decides nothing itself."""

    # For the menu: keys, and what they do. "{w}" stands for the label on the key that is in W's place.
    keys: tuple[tuple[str, str], ...] = ()
    works_while_paused = False  # whether input() and steer() are still called then
    lab_view: str  # "module:class" of what tells the lab where things are

    def __init__(self, app: "App", rules: Rules, hud: GameHud, lights: Lights) -> None:
        self.app, self.controls = app, app.controls
        self.rules, self.hud = rules, hud
        self.clock = Clock()
        self.stage = Stage(lights, app.quality)
        self.sparks = Sparks()
        self.continue_button = ContinueButton(app)
        corner = Row(self.continue_button, *lesson_button(app), menu_button(lambda: app.menu.open()))
        hud.pin(corner, "bottom right", first=True)
        self.notice = hud.pin(Notice(), "top")
        app.lab.begin(rules, reloaded=app.session.rules is not None)
        self._overlay: Overlay | None = None
        self._bot_run = app.bots.bot_run
        self._began_in_lab = app.lab.open

    @property
    def overlay(self) -> "Overlay | None":
        """The lab's, while that is open."""
        return self._overlay if self.app.lab.open else None

    @property
    def speed(self) -> float:
        """Simulated seconds for each real one."""
        return 1.0

    @property
    def calm(self) -> bool:
        """Whether the player has asked for reduced motion."""
        return self.app.settings.reduced_motion

    def eased(self, seconds: float) -> float:
        """The time to give to a camera or a panel that glides. With reduced motion it is there at once."""
        return math.inf if self.calm else seconds

    def input(self, key: str) -> None:
        """Turn a key or a click, such as "r", "space up" or "left mouse down", into a command."""

    def steer(self, seconds: float) -> None:
        """Turn what is held down into commands, before each frame's steps."""

    def react(self, event: Event) -> None:
        """Show something that happened in the simulation. Its sound is played without asking."""

    def draw(self, seconds: float) -> None:
        """Bring the stage and the HUD up to date, `seconds` after the last frame."""

    def take_over(self, old: Any) -> None:
        """This game replaces another in mid-play: copy what should not jump, such as the camera.

        The other one has been taken off the screen, and may have been made by older code.
        """

    def result_text(self, result: float) -> str:
        """A best result, in words."""
        return f"{result:g}"

    def level_note(self, level: Path, best: float) -> str:
        """What the menu shows beside a level that has been finished."""
        return f"Best: {self.result_text(best)}"

    def was_set_on(self, rules: Rules, record_name: str, result: float) -> bool:
        """Whether a record under an older name is known to belong to a level, open or not."""
        return False

    def menu_entries(self) -> dict[str, Callable[[], object]]:
        """Buttons of its own for the menu. One can show a page with app.menu.show_page()."""
        return {}

    def begin_lesson(self) -> None:
        """Its level has just been opened from the menu."""
        self.app.lab.open = True

    def shown_time(self, time: float) -> float:
        """The moment to draw: a frame usually falls between the last two steps."""
        return time - (1 - self.clock.blend) * STEP

    def step(self) -> None:
        """The one way in which time passes in the window."""
        bots, lab = self.app.bots, self.app.lab
        if bots.bot_run is not self._bot_run:  # a bot has been given the controls, or has handed them back
            self._bot_run = bots.bot_run
            if bots.bot_run:
                lab.start_new_future()
        if lab.in_past or bots.ready():  # a bot is not asked again about what has been recorded
            lab.step()

    def frame(self, seconds: float, paused: bool = False, in_menu: bool = False) -> None:
        playing = not paused and not in_menu
        self.sparks.enabled = not self.calm and (playing or self.works_while_paused)
        speed = self.speed * self.app.lab.speed if playing else 0
        if self._overlay is None and self._began_in_lab:  # at once, or the picture would jump at each reload
            self._make_overlay()
        if (overlay := self.overlay) is not None:
            overlay.steer(seconds)
        self.stage.share = 1 if overlay is None else overlay.free[0] / overlay.window_size[0]
        if playing or (self.works_while_paused and not in_menu):
            self.steer(seconds)
        for _ in self.clock.steps(seconds, speed):
            self.step()
        if paused:  # show things just where the lab measures them
            self.clock.blend = 1 - 1e-3
        self.app.lab.end_frame(paused)
        for event in sorted(self.rules.take_events(), key=lambda event: -event.strength)[:MOST_EVENTS]:
            self.app.speaker.play(event.name, event.strength)
            self.react(event)
        self.continue_button.refresh()
        self.draw(seconds)
        self.sparks.refresh(seconds * speed)
        if self._overlay is not None:
            self._overlay.visible = overlay is not None
        if overlay is not None:
            overlay.draw()
        elif self.app.lab.open:  # made in this frame and drawn in the next, so that neither stutters
            self._make_overlay()

    def _make_overlay(self) -> None:
        make = pkgutil.resolve_name("common.screens.lab.overlay:Overlay")
        self._overlay = make(self.app, pkgutil.resolve_name(self.lab_view)(self))
