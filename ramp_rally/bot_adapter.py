"""Lets a bot play golf: it is asked whenever the ball can be hit, and may try shots on a copy of the hole."""

import math
from collections.abc import Generator
from typing import Any

from common.bots.adapter import BotAdapter
from common.bots.process import BotError
from common.simulation import STEP
from common.words import counted
from ramp_rally.bot_view import End, Place, View
from ramp_rally.rules.hole import LONGEST_TURN
from ramp_rally.rules.round import Round
from ramp_rally.ui.aim import Shot

MOST_TRIES = 5000  # for one stroke; a count and not a time, so every computer gives one result
A_SHOT = "a heading in degrees and a power from 0 to 1"


def as_shot(numbers: Any) -> Shot | None:
    match numbers:
        case [float(heading), float(power)] if math.isfinite(heading) and 0 <= power <= 1:
            return Shot(heading, power)
    return None


class GolfAdapter(BotAdapter):
    function = "shoot"

    def __init__(self, round: Round) -> None:
        super().__init__(round)
        self.round = round
        self.ends: dict[Shot, End] = {}  # of the shots that have been tried for this stroke
        self.tries = 0
        self.trying: Shot | None = None

    def begin(self) -> None:
        self.round.set_players(1)
        self.round.goes_on = False  # in Endless it plays nine holes, so that it has a result

    def view(self) -> View | None:
        if not self.round.started:
            self.round.tee_off()
        if not self.round.can_shoot:
            return None
        self.lie = lie = self.round.hole.trial()  # a copy, in case of a rewind while the bot thinks
        ball, cup = Place(*lie.ball.position).at(lie.ball.height), Place(*lie.layout.cup).at(lie.cup_level)
        return View(ball, cup, self.round.number, lie.layout.par, lie.state.strokes, lie.state.time)

    def reply(self, question: Any, shown: str) -> Generator[None, None, End | Exception]:
        self.tries += 1
        if self.tries > 2 * MOST_TRIES:
            raise BotError("it goes on calling try_shot(). Is there a loop that never ends?")
        if self.tries > MOST_TRIES:
            return RuntimeError(f"try_shot() may be called {MOST_TRIES:,} times for one stroke, and no more")
        if not (shot := as_shot(question)):
            return ValueError(f"try_shot{shown} needs {A_SHOT}")
        if shot not in self.ends:
            self.ends[shot] = yield from self.try_shot(shot)
        return self.ends[shot]

    def try_shot(self, shot: Shot) -> Generator[None, None, End]:
        """Play a shot on a copy of the hole, until the bot would be asked again."""
        trial, self.trying = self.lie.trial(), shot
        trial.shoot(*shot)
        state, strokes = trial.state, trial.state.strokes
        for step in range(round(2 * LONGEST_TURN / STEP)):
            trial.step()
            if trial.can_shoot or trial.is_over:
                break
            if step % 16 == 0:
                yield
        end = End(*(trial.ball.position if state.sunk_at is None else trial.layout.cup))
        end.height = trial.ball.height if state.sunk_at is None else trial.cup_level
        end.sunk, end.lost = state.sunk_at is not None, state.strokes > strokes
        end.lost |= trial.status.outcome == "lost"
        return end

    def understand(self, answer: Any, shown: str) -> Shot:
        self.ends, self.tries, self.trying = {}, 0, None
        if not (shot := as_shot(answer)):
            raise BotError(f"shoot() returned {shown}, and must return {A_SHOT}")
        return shot

    def obey(self, order: Shot) -> None:
        self.round.shoot(*order)

    def hold(self) -> None:
        """Nothing is held down between strokes."""

    def picked_up(self) -> list[int]:
        """The holes where the ball never dropped."""
        cards = enumerate(zip(self.round.scores, self.round.pars, strict=False), 1)
        return [number for number, (score, par) in cards if score > par + self.round.course.limit_over_par]

    def is_finished(self) -> bool:
        if self.round.finished and (holes := self.picked_up()):
            which = f"hole{'s' * (len(holes) > 1)} {', '.join(map(str, holes))}"
            raise BotError(f"it goes in circles, or nearly: it ran out of strokes on {which}")
        return self.round.finished

    def score(self) -> tuple[float, ...]:
        """The more holes sunk the better, and then the fewer strokes."""
        return len(self.picked_up()) - len(self.round.scores), self.round.total_strokes

    def progress(self) -> str:
        holes, strokes = self.round.course.holes, counted(self.round.total_strokes, "stroke")
        if self.round.finished:
            return f"{strokes}, par {sum(self.round.pars)}"
        return f"{strokes}, on hole {self.round.number} of {len(holes)}"
