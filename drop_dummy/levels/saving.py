"""Writes the sandbox, as it stands, to a scene file."""

import math
import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from common.folders import unused
from common.levels.toml_document import TomlDocument, table_text
from common.levels.toml_text import Table
from common.rotations import UPRIGHT, Array, inverse, rotate, to_angles
from drop_dummy.body import FASTEST
from drop_dummy.entities import arena
from drop_dummy.levels.link_tables import link_tables
from drop_dummy.machine import Switched
from drop_dummy.rules import Sandbox
from drop_dummy.rules.actor import Actor, Origin
from drop_dummy.rules.scene import Camera

DECIMALS = 4
LONGEST_NAME = 40  # characters of a file's name
LEGEND = """\
# Places are [x, y, z]: x to the right, y up, z towards the back.
# A row of `pose` is one part's position and rotation. A row of `motion` is its velocity and spin.
"""


def save(sandbox: Sandbox, folder: Path, after: str, camera: Camera, paused: bool) -> Path:
    """Save to a new file that is named after a scene: "stairs" gives "my stairs", and then "my stairs 2"."""
    folder.mkdir(parents=True, exist_ok=True)
    path = unused(folder, "my " + re.sub(r"^my | \d+$", "", after)[:LONGEST_NAME], ".toml")
    document_of(sandbox, camera, paused).write(path)
    return path


def document_of(sandbox: Sandbox, camera: Camera, paused: bool) -> TomlDocument:
    """A scene that opens as the sandbox stands now, but with things that remember nothing."""
    kinds = {**sandbox.kinds, **sandbox.fitting_kinds, **sandbox.link_kinds}
    names = {kind: name for name, kind in kinds.items()}
    top = {
        "name": sandbox.scene.name,
        "world": sandbox.scene.world,
        **sandbox.physics._asdict(),
        "paused": paused,
    }
    if sandbox.arena.SIZE != arena.SIZE:
        top["arena"] = sandbox.arena.SIZE
    if sandbox.scene.air or sandbox.arena.CEILING != arena.CEILING:
        top |= {"ceiling": sandbox.arena.CEILING, "air": sandbox.scene.air}
    tables = [LEGEND + table_text([], top), "[camera]\n" + table_text([], camera.model_dump())]

    def is_written(origin: Origin) -> bool:
        return origin.kind in names and not origin.by_start

    for actor in (actor for actor in sandbox.actors if is_written(actor.origin)):
        body, name, start = actor.body, names[actor.origin.kind], actor.origin.values
        fields: Table = keys_of(body, actor.origin, sandbox) | {"color": actor.color}
        if actor.rig.ties or (sandbox.links and body.name):  # links need names that no other body has
            fields["name"] = actor.name
        position, turn = position_and_turn(actor, sandbox.arena.corners())
        if not actor.rig.fixed:
            fields = {key: value for key, value in fields.items() if key not in ("pose", "motion")}
            fields |= motion_keys(actor.rig.poses(), actor.rig.true_velocities(), position, turn)
        elif (body.position, body.rotation) != (start["position"], start["rotation"]):
            fields |= {"position": rounded(body.position), "rotation": rounded(np.mod(body.rotation, 360))}
        lost = {type(one) for one in body.comes_with()} - {type(one.fitting) for one in actor.fitted}
        fields |= {names[kind]: [] for kind in lost}  # or they would come back
        long_keys = [] if actor.rig.fixed else [key for key in ("pose", "motion") if key in fields]
        rows = "".join(rows_text(key, fields.pop(key)) for key in long_keys)
        tables.append(table_text([name], fields) + rows)
        for one in (one for one in actor.fitted if is_written(one.origin)):
            at = rotate(inverse(turn), actor.rig.point(one.part, one.grip)[0] - position)
            place = {"at": rounded(at), "part": actor.assembly.piece_of.index(one.part) + 1}
            fields = keys_of(one.fitting, one.origin, sandbox) | place | {"color": one.color}
            tables.append(table_text([name, names[one.origin.kind]], fields))
    return TomlDocument("\n".join([*tables, *link_tables(sandbox, is_written)]))


def rows_text(key: str, rows: list[list[float]]) -> str:
    """Python writes a list of numbers just as TOML does. For a crowd, tomlkit would stall the game."""
    return f"{key} = [\n" + "".join(f"    {row},\n" for row in rows) + "]\n"


def keys_of(thing: object, origin: Origin, sandbox: Sandbox) -> Table:
    return origin.keys | (thing.keys_now(sandbox) if isinstance(thing, Switched) else {})


def position_and_turn(actor: Actor, corners: Array) -> tuple[Array, Array]:
    """The position and the turn to give a whole body. With several parts, `pose` does the turning."""
    is_rigid = len(actor.rig.parts) == 1
    position = actor.position() if is_rigid else actor.rig.poses()[0, :3]
    turn = actor.turn() if is_rigid else np.array(UPRIGHT)
    least, most = corners
    return np.clip(position, least + 0.001, most - 0.001), turn  # a hard knock can dent a wall for a moment


def motion_keys(poses: Array, velocities: Array, position: Array, turn: Array) -> Table:
    """The keys that say where its parts are, and how they are moving."""
    motion = np.clip(velocities / np.repeat([1, math.tau], 3), -FASTEST, FASTEST)
    whole = motion[0] if len(poses) == 1 else np.zeros(6)
    fields = {"position": position, "rotation": to_angles(turn), "velocity": whole[:3], "spin": whole[3:]}
    if len(poses) > 1:
        fields["pose"] = np.array([(*(pose[:3] - position), *to_angles(pose[3:])) for pose in poses])
        if motion.any():
            fields["motion"] = motion
    return {key: rounded(value) for key, value in fields.items()}


def rounded(numbers: ArrayLike) -> Any:
    return (np.asarray(numbers, float).round(DECIMALS) + 0.0).tolist()  # adding 0 turns -0 into 0
