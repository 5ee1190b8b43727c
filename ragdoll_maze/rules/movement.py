"""Moves the ragdoll for one step: walking, sliding, bumping into walls and touching tiles.

The ragdoll slides about freely, but its middle passes from cell to cell only by the maze's moves().
The solver searches those same moves, so the two cannot disagree.
"""

import math
from typing import TYPE_CHECKING

from common.kinematics import Vec, bounced, slowed
from common.scripting.game_object import Key
from common.simulation import STEP
from ragdoll_maze.entities import ragdoll
from ragdoll_maze.grid import Spot, Way, beside
from ragdoll_maze.maze import forward
from ragdoll_maze.rules import puzzle_play
from ragdoll_maze.rules.state import Trip
from ragdoll_maze.rules.tile_keeper import in_order
from ragdoll_maze.tile import Tile

if TYPE_CHECKING:
    from ragdoll_maze.rules.run import Run

WALL_CLEARANCE = 0.05  # units
SLOWEST_SHUFFLE = 1.0  # units/s; any slower, and its feet make no sound
FASTEST = 200.0  # units/s, whatever a tile does
SOFTEST_BUMP = 1.0  # units/s; anything gentler is only a scrape
GRIP = 18.0  # per second: how quickly a tile that carries the ragdoll gets it up to speed
CENTRING = 7.0  # per second: how quickly that draws it to the middle of its lane
SHOVE = 0.08  # units in a step, at most, that a puzzle maze's walls move the ragdoll
GATE_SHUT = "The gate does not count yet"
NEEDS_MORE = "Collect them all first"


def travel(run: "Run", trip: Trip) -> None:
    """A step of a teleport: draw the ragdoll to where it vanishes, and then put it at its destination."""
    state, doll = run.state, run.doll
    doll.position = doll.position.blended(trip.vanish_at, CENTRING * STEP)
    if state.time - trip.began >= ragdoll.TRIP_TIME:
        doll.position = doll.previous = run.maze.middle(state.spot.cell)
        state.trip = run.target = None
        state.landed = state.time


def walk(run: "Run", push: Vec) -> None:
    doll, spot = run.doll, find_spot(run)
    if run.maze.puzzle:
        puzzle_play.before_walking(run, push)
        if run.state.glide or run.state.trip:
            return
        spot = run.state.spot
    if run.tally:
        run.tally.velocity = doll.velocity
    if spot.way:
        ride(run, spot, spot.way)
    else:
        velocity = slowed(doll.velocity, ragdoll.FRICTION * run.physics.friction)
        if run.tally:
            run.tally.note("friction", velocity)
        doll.velocity = (velocity + push * (ragdoll.ACCELERATION * STEP)).capped(ragdoll.TOP_SPEED)
        if run.state.time % (ragdoll.STRIDE / 2) < STEP and doll.velocity.length > SLOWEST_SHUFFLE:
            run.emit("shuffle", 0.25 * doll.velocity.length / ragdoll.TOP_SPEED)
    for key in run.keys_on(spot.cell):
        if key in run.things and type(run.peek(key)).carry is not Tile.carry:
            run.things[key].carry(run, spot.cell)
    if run.tally:
        run.tally.note("push", doll.velocity)
    run.apply_changes()
    move(run)


def find_spot(run: "Run") -> Spot:
    """The ragdoll's spot, updated in case a mod has moved the ragdoll to another cell."""
    cell = run.maze.cell_at(run.doll.position)
    if cell != run.state.spot.cell and not run.state.trip:
        run.state.spot = run.state.spot._replace(cell=cell, way=None)
        run.state.aim = None
    return run.state.spot


def ride(run: "Run", spot: Spot, way: Way) -> None:
    """Carry the ragdoll along ice or a belt. With a wall ahead, let go in the middle of the cell."""
    ahead = forward(way)
    to_middle = run.maze.middle(spot.cell) - run.doll.position
    sideways = to_middle - ahead * to_middle.dot(ahead)
    carriers = [tile for tile in run.tiles_on(spot.cell) if tile.sends(way)] or [run.maze[spot.cell]]
    wanted = ahead * carriers[-1].speed + sideways * CENTRING
    run.doll.velocity = run.doll.velocity.blended(wanted, GRIP * STEP)
    if to_middle.dot(ahead) <= 0 and way not in run.moves(spot):
        run.state.spot = spot._replace(way=None)


def move(run: "Run") -> None:
    """Move the ragdoll in short hops, so that no speed can take it through a wall."""
    run.doll.velocity = run.doll.velocity.capped(FASTEST)
    hops = 1 + int(run.doll.velocity.length * STEP / (ragdoll.RADIUS / 2))
    for _ in range(hops):
        if run.state.trip or run.state.glide or run.is_over:
            return
        before = run.doll.position
        column, row = find_spot(run).cell
        run.doll.position += run.doll.velocity * (STEP / hops)
        keep_out_of_walls(run)
        # Across and then down, never both at once: there is no cutting a corner between two tiles.
        new_column, new_row = run.maze.cell_at(run.doll.position)
        if new_column != column and not cross(run, (1 if new_column > column else -1, 0)):
            run.doll.position = run.doll.position._replace(x=before.x)
        if new_row != row and not cross(run, (0, 1 if new_row > row else -1)):
            run.doll.position = run.doll.position._replace(z=before.z)
        if not run.state.trip:
            touch_tiles(run)


def cross(run: "Run", way: Way) -> bool:
    """Step into the next cell, if the tiles allow it."""
    state, before = run.state, run.state.spot
    if run.maze.puzzle:  # a crate moves only when it is leant on
        is_free = not (state.trip or state.glide or run.board.is_blocked(beside(before.cell, way)))
        return is_free and puzzle_play.play(run, way)
    after = run.moves(before).get(way)
    if after is None or state.trip:
        return False
    cell = beside(before.cell, way)
    if after.cell != cell:
        run.send_to(after.cell, run.maze.middle(cell))
    state.spot = after
    state.aim = None
    state.moves += 1
    state.found |= dict.fromkeys(after.bag - before.bag, state.time)
    took_effect = state.trip or after.bag != before.bag or (after.way and not before.way)
    if took_effect:
        for tile in run.tiles_on(cell):
            if tile.sound:
                run.emit(tile.sound)
    return True


def keep_out_of_walls(run: "Run") -> None:
    maze, doll, bag = run.maze, run.doll, run.state.spot.bag
    reach = ragdoll.RADIUS + WALL_CLEARANCE
    if all(run.admits(cell, bag) for cell in maze.under(doll.position, reach)):
        return  # a quick answer for the usual case
    near = maze.around(maze.cell_at(doll.position))
    if run.changed_on.get(run.state.spot.cell) and run.state.spot.cell in near:
        near.remove(run.state.spot.cell)  # a door may have shut on the ragdoll, which can still walk out
    walls = [maze.square(cell) for cell in near if not run.admits(cell, bag)]
    # Nearest first: then the joint between two blocks is never felt as a corner.
    for wall in sorted(walls, key=lambda wall: (wall.centre - doll.position).length):
        if contact := wall.contact(doll.position, reach):
            impact = contact.closing_speed(doll.velocity)
            hard = impact > SOFTEST_BUMP
            depth = contact.depth
            if run.maze.puzzle:
                depth = min(depth, SHOVE)  # a door may have shut beside the ragdoll
                hard = hard and run.board.piece_at(maze.cell_at(wall.centre)) is None  # it leans on a crate
            doll.position += contact.normal * depth
            bounce = run.physics.bouncy(ragdoll.BOUNCE) if hard else 0
            doll.velocity = bounced(doll.velocity, contact, bounce)
            if hard:
                run.emit("bump", impact / ragdoll.TOP_SPEED)


def touch_tiles(run: "Run") -> None:
    position, touched = run.doll.position, run.state.touching
    near = run.within_reach(run.maze.cell_at(position))
    run.state.touching = {
        key
        for key in (near - run.maze.roamers if run.safe else near)
        if math.dist(run.place_of(key, run.elapsed), position) < run.peek(key).reach
    }
    for key in sorted(run.state.touching - touched, key=in_order):
        if key in run.things:  # an earlier one may have removed it
            touch(run, key, run.things[key])


def touch(run: "Run", key: Key, tile: Tile) -> None:
    if tile.goal and not run.may_win:
        run.state.touching.remove(key)  # so that it is tried again in the next step
        if not run.saying:
            run.say(NEEDS_MORE if run.maze.needed - run.state.spot.taken else GATE_SHUT)
    else:
        tile.touch(run, tile.cell)
    run.apply_changes()
