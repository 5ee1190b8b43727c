"""Takes the sandbox's state, and puts it back: for undo, and for the lab's timeline.

The timeline keeps 900 of these, so each shares with the one before whatever has not changed.
"""

from collections import Counter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drop_dummy.body import Body
from drop_dummy.rules.actor import Actor, Fitted

if TYPE_CHECKING:
    from drop_dummy.rules.sandbox import Sandbox

Table = NDArray[np.float32]  # half the size of Bullet's numbers, and still right to a millionth of a unit


class State(NamedTuple):
    steps: int
    slow: bool
    edited: bool
    chance: Any
    made: Counter[str]
    actors: list[tuple[Body, int, str, tuple[Fitted, ...]]]  # each one's body, number, name and fittings
    poses: Table  # a row for each part that can move
    velocities: Table


def shared(new: Any, old: Any) -> Any:
    """The old value if the new one equals it, so that only one copy is kept in memory."""
    same = np.array_equal(new, old) if isinstance(new, np.ndarray) else new == old
    return old if same else new


def take(sandbox: "Sandbox", last: State | None) -> State:
    rigs = [actor.rig for actor in sandbox.movers()]
    state = State(
        sandbox.steps,
        sandbox.slow,
        sandbox.edited,
        sandbox.chance.getstate(),
        sandbox.made.copy(),
        [(actor.body, actor.number, actor.name, actor.fitted) for actor in sandbox.actors],
        np.concatenate([np.zeros((0, 7)), *[rig.poses() for rig in rigs]], dtype=np.float32),
        np.concatenate([np.zeros((0, 6)), *[rig.true_velocities() for rig in rigs]], dtype=np.float32),
    )
    return State(*map(shared, state, last)) if last else state


def put_back(sandbox: "Sandbox", state: State) -> None:
    """Restore a snapshot. Bodies that are still here are moved back, and the rest are removed or remade."""
    sandbox.let_go()
    wanted = {id(body) for body, *_ in state.actors}
    for extra in [actor for actor in sandbox.actors if id(actor.body) not in wanted]:
        sandbox.remove(extra)
    here = {id(actor.body): actor for actor in sandbox.actors}
    sandbox.actors = []
    poses, velocities, row = state.poses.astype(float), state.velocities.astype(float), 0
    for body, number, name, fitted in state.actors:
        actor = here.get(id(body))
        parts = actor.rig.parts if actor else body.assembly().pieces
        rows = slice(row, row + len(parts) if parts[0].mass else row)  # scenery has none
        if not actor:
            rig = sandbox.world.add(body, poses[rows] if parts[0].mass else body.poses())
            actor = Actor(body, number, name, rig)
        elif not actor.rig.fixed:
            sandbox.world.move(actor.rig, poses[rows])
        if not actor.rig.fixed:
            actor.rig.launch(velocities[rows])
        row = rows.stop
        actor.set_fittings(fitted)
        sandbox.actors.append(actor)
    sandbox.steps, sandbox.slow, sandbox.made = state.steps, state.slow, state.made.copy()
    sandbox.edited = state.edited
    sandbox.chance.setstate(state.chance)
    sandbox.moves += 1
