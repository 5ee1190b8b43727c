"""A race: two runs through one maze, by one clock. The first ragdoll at a gate wins.

Each player has their own keys, crates, floor and everything else, so neither can spoil the other's maze.
Only the two ragdolls meet: see barging.py.
"""

import math
from copy import copy
from typing import Any, NamedTuple

from common.kinematics import ZERO, Vec
from common.scripting.level import Level
from common.simulation import STEP, Event, Measurement, Physics, Reading, Simulation, Starts
from ragdoll_maze.entities import ragdoll
from ragdoll_maze.grid import Spot
from ragdoll_maze.maze import CELL, Maze, Tile
from ragdoll_maze.race.barging import Racer, barge
from ragdoll_maze.rules import Run
from ragdoll_maze.rules.movement import WALL_CLEARANCE
from ragdoll_maze.rules.state import State

NAMES = ("Duck", "Viking")
COUNTDOWN = 3  # seconds
HEAD_START = 1.0  # seconds after the countdown in which nobody can be knocked over
LOST_TIME = 1.5  # seconds that a player lies there, when a mod's tile has beaten them, before starting again


class RaceState(NamedTuple):
    steps: int
    ended_at: float
    racers: list[Racer]
    runs: list[State]


class Race(Level[Tile], Simulation[RaceState]):
    """The commands are tilt(), lunge(), step_back() and restart(). A player is number 0 or 1."""

    dials = Run.dials

    def __init__(self, solo: Run) -> None:
        """`solo` is the level as one player would have it. It is never played: it only gives the maze."""
        super().__init__(solo.usual)
        self.solo = solo
        self.load_things()  # none: they are in the runs
        self.runs: list[Run] = []
        self.swapped = True  # whether each has the other's side of the start, as in every other race
        self.restart()

    @property
    def maze(self) -> Maze:
        return self.solo.maze

    @property
    def time(self) -> float:
        return self.steps * STEP

    @property
    def elapsed(self) -> float:
        """Seconds on the race's clock, which are negative during the countdown."""
        return min(self.time, self.ended_at) - COUNTDOWN

    @property
    def winners(self) -> list[int]:
        """Nobody yet, one player, or both in a dead heat."""
        return [player for player, run in enumerate(self.runs) if run.state.won]

    @property
    def is_on(self) -> bool:
        return self.elapsed >= 0 and not self.winners

    def restart(self) -> None:
        self.steps = 0
        self.ended_at = math.inf
        self.swapped = not self.swapped
        self.token = object()  # stands for this one race, in the tally
        self.racers = [Racer(safe_until=COUNTDOWN + HEAD_START) for _ in NAMES]
        self.wanted = [ZERO, ZERO]
        self.runs = []
        starts = Starts.count
        for side in self._sides():
            Starts.count = starts  # both count as one start, or the second would clear the first's entities
            run = Run(self.maze, self.solo.seed)
            self.runs.append(run)
            run.tune(self.physics)
            run.doll.position = run.doll.previous = run.doll.position + side
            run.state.elapsed = STEP  # so both clocks run from the start, and both see the same spooks
        self.at_start = [run.snapshot() for run in self.runs]

    def _sides(self) -> tuple[Vec, Vec]:
        """Where the two stand in the start's cell: side by side, and abreast if it is in a corridor."""
        ways = self.maze.moves(Spot(self.maze.starts[0]))
        across = Vec(0, 1) if ways and not any(down for _, down in ways) else Vec(-1, 0)
        side = across * max(0, CELL / 2 - ragdoll.RADIUS - WALL_CLEARANCE) * (-1 if self.swapped else 1)
        return side, side * -1

    def tune(self, physics: Physics) -> None:
        super().tune(physics)
        for run in self.runs:
            run.tune(physics)

    def tilt(self, player: int, direction: Vec) -> None:
        self.wanted[player] = direction

    def lunge(self, player: int) -> None:
        if self.is_on and self.racers[player].can_lunge(self.time):
            self.racers[player].lunged_at = self.time
            self.runs[player].emit("swish", 0.5)
            self.commands += 1

    def step_back(self, player: int) -> None:
        """In a maze with no puzzle to step back in, it is for dead ends only, and leads to the start."""
        run = self.runs[player]
        if self.is_on:
            self.commands += 1
            if run.can_step_back:
                run.step_back()
            elif run.stuck or run.changed or self.maze.beyond_solver:  # a mod's dead end cannot be noticed
                self._start_again(player)

    def _start_again(self, player: int) -> None:
        self.runs[player].restore(self.at_start[player])
        self.racers[player].lost_at = math.inf

    def press(self, key: str) -> bool:
        """A mod's key works in both players' mazes."""
        return self.is_on and any([run.press(key) for run in self.runs])  # noqa: C419 (both must hear it)

    def step(self) -> None:
        if self.elapsed < 0:
            self._count_down()
        else:
            self._race()
        self.steps += 1
        for player, run in enumerate(self.runs):
            self.events += [event._replace(source=(player, event.source)) for event in run.take_events()]

    def _count_down(self) -> None:
        for run in self.runs:
            run.doll.flop(ZERO, self.time, cheering=False)
        if self.steps % round(1 / STEP) == 0:
            self.events.append(Event("tack"))
        if self.steps == round(COUNTDOWN / STEP) - 1:
            self.events.append(Event("boost"))

    def _race(self) -> None:
        barge(self.racers, self.runs, self.time)
        for racer, run, wanted in zip(self.racers, self.runs, self.wanted, strict=True):
            run.tilt(racer.push(wanted, self.time))
            run.step()
        if self.winners:
            self.ended_at = min(self.ended_at, self.time)
        for player, (racer, run) in enumerate(zip(self.racers, self.runs, strict=True)):
            if self.winners:
                run.lose()  # it does nothing to a run that is over
            elif run.is_over:
                racer.lost_at = min(racer.lost_at, self.time)
                if self.time >= racer.lost_at + LOST_TIME:
                    self._start_again(player)

    def readings(self) -> list[Reading]:
        return [run.readings()[0]._replace(name=name) for name, run in zip(NAMES, self.runs, strict=True)]

    def measure(self) -> Measurement:
        both = [run.measure() for run in self.runs]
        return Measurement(self.readings(), [one.dynamics[0] for one in both], sum(one.work for one in both))

    def snapshot(self) -> RaceState:
        racers = [copy(racer) for racer in self.racers]
        return RaceState(self.steps, self.ended_at, racers, [run.snapshot() for run in self.runs])

    def restore(self, state: RaceState) -> None:
        self.steps, self.ended_at = state.steps, state.ended_at
        self.racers = [copy(racer) for racer in state.racers]
        for run, kept in zip(self.runs, state.runs, strict=True):
            run.restore(kept)

    def resume_after_reload(self, old: Any, level_changed: bool) -> None:
        """Each keeps their place if they can. A race that was over is run again."""
        self.solo.resume_after_reload(old.solo, level_changed)
        self.swapped = not old.swapped
        self.restart()
        if old.is_on:
            self.steps = old.steps
            for run, was in zip(self.runs, old.runs, strict=True):
                run.resume_after_reload(was, level_changed)

    def identity(self) -> str:
        return self.solo.identity()

    def summary(self) -> str:
        return "; ".join(f"{name} in {run.summary()}" for name, run in zip(NAMES, self.runs, strict=True))
