"""Hands out generated holes, each of them the first candidate that the solver can make in par."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from common.levels.errors import LevelError
from common.simulation import Trial
from common.workers.worker import Worker
from ramp_rally.levels.generating import choosing
from ramp_rally.levels.generating.pieces import read_kit
from ramp_rally.levels.generating.writing import hole_text
from ramp_rally.levels.solver import solve
from ramp_rally.rules import Hole
from ramp_rally.rules.round import Course
from ramp_rally.rules.round.generated import MOST_CANDIDATES, Supply

AHEAD = 4  # holes that are proved before they are needed
BUILT_KEPT, PROOFS_KEPT = 10, 40  # holes; enough for a scorecard, and for the lab to rewind
ADVICE = "if a mod is on, turn it off"

Parser = Callable[[str, str], Course]  # it takes a course's text and its name


class HoleSupply(Supply):
    def __init__(self, pace: int, parse: Parser) -> None:
        self.kit, self.pace, self.parse = read_kit(), pace, parse
        self.identity = f"pace {pace}, pieces {self.kit.fingerprint}"
        self.proved = {}
        self.design = lru_cache(PROOFS_KEPT)(self._design)
        self.build = lru_cache(BUILT_KEPT)(self._build)
        self.worker: Worker | None = None  # proves the next holes while this one is played
        self.is_waiting = False  # for the worker's answer

    def _design(self, seed: int, number: int, candidate: int) -> choosing.Design:
        return choosing.design(self.kit, seed, number, self.pace, candidate)

    def text(self, seed: int, number: int, candidate: int) -> str:
        return hole_text(self.design(seed, number, candidate))

    def _build(self, seed: int, number: int, candidate: int) -> Course:
        return self.parse(self.text(seed, number, candidate), "Generated")

    def par(self, seed: int, number: int) -> int:
        return self.design(seed, number, 0).par

    def hole(self, seed: int, number: int) -> Course:
        if (seed, number) not in self.proved:
            self.prove(seed, number)
        return self.build(seed, number, self.proved[seed, number])

    @Trial()
    def prove(self, seed: int, number: int) -> tuple[int, list[str]]:
        """Returns the strokes that the solver took, and what was wrong with any candidates before."""
        refusals: list[str] = []
        for candidate in range(MOST_CANDIDATES):
            pieces = self.design(seed, number, candidate).pieces
            try:
                layout, obstacles = self.build(seed, number, candidate).holes[0]
                strokes = solve(Hole(layout, obstacles, []), ADVICE)
            except LevelError as error:
                refusals.append(f"{pieces}: {error.message.removeprefix('hole 1').lstrip(',: ')}")
            else:
                self.note(seed, number, candidate)
                return len(strokes), refusals
        raise LevelError(f"no hole {number} could be made for seed {seed}. The last try was {refusals[-1]}")

    def note(self, seed: int, number: int, candidate: int) -> None:
        self.proved[seed, number] = candidate
        if len(self.proved) > PROOFS_KEPT:
            del self.proved[next(iter(self.proved))]

    def prove_ahead(self, seed: int, first: int, last: int | None) -> bool:
        wanted = range(first, first + AHEAD if last is None else min(first + AHEAD, last + 1))
        if self.worker and (answer := self.worker.answer()):
            self.note(*answer)
            self.is_waiting = False
        if missing := [number for number in wanted if (seed, number) not in self.proved]:
            self.worker = self.worker or Worker(f"{__name__}:prove")
            if not self.is_waiting:
                self.worker.ask(self.pace, self.parse, seed, missing[0])
                self.is_waiting = True
            # If that process has ended, hole() does the work here, and any fault then shows.
            return first not in missing or self.worker.has_ended
        return True

    def close(self) -> None:
        if self.worker:
            self.worker.close()
        self.worker, self.is_waiting = None, False


workers_supply = lru_cache(1)(HoleSupply)


def prove(pace: int, parse: Parser, seed: int, number: int) -> Iterator[tuple[int, int, int]]:
    """This runs in the worker. It answers with the seed, the hole's number and the candidate that passed."""
    supply = workers_supply(pace, parse)
    supply.prove(seed, number)
    yield seed, number, supply.proved[seed, number]
