"""What the palette offers, and which things are drawn in rows."""

import contextlib
import inspect
from functools import partial
from pathlib import Path
from typing import Any

from common.editor.palette import Choice
from common.folders import PACK, layer_of
from common.stage import Solid
from common.things import Thing
from drop_dummy.body import Body
from drop_dummy.editor.scene.placed import best_of, needed_keys, own_box
from drop_dummy.editor.scene.tables import Kinds
from drop_dummy.link import End, Link
from drop_dummy.machine import Switched
from drop_dummy.view.samples import name_of, put_on_stand

FIRST = ("ragdoll", "ball", "cube", "domino", "plank", "wheel", "platform", "ramp", "rope", "spring", "rod")
TOPPLES = 4  # a thing that is this many times as tall as it is thick is drawn in rows
ROW_SPACING = 0.6  # of its height
GROUPS = ("From mods", "Things", "Links", "Fix on", "Scenery", "Machines")


def sample_of(kind: Any) -> Any:
    ends = {"ends": [End(at=(0, 0, 0)), End(at=(0, 1, 0))]} if issubclass(kind, Link) else {}
    return best_of(kind, needed_keys(kind) | ends)


def pose(kind: type[Thing], stand: Solid) -> None:
    put_on_stand(sample_of(kind), stand)


def row_spacing(kind: type[Body]) -> float:
    """Units from one to the next in a row that topples. It is 0 for a kind that does not stand on edge."""
    with contextlib.suppress(Exception):  # a fault shows when the thing is used
        body = sample_of(kind)
        low, high = own_box(body)
        _, height, thickness = high - low
        pieces = body.assembly().pieces
        if len(pieces) == 1 and pieces[0].mass and height > TOPPLES * thickness:
            return float(height * ROW_SPACING)
    return 0.0


def group_of(kind: Any) -> str:
    if layer_of(Path(inspect.getfile(kind))) != PACK:
        return "From mods"
    if not issubclass(kind, Body):
        return "Links" if issubclass(kind, Link) else "Fix on"
    if issubclass(kind, Switched):
        return "Machines"
    return "Things" if kind.group else "Scenery"


def hint_for(kind: Any) -> str:
    name = name_of(kind).lower()
    if issubclass(kind, Link):
        return kind.hint
    if not issubclass(kind, Body):
        return f"Tap the place on a thing where the {name} goes"
    if row_spacing(kind):
        return f"Tap where the {name} goes, or draw a line of them"
    return f"Tap where the {name} goes"


def rank(name: str) -> tuple[int, str]:
    """Those in FIRST come first, and the rest are in alphabetical order."""
    return FIRST.index(name) if name in FIRST else len(FIRST), name


def palette(kinds: Kinds) -> dict[str, list[Choice]]:
    every_kind: list[tuple[str, Any]] = [*kinds.fittings.items(), *kinds.links.items(), *kinds.bodies.items()]
    names = {kind: name for name, kind in every_kind}  # a kind may have two names
    groups: dict[str, list[Choice]] = {name: [] for name in GROUPS}
    for kind in sorted(names, key=lambda kind: rank(names[kind])):
        choice = Choice(names[kind], name_of(kind), partial(pose, kind), hint=hint_for(kind))
        groups[group_of(kind)].append(choice)
    return groups
