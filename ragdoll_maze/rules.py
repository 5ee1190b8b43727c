"""One run through a maze: moving, bumping into walls, and the clock."""

import math
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from common.kinematics import ZERO, Vec, bounced, slowed
from common.simulation import STEP, Event, Simulation
from ragdoll_maze.entities import ragdoll
from ragdoll_maze.entities.ragdoll import Ragdoll
from ragdoll_maze.maze import Cell, Maze

GRAB_REACH = 1.35  # units from the ragdoll within which a press takes hold of it
PULL = 2.4  # push for each unit between the ragdoll and the pointer; 1 is a key held down
PULL_BRAKE = 0.16  # push against each unit/s of speed, so that it stops at the pointer
LET_GO_SPEED = 0.45  # the share of its speed that it keeps when a drag ends
WALL_CLEARANCE = 0.05  # units
SLOWEST_SHUFFLE = 1.0  # units/s; any slower, and its feet make no sound
FASTEST = 200.0  # units/s, whatever a tile does
SOFTEST_BUMP = 1.0  # units/s; anything gentler is only a scrape


@dataclass
class State:
    doll: Ragdoll
    time: float = 0.0  # seconds since the maze appeared
    elapsed: float = 0.0  # seconds on the player's clock, which starts at the first move
    won: bool = False
    touching: set[Cell] = field(default_factory=set)


class Run(Simulation[State]):
    """The commands are tilt(), grab(), drag_to(), let_go() and restart()."""

    def __init__(self, maze: Maze) -> None:
        super().__init__()
        self.maze = maze
        self.start = next(cell for cell, tile in maze.tiles() if tile.start)
        self.restart()

    def restart(self) -> None:
        self.state = State(Ragdoll(self.maze.middle(self.start)))
        self.push = ZERO
        self.assisted = False
        self.target: Vec | None = None  # where a drag is pulling to

    @property
    def doll(self) -> Ragdoll:
        return self.state.doll

    def tilt(self, direction: Vec) -> None:
        """Push this way until told otherwise."""
        self.push = direction.capped(1)

    def can_grab(self, point: Vec) -> bool:
        return not self.state.won and (point - self.doll.position).length <= GRAB_REACH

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

    def win(self) -> None:
        self.state.won = True
        self.target = None
        self.doll.velocity = ZERO
        self.emit("fanfare")

    def emit(self, name: str, strength: float = 1.0) -> None:
        self.events.append(Event(name, self.doll.position.at_height(0), strength))

    def step(self) -> None:
        state, doll = self.state, self.doll
        state.time += STEP
        doll.previous, velocity_before = doll.position, doll.velocity
        if not state.won:
            push = self._total_push()
            if state.elapsed or push != ZERO:
                state.elapsed += STEP
            velocity = slowed(doll.velocity, ragdoll.FRICTION) + push * (ragdoll.ACCELERATION * STEP)
            doll.velocity = velocity.capped(ragdoll.TOP_SPEED)
            cell = self.maze.cell_at(doll.position)
            self.maze[cell].carry(self, cell)
            self._move()
            if state.time % (ragdoll.STRIDE / 2) < STEP and doll.velocity.length > SLOWEST_SHUFFLE:
                self.emit("shuffle", 0.25 * doll.velocity.length / ragdoll.TOP_SPEED)
        doll.flop(doll.velocity - velocity_before, state.time, cheering=state.won)

    def _move(self) -> None:
        """In short hops, so that no speed that a mod gives it can take it through a wall."""
        self.doll.velocity = self.doll.velocity.capped(FASTEST)
        hops = 1 + int(self.doll.velocity.length * STEP / (ragdoll.RADIUS / 2))
        for _ in range(hops):
            self.doll.position += self.doll.velocity * (STEP / hops)
            self._keep_out_of_walls()
            self._touch_tiles()

    def _total_push(self) -> Vec:
        """A drag pushes just as the keys do, and no harder, so that times can be compared."""
        if self.target is None:
            return self.push
        pull = (self.target - self.doll.position) * PULL - self.doll.velocity * PULL_BRAKE
        return (self.push + pull.capped(1)).capped(1)

    def _keep_out_of_walls(self) -> None:
        maze, doll = self.maze, self.doll
        walls = [maze.square(cell) for cell in maze.around(maze.cell_at(doll.position)) if maze[cell].solid]
        # Nearest first: then the joint between two blocks is never felt as a corner.
        for wall in sorted(walls, key=lambda wall: (wall.centre - doll.position).length):
            if contact := wall.contact(doll.position, ragdoll.RADIUS + WALL_CLEARANCE):
                impact = contact.closing_speed(doll.velocity)
                hard = impact > SOFTEST_BUMP
                doll.position += contact.normal * contact.depth
                doll.velocity = bounced(doll.velocity, contact, ragdoll.BOUNCE if hard else 0)
                if hard:
                    self.emit("bump", impact / ragdoll.TOP_SPEED)

    def _touch_tiles(self) -> None:
        maze, position = self.maze, self.doll.position
        near = [cell for cell in maze.around(maze.cell_at(position)) if maze[cell].reach]
        touching = [cell for cell in near if (maze.middle(cell) - position).length < maze[cell].reach]
        for cell in touching:
            if cell not in self.state.touching:
                maze[cell].touch(self, cell)
        self.state.touching = set(touching)

    def snapshot(self) -> State:
        return deepcopy(self.state)

    def restore(self, state: State) -> None:
        self.state = deepcopy(state)
        self.target = None

    def carry_on(self, old: Any, level_changed: bool) -> None:
        """The ragdoll keeps its cell, if that is still floor with a way out."""
        was, position = old.state, Vec(*old.doll.position)
        if not was.elapsed or not math.isfinite(position.length) or (was.won and level_changed):
            return
        cell = old.maze.cell_at(position)
        if not self.maze[cell].solid and self.maze.route(cell):
            doll = Ragdoll(self.maze.middle(cell) + (position - old.maze.middle(cell)))
            self.state = State(doll, was.time, was.elapsed, was.won)
            self.assisted = True

    def check(self) -> str:
        steps = len(self.maze.route(self.start)) - 1
        return f"{self.maze.columns}×{len(self.maze.rows)}, {steps} steps to the goal"

    def summary(self) -> str:
        column, row = self.maze.cell_at(self.doll.position)
        where = "out" if self.state.won else f"at column {column}, row {row}"
        return f"{self.maze.name}: the ragdoll is {where}, with {self.state.elapsed:.1f}s on the clock"
