"""Reads a scene from its TOML file."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated

from pydantic import Field

from common.faults import ModError
from common.levels import LevelError, make, parse_toml, place, reading, take_things
from common.things import Thing, find_kinds
from drop_dummy.body import Body
from drop_dummy.entities import arena
from drop_dummy.rules import GRAVITY, LIMITS, Sandbox, Scene

RESERVED_KEYS = "wasdqefrpml"
MOST_BODIES = 600  # of all kinds, scenery included


class Heading(Thing):
    """The keys at the top of a scene file."""

    name: str
    gravity: Annotated[float, Field(ge=0, le=100)] = GRAVITY
    paused: bool = False


def load(path: Path, seed: int = 0) -> Sandbox:
    kinds = find_kinds("drop_dummy.entities", Body)
    check_keys(kinds)
    with reading(path) as text:
        return Sandbox(parse(text, path.stem, kinds), kinds, seed)


def check_keys(kinds: dict[str, type[Body]]) -> None:
    taken = dict.fromkeys(RESERVED_KEYS, "the game itself")
    for name, kind in kinds.items():
        if kind.key in taken:
            raise ModError.at(kind, f'{taken[kind.key]} uses the key "{kind.key}" too: choose another, or ""')
        if not re.fullmatch("|click|[a-z0-9]", kind.key):
            raise ModError.at(kind, f'the key "{kind.key}" should be one small letter or one digit')
        if kind.key:
            taken[kind.key] = f"{name}.py"


def parse(text: str, name: str, kinds: dict[str, type[Body]]) -> Scene:
    table = parse_toml(text)
    bodies = take_things(table, kinds, MOST_BODIES)
    heading = make(Heading, {"name": name, **table}, kinds)
    for group, limit in LIMITS.items():
        if sum(body.group == group for body in bodies) > limit:
            raise LevelError(f"there are more {group.lower()} than the limit of {limit}")

    names = {kind: name for name, kind in kinds.items()}
    seen: Counter[str] = Counter()
    for body in bodies:
        seen[names[type(body)]] += 1
        x, y, z = body.position
        if body.group and (max(abs(x), abs(z)) >= arena.SIZE / 2 or not 0 <= y < arena.CEILING):
            with place(f"{names[type(body)]} {seen[names[type(body)]]}"):
                raise LevelError(
                    f"it is outside the arena: keep x and z within {arena.SIZE / 2:g} of 0, "
                    f"and y from 0 to {arena.CEILING:g}"
                )
    return Scene(heading.name, heading.gravity, bodies, heading.paused)
