"""A round of golf: the holes of a course, one after another."""

from copy import deepcopy
from typing import Any, NamedTuple

from common.simulation import Event, Simulation
from ramp_rally.rules import Hole, HoleState, Layout, Obstacle

NEXT_HOLE_DELAY = 1.6  # seconds
NEW_HOLE = "New hole — ramps get wilder"


class Course(NamedTuple):
    name: str
    holes: list[tuple[Layout, list[Obstacle]]]


class RoundState(NamedTuple):
    started: bool
    scores: list[int]
    hole: HoleState


class Round(Simulation[RoundState]):
    """The commands are tee_off(), shoot() and restart()."""

    def __init__(self, course: Course) -> None:
        super().__init__()
        self.course = course
        self.restart()

    def restart(self) -> None:
        self.started = self.assisted = False
        self.scores: list[int] = []  # the strokes for each finished hole
        self._set_out_hole()

    def _set_out_hole(self) -> None:
        self.hole = Hole(*self.course.holes[self.number - 1], self.events)

    @property
    def number(self) -> int:
        """Of the hole being played, from 1."""
        return min(len(self.scores) + 1, len(self.course.holes))

    @property
    def finished(self) -> bool:
        return len(self.scores) == len(self.course.holes)

    @property
    def total_strokes(self) -> int:
        return sum(self.scores) + (0 if self.finished else self.hole.state.strokes)

    @property
    def can_shoot(self) -> bool:
        return self.started and self.hole.can_shoot

    def tee_off(self) -> None:
        """Begin to play; after the last hole, from the first again."""
        if self.finished:
            self.restart()
        self.started = True

    def shoot(self, heading: float, power: float) -> None:
        if self.started:
            self.hole.shoot(heading, power)

    def step(self) -> None:
        self.hole.step()
        state = self.hole.state
        if state.sunk_at is None or self.finished:
            return
        self.hole.say(f"Nice putt — hole {self.number} complete")
        if state.time - state.sunk_at >= NEXT_HOLE_DELAY:
            self.scores.append(state.strokes)
            if self.finished:
                self.events.append(Event("fanfare", self.hole.ball.centre()))
            else:
                self._set_out_hole()
                self.hole.say(NEW_HOLE)

    def snapshot(self) -> RoundState:
        return deepcopy(RoundState(self.started, self.scores, self.hole.state))

    def restore(self, state: RoundState) -> None:
        self.started, self.scores, hole_state = deepcopy(state)
        self._set_out_hole()
        self.hole.state = hole_state

    def carry_on(self, old: Any, level_changed: bool) -> None:
        if len(old.scores) >= len(self.course.holes) and not old.finished:
            return  # the hole that was being played is gone
        self.started, self.scores = old.started, old.scores[: len(self.course.holes)]
        self.assisted = old.assisted or old.total_strokes > 0
        self._set_out_hole()
        self.hole.carry_on(old.hole)

    def check(self) -> str:
        holes = self.course.holes
        return f"{len(holes)} hole{'s' * (len(holes) > 1)}, par {sum(layout.par for layout, _ in holes)}"

    def summary(self) -> str:
        strokes, par = self.hole.state.strokes, self.hole.layout.par
        return f"Hole {self.number}/{len(self.course.holes)} · Strokes {strokes} · Par {par}"
