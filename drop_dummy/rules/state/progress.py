"""Turns a snapshot into plain values for the autosave, and back again.

Writing a scene file would take several frames for a full arena. This takes a few milliseconds.
"""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from common.rotations import Array, rotate
from common.scripting.game_object import Key
from common.scripting.packing import Pickled, name_of
from common.scripting.saving import SavedThing, changed_as_text
from common.scripting.store import FIRST_ADDED
from common.simulation import Physics, Point, Progress
from common.things import Kind, Thing
from drop_dummy.body import Body
from drop_dummy.fitting import Fitting
from drop_dummy.rules.actor import Origin
from drop_dummy.rules.scene import MOST_LINKS
from drop_dummy.rules.state.snapshots import State

if TYPE_CHECKING:
    from drop_dummy.rules.sandbox import Sandbox

DENT = 4.0  # units; no knock takes a part this far into a wall

Quaternion = tuple[float, float, float, float]


class Stored(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class StoredThing(Stored):
    kind: str  # its name in scene files
    keys: dict[str, Any]  # as in a scene file
    number: int
    key: Annotated[int, Field(ge=FIRST_ADDED)] | None = None  # what its memory is kept under
    by_start: bool = False


class StoredFitting(StoredThing):
    part: Annotated[int, Field(ge=0)]
    grip: Point
    anchor: Point


class StoredBody(StoredThing):
    name: str
    fittings: list[StoredFitting]
    poses: list[float]  # seven numbers for each piece that can move: its position and quaternion
    velocities: list[float]  # six for each: its velocity, and its spin in radians a second


class StoredLink(StoredThing):
    grips: Annotated[list[tuple[int | None, int, Point, Quaternion]], Field(min_length=2, max_length=2)]


class StoredArena(Stored):
    steps: Annotated[int, Field(ge=0)]
    slow: bool
    physics: Physics
    made: dict[str, int]
    bodies: list[StoredBody]
    memory: list[SavedThing] = []
    links: Annotated[list[StoredLink], Field(max_length=MOST_LINKS)] = []


def remembered(state: State, whole: bool) -> list[SavedThing]:
    """What the things remember beyond their keys; or, if not `whole`, what has changed since on_start()."""
    firsts: dict[Key, dict[str, Any]] = {"memory": {}, "status": {}}
    for origin, *_, fitted in state.actors:
        firsts |= {one.key: one.values for one in (origin, *(one.origin for one in fitted))}
    firsts |= {one.origin.key: one.origin.values for one in state.links}
    saved, at_start, changes = [], state.memory.at_start, state.memory.changes
    for key, first in firsts.items():
        if (started := at_start.get(key)) and whole:  # on_start() will run again, so save all that it set
            first = {name: one for name, one in first.items() if started.values.get(name) == one}
        elif started:  # the new on_start() cannot add things, so what refers to one is carried over
            first = {name: one for name, one in started.values.items() if not holds_thing(one)}
        if (now := changes.get(key) or started) and now.values != first:
            values = changed_as_text(now.values, first)
            saved.append(SavedThing(key=key, kind=name_of(now.kind), values=values))
    return saved


def holds_thing(packed: object) -> bool:
    return isinstance(packed, Pickled) and b"thing" in packed.data  # see Pickler.reducer_override()


def to_progress(state: State, physics: Physics, kinds: Mapping[str, type[Thing]]) -> Progress:
    names = {kind: name for name, kind in kinds.items()}

    def stored(origin: Origin, number: int, moves: bool = False) -> Progress:
        keys = {key: value for key, value in origin.keys.items() if not (moves and key in ("pose", "motion"))}
        where = {"number": number, "key": origin.key, "by_start": origin.by_start}
        return {"kind": names[origin.kind], "keys": keys, **where}

    bodies, row = [], 0
    for origin, assembly, number, name, fitted in state.actors:
        moves = bool(assembly.pieces[0].mass)
        rows = slice(row, row + len(assembly.pieces) if moves else row)
        row = rows.stop
        fittings = [
            stored(one.origin, one.number)
            | {"part": one.part, "grip": list(one.grip), "anchor": list(one.anchor)}
            for one in fitted
            if one.origin.kind in names
        ]
        poses, velocities = (table[rows].ravel().tolist() for table in (state.poses, state.velocities))
        if origin.kind in names:
            bodies.append(
                stored(origin, number, moves)
                | {"name": name, "fittings": fittings, "poses": poses, "velocities": velocities}
            )
    return {
        "steps": state.steps,
        "slow": state.slow,
        "physics": physics._asdict(),
        "made": dict(state.made),
        "bodies": bodies,
        "links": [
            stored(one.origin, one.number)
            | {"grips": [[key, piece, [*at], [*frame]] for key, piece, at, frame in one.grips]}
            for one in state.links
            if one.origin.kind in names
        ],
        "memory": [thing.model_dump() for thing in remembered(state, whole=True)],
    }


def make(stored: StoredThing, kinds: Mapping[str, type[Kind]]) -> Kind:
    if stored.kind not in kinds:
        raise ValueError(f'it holds a "{stored.kind}", which comes from a mod that this game does not have')
    kind = kinds[stored.kind]
    return kind(**{key: value for key, value in stored.keys.items() if key in kind.model_fields})


def checked(stored: StoredBody, sandbox: "Sandbox") -> tuple[Body, list[Fitting], Array, Array]:
    """A stored body's things, poses and velocities. Raises ValueError if it does not fit this game."""
    body = make(stored, sandbox.kinds)
    fittings = [make(one, sandbox.fitting_kinds) for one in stored.fittings]
    assembly, count = body.assembly(), len(stored.poses) // 7
    counts = (len(assembly.pieces), len(assembly.parts)) if assembly.parts[0].mass else (0,)
    if (
        count not in counts
        or len(stored.velocities) != 6 * count
        or any(one.part >= count for one in stored.fittings)
    ):
        raise ValueError(f'its "{stored.kind}" has other parts than the one in this game')
    if not count:
        return body, fittings, body.poses(), np.zeros(0)
    if count > len(assembly.pieces):  # release 0.3.0 welded no parts, so move each grip to its part's piece
        for one in stored.fittings:
            part, one.part = assembly.parts[one.part], assembly.piece_of[one.part]
            grip = part._replace(position=tuple(rotate(part.rotation, one.grip) + part.position))
            one.grip = grip.seen_from(assembly.pieces[one.part]).position
    poses, velocities = np.reshape(stored.poses, (-1, 7)), np.reshape(stored.velocities, (-1, 6))
    return body, fittings, assembly.poses_of_pieces(poses), assembly.rows_of_pieces(velocities)


def from_progress(progress: Progress, sandbox: "Sandbox") -> None:
    """Raises ValueError, and changes nothing, if the values are damaged or need a mod that is not here."""
    arena = StoredArena.model_validate(progress)
    bodies = [checked(stored, sandbox) for stored in arena.bodies]
    keys = [one.key for stored in arena.bodies for one in (stored, *stored.fittings)]
    keys += [one.key for one in arena.links]
    links = [make(one, sandbox.link_kinds) for one in arena.links]
    if any(keys) and len(set(keys) - {None}) < len(keys):
        raise ValueError("it is damaged")
    least, most = sandbox.arena.corners() + np.array([[-DENT], [DENT]])
    if any(
        len(rows) and (poses[0, :3].clip(least, most) != poses[0, :3]).any() for *_, poses, rows in bodies
    ):
        raise ValueError("it needs a larger arena than its scene has now")
    sandbox.remember()
    sandbox.tune(arena.physics)
    sandbox.empty()
    for stored, (body, fittings, poses, velocities) in zip(arena.bodies, bodies, strict=True):
        sandbox.starting = stored.by_start
        actor = sandbox.put_in(body, poses, (), stored.key)
        actor.number, actor.name = stored.number, stored.name
        if not actor.rig.fixed:
            actor.rig.launch(velocities)
        for one, fitting in zip(stored.fittings, fittings, strict=True):
            sandbox.made["fittings"], sandbox.starting = one.number, one.by_start
            fitted = sandbox.fit(actor, fitting, one.part, one.grip, one.key)
            actor.set_fittings((*actor.fitted[:-1], fitted._replace(anchor=one.anchor)))
    for kept, link in zip(arena.links, links, strict=True):
        sandbox.rejoin(link, kept.grips, kept.number, kept.key, kept.by_start)
    sandbox.starting = False
    sandbox.recall(arena.memory)
    sandbox.steps, sandbox.slow, sandbox.made = arena.steps, arena.slow, Counter(arena.made)
