"""A round of golf: the holes of a course one after another, for players who take turns, or for practice."""

from functools import cached_property
from typing import Any, NamedTuple

from common.simulation import STEP, Event, Physics, Progress, Reading, Simulation, Starts
from ramp_rally.entities.ball import GRAVITY
from ramp_rally.rules import progress as autosave
from ramp_rally.rules.hole import Hole, Layout, Obstacle
from ramp_rally.rules.hole_state import READY, HoleSnapshot
from ramp_rally.rules.identity import describe_course
from ramp_rally.rules.progress import MOST_PLAYERS as MOST_PLAYERS

BALL_MASS = 0.046  # kg; only the lab's energies depend on it
MOST_UNDOS = 100
NEXT_HOLE_DELAY = 1.6  # seconds
NEXT_PLAYER_DELAY = 0.9
NEW_HOLE = "New hole — ramps get wilder"


class Course(NamedTuple):
    name: str
    holes: list[tuple[Layout, list[Obstacle]]]
    limit_over_par: int  # the strokes that a hole may take, beyond its par
    things: list[list[Obstacle]]  # on each hole, as the file gives them: a windmill is one, not its parts


class RoundState(NamedTuple):
    started: bool
    party: int
    practice: int | None
    scores: list[int]
    player: int
    has_played: bool
    waited: float
    holes: list[HoleSnapshot]
    undos: tuple[HoleSnapshot, ...]
    steps: int


class Round(Simulation[RoundState]):
    """The commands are tee_off(), shoot(), restart(), set_players(), practise() and undo()."""

    def __init__(self, course: Course, seed: int = 0) -> None:
        super().__init__(Physics(GRAVITY))
        self.course, self.seed = course, seed
        self.party = 1  # the number of players, outside practice
        self.practice: int | None = None  # the number of the hole that is being practised
        self._begin()

    def set_players(self, players: int) -> None:
        """Start a new round."""
        self._count_restart()
        self.party, self.practice = max(1, min(MOST_PLAYERS, players)), None
        self._begin()

    def practise(self, number: int) -> None:
        """Play one hole over and over, alone. A number past the last hole wraps round to the first."""
        self._count_restart()
        self.practice = (number - 1) % len(self.course.holes) + 1
        self._begin()

    def practise_next(self) -> None:
        if self.practice:
            self.practise(self.practice + 1)

    def leave_practice(self) -> None:
        if self.practice:
            self.set_players(self.party)

    def restart(self) -> None:
        self._count_restart()
        self._begin()

    def _count_restart(self) -> None:
        """Starting again counts as a command, so that it replaces the rest of the lab's recording."""
        self.commands += 1

    def _begin(self) -> None:
        self.started = self.assisted = self.practice is not None
        self.scores: list[int] = []  # for each finished hole, the strokes of each player in turn
        self.undos: tuple[HoleSnapshot, ...] = ()  # in practice: how things stood before each shot
        self.steps = 0
        self._set_up_hole()

    def _set_up_hole(self) -> None:
        # Each player has a copy of the hole, so balls never meet. Only one copy runs at a time.
        layout, obstacles = self.course.holes[self.number - 1]
        Starts.note()
        self.holes = [Hole(layout, obstacles, self.events, self.seed) for _ in range(self.players)]
        self._give_turn(0)
        self.tune(self.physics)
        for hole in self.holes:
            if hole.state.message == READY:  # a thing may have said something in on_start()
                hole.state.message = layout.hint or (NEW_HOLE if self.scores else READY)

    def _give_turn(self, player: int) -> None:
        self.player = player  # the current player, counted from 0
        self.has_played = False  # whether the current player has shot in this turn
        self.waited = 0.0  # seconds since the ball came to rest

    def tune(self, physics: Physics) -> None:
        super().tune(physics)
        for hole in self.holes:
            hole.physics = physics

    @property
    def time(self) -> float:
        return self.steps * STEP

    @property
    def on_record(self) -> bool:
        return self.started and not (self.finished or self.assisted)

    @property
    def worth_saving(self) -> bool:
        """Whether a stroke has been played, in a round that is neither over nor practice."""
        begun = bool(self.scores) or any(hole.state.strokes for hole in self.holes)
        return begun and not (self.practice or self.finished)

    def readings(self) -> list[Reading]:
        gravity, readings = self.physics.gravity, []
        for number, hole in enumerate(self.holes, 1):
            ball = hole.ball
            # In flight, `climb` is the mean over the last step, and so half a step out of date.
            climb = ball.climb if ball.grounded else ball.climb - gravity * STEP / 2
            readings.append(
                Reading(
                    f"ball {number}" if self.players > 1 else "ball",
                    ball.position.at_height(ball.height),
                    ball.velocity.at_height(climb),
                    BALL_MASS * (ball.velocity.length**2 + climb**2) / 2,
                    BALL_MASS * gravity * ball.height,
                )
            )
        return readings

    @property
    def players(self) -> int:
        return 1 if self.practice else self.party

    @property
    def hole(self) -> Hole:
        """The current player's copy of the hole."""
        return self.holes[self.player]

    @property
    def number(self) -> int:
        """The number of the hole being played, from 1."""
        return self.practice or min(len(self.scores) // self.players + 1, len(self.course.holes))

    @property
    def finished(self) -> bool:
        return len(self.scores) == len(self.course.holes) * self.players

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

    @property
    def can_shoot(self) -> bool:
        waiting = self.is_done(self.hole) or (self.has_played and self._next_player() != self.player)
        return self.started and self.hole.can_shoot and not waiting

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

    def _next_player(self) -> int | None:
        order = [(self.player + later) % self.players for later in range(1, self.players + 1)]
        return next((player for player in order if not self.is_done(self.holes[player])), None)

    def step(self) -> None:
        hole, state = self.hole, self.hole.state
        hole.step(waiting=not self.started)
        self.steps += 1
        done = self.is_done(hole)
        if state.rolling or self.finished or not (self.has_played or done):
            return
        self.waited += STEP
        if state.sunk_at is not None:
            hole.say(hole.status.verdict or f"Nice putt — hole {self.number} complete")
        elif hole.is_over:
            verdict = hole.status.verdict.removesuffix(".") or "The hole is lost"
            hole.say(f"{verdict} — it counts as {self.limit + 1}")
        elif done:
            hole.say(f"That is the limit of {self.limit} strokes — it counts as {self.limit + 1}")
        if self.waited >= (NEXT_HOLE_DELAY if done else NEXT_PLAYER_DELAY):
            self._pass_turn()

    def _pass_turn(self) -> None:
        player, time = self._next_player(), self.hole.state.time
        if player is None:
            self._finish_hole()
            return
        self._give_turn(player)
        self.hole.state.time = time  # the hazards move on without a jump
        if self.players > 1:
            self.hole.say(f"Player {player + 1} to play")

    def _finish_hole(self) -> None:
        if not self.practice:
            self.commands += 1
            for hole in self.holes:
                self.scores.append(self.limit + 1 if hole.state.sunk_at is None else hole.strokes)
        if self.finished:
            self.events.append(Event("fanfare", self.hole.ball.centre()))
        else:
            self._set_up_hole()

    def snapshot(self) -> RoundState:
        game, turn = (self.started, self.party, self.practice), (self.player, self.has_played, self.waited)
        holes = [hole.snapshot() for hole in self.holes]
        return RoundState(*game, self.scores.copy(), *turn, holes, self.undos, self.steps)

    def restore(self, state: RoundState) -> None:
        self.started, self.party, self.practice = state.started, state.party, state.practice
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
        self.set_players(old.party)
        if old.number > len(self.course.holes) and not old.finished:
            return  # the hole that was being played is gone
        self.started, self.practice, self.steps = old.started, old.practice, old.steps
        self.scores = old.scores[: len(self.course.holes) * self.players]
        self.assisted = old.assisted or bool(old.scores) or any(hole.strokes for hole in old.holes)
        for earlier in old.undos:
            self._set_up_hole()
            autosave.carry_over(old.hole, earlier, self.hole)
            self.undos += (self.hole.snapshot(),)
        self._set_up_hole()
        if old.number == self.number:  # it is not, if a finished course has been made longer
            self.player, self.has_played, self.waited = old.player, old.has_played, old.waited
            for hole, old_hole in zip(self.holes, old.holes, strict=True):
                autosave.carry_over(old_hole, old_hole.snapshot(), hole)

    @cached_property
    def _identity(self) -> str:
        layouts = [layout for layout, _ in self.course.holes]
        return describe_course(self.course.limit_over_par, zip(layouts, self.course.things, strict=True))

    def identity(self) -> str:
        return self._identity

    def progress(self) -> Progress | None:
        return autosave.write(self) if self.worth_saving else None

    def resume(self, progress: Progress) -> None:
        saved = autosave.read(self, progress)
        self.started, self.party, self.practice = True, len(saved.balls), None
        self.scores, self.undos, self.steps = saved.scores, (), saved.steps
        self._set_up_hole()
        self.player, self.has_played, self.waited = saved.player, saved.has_played, saved.waited
        for hole, ball in zip(self.holes, saved.balls, strict=True):
            autosave.put_back(ball, hole)
        self.assisted = saved.assisted or self.physics != self.usual

    def summary(self) -> str:
        strokes, par = self.hole.state.strokes, self.hole.layout.par
        return f"Hole {self.number}/{len(self.course.holes)} · Strokes {strokes} · Par {par}"
