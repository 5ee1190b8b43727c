"""What a game must say for a bot to play it."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from typing import Any, ClassVar

from common.bots.process import BotError
from common.simulation import Simulation


class BotAdapter(ABC):
    """The player's place. All that it does to the game is in the game's snapshots, so a rewind undoes it."""

    function: ClassVar[str]  # the name of the one that a bot's file must have

    def __init__(self, rules: Simulation[Any]) -> None:
        self.rules = rules

    def begin(self) -> None:
        self.rules.restart()

    @abstractmethod
    def view(self) -> object | None:
        """What the bot is shown, if it has a choice to make before the next step."""

    @abstractmethod
    def understand(self, answer: Any, shown: str) -> Any:
        """The order that a new answer gives. Raises BotError if it is nonsense, or leads nowhere."""

    def reply(self, question: Any, shown: str) -> Generator[None, None, object]:
        """Answer what a bot asks through its view. It yields now and then, to let a frame be drawn."""
        raise BotError("this game answers no questions")

    @abstractmethod
    def obey(self, order: Any) -> None:
        """Give the game a player's command."""

    @abstractmethod
    def hold(self) -> None:
        """Called before each step, to hold down what a player would."""

    @abstractmethod
    def is_finished(self) -> bool:
        """Raises BotError if the level has ended in any other way."""

    @abstractmethod
    def score(self) -> tuple[float, ...]:
        """For the table, where the lowest comes first."""

    @abstractmethod
    def progress(self) -> str:
        """How far the bot has got, in a few words."""
