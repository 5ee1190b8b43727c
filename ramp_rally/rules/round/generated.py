"""Rounds of generated holes: Endless, and Today's round.

Endless is played nine holes at a time, and keeps only a total of those before, so it needs no more
memory at hole 1,000 than at hole 10.
"""

import hashlib
from collections.abc import Callable, Sequence
from copy import copy
from datetime import date
from typing import Annotated, Any, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from common.levels import seeds
from common.simulation import STEP, Progress
from ramp_rally.layout import Layout
from ramp_rally.rules.identity import describe_course
from ramp_rally.rules.round import progress as autosave
from ramp_rally.rules.round.round import Course, Round, RoundState
from ramp_rally.rules.round.turns import NEXT_HOLE_DELAY

NINE = 9  # holes
MOST_CANDIDATES = 6  # for one hole

Item = TypeVar("Item")


class Supply(Protocol):
    """Where the holes come from."""

    identity: str
    proved: dict[tuple[int, int], int]  # by seed and number: the candidate that the solver has passed
    build: Callable[[int, int, int], Course]  # a candidate, from the seed, the hole's number and its own

    def text(self, seed: int, number: int, candidate: int) -> str:
        """A candidate, as a course file."""

    def par(self, seed: int, number: int) -> int:
        """It is known before the hole is proved."""

    def hole(self, seed: int, number: int) -> Course:
        """A course of that one hole. If the hole has not been proved, that is done now."""

    def prove_ahead(self, seed: int, first: int, last: int | None) -> bool:
        """Have some holes proved in the background. Returns False while the first is still to come."""

    def close(self) -> None:
        """Stop that."""


class OnDemand(Sequence[Item]):
    """Nine items, each of which is made only when it is asked for."""

    def __init__(self, make: Callable[[int], Item]) -> None:
        self.make = make

    def __len__(self) -> int:
        return NINE

    def __getitem__(self, index: Any) -> Any:
        return self.make(range(NINE)[index])


class SavedPlace(BaseModel):
    """What an autosave holds besides the round of nine."""

    model_config = ConfigDict(defer_build=True)

    seed: Annotated[int, Field(ge=0, lt=10**seeds.SEED_DIGITS)]
    day: date | None
    before: Annotated[int, Field(ge=0, le=10**9, multiple_of=NINE)]
    carried: tuple[Annotated[int, Field(ge=-(10**9), le=10**9)], ...]
    candidates: dict[int, Annotated[int, Field(ge=0, lt=MOST_CANDIDATES)]]  # by the hole's number
    hole: str  # a hash of the one in play, since a later release may make another from the seed


def against_par(strokes: int) -> str:
    return f"{abs(strokes)} {'over' if strokes > 0 else 'under'} par" if strokes else "Level par"


class GeneratedRound(Round):
    """With a day, it is that day's nine holes. It keeps the day past midnight, until it is opened again."""

    def __init__(self, name: str, limit_over_par: int, supply: Supply, seed: int, day: date | None) -> None:
        self.name, self.limit_over_par, self.supply = name, limit_over_par, supply
        self._go_to(seeds.day_seed(day) if day else seeds.short_seed(seed), day, 0, ())
        super().__init__(self.course, self.seed)

    def _go_to(self, seed: int, day: date | None, before: int, carried: tuple[int, ...]) -> None:
        """`carried` is each player's total against par on the holes before this nine, if there are any."""
        self.seed, self.day, self.before, self.carried = seed, day, before, carried
        self.variant = seeds.day_variant(day) if day else f"seed {seed}"
        supply = self.supply
        holes = OnDemand(lambda index: supply.hole(seed, before + index + 1).holes[0])
        things = OnDemand(lambda index: supply.hole(seed, before + index + 1).things[0])
        self.course = Course(self.name, holes, self.limit_over_par, things)

    def _begin(self, practice: int | None = None, single: int | None = None) -> None:
        self._go_to(self.seed, self.day, 0, ())
        self.goes_on = not self.day
        super()._begin(practice, single)

    def _finish_hole(self) -> None:
        if self.goes_on and self.number == NINE and not self.chosen:
            self.scores += self._hole_scores()
            self._go_to(self.seed, None, self.before + NINE, tuple(self.totals))
            self.scores = []
            self.commands += 1
            self._set_up_hole()
        else:
            super()._finish_hole()

    @property
    def pars(self) -> list[int]:
        return [self.supply.par(self.seed, self.before + n + 1) for n in range(NINE)]

    @property
    def totals(self) -> list[int]:
        """Each player's running total against par, on the holes that have been finished."""
        totals = list(self.carried or [0] * self.players)
        for index, strokes in enumerate(self.scores):
            hole, player = divmod(index, self.players)
            totals[player] += strokes - self.supply.par(self.seed, self.before + hole + 1)
        return totals

    @property
    def title(self) -> str:
        return seeds.day_text(self.day) if self.day else f"Seed {self.seed}"

    @property
    def next_layout(self) -> Layout | None:
        following = self.seed, self.before + self.number + 1
        is_known = following in self.supply.proved and not self.chosen
        return self.supply.hole(*following).holes[0][0] if is_known else None

    @property
    def hole_text(self) -> str:
        """The hole in play, as a course file."""
        number = self.before + self.number
        self.supply.hole(self.seed, number)  # only so many proofs are remembered
        return self.supply.text(self.seed, number, self.supply.proved[self.seed, number])

    def look_ahead(self) -> bool:
        """Keep the next holes being proved. Returns False if the next step would have to wait for one."""
        last = None if self.goes_on else NINE
        is_ready = self.supply.prove_ahead(self.seed, self.before + self.number + 1, last)
        return is_ready or self.waited + 2 * STEP < NEXT_HOLE_DELAY

    def snapshot(self) -> RoundState:
        return super().snapshot()._replace(before=self.before, carried=self.carried)

    def restore(self, state: RoundState) -> None:
        if state.before != self.before:
            self._go_to(self.seed, self.day, state.before, state.carried)
        super().restore(state)

    def resume_after_reload(self, old: Any, level_changed: bool) -> None:
        if hasattr(old, "supply") and bool(old.day) == bool(self.day):  # or it was another kind of level
            self.seed, self.day = old.seed, old.day
            self.wants_knocks = old.wants_knocks
            self.set_players(old.party)
            self._go_to(old.seed, old.day, old.before, old.carried)
            self.supply.proved |= {
                key: one for key, one in old.supply.proved.items() if key[1] <= old.before + old.number
            }
            autosave.take_place(self, old)
            self.goes_on = old.goes_on
            self.assisted |= bool(old.before)

    def identity(self) -> str:
        """The seed or the day is in `variant`."""
        kind = "daily" if self.day else "endless"
        return f"generate {kind}, limit {self.limit_over_par}, {self.supply.identity}"

    def _hash(self, hole: Course) -> str:
        description = describe_course(self.limit_over_par, [(hole.holes[0][0], hole.things[0])])
        return hashlib.sha256(description.encode()).hexdigest()

    def progress(self) -> Progress | None:
        if not (progress := super().progress()):
            return None
        candidates = {
            n: one for (seed, n), one in self.supply.proved.items() if seed == self.seed and n > self.before
        }
        hole = self._hash(self.supply.hole(self.seed, self.before + self.number))
        place = SavedPlace(
            seed=self.seed,
            day=self.day,
            before=self.before,
            carried=self.carried,
            candidates=candidates,
            hole=hole,
        )
        return progress | {"place": place.model_dump(mode="json")}

    def resume(self, progress: Progress) -> None:
        place = SavedPlace.model_validate(progress.get("place"))
        saved = autosave.SavedRound.model_validate(progress)
        number = place.before + len(saved.scores) // len(saved.balls) + 1
        totals_needed = len(saved.balls) if place.before else 0
        is_whole = number in place.candidates and len(place.carried) == totals_needed
        if not is_whole or bool(place.day) != bool(self.day) or (place.day and place.before):
            raise ValueError("the saved round does not fit this level")
        if place.hole != self._hash(self.supply.build(place.seed, number, place.candidates[number])):
            raise ValueError("the holes have changed since the round was saved")
        near = {n: one for n, one in place.candidates.items() if abs(n - number) <= NINE}
        self.supply.proved |= {(place.seed, n): one for n, one in near.items()}
        there = copy(self)
        there._go_to(place.seed, place.day, place.before, place.carried)
        saved = autosave.read(there, progress)
        self._go_to(place.seed, place.day, place.before, place.carried)
        autosave.resume(self, saved)

    def summary(self) -> str:
        return f"{super().summary()} · {against_par(self.totals[self.player])} · {self.title}"

    def close(self) -> None:
        self.supply.close()
