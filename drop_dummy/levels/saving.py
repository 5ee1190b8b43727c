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
from common.rotations import UPRIGHT, Array, combined, inverse, rotate
from drop_dummy.body import FASTEST
from drop_dummy.entities import arena
from drop_dummy.rules import Sandbox
from drop_dummy.rules.actor import Actor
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
    """A scene that opens as the sandbox stands now."""
    names = {kind: name for name, kind in (sandbox.kinds | sandbox.fitting_kinds).items()}
    top = {"name": sandbox.scene.name, **sandbox.physics._asdict(), "paused": paused}
    tables = [LEGEND + table_text([], top), "[camera]\n" + table_text([], camera.model_dump())]
    for actor in sandbox.actors:
        name = names[type(actor.body)]
        fields = actor.body.model_dump(mode="json", exclude_unset=True) | {"color": actor.color}
        position, turn = position_and_turn(actor)
        if not actor.rig.fixed:
            fields = {key: value for key, value in fields.items() if key not in ("pose", "motion")}
            fields |= motion_keys(actor.rig.poses(), actor.rig.true_velocities(), position, turn)
        lost = {type(one) for one in actor.body.comes_with()} - {type(one.fitting) for one in actor.fitted}
        fields |= {names[kind]: [] for kind in lost}  # or they would come back
        tables.append(table_text([name], fields))
        for one in actor.fitted:
            at = rotate(inverse(turn), actor.rig.point(one.part, one.grip)[0] - position)
            fields = one.fitting.model_dump(mode="json", exclude_unset=True)
            fields |= {
                "at": rounded(at),
                "part": actor.body.assembly().piece_of.index(one.part) + 1,
                "color": one.color,
            }
            tables.append(table_text([name, names[type(one.fitting)]], fields))
    return TomlDocument("\n".join(tables))


def position_and_turn(actor: Actor) -> tuple[Array, Array]:
    """The position and the turn to give a whole body. With several parts, `pose` does the turning."""
    pose, part = actor.rig.poses()[0], actor.rig.parts[0]
    position, turn = pose[:3], np.array(UPRIGHT)
    if len(actor.rig.parts) == 1:
        turn = combined(pose[3:], inverse(part.rotation))
        position = position - rotate(turn, part.position)
    least, most = arena.corners()
    return np.clip(position, least + 0.001, most - 0.001), turn  # a hard knock can dent a wall for a moment


def motion_keys(poses: Array, velocities: Array, position: Array, turn: Array) -> Table:
    """The keys that say where its parts are, and how they are moving."""
    motion = np.clip(velocities / np.repeat([1, math.tau], 3), -FASTEST, FASTEST)
    whole = motion[0] if len(poses) == 1 else np.zeros(6)
    fields = {"position": position, "rotation": angles(turn), "velocity": whole[:3], "spin": whole[3:]}
    if len(poses) > 1:
        fields["pose"] = np.array([(*(pose[:3] - position), *angles(pose[3:])) for pose in poses])
        if motion.any():
            fields["motion"] = motion
    return {key: rounded(value) for key, value in fields.items()}


def angles(turn: Array) -> Array:
    """The rotation that a scene file gives for a quaternion: the opposite of from_angles()."""
    right, up, forward = rotate(turn, np.eye(3))
    level = math.hypot(forward[0], forward[2])
    x = math.atan2(-forward[1], level)
    if level < 1e-7:  # facing straight up or down, a turn about y and one about z come to the same
        return np.degrees([x, math.atan2(-right[2], right[0]), 0])
    return np.degrees([x, math.atan2(forward[0], forward[2]), -math.atan2(right[1], up[1])])


def rounded(numbers: ArrayLike) -> Any:
    return (np.asarray(numbers, float).round(DECIMALS) + 0.0).tolist()  # adding 0 turns -0 into 0
