"""Plays a maze by the real rules, with no more than a player's four keys.

It follows the solver. Where that gets it caught, it takes the move back, and tries waiting or stepping aside.
"""

import heapq
import itertools
from typing import TYPE_CHECKING

from common.kinematics import ZERO, Vec
from common.simulation import STEP
from ragdoll_maze.grid import Way, beside
from ragdoll_maze.state import State

if TYPE_CHECKING:
    from ragdoll_maze.rules import Run

NEAR = 0.5  # units from a cell's middle at which it turns for the next
IN_LINE = 0.25  # units off to one side that it does not bother to correct
PAUSE = 0.4  # seconds that it waits at a time: about as long as a step takes
PATIENCE = 5.0  # seconds for one cell, after which it must be stuck
STEP_WORTH = 1.0  # seconds that it would give to be one step nearer the goal
TRIES, TRIES_A_STEP = 1500, 4  # moves that it tries before it gives up


def keys_toward(run: "Run", point: Vec) -> Vec:
    return Vec(*((gap > IN_LINE) - (gap < -IN_LINE) for gap in point - run.doll.position))


def go(run: "Run", way: Way) -> None:
    """Walk into the next cell, and go along with whatever happens until it is free to choose again."""
    maze, state, cell = run.maze, run.state, run.state.spot.cell
    aim, deadline = beside(cell, way), state.time + PATIENCE
    while not state.won and state.time < deadline and not run.stuck:
        run.tilt(keys_toward(run, maze.middle(aim)))
        run.step()
        if state.spot.cell != cell or state.trip:
            aim = cell = state.spot.cell
            deadline = state.time + PATIENCE
        is_free = aim == cell and not (state.trip or state.spot.way)
        if is_free and (maze.middle(cell) - run.doll.position).length < NEAR:
            return


def wait(run: "Run") -> None:
    for _ in range(round(PAUSE / STEP)):
        run.tilt(ZERO if run.state.elapsed else Vec(0, 1))  # a tap starts the clock
        run.step()


def play(run: "Run") -> bool:
    """Returns whether it got out. If so, the run is left as it was at the gate."""
    order = itertools.count()  # settles ties
    choices: list[tuple[float, int, State, Way | None]] = []
    planned = set()  # spots, each with the moment of setting off for it: one try at each is enough
    for _ in range(TRIES + TRIES_A_STEP * len(run.maze.best_route)):
        state = run.state
        if state.won:
            return True
        for way, spot in [*run.maze.moves(state.spot).items(), (None, state.spot)]:
            plan, steps = (spot, round(state.elapsed / PAUSE)), run.maze.solver.steps_left(spot)
            if steps is not None and plan not in planned and not state.trip:
                planned.add(plan)
                heapq.heappush(choices, (state.elapsed + steps * STEP_WORTH, next(order), state, way))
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
