"""One bot playing one level. The window, the table and --headless all play it through ready().

The game's time stands still while a bot thinks, so a result does not depend on the computer's speed.
"""

import math
import re
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from common.bots.adapter import BotAdapter, Sight
from common.bots.limits import TOO_SLOW_IN_ALL
from common.bots.process import BotError, Process, TooSlowError
from common.bots.result import Result, failure
from common.lab.data import Recorder
from common.simulation import STEP, Point

LONGEST_WAIT = 60.0  # seconds of play without a choice to make, after which the game itself must be stuck
TURNS_KEPT = 1000  # more than any rewind goes back
TRAIL_EVERY = 8  # steps between footprints
LONGEST_TRAIL = 1800  # footprints: two minutes of moving


class Turn(NamedTuple):
    """One decision."""

    number: int  # from 1
    view: object
    order: Any  # for the adapter's obey(); a BotError if the bot failed to give one
    answer: str  # as Python would print it; empty if there was none
    line: int  # the line of the bot's file that returned the answer
    sight: Sight

    def __str__(self) -> str:
        return f"{self.number}. {self.sight.brief} → {self.answer or 'no answer'}"


class Footprint(NamedTuple):
    step: int
    scene: int
    place: Point


def rounded(text: str) -> str:
    """The text with its long decimals rounded to three places."""
    return re.sub(r"\d+\.\d{4,}", lambda number: f"{float(number[0]):.3f}", text)


class BotRun:
    def __init__(
        self, file: Path, adapter: BotAdapter, seed: int, limit: float = math.inf, thinking: float = math.inf
    ) -> None:
        """`limit` is the seconds of play allowed, and `thinking` the real seconds for all its answers."""
        self.file = file
        self.adapter = adapter
        self.rules = adapter.rules
        self.seed = seed
        self.limit = limit
        adapter.begin()
        self.rules.assisted = True
        self.process = Process(file, adapter.function, seed)
        # A bot's memory cannot be rewound. So after a rewind its old answers are played again.
        self.turns: dict[int, Turn] = {}  # by the step at which each came
        self.latest = -1  # the step of the latest turn
        self.stop_after = math.inf  # the first answer after this step is held back, for a person to see
        self.trail: deque[Footprint] = deque(maxlen=LONGEST_TRAIL)
        self.thinking_allowed, self.thinking_used = thinking, 0.0
        self.thought: Iterator[None] | None = None  # while the bot is working out an answer
        self.deadline = 0.0
        self.ending: Result | None = None
        self.ended_at = 0.0

    @property
    def result(self) -> Result | None:
        """How the run ended. It is None until the end, and again after a rewind."""
        return self.ending if self.rules.time >= self.ended_at else None

    @property
    def now(self) -> int:
        """The game's time, in steps."""
        return round(self.rules.time / STEP)

    def turns_so_far(self) -> list[Turn]:
        """The decisions up to this moment. After a rewind, later ones are left out."""
        now = self.now
        return [turn for step, turn in self.turns.items() if step <= now]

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
        now = self.now
        self._leave_footprint(now)
        if now * STEP >= self.limit:
            raise BotError(f"its time ran out, after {self.limit:g}s")
        while self.adapter.is_busy():
            if time.monotonic() >= deadline:
                return False
        if (view := self.adapter.view()) is not None:
            if now not in self.turns or self.turns[now].view != view:
                self.thought = self._ask(now, view)
                if not self.think(deadline):
                    return False
            if isinstance(order := self.turns[now].order, BotError):
                raise order
            if now > self.stop_after:
                return False
            self.adapter.obey(order)
        elif (now - self.latest) * STEP > LONGEST_WAIT:
            raise BotError(f"the game has given it no choice for {LONGEST_WAIT:g} seconds")
        self.adapter.hold()
        return True

    def _leave_footprint(self, now: int) -> None:
        while self.trail and self.trail[-1].step > now:  # there has been a rewind
            self.trail.pop()
        if now % TRAIL_EVERY == 0:
            footprint = Footprint(now, self.adapter.scene(), self.adapter.place())
            if not self.trail or self.trail[-1].place != footprint.place:
                self.trail.append(footprint)

    def think(self, deadline: float) -> bool:
        """Let the bot go on with its answer. Returns whether it is done."""
        self.deadline = deadline
        for _ in self.thought or ():
            if time.monotonic() >= deadline:
                return False
        self.thought = None
        return True

    def _ask(self, now: int, view: object) -> Iterator[None]:
        """Get the bot's answer to a view, and add it to `turns`. It yields while it waits."""
        if now <= self.latest or self.process.is_closed:  # since a rewind, play has gone another way
            self._start_afresh()
        number = self.turns[self.latest].number + 1 if self.turns else 1
        self.process.send(view)
        message: dict[str, Any] = {}
        try:
            while True:
                message = self.process.receive(self.deadline) or {}
                if "answer" in message:
                    break
                if "question" in message:
                    reply = yield from self.adapter.reply(message["question"], message["shown"])
                    self.process.send(reply)
                yield
            self.thinking_used += message["seconds"]
            if self.thinking_used > self.thinking_allowed:
                raise TooSlowError(TOO_SLOW_IN_ALL)
            order = self.adapter.understand(message["answer"], message["shown"])
            sight = self.adapter.sight(view, order)
        except BotError as error:
            order = type(error)(str(error), error.line or message.get("line", 0), error.calls)
            sight = self.adapter.sight(view, None)
        answer = rounded(message["shown"]) if "answer" in message else ""
        self.turns[now] = Turn(number, view, order, answer, message.get("line", 0), sight)
        self.latest = now
        if len(self.turns) > TURNS_KEPT:
            del self.turns[next(iter(self.turns))]

    def _start_afresh(self) -> None:
        """Go on from here with a bot that remembers nothing."""
        self.process.close()
        self.process = Process(self.file, self.adapter.function, self.seed)
        self.adapter = type(self.adapter)(self.rules)
        self.turns.clear()
        self.adapter.view()  # so that the new adapter knows what the bot is being asked about

    def end(self, error: BotError | None) -> None:
        self.process.close()
        self.ending = Result(self.file, self.adapter.progress())
        self.ended_at = self.rules.time
        if error:
            self.ending = failure(self.ending, error, self.turns_so_far())

    def play(self, deadline: float = math.inf, data: Recorder | None = None) -> Result | None:
        """Play at full speed with nothing drawn, until the end or the deadline."""
        while time.monotonic() < deadline and self.ready(deadline) and not self.result:
            if data:
                data.before_step(self.rules)
            self.rules.step()
            self.rules.events.clear()
        return self.result
