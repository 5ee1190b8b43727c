"""Asks a game's solver about the level that is being edited, and keeps what it has said."""

import pkgutil
from collections.abc import Callable, Iterator

from common.faults import describe
from common.game_info import GameInfo
from common.levels.advice import Advice
from common.levels.errors import LevelError
from common.simulation import Trial
from common.workers.worker import Worker

THINKING = Advice("thinking", "Checking…")
GONE = Advice("unsure", "The solver has stopped, so play the level to be sure")


class Adviser:
    def __init__(self, info: GameInfo, wake: Callable[[], object]) -> None:
        self.info, self.wake = info, wake
        self.worker: Worker | None = None
        self.question: object = None
        self.advice = THINKING

    def advice_on(self, text: str, file: str, focus: object) -> Advice:
        """What is known so far. `focus` is for the game, such as the number of the hole on show."""
        question = text, file, focus
        if question != self.question:
            if self.worker and self.worker.has_ended:
                self.close()
            self.worker = self.worker or Worker(f"{__name__}:advise", self.wake)
            self.worker.ask(self.info, *question)
            self.question, self.advice = question, THINKING
        assert self.worker
        self.advice = self.worker.answer() or self.advice
        return GONE if self.worker.has_ended and self.advice.state == "thinking" else self.advice

    def rest(self) -> None:
        """Stop any work that is under way, because the level is about to be played."""
        if self.worker and self.advice.state == "thinking":
            self.worker.ask()
            self.question = None

    def close(self) -> None:
        """End the worker. The next question starts another, with the code and the mods as they are then."""
        if self.worker:
            self.worker.close()
        self.worker = self.question = None


def advise(info: GameInfo, text: str, file: str, focus: object) -> Iterator[Advice]:
    """This runs in the worker."""
    document = info.document(text, file)
    try:
        with Trial(), document.locating_errors():
            yield from pkgutil.resolve_name(f"{info.package}.editor.advice:advise")(document, focus)
    except LevelError as error:
        yield Advice.about(error)
    except Exception as error:  # a mod can raise anything
        yield Advice("fault", str(describe(error)._replace(code="")))
