"""Takes the sandbox's state, and puts it back: for undo, and for the lab's timeline.

The timeline keeps 900 of these, so each shares with the one before whatever has not changed.
"""

from collections import Counter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.scripting.game_object import NullLook
from common.scripting.store import Memory, Store
from drop_dummy.parts import Assembly
from drop_dummy.rules.actor import Actor, Fitted, Origin
from drop_dummy.rules.links.linking import Linked

if TYPE_CHECKING:
    from drop_dummy.rules.sandbox import Sandbox

Table = NDArray[np.float32]  # half the size of Bullet's numbers, and still right to a millionth of a unit


class State(NamedTuple):
    steps: int
    slow: bool
    edited: bool
    chance: Any
    made: Counter[str]
    actors: list[tuple[Origin, Assembly, int, str, tuple[Fitted, ...]]]  # as in an Actor
    poses: Table  # a row for each part that can move
    velocities: Table
    memory: Memory
    links: list[Linked]
    forces: Table  # a row for each link

    def origins(self) -> list[Origin]:
        """Those of its bodies and its links."""
        return [*(origin for origin, *_ in self.actors), *(one.origin for one in self.links)]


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
        sandbox.drop_chance.getstate(),
        sandbox.made.copy(),
        [(a.origin, a.assembly, a.number, a.name, a.fitted) for a in sandbox.actors],
        np.concatenate([np.zeros((0, 7)), *[rig.poses() for rig in rigs]], dtype=np.float32),
        np.concatenate([np.zeros((0, 6)), *[rig.true_velocities() for rig in rigs]], dtype=np.float32),
        sandbox.things.snapshot(),
        list(sandbox.links.values()),
        np.array([sandbox.ties[key].force for key in sandbox.links], np.float32),
    )
    return State(*map(shared, state, last)) if last else state


def put_back_memory(things: Store[Any], memory: Memory) -> None:
    """A reset destroys the Entities that on_start() made. If it is undone, things keep the new ones."""
    crosses_reset = memory.at_start is not things.memory.at_start
    before = {key: (type(one), vars(one)) for key, one in things.live.items()} if crosses_reset else {}
    things.restore(memory)
    for key, (kind, values) in before.items():
        if key in things and type(things[key]) is kind:
            for name, value in values.items():
                if isinstance(vars(things[key]).get(name), NullLook):
                    setattr(things[key], name, value)


def put_back(sandbox: "Sandbox", state: State) -> None:
    """Restore a snapshot. Bodies that are still here are moved back, and the rest are removed or remade."""
    sandbox.let_go()
    things = sandbox.things
    put_back_memory(things, state.memory)
    wanted = {origin.key: (origin, assembly) for origin, assembly, *_ in state.actors}
    for extra in [a for a in sandbox.actors if wanted.get(a.origin.key) != (a.origin, a.assembly)]:
        sandbox.take_out(extra)
    here, sandbox.actors = sandbox.by_key, []
    poses, velocities, row = state.poses.astype(float), state.velocities.astype(float), 0
    for origin, assembly, number, name, fitted in state.actors:
        body, actor, pieces = things[origin.key], here.get(origin.key), assembly.pieces
        rows = slice(row, row + len(pieces) if pieces[0].mass else row)  # scenery has none
        row = rows.stop
        if not actor:
            places = poses[rows] if pieces[0].mass else body.poses(assembly)
            rig = sandbox.world.add(body, pieces, places, origin.keys)
            actor = here[origin.key] = Actor(body, origin, assembly, number, name, rig)
        elif not actor.rig.fixed:
            sandbox.world.move(actor.rig, poses[rows])
        if not actor.rig.fixed:
            actor.rig.launch(velocities[rows])
        actor.body = body  # a thing that has come back is a new object
        actor.number, actor.name = number, name
        actor.set_fittings(tuple(one._replace(fitting=things[one.origin.key]) for one in fitted))
        sandbox.actors.append(actor)
    sandbox.set_links(state.links, state.forces)
    sandbox.steps, sandbox.slow, sandbox.made = state.steps, state.slow, state.made.copy()
    sandbox.edited = state.edited
    sandbox.drop_chance.setstate(state.chance)
    sandbox.world.activity.hits.clear()
    sandbox.apply_changes()
    sandbox.moves += 1
