"""Writes the sandbox, as it stands, to a scene file."""

import math
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from common.folders import unused
from common.levels.toml.document import TomlDocument, table_text
from common.levels.toml.text import Table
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
LONG_KEYS = ("pose", "motion")  # those with a row for each part
LEGEND = """\
# Places are [x, y, z]: x to the right, y up, z towards the back.
# A row of `pose` is one part's position and rotation. A row of `motion` is its velocity and spin.
"""


class SceneCopy:
    """A scene that opens as the sandbox stands now, but with things that remember nothing.

    Making the copy is quick. Writing it as text is not, but that needs no sandbox, so a thread can do it.
    """

    def __init__(self, sandbox: Sandbox, camera: Camera, paused: bool) -> None:
        kinds = {**sandbox.kinds, **sandbox.fitting_kinds, **sandbox.link_kinds}
        self.names = {kind: name for name, kind in kinds.items()}
        self.top, self.camera = top_keys(sandbox, paused), camera.model_dump()
        self.tables: list[Callable[[], str]] = []  # each gives one table's text
        for actor in sandbox.actors:
            if self._is_written(actor.origin):
                self._add_body(actor, sandbox)
        for name, fields in link_tables(sandbox, self._is_written):
            self.tables.append(partial(table_text, [name], fields))

    def _is_written(self, origin: Origin) -> bool:
        return origin.kind in self.names and not origin.by_start

    def _add_body(self, actor: Actor, sandbox: Sandbox) -> None:
        body, name, start = actor.body, self.names[actor.origin.kind], actor.origin.values
        fields: Table = keys_of(body, actor.origin, sandbox) | {"color": actor.color}
        if actor.rig.ties or (sandbox.links and body.name):  # links need names that no other body has
            fields["name"] = actor.name
        lost = {type(one) for one in body.comes_with()} - {type(one.fitting) for one in actor.fitted}
        fields |= {self.names[kind]: [] for kind in lost}  # or they would come back
        position, turn = position_and_turn(actor, sandbox.arena.corners())
        if actor.rig.fixed:
            if (body.position, body.rotation) != (start["position"], start["rotation"]):
                fields["position"] = rounded(body.position)
                fields["rotation"] = rounded(np.mod(body.rotation, 360))
            self.tables.append(partial(table_text, [name], fields))
        else:
            motion = actor.rig.poses(), actor.rig.true_velocities(), position, turn
            self.tables.append(lambda: mover_text(name, fields, motion_keys(*motion)))
        for one in actor.fitted:
            if self._is_written(one.origin):
                at = rotate(inverse(turn), actor.rig.point(one.part, one.grip)[0] - position)
                place = {"at": rounded(at), "part": actor.assembly.piece_of.index(one.part) + 1}
                keys = keys_of(one.fitting, one.origin, sandbox) | place | {"color": one.color}
                self.tables.append(partial(table_text, [name, self.names[one.origin.kind]], keys))

    def document(self) -> TomlDocument:
        start = [LEGEND + table_text([], self.top), "[camera]\n" + table_text([], self.camera)]
        return TomlDocument("\n".join(start + [text() for text in self.tables]))

    def save(self, folder: Path, after: str) -> Path:
        """Save to a new file that is named after a scene: "stairs" gives "my stairs", then "my stairs 2"."""
        document = self.document()
        folder.mkdir(parents=True, exist_ok=True)
        path = unused(folder, "my " + re.sub(r"^my | \d+$", "", after)[:LONGEST_NAME], ".toml")
        document.write(path)
        return path


def top_keys(sandbox: Sandbox, paused: bool) -> Table:
    scene = sandbox.scene
    top = {"name": scene.name, "world": scene.world, **sandbox.physics._asdict(), "paused": paused}
    if sandbox.arena.SIZE != arena.SIZE:
        top["arena"] = sandbox.arena.SIZE
    if scene.air or sandbox.arena.CEILING != arena.CEILING:
        top |= {"ceiling": sandbox.arena.CEILING, "air": scene.air}
    return top


def mover_text(name: str, fields: Table, motion: Table) -> str:
    """The table of a body that can move. Its present motion takes the place of any that it began with."""
    short = {key: value for key, value in (fields | motion).items() if key not in LONG_KEYS}
    rows = [rows_text(key, motion[key]) for key in LONG_KEYS if key in motion]
    return table_text([name], short) + "".join(rows)


def rows_text(key: str, rows: list[list[float]]) -> str:
    """Python writes a list of numbers just as TOML does. For a crowd, tomlkit would take seconds."""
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
