"""The interface that a game implements so that a bot can play it."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Generator
from typing import Any, ClassVar

from common.bots.process import BotError
from common.game_info import GameInfo
from common.simulation import Simulation


class BotAdapter(ABC):
    """Turns a bot's answers into a player's commands. Its state is in the game's snapshots, so it rewinds."""

    function: ClassVar[str]  # the name of the function that a bot's file must define

    def __init__(self, rules: Simulation[Any]) -> None:
        self.rules = rules

    def begin(self) -> None:
        self.rules.restart()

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
    def obey(self, order: Any) -> None:
        """Carry out an order, by giving the game a player's command."""

    @abstractmethod
    def hold(self) -> None:
        """Called before each step, to apply the controls that a player would hold down."""

    @abstractmethod
    def is_finished(self) -> bool:
        """Whether the bot has finished the level. Raises BotError if it has ended in any other way."""

    @abstractmethod
    def score(self) -> tuple[float, ...]:
        """The bot's score for the ranking, where the lowest comes first."""

    @abstractmethod
    def progress(self) -> str:
        """How far the bot has got, in a few words."""


def adapter_for(info: GameInfo, rules: Simulation[Any]) -> BotAdapter:
    return pkgutil.resolve_name(info.adapter)(rules)
