"""One run through a maze: moving, bumping into walls, and the clock.

The ragdoll slides about freely, but its middle passes from cell to cell only by the maze's moves().
The solver searches those same moves, so the two cannot disagree.
"""

import math
from copy import deepcopy
from typing import Any

from common.kinematics import ZERO, Vec, bounced, slowed
from common.scripting.game_object import Key
from common.scripting.saving import read_memory, write_memory
from common.scripting.store import Memory
from common.simulation import STEP, Event, Physics, Reading, Simulation, Starts
from ragdoll_maze.entities import ragdoll
from ragdoll_maze.entities.ragdoll import Ragdoll
from ragdoll_maze.grid import Cell, Spot, Way, beside
from ragdoll_maze.maze import Maze, Tile
from ragdoll_maze.rules.state import State, Trip
from ragdoll_maze.rules.tile_keeper import TileKeeper, in_order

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
GATE_SHUT = "The gate does not count yet"
SAME_TILE = str.maketrans(" E", ".G")  # either character of a pair gives a maze that plays the same


class Run(TileKeeper, Simulation[State]):
    """The commands are tilt(), grab(), drag_to(), let_go() and restart()."""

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

    @property
    def stuck(self) -> bool:
        """Whether only a restart can help. Where a mod's tiles are beyond the solver, nobody can tell."""
        if self.is_over or self.maze.beyond_solver or self.changed:
            return False
        return self.maze.solver.steps_left(self.state.spot) is None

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
            self.state.won, self.target, self.doll.velocity = outcome == "won", None, ZERO
            self.emit("fanfare" if self.state.won else "fall")

    def send_to(self, cell: Cell, vanish_at: Vec | None = None) -> None:
        """Whirl the ragdoll away to a cell. It keeps its bag, and the clock runs on."""
        self.state.trip = Trip(vanish_at or self.doll.position, self.state.time)
        self.state.spot = Spot(cell, None, self.state.spot.bag)
        self.doll.velocity, self.target, self.state.aim = ZERO, None, None

    def emit(self, name: str, source: Tile | float | None = None, strength: float = 1.0) -> None:
        """Tell the screen that something has happened. With no tile to flash, the strength comes second."""
        tile, strength = (None, source) if isinstance(source, int | float) else (source, strength)
        self.events.append(Event(name, self.doll.position.at_height(0), strength, tile))

    def step(self) -> None:
        state, doll = self.state, self.doll
        state.time += STEP
        doll.previous, velocity_before = doll.position, doll.velocity
        if not self.is_over:
            self.call("on_step")
            self.apply_changes()
        if not self.is_over:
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
        for key in self.keys_on(spot.cell):
            if key in self.things and type(self.peek(key)).carry is not Tile.carry:
                self.things[key].carry(self, spot.cell)
        self.apply_changes()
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
        carriers = [tile for tile in self.tiles_on(spot.cell) if tile.sends(way)] or [self.maze[spot.cell]]
        wanted = forward * carriers[-1].speed + sideways * CENTRING
        self.doll.velocity = self.doll.velocity.blended(wanted, GRIP * STEP)
        if to_middle.dot(forward) <= 0 and way not in self.moves(spot):
            self.state.spot = spot._replace(way=None)

    def _move(self) -> None:
        """Move the ragdoll in short hops, so that no speed can take it through a wall."""
        self.doll.velocity = self.doll.velocity.capped(FASTEST)
        hops = 1 + int(self.doll.velocity.length * STEP / (ragdoll.RADIUS / 2))
        for _ in range(hops):
            if self.state.trip or self.is_over:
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
        after = self.moves(before).get(way)
        if after is None or state.trip:
            return False
        cell = beside(before.cell, way)
        if after.cell != cell:
            self.send_to(after.cell, self.maze.middle(cell))
        state.spot, state.aim = after, None
        state.moves += 1
        state.found |= dict.fromkeys(after.bag - before.bag, state.time)
        took_effect = state.trip or after.bag != before.bag or (after.way and not before.way)
        for tile in self.tiles_on(cell) if took_effect else ():
            if tile.sound:
                self.emit(tile.sound)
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
        if all(self.admits(cell, bag) for cell in maze.under(doll.position, reach)):
            return  # a quick answer for the usual case
        near = maze.around(maze.cell_at(doll.position))
        if self.changed_on.get(self.state.spot.cell) and self.state.spot.cell in near:
            near.remove(self.state.spot.cell)  # a door may have shut on the ragdoll, which can still walk out
        walls = [maze.square(cell) for cell in near if not self.admits(cell, bag)]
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
        position, touched = self.doll.position, self.state.touching
        near = self.within_reach(self.maze.cell_at(position))
        self.state.touching = {
            key
            for key in (near - self.maze.roamers if self.safe else near)
            if math.dist(self.place_of(key, self.elapsed), position) < self.peek(key).reach
        }
        for key in sorted(self.state.touching - touched, key=in_order):
            if key in self.things:  # an earlier one may have removed it
                self._touch(key, self.things[key])

    def _touch(self, key: Key, tile: Tile) -> None:
        if tile.goal and not self.may_win:
            self.state.touching.remove(key)  # so that it is tried again in the next step
            if not self.saying:
                self.say(GATE_SHUT)
        else:
            tile.touch(self, tile.cell)
        self.apply_changes()

    def snapshot(self) -> State:
        state = deepcopy(self.state)
        state.memory = self.things.snapshot()
        return state

    def restore(self, state: State) -> None:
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
        cell = was.spot.cell if was.trip else old.maze.cell_at(position)

        def same_cell(key: Cell) -> Cell | None:
            return key if old.maze[key].character == self.maze[key].character else None

        read_memory(self.things, write_memory(old.things, whole=False), whole=False, new_key=same_cell)
        self.apply_changes()
        added = [self.things[key] for key in self.things.added]
        on_offer = {tile.gives() for tile in (*self.maze.kinds, *added)}
        found = {thing: time for thing, time in was.found.items() if thing in on_offer}
        spot = Spot(cell, was.spot.way and self.maze[cell].sends(was.spot.way), frozenset(found))
        has_way_out = self.maze.beyond_solver or self.maze.solver.steps_left(spot) is not None
        if not (has_way_out and self.admits(cell, spot.bag)):
            self.restart()
        else:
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
        where = f"beaten {where}" if self.status.outcome == "lost" else where
        return f"{self.maze.name}: the ragdoll is {where}, with {self.state.elapsed:.1f}s on the clock"
