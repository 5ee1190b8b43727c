"""The interface that a game implements so that a bot can play it."""

import math
import pkgutil
import re
from abc import ABC, abstractmethod
from collections.abc import Generator
from typing import Any, ClassVar, NamedTuple

from common.bots.process import BotError
from common.game_info import GameInfo
from common.simulation import Point, Simulation


class Sight(NamedTuple):
    """What to show a person of one decision."""

    brief: str  # the view in a few words, for a list of decisions
    seen: dict[str, str]  # the view in full: each name in it, and its value
    places: list[Point]  # the places that the bot was told about: the free cells, or the ends of shots
    arrow: tuple[Point, Point] | None  # where its answer points


class BotAdapter(ABC):
    """Turns a bot's answers into a player's commands. Its state is in the game's snapshots, so it rewinds."""

    function: ClassVar[str]  # the name of the function that a bot's file must define
    contest_levels: ClassVar[tuple[str, ...]]  # the levels that a class is ranked on by default

    def __init__(self, rules: Simulation[Any]) -> None:
        self.rules = rules

    def begin(self) -> None:
        self.rules.restart()

    def is_busy(self) -> bool:
        """Do a little of any work that the next view needs. Returns whether there is more."""
        return False

    @abstractmethod
    def view(self) -> object | None:
        """What the bot is shown, if it has a choice to make before the next step."""

    @abstractmethod
    def understand(self, answer: Any, shown: str) -> Any:
        """Turn an answer into an order for obey(). Raises BotError if it is invalid, or the bot is stuck."""

    def reply(self, question: Any, shown: str) -> Generator[None, None, object]:
        """Answer what a bot asks through its view. It yields now and then, to let a frame be drawn."""
        raise BotError("this game answers no questions")

    @abstractmethod
    def sight(self, view: Any, order: Any) -> Sight:
        """Describe the decision that has just been made. The order is None if the bot failed to give one."""

    @abstractmethod
    def place(self) -> Point:
        """Where the ragdoll or the ball is on the stage, for the trail."""

    def scene(self) -> int:
        """The number of the hole or the maze that is on the stage. Each has a trail of its own."""
        return 1

    @abstractmethod
    def obey(self, order: Any) -> None:
        """Carry out an order, by giving the game a player's command."""

    @abstractmethod
    def hold(self) -> None:
        """Called before each step, to apply the controls that a player would hold down."""

    @abstractmethod
    def is_finished(self) -> bool:
        """Whether the bot has finished the level. Raises BotError if it has ended in any other way."""

    def time_allowed(self) -> float:
        """The seconds of play that a contest allows for this level."""
        return math.inf

    @abstractmethod
    def efficiency(self) -> float:
        """For a bot that has finished: how well it did, from 0 to 1."""

    @abstractmethod
    def share_done(self) -> float:
        """For a bot that has not: how far along the true way to the goal it got, from 0 to 1."""

    @abstractmethod
    def progress(self) -> str:
        """How far the bot has got, in a few words."""


def kind_name(thing: object) -> str:
    """What a bot calls a kind of thing: "timer door" for the class TimerDoor."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", type(thing).__name__).lower()


def adapter_for(info: GameInfo, rules: Simulation[Any]) -> BotAdapter:
    return pkgutil.resolve_name(info.adapter)(rules)
