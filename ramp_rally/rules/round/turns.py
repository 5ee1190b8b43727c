"""The players on one hole: whose turn it is, and when all are done. Round adds the course and the scores."""

from abc import abstractmethod
from typing import TypeVar

from common.lab.tally import Tally
from common.simulation import STEP, Dynamics, Measurement, Physics, Reading, Simulation, Starts, climb_angle
from ramp_rally.rules.hole import Hole, Layout, Obstacle
from ramp_rally.rules.round import knocks

MOST_PLAYERS = 4
BALL_MASS = 0.046  # kg; only the lab's energies depend on it
NEXT_HOLE_DELAY = 1.6  # seconds
NEXT_PLAYER_DELAY = 0.9

State = TypeVar("State")


class Turns(Simulation[State]):
    started: bool  # whether Tee Off has been pressed
    knocks: bool  # whether the balls can hit each other

    @property
    @abstractmethod
    def limit(self) -> int:
        """The strokes after which a ball is picked up."""

    @abstractmethod
    def is_done(self, hole: Hole) -> bool:
        """Whether the player with this copy of the hole has finished it."""

    def _start_hole(self, layout: Layout, obstacles: list[Obstacle], players: int, seed: int) -> None:
        Starts.note()
        self.holes = [Hole(layout, obstacles, self.events, seed) for _ in range(players)]  # a copy for each
        self._give_turn(0)
        self.tune(self.physics)

    def _give_turn(self, player: int) -> None:
        self.player = player  # the current player, counted from 0
        self.has_played = False  # whether the current player has shot in this turn
        self.waited = 0.0  # seconds since the balls came to rest

    def tune(self, physics: Physics) -> None:
        super().tune(physics)
        for hole in self.holes:
            hole.physics = physics

    @property
    def hole(self) -> Hole:
        """The current player's copy of the hole."""
        return self.holes[self.player]

    @property
    def can_shoot(self) -> bool:
        waiting = self.is_done(self.hole) or (self.has_played and self._next_player() != self.player)
        return self.started and self.hole.can_shoot and not waiting

    @property
    def is_between_holes(self) -> bool:
        return self.waited > 0 and self._next_player() is None

    def _next_player(self) -> int | None:
        count = len(self.holes)
        order = [(self.player + later) % count for later in range(1, count + 1)]
        return next((player for player in order if not self.is_done(self.holes[player])), None)

    def _step_balls(self) -> bool:
        """Move the current player's ball or, with knocks, all of them. Returns whether any is rolling."""
        self.hole.step(waiting=not self.started)
        if not self.knocks:
            return self.hole.state.rolling
        knocks.step_others(self.holes, self.hole, self.is_done)
        knocks.collide_balls([hole for hole in self.holes if not self.is_done(hole)], self.hole)
        return any(hole.state.rolling for hole in self.holes)

    def _wait_for_next_turn(self, number: int) -> bool:
        """One step of the pause after a turn on hole `number`. Returns whether everyone has finished it."""
        hole, done = self.hole, self.is_done(self.hole)
        if not (self.has_played or done):
            return False
        self.waited += STEP
        if hole.state.sunk_at is not None:
            hole.say(hole.status.verdict or f"Nice putt — hole {number} complete")
        elif hole.is_over:
            verdict = hole.status.verdict.removesuffix(".") or "The hole is lost"
            hole.say(f"{verdict} — it counts as {self.limit + 1}")
        elif done:
            hole.say(f"That is the limit of {self.limit} strokes — it counts as {self.limit + 1}")
        if self.waited < (NEXT_HOLE_DELAY if done else NEXT_PLAYER_DELAY):
            return False
        if (player := self._next_player()) is None:
            return True
        self._give_turn(player)
        self.hole.state.time = hole.state.time  # the hazards move on without a jump
        if len(self.holes) > 1:
            self.hole.say(f"Player {player + 1} to play")
        return False

    def readings(self) -> list[Reading]:
        gravity, readings = self.physics.gravity, []
        for number, hole in enumerate(self.holes, 1):
            ball = hole.ball
            # In flight, `climb` is the mean over the last step, and so half a step out of date.
            climb = ball.climb if ball.grounded else ball.climb - gravity * STEP / 2
            readings.append(
                Reading(
                    f"ball {number}" if len(self.holes) > 1 else "ball",
                    ball.position.at_height(ball.height),
                    ball.velocity.at_height(climb),
                    BALL_MASS * (ball.velocity.length**2 + climb**2) / 2,
                    BALL_MASS * gravity * ball.height,
                )
            )
        return readings

    def measure(self) -> Measurement:
        """Whatever the tallies have not seen was a contact: with the floor, a rail, the club or a ball."""
        readings, dynamics, work = self.readings(), [], 0.0
        for hole, reading in zip(self.holes, readings, strict=True):
            rest = "contact" if hole.tally else ""
            hole.tally = tally = hole.tally or Tally(BALL_MASS)
            forces = tally.forces() | {"weight": (0, -BALL_MASS * self.physics.gravity, 0)}
            dynamics.append(Dynamics(BALL_MASS, climb_angle(reading.velocity), forces, rest))
            work += tally.work
        return Measurement(readings, dynamics, work)
