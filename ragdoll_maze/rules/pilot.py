"""Plays a maze by the real rules, with no more than a player's four keys.

Bots and searches walk by set_off() and hold_keys(). For --check, play() follows the solver: where that gets
it caught, it takes the move back, and tries waiting or stepping aside.
"""

import heapq
import itertools
import math
from typing import TYPE_CHECKING

from common.kinematics import ZERO, Vec
from common.simulation import STEP
from ragdoll_maze.grid import STAY, Way, beside
from ragdoll_maze.rules.state import Aim, State

if TYPE_CHECKING:
    from ragdoll_maze.rules.run import Run

NEAR = 0.5  # units from a cell's middle at which it turns for the next
IN_LINE = 0.25  # units off to one side that it does not bother to correct
PAUSE = 0.4  # seconds that it waits at a time: about as long as a step takes
PATIENCE = 5.0  # seconds allowed for one cell, after which the ragdoll counts as stuck
BUMP = 0.3  # seconds that it pushes against a wall
STEP_WORTH = 1.0  # seconds; the search's estimate of the time for each step that is left
PUZZLE_STEP_WORTH = 2.0  # the same in a puzzle maze, where a step may be a push or a flight
TRIES, TRIES_A_STEP = 1500, 4  # moves that it tries before it gives up


def keys_toward(run: "Run", point: Vec) -> Vec:
    """The keys to hold down, as -1, 0 or 1 along each axis."""
    x, z = point - run.doll.position
    return Vec((x > IN_LINE) - (x < -IN_LINE), (z > IN_LINE) - (z < -IN_LINE))


def set_off(run: "Run", way: Way) -> None:
    """Make for the next cell, or bump into the wall that is there. On ice or a belt there is no choice."""
    state = run.state
    way = state.spot.way or way
    seconds = PATIENCE if way in run.moves(state.spot) else BUMP
    state.aim = Aim(beside(state.spot.cell, way), state.time + seconds)


def hold_keys(run: "Run") -> None:
    """Steer towards the cell that set_off() chose, or the middle of this one. Call it before each step."""
    state = run.state
    if state.aim and state.time >= state.aim.until:
        state.aim = None
    keys = keys_toward(run, run.maze.middle(state.aim.cell if state.aim else state.spot.cell))
    run.tilt(ZERO if state.glide else keys)


def can_choose(run: "Run") -> bool:
    """Whether the ragdoll has arrived in a cell, and has not yet set off for the next."""
    state = run.state
    if state.aim or state.trip or state.glide or run.is_over:
        return False
    if state.spot.way:
        return state.spot.way in run.moves(state.spot)  # if not, it is about to be let go
    return math.dist(run.maze.middle(state.spot.cell), run.doll.position) < NEAR


def go(run: "Run", way: Way) -> None:
    """Walk into the next cell, and go along with whatever happens until it is free to choose again."""
    state = run.state
    set_off(run, way)
    cell, deadline = state.spot.cell, state.time + PATIENCE
    while not run.is_over and state.time < deadline and not run.stuck:
        hold_keys(run)
        run.step()
        if state.spot.cell != cell or state.trip:
            cell, deadline = state.spot.cell, state.time + PATIENCE
        if not state.spot.way and can_choose(run):
            return


def wait(run: "Run") -> None:
    """Stand still for a moment; in a maze that ticks, until the next tick."""
    if run.maze.tickers and run.state.elapsed:
        ticked = run.state.changed_at
        while run.state.changed_at == ticked and not (run.is_over or run.state.trip or run.safe):
            hold_keys(run)
            run.step()
        return
    for _ in range(round(PAUSE / STEP)):
        run.tilt(ZERO if run.state.elapsed else Vec(0, 1))  # a tap starts the clock
        run.step()


def play(run: "Run") -> bool:
    """Play the maze by a best-first search. Returns whether the ragdoll got out."""
    order = itertools.count()  # settles ties
    choices: list[tuple[float, int, State, Way | None]] = []
    solver = run.maze.puzzle or run.maze.solver
    worth = PUZZLE_STEP_WORTH if run.maze.puzzle else STEP_WORTH
    planned = set()  # spots, each with the moment of setting off for it: one try at each is enough
    for _ in range(TRIES + TRIES_A_STEP * len(run.maze.best_route)):
        state = run.snapshot()
        if state.won:
            return True
        waited = run.board_at(state.spot)
        waited.step(STAY)
        for way, spot in [*run.moves(state.spot).items(), (None, waited.spot)]:
            plan = (spot, round(state.elapsed / PAUSE))
            steps = solver.steps_left(spot)
            if steps is not None and plan not in planned and not (state.trip or run.is_over):
                planned.add(plan)
                heapq.heappush(choices, (state.elapsed + steps * worth, next(order), state, way))
        if not choices:
            break
        *_, state, way = heapq.heappop(choices)
        run.restore(state)
        if way:
            go(run, way)
        else:
            wait(run)
        run.events.clear()
    return run.state.won
