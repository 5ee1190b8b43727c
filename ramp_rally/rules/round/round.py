"""A round of golf: the holes of a course one after another, for players who take turns, or for practice."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from common.simulation import STEP, Event, Physics, Progress
from ramp_rally.entities.ball import GRAVITY
from ramp_rally.rules.hole import Hole, Layout, Obstacle
from ramp_rally.rules.hole_state import READY, HoleSnapshot
from ramp_rally.rules.identity import describe_course
from ramp_rally.rules.round import progress as autosave
from ramp_rally.rules.round.turns import MOST_PLAYERS, Turns

MOST_UNDOS = 100
NEW_HOLE = "New hole — ramps get wilder"


class Course(NamedTuple):
    name: str
    holes: Sequence[tuple[Layout, list[Obstacle]]]
    limit_over_par: int  # the strokes that a hole may take, beyond its par
    things: Sequence[list[Obstacle]]  # on each hole, as the file gives them: a windmill is one, not its parts


class RoundState(NamedTuple):
    started: bool
    party: int
    knocks: bool
    practice: int | None
    single: int | None
    scores: list[int]
    player: int
    has_played: bool
    waited: float
    holes: list[HoleSnapshot]
    undos: tuple[HoleSnapshot, ...]
    steps: int
    before: int = 0  # these two are for Endless
    carried: tuple[int, ...] = ()


class Round(Turns[RoundState]):
    """The commands are tee_off(), shoot(), restart(), set_players(), practise(), play_single() and undo()."""

    goes_on = False  # whether more holes follow the course's last, as in Endless
    before = 0  # the holes that were played before the course's first

    def __init__(self, course: Course, seed: int = 0) -> None:
        super().__init__(Physics(GRAVITY))
        self.course, self.seed = course, seed
        self.party = 1  # the number of players in a whole round
        self.wants_knocks = False  # from the next time that a round begins
        self._begin()

    def set_players(self, players: int) -> None:
        """Start a new round."""
        self.party = max(1, min(MOST_PLAYERS, players))
        self._begin_again()

    def practise(self, number: int) -> None:
        """Play one hole over and over, alone. A number past the last hole wraps round to the first."""
        self._begin_again(practice=(number - 1) % len(self.course.holes) + 1)

    def play_single(self, number: int) -> None:
        """Like practice, but with the stroke limit and no undo, so that it can set the hole's best."""
        self._begin_again(single=(number - 1) % len(self.course.holes) + 1)

    def practise_next(self) -> None:
        if self.practice:
            self.practise(self.practice + 1)

    def leave_practice(self) -> None:
        if self.chosen:
            self._begin_again()

    def restart(self) -> None:
        self._begin_again(self.practice, self.single)

    def _begin_again(self, practice: int | None = None, single: int | None = None) -> None:
        self.commands += 1  # it counts as a command, so that it replaces the rest of the lab's recording
        self._begin(practice, single)

    def _begin(self, practice: int | None = None, single: int | None = None) -> None:
        self.practice, self.single = practice, single  # the number of the hole, if it is played that way
        self.started, self.assisted = bool(self.chosen), bool(practice)
        self.knocks = self.wants_knocks and self.players > 1
        self.scores: list[int] = []  # for each finished hole, the strokes of each player in turn
        self.undos: tuple[HoleSnapshot, ...] = ()  # in practice: how things stood before each shot
        self.steps = 0
        self._set_up_hole()

    def _set_up_hole(self) -> None:
        layout, obstacles = self.course.holes[self.number - 1]
        self._start_hole(layout, obstacles, self.players, self.seed)
        for hole in self.holes:
            if hole.state.message == READY:  # a thing may have said something in on_start()
                hole.state.message = layout.hint or (NEW_HOLE if self.scores or self.before else READY)

    @property
    def chosen(self) -> int | None:
        """The number of the hole that is being played by itself, in practice or for its best."""
        return self.practice or self.single

    @property
    def time(self) -> float:
        return self.steps * STEP

    @property
    def on_record(self) -> bool:
        return self.started and not (self.finished or self.assisted)

    @property
    def worth_saving(self) -> bool:
        """Whether a stroke has been played, in a whole round that is not over."""
        begun = bool(self.scores or self.before) or any(hole.state.strokes for hole in self.holes)
        return begun and not (self.chosen or self.finished)

    @property
    def players(self) -> int:
        return 1 if self.chosen else self.party

    @property
    def number(self) -> int:
        """The number of the hole being played, from 1."""
        return self.chosen or min(len(self.scores) // self.players + 1, len(self.course.holes))

    @property
    def next_layout(self) -> Layout | None:
        """That of the hole which follows this one, if any does."""
        is_last = self.chosen or self.number == len(self.course.holes)
        return None if is_last else self.course.holes[self.number][0]

    @property
    def finished(self) -> bool:
        return len(self.scores) == len(self.course.holes) * self.players

    @property
    def pars(self) -> list[int]:
        return [layout.par for layout, _ in self.course.holes]

    @property
    def cards(self) -> list[list[int]]:
        """For each player, the strokes on each finished hole."""
        return [self.scores[player :: self.players] for player in range(self.players)]

    @property
    def total_strokes(self) -> int:
        """The current player's total, or the winner's when the round is over."""
        totals = [sum(card) for card in self.cards]
        return min(totals) if self.finished else totals[self.player] + self.hole.state.strokes

    @property
    def limit(self) -> int:
        return self.hole.layout.par + self.course.limit_over_par

    def is_done(self, hole: Hole) -> bool:
        """Whether the ball on a player's hole has been sunk or lost, or has reached the stroke limit."""
        state = hole.state
        used_up = not self.practice and state.strokes >= self.limit and not state.rolling
        return hole.is_over or used_up

    def tee_off(self) -> None:
        """Begin to play. If the round is over, start a new one."""
        if self.finished:
            self.restart()
        self.started = True
        self.commands += 1

    def shoot(self, heading: float, power: float) -> None:
        if self.can_shoot:
            if self.practice:
                self.undos = (*self.undos, self.hole.snapshot())[-MOST_UNDOS:]
            self.hole.shoot(heading, power)
            self.has_played, self.waited = True, 0.0
            self.commands += 1

    def undo(self) -> None:
        """In practice: take the last shot back, even while it rolls."""
        if self.undos:
            self.hole.restore(self.undos[-1])
            self.undos = self.undos[:-1]
            self._give_turn(0)
            self.commands += 1

    def step(self) -> None:
        self.steps += 1
        if not (self._step_balls() or self.finished) and self._wait_for_next_turn(self.before + self.number):
            self._finish_hole()

    def _hole_scores(self) -> list[int]:
        return [self.limit + 1 if hole.state.sunk_at is None else hole.strokes for hole in self.holes]

    def _finish_hole(self) -> None:
        if self.chosen:
            self.assisted = bool(self.practice)  # each try at a single hole can set a record afresh
        else:
            self.commands += 1
            self.scores += self._hole_scores()
        if self.finished:
            self.events.append(Event("fanfare", self.hole.ball.centre()))
        else:
            self._set_up_hole()

    def snapshot(self) -> RoundState:
        mode = self.started, self.party, self.knocks, self.practice, self.single
        turn = self.player, self.has_played, self.waited
        holes = [hole.snapshot() for hole in self.holes]
        return RoundState(*mode, self.scores.copy(), *turn, holes, self.undos, self.steps)

    def restore(self, state: RoundState) -> None:
        self.started, self.party, self.knocks, self.practice, self.single = state[:5]
        self.scores, self.undos, self.steps = state.scores.copy(), state.undos, state.steps
        self.assisted |= self.practice is not None
        self._go_to_hole()
        self.player, self.has_played, self.waited = state.player, state.has_played, state.waited
        for hole, snapshot in zip(self.holes, state.holes, strict=True):
            hole.restore(snapshot)

    def _go_to_hole(self) -> None:
        """Set up the hole that the scores lead to, unless it is the one in play. Nothing is heard of it."""
        if len(self.holes) != self.players or self.hole.layout is not self.course.holes[self.number - 1][0]:
            earlier = len(self.events)
            self._set_up_hole()
            del self.events[earlier:]

    def resume_after_reload(self, old: Any, level_changed: bool) -> None:
        self.wants_knocks = old.wants_knocks
        self.set_players(old.party)
        autosave.take_place(self, old)

    @cached_property
    def _identity(self) -> str:
        layouts = [layout for layout, _ in self.course.holes]
        return describe_course(self.course.limit_over_par, zip(layouts, self.course.things, strict=True))

    def identity(self) -> str:
        return self._identity

    def progress(self) -> Progress | None:
        return autosave.write(self) if self.worth_saving else None

    def resume(self, progress: Progress) -> None:
        autosave.resume(self, autosave.read(self, progress))

    def hole_summary(self) -> str:
        number = self.before + self.number if self.goes_on else f"{self.number}/{len(self.course.holes)}"
        return f"Hole {number} · Strokes {self.hole.state.strokes} · Par {self.hole.layout.par}"

    def summary(self) -> str:
        return self.hole_summary()
