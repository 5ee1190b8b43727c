"""One run through a maze: moving, bumping into walls, and the clock.

The ragdoll slides about freely, but its middle passes from cell to cell only by the maze's moves().
The solver searches those same moves, so the two cannot disagree.
"""

import math
from copy import deepcopy
from typing import Any

from common.kinematics import ZERO, Vec, bounced, slowed
from common.simulation import STEP, Event, Physics, Reading, Simulation
from ragdoll_maze.entities import ragdoll
from ragdoll_maze.entities.ragdoll import Ragdoll
from ragdoll_maze.grid import Cell, Spot, Way, beside
from ragdoll_maze.maze import Maze
from ragdoll_maze.rules.state import State, Trip

MASS = 20.0  # kg; only the lab's energies depend on it
GRAB_REACH = 1.35  # units from the ragdoll within which a press takes hold of it
PULL = 2.4  # push for each unit between the ragdoll and the pointer; 1 is a key held down
PULL_BRAKE = 0.16  # push against each unit/s of speed, so that it stops at the pointer
LET_GO_SPEED = 0.45  # the share of its speed that it keeps when a drag ends
WALL_CLEARANCE = 0.05  # units
SLOWEST_SHUFFLE = 1.0  # units/s; any slower, and its feet make no sound
FASTEST = 200.0  # units/s, whatever a tile does
SOFTEST_BUMP = 1.0  # units/s; anything gentler is only a scrape
GRIP = 18.0  # per second: how quickly a tile that carries the ragdoll gets it up to speed
CENTRING = 7.0  # per second: how quickly that draws it to the middle of its lane
TRAIL_EVERY = 0.1  # seconds between the places that are noted for a ghost
LONGEST_TRAIL = 36_000  # places
SAME_TILE = str.maketrans(" E", ".G")  # either character of a pair gives a maze that plays the same


class Run(Simulation[State]):
    """The commands are tilt(), grab(), drag_to(), let_go() and restart()."""

    dials = ("friction", "bounce")

    def __init__(self, maze: Maze) -> None:
        super().__init__(Physics(gravity=0))
        self.maze = maze
        self.restart()

    def restart(self) -> None:
        self.start = self.maze.starts[0]
        self.state = State(Ragdoll(self.maze.middle(self.start)), Spot(self.start))
        self.trail: list[Vec] = []  # a record of the run, which has no effect on it
        self.push = ZERO
        self.assisted = False
        self.safe = False  # if True, spooks and other patrols cannot catch the ragdoll
        self.target: Vec | None = None  # where a drag is pulling to

    @property
    def doll(self) -> Ragdoll:
        return self.state.doll

    @property
    def time(self) -> float:
        return self.state.time

    @property
    def on_record(self) -> bool:
        return bool(self.state.elapsed) and not (self.state.won or self.assisted)

    def readings(self) -> list[Reading]:
        position, velocity = self.doll.position, self.doll.velocity
        kinetic = MASS * velocity.length**2 / 2
        return [Reading("ragdoll", position.at_height(0), velocity.at_height(0), kinetic, 0)]

    @property
    def stuck(self) -> bool:
        """Whether only a restart can help."""
        return not self.state.won and self.maze.solver.steps_left(self.state.spot) is None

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

    def send_to(self, cell: Cell, vanish_at: Vec | None = None) -> None:
        """Whirl the ragdoll away to a cell. It keeps its bag, and the clock runs on."""
        self.state.trip = Trip(vanish_at or self.doll.position, self.state.time)
        self.state.spot = Spot(cell, None, self.state.spot.bag)
        self.doll.velocity, self.target, self.state.aim = ZERO, None, None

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
            if state.trip:
                self._travel(state.trip)
            else:
                self._walk(push)
            while len(self.trail) <= min(state.elapsed / TRAIL_EVERY, LONGEST_TRAIL - 1):
                self.trail.append(doll.position)
        doll.flop(doll.velocity - velocity_before, state.time, cheering=state.won)

    def _travel(self, trip: Trip) -> None:
        state, doll = self.state, self.doll
        doll.position = doll.position.blended(trip.vanish_at, CENTRING * STEP)
        if state.time - trip.began >= ragdoll.TRIP_TIME:
            doll.position = doll.previous = self.maze.middle(state.spot.cell)
            state.trip, state.landed, self.target = None, state.time, None

    def _walk(self, push: Vec) -> None:
        doll, spot = self.doll, self._find_spot()
        if spot.way:
            self._ride(spot, spot.way)
        else:
            velocity = slowed(doll.velocity, ragdoll.FRICTION * self.physics.friction)
            doll.velocity = (velocity + push * (ragdoll.ACCELERATION * STEP)).capped(ragdoll.TOP_SPEED)
            if self.state.time % (ragdoll.STRIDE / 2) < STEP and doll.velocity.length > SLOWEST_SHUFFLE:
                self.emit("shuffle", 0.25 * doll.velocity.length / ragdoll.TOP_SPEED)
        self.maze[spot.cell].carry(self, spot.cell)
        self._move()

    def _find_spot(self) -> Spot:
        """The ragdoll's spot, updated in case a mod has moved the ragdoll to another cell."""
        cell = self.maze.cell_at(self.doll.position)
        if cell != self.state.spot.cell and not self.state.trip:
            self.state.spot, self.state.aim = Spot(cell, None, self.state.spot.bag), None
        return self.state.spot

    def _ride(self, spot: Spot, way: Way) -> None:
        """Carry the ragdoll along ice or a belt. With a wall ahead, let go in the middle of the cell."""
        forward, to_middle = Vec(way[0], -way[1]), self.maze.middle(spot.cell) - self.doll.position
        sideways = to_middle - forward * to_middle.dot(forward)
        wanted = forward * self.maze[spot.cell].speed + sideways * CENTRING
        self.doll.velocity = self.doll.velocity.blended(wanted, GRIP * STEP)
        if to_middle.dot(forward) <= 0 and way not in self.maze.moves(spot):
            self.state.spot = spot._replace(way=None)

    def _move(self) -> None:
        """Move the ragdoll in short hops, so that no speed can take it through a wall."""
        self.doll.velocity = self.doll.velocity.capped(FASTEST)
        hops = 1 + int(self.doll.velocity.length * STEP / (ragdoll.RADIUS / 2))
        for _ in range(hops):
            if self.state.trip:
                return
            before, (column, row) = self.doll.position, self._find_spot().cell
            self.doll.position += self.doll.velocity * (STEP / hops)
            self._keep_out_of_walls()
            # Across and then down, never both at once: there is no cutting a corner between two tiles.
            new_column, new_row = self.maze.cell_at(self.doll.position)
            if new_column != column and not self._cross((1 if new_column > column else -1, 0)):
                self.doll.position = self.doll.position._replace(x=before.x)
            if new_row != row and not self._cross((0, 1 if new_row > row else -1)):
                self.doll.position = self.doll.position._replace(z=before.z)
            if not self.state.trip:
                self._touch_tiles()

    def _cross(self, way: Way) -> bool:
        """Step into the next cell, if the tiles allow it."""
        state, before = self.state, self.state.spot
        after = self.maze.moves(before).get(way)
        if after is None or state.trip:
            return False
        cell = beside(before.cell, way)
        if after.cell != cell:
            self.send_to(after.cell, self.maze.middle(cell))
        state.spot, state.aim = after, None
        state.moves += 1
        state.found |= dict.fromkeys(after.bag - before.bag, state.time)
        if self.maze[cell].sound and (
            state.trip or after.bag != before.bag or (after.way and not before.way)
        ):
            self.emit(self.maze[cell].sound)
        return True

    def _total_push(self) -> Vec:
        """The push of the keys and the drag together. It is capped, so that times can be compared."""
        if self.target is None:
            return self.push
        pull = (self.target - self.doll.position) * PULL - self.doll.velocity * PULL_BRAKE
        return (self.push + pull.capped(1)).capped(1)

    def _keep_out_of_walls(self) -> None:
        maze, doll, bag = self.maze, self.doll, self.state.spot.bag
        reach = ragdoll.RADIUS + WALL_CLEARANCE
        if all(maze[cell].admits(bag) for cell in maze.under(doll.position, reach)):
            return  # a quick answer for the usual case
        near = maze.around(maze.cell_at(doll.position))
        walls = [maze.square(cell) for cell in near if not maze[cell].admits(bag)]
        # Nearest first: then the joint between two blocks is never felt as a corner.
        for wall in sorted(walls, key=lambda wall: (wall.centre - doll.position).length):
            if contact := wall.contact(doll.position, reach):
                impact = contact.closing_speed(doll.velocity)
                hard = impact > SOFTEST_BUMP
                doll.position += contact.normal * contact.depth
                bounce = self.physics.bouncy(ragdoll.BOUNCE) if hard else 0
                doll.velocity = bounced(doll.velocity, contact, bounce)
                if hard:
                    self.emit("bump", impact / ragdoll.TOP_SPEED)

    def _touch_tiles(self) -> None:
        maze, position, elapsed = self.maze, self.doll.position, self.state.elapsed
        near = maze.within_reach.get(maze.cell_at(position), set())
        if self.safe:
            near = near - maze.roamers
        touching = [
            cell
            for cell in sorted(near)
            if math.dist(maze[cell].place(maze, cell, elapsed), position) < maze[cell].reach
        ]
        for cell in touching:
            if cell not in self.state.touching:
                maze[cell].touch(self, cell)
        self.state.touching = set(touching)

    def snapshot(self) -> State:
        return deepcopy(self.state)

    def restore(self, state: State) -> None:
        self.state = deepcopy(state)
        self.target = None
        del self.trail[1 + int(state.elapsed / TRAIL_EVERY) :]

    def resume_after_reload(self, old: Any, level_changed: bool) -> None:
        """The ragdoll keeps its cell and its bag, if that is still floor with a way out."""
        was, position = old.state, Vec(*old.doll.position)
        if not was.elapsed or not math.isfinite(position.length) or (was.won and level_changed):
            return
        cell = was.spot.cell if was.trip else old.maze.cell_at(position)
        on_offer = {tile.gives() for tile in self.maze.kinds}
        found = {thing: time for thing, time in was.found.items() if thing in on_offer}
        spot = Spot(cell, was.spot.way and self.maze[cell].sends(was.spot.way), frozenset(found))
        if self.maze[cell].admits(spot.bag) and self.maze.solver.steps_left(spot) is not None:
            off_middle = ZERO if was.trip else position - Vec(*old.maze.middle(cell))
            doll = Ragdoll(self.maze.middle(cell) + off_middle)
            self.state = State(
                doll, spot, was.time, was.elapsed, was.won, found=found, round=self.state.round
            )
            self.assisted = True

    def identity(self) -> str:
        drawn = "\n".join("".join(tile.character for tile in row) for row in self.maze.rows)
        return drawn.translate(SAME_TILE)

    def summary(self) -> str:
        column, row = self.maze.cell_at(self.doll.position)
        where = "out" if self.state.won else f"at column {column}, row {row}"
        return f"{self.maze.name}: the ragdoll is {where}, with {self.state.elapsed:.1f}s on the clock"
