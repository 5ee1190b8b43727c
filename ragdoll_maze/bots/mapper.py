"""A maze bot that draws a map as it goes, and finishes every campaign maze that needs no crate.

At each cell it notes what it sees, and then searches its map for the nearest thing that it has not tried.
It has no rules for ice, belts, portals or springboards: it tries them, and remembers where it ends up.

Try it: set AHEAD to 0, and watch it in Night watch. Or teach it to push crates.
"""

import random
from typing import NamedTuple

from ragdoll_maze.bot_view import Kind, View
from ragdoll_maze.grid import Cell

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
AVOID = {"wall", "pit", "spook", "crate", "bars"}
# A step on to one of these ends there. Any other tile might carry the ragdoll somewhere else.
PLAIN = {"floor", "start", "gate", "candle", "coin", "key", "door", "timer", "timer door", "crumbling"}
AHEAD = 2  # cells in front of a spook that are dangerous

Move = tuple[Cell, str]  # a cell, and the direction to go from it


class State(NamedTuple):
    """All that matters about one moment. The search imagines these."""

    cell: Cell
    timer: int = 0  # steps until the timed doors shut
    taken: frozenset[Cell] = frozenset()  # the coins and keys that it has
    holes: frozenset[Cell] = frozenset()  # floor that has crumbled


tiles: dict[Cell, Kind] = {}  # the map, as it was first seen
visited: set[Cell] = set()
locked: dict[Cell, frozenset[str]] = {}  # doors, each with the keys that did not open it
leads_to: dict[Move, Cell] = {}  # where each slide, ride or jump has ended
mistakes: set[tuple[State, str]] = set()  # moves after which there was no way out
earlier: dict[object, State] = {}  # to tell where an undo has taken it
spooks: dict[Cell, list[str]] = {}  # those in sight, each with the directions that it may be going in
plan: list[Move] = []  # the moves that it means to make next
now = State((0, 0))
last_move = (now, "")  # the state that it last had a choice in, and its answer


def beside(cell: Cell, direction: str) -> Cell:
    across, down = STEPS.get(direction, (0, 0))
    return cell[0] + across, cell[1] + down


def after(state: State, cell: Cell) -> State:
    """The state after a step to a cell."""
    kind = tiles[cell]
    return State(
        cell,
        2 * int(kind.character) if kind == "timer" else max(0, state.timer - 1),
        state.taken | {cell} if kind in ("coin", "key") else state.taken,
        state.holes | {state.cell} if tiles[state.cell] == "crumbling" else state.holes,
    )


def look(view: View) -> None:
    """Add to the map, and work out which way each spook is going."""
    global spooks
    tiles.setdefault(view.cell, view.tile)
    visited.add(view.cell)
    for direction, kind in view.tiles.items():
        tiles.setdefault(beside(view.cell, direction), kind)
        if kind == "door" and direction not in view.open:
            locked[beside(view.cell, direction)] = view.bag
    left = spooks.keys() - view.spooks  # cells that a spook has just moved out of
    spooks = {
        spook: spooks.get(spook) or [way for way in STEPS for old in left if beside(old, way) == spook]
        for spook in view.spooks
    }


def moves(state: State, view: View) -> list[str]:
    """The directions that are worth trying, going by the map."""
    directions = []
    for direction in STEPS:
        cell = beside(state.cell, direction)
        is_shut = locked.get(cell) == view.bag or (tiles[cell] == "timer door" and not state.timer)
        if not (tiles[cell] in AVOID or is_shut or cell in state.holes or (state, direction) in mistakes):
            directions.append(direction)
    return directions


def search(view: View, keep_off: set[Cell]) -> list[Move]:
    """The moves to the nearest new thing, or else to the gate. This is a breadth-first search."""
    routes: dict[State, list[Move]] = {now: []}
    queue, to_gate = [now], None
    for state in queue:
        for direction in moves(state, view):
            cell, route = beside(state.cell, direction), [*routes[state], (state.cell, direction)]
            end = cell if tiles[cell] in PLAIN else leads_to.get((state.cell, direction))
            if cell in keep_off:
                continue
            if end is None or end not in visited:  # a move that it has not tried, or a new cell
                return route
            new = after(state, end)
            if new.taken != state.taken:  # a coin or a key
                return route
            if tiles[end] == "gate":
                to_gate = to_gate or route
            if new not in routes:
                routes[new] = route
                queue.append(new)
    return to_gate or []


def danger(cell: Cell, view: View) -> int:
    """0 for a safe cell. The sooner that a spook could be there, the higher it is."""
    steps_away = [abs(cell[0] - column) + abs(cell[1] - row) for column, row in view.chasers]
    worst = max(0, AHEAD + 1 - min(steps_away, default=AHEAD + 1))  # a chaser can turn corners
    for spook, directions in spooks.items():
        if any(tiles.get(beside(spook, way)) == "wall" for way in directions):  # it is about to turn
            directions = []
        for direction in directions or STEPS:
            ahead = spook
            for steps in range(AHEAD + 1):
                if tiles.get(ahead) == "wall":
                    break
                if ahead == cell:
                    worst = max(worst, AHEAD + 1 - steps)
                ahead = beside(ahead, direction)
    return worst


def choose(view: View) -> str:
    """The next move of the plan if that is safe, and otherwise the safest."""
    global plan
    free = [direction for direction in moves(now, view) if direction in view.open]
    if view.chasers or not plan or plan[0][0] != view.cell or plan[0][1] not in free:
        plan = search(view, keep_off=view.spooks) or search(view, keep_off=set())
    if plan and plan[0][1] in free and not danger(beside(*plan[0]), view):
        return plan.pop(0)[1]
    options = [*free, "wait"] if spooks else free or ["undo"]
    random.shuffle(options)  # so that it does not get caught in the same way again and again
    return min(options, key=lambda direction: danger(beside(view.cell, direction), view))


def steer(view: View) -> str:
    global now, last_move
    look(view)
    here = (view.cell, view.coins, view.bag)
    if last_move[1] == "undo":
        now = earlier[here]
    else:
        now = after(now, view.cell) if last_move[1] else State(view.cell)
    if view.stuck:
        mistakes.add(last_move)
        last_move = now, "undo"
    elif view.tile not in PLAIN and len(view.open) == 1 and last_move[1] != "undo":
        return min(view.open)  # it is being carried, so the last move has not ended yet
    else:
        earlier[here] = now
        leads_to[last_move[0].cell, last_move[1]] = view.cell
        last_move = now, choose(view)
    return last_move[1]
