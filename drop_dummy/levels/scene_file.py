"""Reads a scene from its TOML file, and builds a sandbox from it."""

import inspect
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Annotated

import numpy as np
from pydantic import Field

from common.faults import ModError
from common.folders import PACK, layer_of
from common.input.actions import TAKEN_BY_MODS, bound_keys
from common.levels.errors import LevelError, in_table
from common.levels.tables import make, take_tables, take_things
from common.levels.toml.document import TomlDocument
from common.levels.toml.text import Table, parse_toml
from common.mods.kinds import find_kinds, owners
from common.rotations import Array
from common.simulation import Physics
from common.things import Thing
from common.worlds.world import load_world
from drop_dummy import actions
from drop_dummy.body import Body, fittings_of
from drop_dummy.fitting import Fitting
from drop_dummy.levels.link_tables import read_links
from drop_dummy.link import Link
from drop_dummy.machine import Switched
from drop_dummy.rules import Sandbox
from drop_dummy.rules.links.grips import advice_for
from drop_dummy.rules.scene import (
    GRAVITY,
    HIGHEST_CEILING,
    LARGEST_SIZE,
    LIMITS,
    MOST_BODIES,
    MOST_FITTINGS,
    STUDIO,
    Camera,
    Scene,
    arena_with,
)

MOST_SCENERY = 2000  # parts, such as steps and pegs
LEEWAY = 2.0  # units that a posed part may be into a wall, or a fitting away from its part
ROOM_KEYS = ("air", "arena", "ceiling")

Multiplier = Annotated[float, Field(ge=0, le=100)]  # of each thing's own value


class Heading(Thing):
    """The keys at the top of a scene file."""

    name: str
    gravity: Annotated[float, Field(ge=0, le=100)] = GRAVITY  # units/s²
    drag: Multiplier = 1.0  # times each thing's own
    friction: Multiplier = 1.0  # times each thing's own
    bounce: Multiplier = 1.0  # times each thing's own
    air: Annotated[float, Field(ge=0, le=1000)] = 0.0  # kg/m³
    arena: Annotated[float, Field(ge=6, le=LARGEST_SIZE)] | None = None  # units across
    ceiling: Annotated[float, Field(ge=10, le=HIGHEST_CEILING)] | None = None  # units high
    paused: bool = False  # whether it opens with time stopped
    world: str = STUDIO
    hint: Annotated[str, Field(max_length=120)] = ""  # shown for a moment as it opens

    def own_arena(self) -> ModuleType:
        return arena_with(self.arena, self.ceiling or (HIGHEST_CEILING if self.air else None))


def read(path: Path) -> TomlDocument:
    return TomlDocument.read(path)


def build(document: TomlDocument, seed: int = 0) -> Sandbox:
    """Raises LevelError if the scene is at fault."""
    kinds = find_kinds("drop_dummy.entities", Body)
    fitting_kinds = find_kinds("drop_dummy.entities", Fitting)
    link_kinds = find_kinds("drop_dummy.entities", Link)
    check_keys({**link_kinds, **fitting_kinds, **kinds})
    with document.locating_errors():
        scene = parse(document.text, document.name, kinds, fitting_kinds, link_kinds)
        sandbox = Sandbox(scene, kinds, fitting_kinds, seed, link_kinds)
        check_follow(sandbox)
    return sandbox


def load(path: Path, seed: int = 0) -> Sandbox:
    return build(read(path), seed)


def check_keys(kinds: Mapping[str, type[Body] | type[Fitting] | type[Link]]) -> None:
    """Leave each key with one use. A mod's thing takes its key from a built-in thing or action."""
    TAKEN_BY_MODS.clear()
    taken = bound_keys(actions.TABLE)
    for kind in kinds.values():
        if kind.key in taken and layer_of(Path(inspect.getfile(kind))) == PACK:
            raise ModError.at(kind, f'the game itself uses the key "{kind.key}" too: choose another', "key")
        if not re.fullmatch("|click|[a-z0-9]", kind.key):
            raise ModError.at(kind, f'the key "{kind.key}" should be one small letter or one digit', "key")
    found: dict[str, type[Thing]] = owners(kinds.values(), "key", str.split)
    TAKEN_BY_MODS.update(taken & found.keys())
    for kind in kinds.values():
        kind.key = next((key for key, owner in found.items() if owner is kind), "")


def check_follow(sandbox: Sandbox) -> None:
    follow = sandbox.scene.camera.follow
    with in_table("camera", 0, label="camera"):
        for name in follow if isinstance(follow, tuple) else [follow]:
            check_name(name, "follow", [actor.name for actor in sandbox.actors])


def check_name(value: bool | str, key: str, names: list[str]) -> None:
    """Check a key that is true, false or a body's name."""
    if isinstance(value, str) and value not in names:
        advice = advice_for(value, names, "give a thing that name, or write true or false")
        raise LevelError(f'there is no "{value}" to {key}: {advice}', key=key)


def check_for_strays(table: Table, kinds: Mapping[str, type[Thing]]) -> None:
    """A line such as `air = 1.2` at the end of a file belongs to the last thing's table."""
    for name, tables in table.items():
        for index, fields in enumerate(tables if name in kinds and isinstance(tables, list) else ()):
            for key in fields if isinstance(fields, dict) else ():
                if key in Heading.model_fields and key not in kinds[name].model_fields:
                    with in_table(name, index):
                        raise LevelError(f'"{key}" belongs at the top of the file', key=key)


def parse(
    text: str,
    name: str,
    kinds: dict[str, type[Body]],
    fitting_kinds: dict[str, type[Fitting]],
    link_kinds: Mapping[str, type[Link]] = {},
) -> Scene:
    table = parse_toml(text)
    check_for_strays(table, {**kinds, **link_kinds})
    found = [(key, take_tables(table, key)) for key in list(table) if key in kinds]
    if sum(len(tables) for _, tables in found) > MOST_BODIES:
        raise LevelError(f"there are more things than the limit of {MOST_BODIES}")
    # The arena's measurements are needed first. The other keys are checked once the tables have been taken.
    room = make(Heading, {"name": name} | {key: value for key, value in table.items() if key in ROOM_KEYS})
    arena = room.own_arena()
    names = [str(fields["name"]) for _, tables in found for fields in tables if "name" in fields]
    bodies: list[Body] = []
    fittings = {}
    for key, tables in found:
        for index, fields in enumerate(tables):
            with in_table(key, index):
                body, its_fittings = read_body(kinds[key], fields, fitting_kinds, arena.corners())
                for thing in (body, *its_fittings):
                    if isinstance(thing, Switched):
                        check_name(thing.touch, "touch", names)
                if body.drag > 1 and not room.air:
                    raise LevelError('"drag" should be 1 or less, unless the scene has "air"', key="drag")
            fittings[len(bodies)] = its_fittings
            bodies.append(body)
    check_counts(bodies, sum(map(len, fittings.values())))

    if loose := sorted(table.keys() & fitting_kinds.keys()):
        raise LevelError(
            f"a {loose[0]} goes after the thing that it is on, as in [[cube.{loose[0]}]]", key=loose[0]
        )
    links = read_links(table, link_kinds)
    cameras = take_tables(table, "camera") or [{}]
    with in_table("camera", len(cameras) - 1, label="camera"):
        camera = make(Camera, cameras[-1])
    heading = make(Heading, {"name": name, **table}, [*kinds, *link_kinds, "camera"])
    load_world("drop_dummy", heading.world)  # to find its faults now
    physics = Physics(heading.gravity, heading.drag, heading.friction, heading.bounce)
    return Scene(
        heading.name,
        physics,
        bodies,
        heading.paused,
        camera,
        fittings,
        heading.hint,
        heading.world,
        arena,
        heading.air,
        links,
    )


def read_body(
    kind: type[Body], fields: Table, fitting_kinds: dict[str, type[Fitting]], corners: Array
) -> tuple[Body, list[Fitting]]:
    """A body and its fittings. Listing a kind, even as `pin = []`, replaces those that it comes with."""
    listed = [fitting_kinds[key] for key in fields if key in fitting_kinds]
    fittings = take_things(fields, fitting_kinds, MOST_FITTINGS)
    body = make(kind, fields, fitting_kinds)
    check_place(body, corners)
    for (name, index), fitting in fittings.items():
        with in_table(name, index, label=""):  # its messages name the fitting themselves
            check_fitting(body, fitting)
    return body, [*(one for one in fittings_of(body) if type(one) not in listed), *fittings.values()]


def check_place(body: Body, corners: Array) -> None:
    count = len(body.assembly().pieces)
    for key, rows in (("pose", body.pose), ("motion", body.motion)):
        if len(rows) not in (0, count, len(body.assembly().parts)):
            raise LevelError(f'"{key}" should have {count} rows, one for each part, or be left out', key=key)
    if not body.group:
        return
    least, most = corners
    x, y, z = body.position
    inside = max(abs(x), abs(z)) < most[0] and 0 <= y < most[1]
    places = body.poses()[:, :3] if body.pose or body.comes_with() else np.array(body.position)
    if not inside or (places < least - LEEWAY).any() or (places > most + LEEWAY).any():
        raise LevelError(
            f"it is outside the arena: keep x and z within {most[0]:g} of 0, and y from 0 to {most[1]:g}"
            ', or put a larger "arena" or "ceiling" at the top of the file',
            key="position",
        )


def check_fitting(body: Body, fitting: Fitting) -> None:
    name, parts = type(fitting).__name__.lower(), body.assembly().parts
    if not any(part.mass for part in parts):
        raise LevelError(f"it never moves, so it cannot have a {name}")
    if fitting.part and fitting.part > len(parts):
        raise LevelError(
            f"its {name} is on part {fitting.part}, but its last part is {len(parts)}", key="part"
        )
    part, at = body.site_of(fitting)
    pose = body.poses()[part]
    if (abs(at - pose[:3]) > body.assembly().pieces[part].shape.reach(pose[3:]) + LEEWAY).any():
        raise LevelError(f"""its {name} is not on it: "at" counts from the thing's own position""", key="at")


def check_counts(bodies: list[Body], fittings: int) -> None:
    counts = Counter(body.group for body in bodies)
    for group, limit in LIMITS.items():
        if counts[group] > limit:
            raise LevelError(f"there are more {group.lower()} than the limit of {limit}")
    if fittings > MOST_FITTINGS:
        raise LevelError(f"there are more things fixed to others than the limit of {MOST_FITTINGS}")
    if sum(len(body.assembly().parts) for body in bodies if not body.group) > MOST_SCENERY:
        raise LevelError(f"the scenery has more parts than the limit of {MOST_SCENERY}")
