"""The play screen. Each game has a subclass, which joins its rules to a stage, a HUD and the controls."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from common.app.notices import Notices
from common.app.preferences import Preferences
from common.app.screens import Layer, Screen
from common.app.session import Session
from common.audio.speaker import Speaker
from common.hud import Hud, IconButton, Notice, Row, Sheet
from common.input import actions
from common.input.controls import Controls
from common.kinematics import Vec
from common.levels.progress import checkpoint
from common.menus.continue_page import ContinueButton
from common.menus.invitation import Invitation
from common.menus.lesson_pages import lesson_button
from common.menus.menu import Menu, menu_button
from common.menus.parts import Entry
from common.menus.reward_page import Rewards
from common.screens.burst import Burst
from common.screens.lab.lab_view import LabView
from common.screens.pad_pointer import PadPointer
from common.screens.scoreboard import Scoreboard
from common.scripting.level import Level
from common.simulation import Event, Simulation
from common.stage import Sparks, Stage
from common.storage.background import BackgroundSaver
from common.view import View
from common.worlds.site import Site
from common.worlds.surroundings import Land, Surroundings
from common.worlds.world import World

MOST_EVENTS = 200  # in a frame; past this, the weakest are not shown
CLICK_HEIGHTS = [tenths / 10 for tenths in range(24, -1, -3)]  # units, at which a click looks for a thing
SPARK_LIFE = 10.0  # seconds; none lasts longer
PAUSED = "Paused · {} to go on · {} for one step · {} to rewind".format(
    *(action.keys[0].upper() for action in (actions.PAUSE, actions.STEP, actions.REWIND))
)

Rules = TypeVar("Rules", bound=Simulation[Any])
GameHud = TypeVar("GameHud", bound=Hud)


class Services(NamedTuple):
    """The parts of the program that a game is given to work with."""

    session: Session
    menu: Menu
    controls: Controls
    preferences: Preferences
    notices: Notices
    speaker: Speaker
    saver: BackgroundSaver


class Game(Screen, Generic[Rules, GameHud]):
    """It decides nothing itself: input becomes commands, and state and events become picture and sound."""

    layer = Layer.PLAY
    table: actions.Table  # the game's own actions
    bursts: ClassVar[Mapping[str, Burst]] = {}  # the sparks for each event that has some
    rewards: ClassVar[Rewards | None] = None
    lessons_use_lab = True
    endings: tuple[str, ...] = ("won", "lost")  # those that the game has no dialog of its own for
    view: View  # the camera, as it was last drawn

    def __init__(self, services: Services, rules: Rules, hud: GameHud, world: World) -> None:
        self.session, self.menu, self.controls, self.preferences, self.notices, self.speaker, _ = services
        self.playback, self.screens = self.session.playback, self.session.screens
        self.notify, self.saver = self.notices.notify, services.saver
        self.rules, self.hud, self.world = rules, hud, world
        self.pad_pointer = PadPointer(hud)
        self.stage = Stage(world.light, self.preferences.quality)
        self.sparks = Sparks()
        self.surroundings: Surroundings | None = None
        self.room: tuple[int, int] | None = None  # the real pixels that the lab leaves free, while it is open
        self.handlers: actions.Handlers = {}  # for the game's own actions
        self.shared_handlers = {**self.playback.handlers, actions.MENU: self.menu.open}
        self.continue_button = ContinueButton(self.menu, self.session)
        self.lesson_buttons = lesson_button(self.menu, self.session)
        back = IconButton("pencil", "Back to the editor", self.edit, bright=True, beside=True, text_size=16)
        back.shown, back.size = self.session.editing is not None, (0, 40)
        corner = Row(self.continue_button, *self.lesson_buttons, back, menu_button(self.menu.open))
        self.corner = hud.pin(corner, "bottom right", first=True)
        self.invitation: Invitation | None = None
        self.notice = hud.pin(Notice(), "top")
        self.scoreboard = Scoreboard(hud, self.endings, self.session.restart)

    # What a game overrides

    @property
    def level(self) -> Level[Any]:
        """What keeps the things that are in play."""
        return cast(Level[Any], self.rules)

    def input(self, key: str) -> None:
        """Turn input that has no handler, such as "left mouse down" or "focus lost", into commands."""

    def react(self, event: Event) -> None:
        """Show something that happened in the simulation. Its sound and its burst are already seen to."""

    def refresh(self, seconds: float) -> None:
        """Bring the stage and the HUD up to date, `seconds` after the last frame."""

    def lab_view(self) -> LabView[Any]:
        """What tells the lab where things are."""
        raise NotImplementedError

    def take_over(self, old: Any) -> None:
        """This game replaces another in mid-play: copy what should not jump, such as the camera.

        The other one has been taken off the screen, and may have been made by older code.
        """

    def result_text(self, result: float) -> str:
        """A best result, in words."""
        return f"{result:g}"

    def stars(self, level: Path, best: float) -> int | None:
        """The stars, from 0 to 3, that a result earns on a level. None if the level has none to give."""
        return None

    def was_set_on(self, rules: Rules, record_name: str, result: float) -> bool:
        """Whether a record under an older name is known to belong to a level, open or not."""
        return False

    def menu_entries(self) -> dict[str, Entry]:
        """Buttons of its own for the menu. One can show a page with menu.show_page()."""
        return {}

    def begin_lesson(self) -> None:
        """Its level has just been opened as a lesson."""

    # What all games do alike

    @property
    def calm(self) -> bool:
        """Whether the player has asked for reduced motion."""
        return self.preferences.settings.reduced_motion

    @property
    def reward(self) -> str:
        """The reward that the player has chosen."""
        if not self.rewards:
            return ""
        chosen = getattr(self.preferences.settings, self.rewards.setting, "")
        is_known = isinstance(chosen, str) and chosen in self.rewards.stars
        return chosen if is_known else next(iter(self.rewards.stars))

    @property
    def by_hand(self) -> bool:
        """Whether the controls are the player's."""
        return Layer.AUTOPILOT not in self.screens

    @property
    def outdated(self) -> bool:
        return self.stage.quality != self.preferences.quality

    def surround(self, site: Site, world: World | None = None, land: Land | None = None) -> None:
        """Put the world's landscape round a play area, in place of the last. It may be another world."""
        if world:
            self.world = world
            self.stage.set_lights(world.light)
        if self.surroundings is not None:
            self.surroundings.remove()
        self.surroundings = Surroundings(self.world, site, land)

    @property
    def music(self) -> str:
        return self.world.music

    @property
    def has_dialog(self) -> bool:
        return any(isinstance(widget, Sheet) and widget.shown for widget, _ in self.hud.pinned)

    def on_widgets(self, key: str) -> bool:
        return self.hud.handle(key, self.controls.pointer)

    def on_key(self, key: str) -> bool:
        if actions.perform(key, self.shared_handlers):
            return True
        if self.playback.paused and not self.works_while_paused:
            if key == "left mouse down":
                self.notify(PAUSED)
            return True
        if self.by_hand and self.level.press(key):
            self.rules.commands += 1
        if not actions.perform(key, self.handlers):
            self.input(key)
        return True

    def edit(self) -> None:
        self.shared_handlers[actions.TRY_OUT]()

    def pointed_at(self, height: float) -> Vec:
        """The place under the pointer, at a height."""
        return self.view.ground_under(self.controls.pointer, height)

    def click_thing(
        self, covers: Callable[[Any, Vec, float], object], level: Level[Any] | None = None
    ) -> bool:
        """Tell the thing under the pointer that it was clicked. Returns whether there was one that listens.

        `covers` says whether a thing is at a place and a height. The pointer's ray is followed downwards.
        """
        if not self.by_hand:
            return False
        level = level or self.level
        for height in CLICK_HEIGHTS:
            place = self.pointed_at(height)
            for thing in level.with_hook("on_click"):
                if covers(thing, place, height):
                    level.click(thing)
                    self.rules.commands += 1
                    return True
        return False

    def let_go(self) -> None:
        self.controls.held.clear()
        self.hud.pressed = None
        self.input("focus lost")

    def before_jump(self) -> None:
        self.input("focus lost")
        self.sparks.refresh(SPARK_LIFE)  # they belong to another moment

    def before_picture(self) -> None:
        self.hud.visible = True

    def show_event(self, event: Event) -> None:
        self.speaker.play(event.name, event.strength)
        if burst := self.bursts.get(event.name):
            burst.show(self.sparks, event)
        self.react(event)

    def draw(self, seconds: float) -> None:
        self.stage.calm = self.calm
        self.sparks.enabled = not self.calm and (self.playback.rate > 0 or self.works_while_paused)
        for event in sorted(self.rules.take_events(), key=lambda event: -event.strength)[:MOST_EVENTS]:
            self.show_event(event)
        self.continue_button.refresh()
        if self.invitation:
            self.invitation.refresh(seconds)
        self.refresh(seconds)
        checkpoint()  # a level's first frame builds much of it
        self.sparks.refresh(seconds * self.playback.rate)
        if self.surroundings is not None:
            self.surroundings.refresh(self.stage.view, seconds * self.playback.rate, self.calm)
        explain_pause = (
            self.playback.paused and Layer.LAB not in self.screens and not self.session.bots.bot_run
        )
        self.scoreboard.refresh(self.level.status)
        self.notice.say(self.notices.text or (PAUSED if explain_pause else self.level.saying))
        self.hud.visible = Layer.MENU not in self.screens
        self.hud.large = self.preferences.settings.large_text
        self.hud.lay_out(self.controls.pointer, self.preferences.eased(seconds), self.room)
        self.pad_pointer.refresh(self.controls, self.controls.pad_has_pointer and not self.has_dialog)
        if Layer.MENU not in self.screens:
            self.menu.draw(seconds)  # it fades out after it has left the stack
