"""The keys that the inspector shows for a thing and for the scene, and those that keep the camera's view."""

import math
import re
from dataclasses import replace
from itertools import takewhile

from common.editor import camera as editor_camera
from common.inspector.keys import KeyInfo, keys_of, tidy
from common.kinematics import clamp
from common.levels.errors import TablePath
from common.levels.toml.text import Table
from common.worlds.world import world_files
from drop_dummy.body import Body
from drop_dummy.editor.scene.still import StillScene
from drop_dummy.levels.scene_file import Heading
from drop_dummy.machine import Switched
from drop_dummy.rules.scene import Camera
from drop_dummy.view import camera as game_camera

HIDDEN = ("pose", "motion", "ends")
SCENE_KEYS = ("name", "world", "gravity", "arena", "hint", "air", "paused", "ceiling")  # the rest follow
MAIN_BODY_KEYS = ("friction", "bounce", "velocity")
LAST_BODY_KEYS = ("position", "rotation", "spin", "drag", "color", "name")


def thing_keys(scene: StillScene, path: TablePath) -> list[KeyInfo]:
    """A thing's keys. Where its table leaves out its name or its length, the automatic one is shown."""
    kind, tables = scene.kinds.at(path), scene.tables
    keys = {name: key for name, key in keys_of(kind).items() if name not in HIDDEN}
    if "touch" in keys and issubclass(kind, Switched):
        names = [str(fields["name"]) for fields in tables.bodies.values() if fields.get("name")]
        keys["touch"] = replace(keys["touch"], form="choice", choices=(False, True, *names))
    automatic = {"name": tables.names.get(path), "length": getattr(scene.links.get(path), "length", None)}
    for name, value in automatic.items():
        if value and name in keys:
            keys[name] = replace(keys[name], default=value)
    if placed := scene.placed.get(path):
        return body_keys(kind, keys, is_scenery=placed.actor.rig.fixed)
    return list(keys.values())


def body_keys(kind: type[Body], keys: dict[str, KeyInfo], is_scenery: bool) -> list[KeyInfo]:
    """Those of a body's keys that have any effect, with those that matter most first."""
    switch = list(Switched.model_fields) if issubclass(kind, Switched) else []
    own = [name for name in keys if name not in Body.model_fields and name not in switch]
    order = ["mass", *own, *MAIN_BODY_KEYS, *switch, *LAST_BODY_KEYS]
    unused = ["velocity", "spin", "drag"] if is_scenery else []
    if is_scenery and keys["mass"].default == 1:  # a kind that has a mass of its own can be set free
        unused.append("mass")
    return [keys[name] for name in order if name in keys and name not in unused]


def scene_keys(defaults: Table) -> list[KeyInfo]:
    """The keys at the top of the file. `defaults` has the values of some that it may leave out."""
    known, keys = keys_of(Heading), {}
    for name in (*SCENE_KEYS, *known):
        keys[name] = replace(known[name], is_needed=False, default=defaults.get(name, known[name].default))
    keys["world"] = replace(keys["world"], form="choice", choices=tuple(sorted(world_files("drop_dummy"))))
    return list(keys.values())


def for_editor(about: str) -> str:
    """A kind's description, up to the first sentence that is about scene files or the game's keys."""
    sentences = re.split(r"(?<=[.;]) ", about)
    kept = " ".join(takewhile(lambda words: not re.search(r"=|\.toml|drops one", words), sentences))
    return kept.rstrip(".;") + "." if kept else ""


def camera_keys(camera: editor_camera.EditorCamera) -> Table:
    """A [camera] table for the editor's view. The game's lens is wider, so its camera goes nearer."""
    x, height, z, heading, pitch, distance = camera.wanted
    distance *= math.tan(math.radians(editor_camera.FOV / 2)) / math.tan(math.radians(game_camera.FOV / 2))
    heading = math.remainder(heading, 360)
    keys: Table = {"heading": heading, "pitch": pitch, "distance": distance, "height": height, "x": x, "z": z}
    for name, value in keys.items():
        keys[name] = tidy(round(clamp(value, *keys_of(Camera)[name].limits[0]), 1))
    return keys | {"follow": None}
