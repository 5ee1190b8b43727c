"""One run through a maze: the player's commands, the clock, and snapshots. See movement.py for walking."""

import math
from copy import deepcopy
from typing import Any

from common.kinematics import ZERO, Vec
from common.lab.tally import Tally
from common.scripting.saving import read_memory, write_memory
from common.scripting.store import Memory
from common.simulation import (
    AT_REST,
    STEP,
    Dynamics,
    Event,
    Measurement,
    Physics,
    Reading,
    Simulation,
    Starts,
)
from ragdoll_maze.entities import ragdoll
from ragdoll_maze.entities.ragdoll import Ragdoll
from ragdoll_maze.grid import Cell, Spot
from ragdoll_maze.maze import Maze, Tile
from ragdoll_maze.rules import puzzle_play
from ragdoll_maze.rules.board_keeper import BoardKeeper
from ragdoll_maze.rules.movement import travel, walk
from ragdoll_maze.rules.state import State, Trip

MASS = 20.0  # kg; only the lab's figures depend on it
GRAB_REACH = 1.35  # units from the ragdoll within which a press takes hold of it
PULL = 2.4  # push for each unit between the ragdoll and the pointer; 1 is a key held down
PULL_BRAKE = 0.16  # push against each unit/s of speed, so that it stops at the pointer
LET_GO_SPEED = 0.45  # the share of its speed that it keeps when a drag ends
TRAIL_EVERY = 0.1  # seconds between the places that are noted for a ghost
LONGEST_TRAIL = 36_000  # places
SAME_TILE = str.maketrans(" E", ".G")  # either character of a pair gives a maze that plays the same


class Run(BoardKeeper, Simulation[State]):
    """The commands are tilt(), grab(), drag_to(), let_go(), step_back() and restart()."""

    dials = ("friction", "bounce")

    def __init__(self, maze: Maze, seed: int = 0) -> None:
        super().__init__(Physics(gravity=0))
        self.maze, self.seed = maze, seed
        self.restart()

    def restart(self) -> None:
        self.start = self.maze.starts[0]
        self.state = State(Ragdoll(self.maze.middle(self.start)), Spot(self.start))
        self.trail: list[Vec] = []  # a record of the run, which has no effect on it
        self.push = ZERO
        self.assisted = False
        self.safe = False  # if True, spooks and other patrols cannot catch the ragdoll
        self.target: Vec | None = None  # where a drag is pulling to
        self.tally: Tally | None = None  # only while the lab is measuring
        self.lay_tiles()
        Starts.note()
        self.start_things()
        self.apply_changes()

    @property
    def doll(self) -> Ragdoll:
        return self.state.doll

    @property
    def time(self) -> float:
        return self.state.time

    @property
    def elapsed(self) -> float:
        return self.state.elapsed

    @property
    def is_over(self) -> bool:
        return self.state.won or bool(self.status.outcome)

    @property
    def on_record(self) -> bool:
        return bool(self.state.elapsed) and not (self.is_over or self.assisted)

    def readings(self) -> list[Reading]:
        position, velocity = self.doll.position, self.doll.velocity
        kinetic = MASS * velocity.length**2 / 2
        return [Reading("ragdoll", position.at_height(0), velocity.at_height(0), kinetic, 0)]

    def measure(self) -> Measurement:
        """Whatever the tally has not seen was a contact, as with a wall."""
        rest = "contact" if self.tally else ""
        self.tally = tally = self.tally or Tally(MASS)
        velocity = self.doll.velocity
        angle = math.degrees(math.atan2(velocity.z, velocity.x)) if velocity.length > AT_REST else 0
        return Measurement(self.readings(), [Dynamics(MASS, angle, tally.forces(), rest)], tally.work)

    @property
    def stuck(self) -> bool:
        """Whether only a restart can help. Where a mod's tiles are beyond the solver, nobody can tell."""
        if self.is_over or self.maze.beyond_solver or self.changed:
            return False
        if self.maze.puzzle:
            return not self.chasers and self.maze.puzzle.is_dead_end(self.state.spot)  # a catch would free it
        return self.maze.solver.steps_left(self.state.spot) is None

    @property
    def can_step_back(self) -> bool:
        return bool(self.state.steps_back) and not self.is_over

    def step_back(self) -> None:
        if self.can_step_back:
            puzzle_play.step_back(self)

    @property
    def size(self) -> float:
        """The ragdoll's scale: it shrinks from 1 to 0 as it is whirled away, and then grows back."""
        state = self.state
        if state.trip:
            return max(0.0, 1 - (state.time - state.trip.began) / ragdoll.TRIP_TIME)
        return min(1.0, 2 * (state.time - state.landed) / ragdoll.TRIP_TIME)

    def has_held(self, thing: str) -> float:
        """The seconds since something was picked up; 0 if it has not been."""
        return self.state.time - self.state.found.get(thing, self.state.time)

    def tilt(self, direction: Vec) -> None:
        """Push this way until told otherwise."""
        self.push = direction.capped(1)

    def can_grab(self, point: Vec) -> bool:
        return not self.is_over and (point - self.doll.position).length <= GRAB_REACH

    def grab(self, point: Vec) -> None:
        if self.can_grab(point):
            self.target = point

    def drag_to(self, point: Vec) -> None:
        if self.target is not None:
            self.target = point

    def let_go(self) -> None:
        if self.target is not None:
            self.target = None
            self.doll.velocity *= LET_GO_SPEED

    def _end(self, outcome: str, message: str) -> None:
        if not self.is_over:
            super()._end(outcome, message)
            self.state.won = outcome == "won"
            self.target = None
            self.doll.velocity = ZERO
            self.emit("fanfare" if self.state.won else "fall")

    def send_to(self, cell: Cell, vanish_at: Vec | None = None, keep_glide: bool = False) -> None:
        """Whirl the ragdoll away to a cell. It keeps its bag, and the clock runs on.

        A trip to the start also puts the crates and the like back, so that it cannot trap the ragdoll.
        """
        state = self.state
        if cell == self.start:
            state.spot = Spot(cell, None, state.spot.bag, state.spot.taken)
        else:
            state.spot = state.spot._replace(cell=cell, way=None)
        if not keep_glide:
            state.glide = None
        state.trip = Trip(vanish_at or self.doll.position, state.time)
        state.next_tick = math.inf
        state.aim = self.target = None
        self.doll.velocity = ZERO

    def emit(self, name: str, source: Tile | float | None = None, strength: float = 1.0) -> None:
        """Tell the screen that something has happened. With no tile to flash, the strength comes second."""
        if isinstance(source, int | float):
            strength, source = source, None
        self.events.append(Event(name, self.doll.position.at_height(0), strength, source))

    def step(self) -> None:
        state, doll = self.state, self.doll
        state.time += STEP
        self.tally = self.tally and self.tally.next_step()
        doll.previous = doll.position
        velocity_before = doll.velocity
        if not self.is_over:
            self.call("on_step")
            self.apply_changes()
        if not self.is_over:
            push = self._total_push()
            if state.elapsed or push != ZERO:
                state.elapsed += STEP
            if state.glide:
                puzzle_play.glide(self, state.glide)
            elif state.trip:
                travel(self, state.trip)
            else:
                walk(self, push)
            while len(self.trail) <= min(state.elapsed / TRAIL_EVERY, LONGEST_TRAIL - 1):
                self.trail.append(doll.position)
        doll.flop(doll.velocity - velocity_before, state.time, cheering=state.won)

    def _total_push(self) -> Vec:
        """The push of the keys and the drag together. It is capped, so that times can be compared."""
        if self.target is None:
            return self.push
        pull = (self.target - self.doll.position) * PULL - self.doll.velocity * PULL_BRAKE
        return (self.push + pull.capped(1)).capped(1)

    def snapshot(self) -> State:
        state = deepcopy(self.state)
        state.memory = self.things.snapshot()
        return state

    def restore(self, state: State) -> None:
        if state.time != self.time:
            self.tally = None
        self.state = deepcopy(state, {id(state.memory): None})  # all but the memory, which is never copied
        self.things.restore(state.memory or Memory())
        self.apply_changes()
        self.target = None
        del self.trail[1 + int(state.elapsed / TRAIL_EVERY) :]

    def resume_after_reload(self, old: Any, level_changed: bool) -> None:
        """The ragdoll keeps its cell and its bag, if that is still floor with a way out."""
        was, position = old.state, Vec(*old.doll.position)
        if not was.elapsed or not math.isfinite(position.length) or (old.is_over and level_changed):
            return
        cell = was.spot.cell if was.trip or was.glide else old.maze.cell_at(position)

        def same_cell(key: Cell) -> Cell | None:
            return key if old.maze[key].character == self.maze[key].character else None

        read_memory(self.things, write_memory(old.things, whole=False), whole=False, new_key=same_cell)
        self.apply_changes()
        added = [self.things[key] for key in self.things.added]
        on_offer = {tile.gives() for tile in (*self.maze.kinds, *added)}
        found = {thing: time for thing, time in was.found.items() if thing in on_offer}
        spot = Spot(cell, was.spot.way and self.maze[cell].sends(was.spot.way), frozenset(found))
        if self.maze.puzzle:  # on another map, the crates' places would mean nothing
            spot = Spot(*was.spot)
            fits = self.identity() == old.identity()
        else:
            has_way_out = self.maze.beyond_solver or self.maze.solver.steps_left(spot) is not None
            fits = bool(has_way_out) and self.admits(cell, spot.bag)
        if not fits:
            self.restart()
        else:
            off_middle = ZERO if was.trip or was.glide else position - Vec(*old.maze.middle(cell))
            doll = Ragdoll(self.maze.middle(cell) + off_middle)
            number = self.state.round
            self.state = State(doll, spot, was.time, was.elapsed, was.won, found=found, round=number)
            self.state.steps_back = tuple(Spot(*earlier) for earlier in was.steps_back if self.maze.puzzle)
            self.assisted = True

    def identity(self) -> str:
        return self.maze.drawn.translate(SAME_TILE)

    def summary(self) -> str:
        column, row = self.maze.cell_at(self.doll.position)
        where = "out" if self.state.won else f"at column {column}, row {row}"
        if self.status.outcome == "lost":
            where = f"beaten {where}"
        return f"{self.maze.name}: the ragdoll is {where}, with {self.state.elapsed:.1f}s on the clock"
