"""One bot playing one level. The window, the table and --headless all play it through ready().

The game's time stands still while a bot thinks, so a result does not depend on the computer's speed.
"""

import linecache
import math
import textwrap
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from common.bots.adapter import BotAdapter
from common.bots.process import BotError, Process
from common.faults import Fault
from common.lab.data import DataFile
from common.simulation import STEP

LONGEST_WAIT = 60.0  # seconds of play without a choice to make, after which the game itself must be stuck
TURNS_KEPT = 1000  # more than any rewind goes back
LONGEST_MESSAGE = 240  # characters


class Result(NamedTuple):
    file: Path
    score: tuple[float, ...]
    progress: str
    fault: Fault | None  # why it did not finish

    def __str__(self) -> str:
        if self.fault:
            return f"{self.file.name}: did not finish ({self.progress})\n{self.fault}"
        return f"{self.file.name}: finished in {self.progress}"


class Turn(NamedTuple):
    view: object
    order: Any  # or the BotError that came in place of one


class BotRun:
    def __init__(self, file: Path, adapter: BotAdapter, seed: int, limit: float = math.inf) -> None:
        """`limit` is the time allowed, in seconds of play."""
        self.file, self.adapter, self.rules, self.seed, self.limit = file, adapter, adapter.rules, seed, limit
        adapter.begin()
        self.rules.assisted = True
        self.process = Process(file, adapter.function, seed)
        # A bot's memory cannot be rewound. So after a rewind its old answers are played again.
        self.turns: dict[int, Turn] = {}  # by the step at which each came
        self.latest = -1  # the step of the latest turn
        self.thought: Iterator[None] | None = None  # while the bot is working out an answer
        self.deadline = 0.0
        self.ending: Result | None = None
        self.ended_at = 0.0

    @property
    def result(self) -> Result | None:
        """How the run ended. It is None until the end, and again after a rewind."""
        return self.ending if self.rules.time >= self.ended_at else None

    def ready(self, deadline: float) -> bool:
        """Apply the bot's controls for the next step. Returns False if it has no answer by the deadline."""
        self.rules.assisted = True
        if self.result:
            return True
        self.ending = None
        try:
            if not self.think(deadline):
                return False
            if self.adapter.is_finished():
                self.end(None)
                return True
            return self._take_turn(deadline)
        except BotError as error:
            self.end(error)
            return True

    def _take_turn(self, deadline: float) -> bool:
        now = round(self.rules.time / STEP)
        if now * STEP >= self.limit:
            raise BotError(f"its time ran out, after {self.limit:g}s")
        if (view := self.adapter.view()) is not None:
            if now not in self.turns or self.turns[now].view != view:
                self.thought = self._ask(now, view)
                if not self.think(deadline):
                    return False
            if isinstance(order := self.turns[now].order, BotError):
                raise order
            self.adapter.obey(order)
        elif (now - self.latest) * STEP > LONGEST_WAIT:
            raise BotError(f"the game has given it no choice for {LONGEST_WAIT:g} seconds")
        self.adapter.hold()
        return True

    def think(self, deadline: float) -> bool:
        """Let the bot go on with its answer. Returns whether it is done."""
        self.deadline = deadline
        for _ in self.thought or ():
            if time.monotonic() >= deadline:
                return False
        self.thought = None
        return True

    def _ask(self, now: int, view: object) -> Iterator[None]:
        if now <= self.latest or self.process.is_closed:  # since a rewind, play has gone another way
            self.process.close()
            self.process = Process(self.file, self.adapter.function, self.seed)
            self.adapter = type(self.adapter)(self.rules)
            self.turns.clear()
            self.adapter.view()
        self.process.send(view)
        message: dict[str, Any] | None = None
        try:
            while not (message := self.process.receive(self.deadline)) or "question" in message:
                if message:
                    self.process.send((yield from self.adapter.reply(message["question"], message["shown"])))
                yield
            order = self.adapter.understand(message["answer"], message["shown"])
        except BotError as error:
            order = BotError(str(error), error.line or (message or {}).get("line", 0))
        self.turns[now], self.latest = Turn(view, order), now
        if len(self.turns) > TURNS_KEPT:
            del self.turns[next(iter(self.turns))]

    def end(self, error: BotError | None) -> None:
        self.process.close()
        fault = None
        if error:
            linecache.checkcache(str(self.file))
            place = f"{self.file.name}, line {error.line}" if error.line else self.file.name
            message = " ".join(textwrap.wrap(str(error)[:1000], 80))  # breaks up very long words
            code = linecache.getline(str(self.file), error.line).strip()[:LONGEST_MESSAGE]
            fault = Fault(place, textwrap.shorten(message, LONGEST_MESSAGE, placeholder="…"), code)
        self.ending = Result(self.file, self.adapter.score(), self.adapter.progress(), fault)
        self.ended_at = self.rules.time

    def play(self, deadline: float = math.inf, data: DataFile | None = None) -> Result | None:
        """Play at full speed with nothing drawn, until the end or the deadline."""
        while time.monotonic() < deadline and self.ready(deadline) and not self.result:
            if data:
                data.before_step(self.rules)
            self.rules.step()
            self.rules.events.clear()
        return self.result
