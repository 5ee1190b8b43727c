"""What the player does with links: makes one between two places, and changes one."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from common.rotations import Array
from drop_dummy.link import Link
from drop_dummy.link.constraints import SHORTEST
from drop_dummy.rules import tools
from drop_dummy.rules.links.grips import plain
from drop_dummy.rules.links.linking import key_of
from drop_dummy.rules.links.mounting import Spot, mount, plan_hinge
from drop_dummy.rules.sandbox import Sandbox

CLEARANCE = 1.0  # units between the floor and a thing that is hung up
MOST_HOIST = 0.6  # of its length, by which a link may be shortened for that
STEEP = 0.7  # one that rises by this share of its length is shortened even if that is not enough


def can_be_made(kind: type[Link]) -> bool:
    """Whether the player can make one. Not if it has a key that only a scene file can give it."""
    needed = {name for name, field in kind.model_fields.items() if field.is_required()} - {"ends"}
    return not needed or kind.joining.__func__ is not Link.joining.__func__  # type: ignore[attr-defined]


def has_axis(kind: type[Link]) -> bool:
    return "axis" in kind.model_fields


def make_link(sandbox: Sandbox, kind: type[Link], first: Spot, second: Spot, facing: Array) -> Link:
    """One step of undo. If the link cannot be made, it raises ValueError with words for the player."""
    before, moves = sandbox.snapshot(), sandbox.moves
    try:
        first, second, keys = plan_link(sandbox, kind, first, second, facing)
        link = kind.joining(first.end(), second.end())
        for name in keys.keys() - link.model_fields_set:
            setattr(link, name, keys[name])
            link.model_fields_set.add(name)
        return tools.join(sandbox, link, before)
    except ValueError:
        if sandbox.moves != moves:
            sandbox.restore(before)
        raise


def plan_link(
    sandbox: Sandbox, kind: type[Link], first: Spot, second: Spot, facing: Array
) -> tuple[Spot, Spot, dict[str, Any]]:
    """A new link's two ends, and its axis or its length. A loose thing is brought to a hinge."""
    if has_axis(kind):
        plan = plan_hinge(first, second, facing)
        return *mount(sandbox, plan), {"axis": plain(plan.axis)}
    length = hanging_length(first, second) if "length" in kind.model_fields else None
    return first, second, {"length": length} if length else {}


def hanging_length(*spots: Spot) -> float | None:
    """A length that lifts a thing clear of the floor, if it is tied to a high point and would touch it."""
    low, high = sorted(spots, key=lambda spot: spot.place[1])
    rig = low.at.mover
    if high.at.mover or not rig:
        return None
    distance = float(np.linalg.norm(high.place - low.place))
    pairs = zip(rig.parts, rig.poses(), strict=True)
    depth = max(np.linalg.norm(pose[:3] - low.place) + part.shape.outer_radius for part, pose in pairs)
    length = float(high.place[1] - depth - CLEARANCE)
    shortest = max(distance * (1 - MOST_HOIST), SHORTEST)
    if high.place[1] - low.place[1] > STEEP * distance:
        length = max(length, shortest)
    return round(length, 2) if shortest <= length < distance else None


def links_like(sandbox: Sandbox, link: Link) -> list[Link]:
    """A link, and the others of its kind whose first end is on the same body, such as a car's motors."""
    body = link.bodies[0]
    others = sandbox.links_on(body) if body else [link]
    return [one for one in others if type(one) is type(link) and one.bodies[0] is body]


def change_links(sandbox: Sandbox, links: Sequence[Link], keys: Mapping[str, Any]) -> None:
    """Give links other scene keys, as one step of undo. Each is made anew, so a saved scene has them too."""
    sandbox.remember()
    for link in filter(sandbox.has, links):
        linked = sandbox.links[key_of(link)]
        ends = [
            end._replace(body=body) for end, body in zip(sandbox.exact_ends(link), link.bodies, strict=True)
        ]
        new = type(link)(**linked.origin.keys | {"ends": ends, "color": linked.color, **keys})
        sandbox.remove(link)
        sandbox.add(new)
    sandbox.apply_changes()
