"""Turns a snapshot into plain values for the autosave, and back again.

Writing a scene file would take several frames for a full arena. This takes a few milliseconds.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from common.rotations import rotate
from common.simulation import Physics, Point, Progress
from common.things import Color, Kind, Thing
from drop_dummy.body import Body
from drop_dummy.fitting import Fitting
from drop_dummy.rules.actor import Fitted
from drop_dummy.rules.snapshots import State


class Stored(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class StoredThing(Stored):
    kind: str  # the name of its file in entities/
    keys: dict[str, Any]  # as in a scene file
    number: int


class StoredFitting(StoredThing):
    color: Color
    part: Annotated[int, Field(ge=0)]
    grip: Point
    anchor: Point


class StoredBody(StoredThing):
    name: str
    fittings: list[StoredFitting]
    poses: list[float]  # seven numbers for each part that can move: its position and quaternion
    velocities: list[float]  # six for each: its velocity, and its spin in radians a second


class StoredArena(Stored):
    steps: Annotated[int, Field(ge=0)]
    slow: bool
    physics: Physics
    made: dict[str, int]
    bodies: list[StoredBody]


def to_progress(state: State, physics: Physics, kinds: Mapping[str, type[Thing]]) -> Progress:
    names = {kind: name for name, kind in kinds.items()}

    def stored(thing: Thing, number: int) -> Progress:
        keys = thing.model_dump(mode="json", exclude_unset=True)
        if isinstance(thing, Body) and thing.assembly().pieces[0].mass:  # it has moved since it was posed
            keys = {key: value for key, value in keys.items() if key not in ("pose", "motion")}
        return {"kind": names[type(thing)], "keys": keys, "number": number}

    bodies, row = [], 0
    for body, number, name, fitted in state.actors:
        rows = slice(row, row := row + sum(piece.mass > 0 for piece in body.assembly().pieces))
        fittings = [
            stored(one.fitting, one.number)
            | {"color": one.color, "part": one.part, "grip": list(one.grip), "anchor": list(one.anchor)}
            for one in fitted
        ]
        poses, velocities = (table[rows].ravel().tolist() for table in (state.poses, state.velocities))
        bodies.append(
            stored(body, number)
            | {"name": name, "fittings": fittings, "poses": poses, "velocities": velocities}
        )
    return {
        "steps": state.steps,
        "slow": state.slow,
        "physics": physics._asdict(),
        "made": dict(state.made),
        "bodies": bodies,
    }


def make(stored: StoredThing, kinds: Mapping[str, type[Kind]]) -> Kind:
    if stored.kind not in kinds:
        raise ValueError(f'it holds a "{stored.kind}", which comes from a mod that this game does not have')
    kind = kinds[stored.kind]
    return kind(**{key: value for key, value in stored.keys.items() if key in kind.model_fields})


def from_progress(
    progress: Progress,
    present: State,
    kinds: Mapping[str, type[Body]],
    fitting_kinds: Mapping[str, type[Fitting]],
) -> tuple[State, Physics]:
    """Raises ValueError if the values are damaged, or need a mod that is not here."""
    arena = StoredArena.model_validate(progress)
    actors, poses, velocities = [], [np.zeros((0, 7))], [np.zeros((0, 6))]
    for stored in arena.bodies:
        body = make(stored, kinds)
        assembly, count = body.assembly(), len(stored.poses) // 7
        counts = (len(assembly.pieces), len(assembly.parts)) if assembly.parts[0].mass else (0,)
        if (
            count not in counts
            or len(stored.velocities) != 6 * count
            or any(one.part >= count for one in stored.fittings)
        ):
            raise ValueError(f'its "{stored.kind}" has other parts than the one in this game')
        if count:
            poses.append(assembly.poses_of_pieces(np.reshape(stored.poses, (-1, 7))))
            velocities.append(assembly.rows_of_pieces(np.reshape(stored.velocities, (-1, 6))))
        for one in stored.fittings if count > len(assembly.pieces) else ():  # 0.3.0 did not weld parts
            part, one.part = assembly.parts[one.part], assembly.piece_of[one.part]
            part = part.seen_from(assembly.pieces[one.part])
            one.grip = tuple((rotate(part.rotation, one.grip) + part.position).tolist())
        fitted = tuple(
            Fitted(make(one, fitting_kinds), one.color, one.number, one.part, one.grip, one.anchor)
            for one in stored.fittings
        )
        actors.append((body, stored.number, stored.name, fitted))
    state = present._replace(
        steps=arena.steps,
        slow=arena.slow,
        edited=True,
        made=Counter(arena.made),
        actors=actors,
        poses=np.concatenate(poses, dtype=np.float32),
        velocities=np.concatenate(velocities, dtype=np.float32),
    )
    return state, arena.physics
