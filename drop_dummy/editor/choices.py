"""What the palette offers, what a new thing's table holds, and which keys the inspector shows."""

import contextlib
import inspect
import itertools
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from common.editor.palette import Choice
from common.folders import PACK, layer_of
from common.inspector.keys import KeyInfo, keys_of, tidy
from common.kinematics import Vec, toward
from common.levels.toml_text import Table
from common.stage import Solid
from common.things import Thing
from drop_dummy.body import Body
from drop_dummy.editor.still import Placed, best_of, own_box
from drop_dummy.editor.tables import Kinds
from drop_dummy.link import End, Link
from drop_dummy.machine import Switched
from drop_dummy.view.samples import name_of, put_on_stand

FIRST = ("ragdoll", "ball", "cube", "domino", "plank", "wheel", "platform", "ramp", "rope", "spring", "rod")
TOPPLES = 4  # a thing that is this many times as tall as it is thick is drawn in rows
ROW_SPACING = 0.6  # of its height
HIDDEN = ("pose", "motion", "ends")
BODY_KEYS = ("friction", "bounce", "velocity"), ("position", "rotation", "spin", "drag", "color", "name")


def needed_keys(kind: Any) -> Table:
    """Values for the keys that a kind cannot do without: those that it gives itself in play, if it does."""
    needed = {name: key.sample for name, key in keys_of(kind).items() if key.is_needed and name not in HIDDEN}
    with contextlib.suppress(Exception):
        if issubclass(kind, Body) and len(needed) > 1:
            return tidy(kind.dropped((0, 0, 0), random.Random(0)).model_dump(include=set(needed)))
    return needed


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
        if len(pieces := body.assembly().pieces) == 1 and pieces[0].mass and height > TOPPLES * thickness:
            return float(height * ROW_SPACING)
    return 0.0


def row_along(line: Sequence[Vec], spacing: float) -> list[tuple[Vec, float]]:
    """Evenly spaced places along a line that has been drawn, each with the line's heading there."""
    places = list(line[:1])
    for point in line:
        while (point - places[-1]).length >= spacing:
            places.append(places[-1] + toward((point - places[-1]).heading) * spacing)
    ends = zip([places[0], *places[:-1]], [*places[1:], places[-1]], strict=True)
    return [
        (place, round((after - before).heading)) for place, (before, after) in zip(places, ends, strict=True)
    ]


def palette(kinds: Kinds) -> dict[str, list[Choice]]:
    groups: dict[str, list[Choice]] = {
        name: [] for name in ("From mods", "Things", "Links", "Fix on", "Scenery", "Machines")
    }
    names: dict[Any, str] = {
        kind: name
        for name, kind in itertools.chain(kinds.fittings.items(), kinds.links.items(), kinds.bodies.items())
    }
    for kind, name in sorted(names.items(), key=lambda pair: ((*FIRST, pair[1]).index(pair[1]), pair[1])):
        title = name_of(kind)
        if issubclass(kind, Body):
            group = "Machines" if issubclass(kind, Switched) else "Things" if kind.group else "Scenery"
            hint = f"Tap where the {title.lower()} goes" + ", or draw a line of them" * bool(
                row_spacing(kind)
            )
        elif issubclass(kind, Link):
            group, hint = "Links", kind.hint
        else:
            group, hint = "Fix on", f"Tap the place on a thing where the {title.lower()} goes"
        group = group if layer_of(Path(inspect.getfile(kind))) == PACK else "From mods"
        groups[group].append(Choice(name, title, partial(pose, kind), hint=hint))
    return groups


def keys_for(kind: type[Thing], placed: Placed | None, names: Sequence[str]) -> list[KeyInfo]:
    """A thing's keys, with those that matter most first. `names` are those that `touch` can have."""
    known = {name: key for name, key in keys_of(kind).items() if name not in HIDDEN}
    if "touch" in known and issubclass(kind, Switched):
        known["touch"] = replace(known["touch"], form="choice", choices=(False, True, *names))
    if not placed:
        return list(known.values())
    switch = [name for name in Switched.model_fields if issubclass(kind, Switched)]
    own = [name for name in known if name not in Body.model_fields and name not in switch]
    order = ["mass", *own, *BODY_KEYS[0], *switch, *BODY_KEYS[1]]
    unused = (
        {"velocity", "spin", "drag", *["mass"] * (known["mass"].default == 1)}
        if placed.actor.rig.fixed
        else ()
    )
    return [known[name] for name in order if name in known and name not in unused]
