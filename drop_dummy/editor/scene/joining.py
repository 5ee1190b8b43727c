"""The tables for new links and fittings, and the changes that move their ends."""

import contextlib
import math
from typing import Any

from common.inspector.keys import tidy
from common.kinematics import clamp
from common.levels.errors import LevelError, TablePath
from common.levels.toml.text import Table
from common.rotations import Array, combined, from_angles, inverse, rotate
from drop_dummy.body import fittings_of
from drop_dummy.editor.scene.moving import moved
from drop_dummy.editor.scene.placed import Placed, needed_keys
from drop_dummy.editor.scene.still import StillScene
from drop_dummy.editor.scene.tables import Tables, ends_in, merged
from drop_dummy.fitting import Fitting
from drop_dummy.levels.link_tables import shortened
from drop_dummy.link import Link
from drop_dummy.link.base import write_ends
from drop_dummy.link.constraints import LONGEST, SHORTEST
from drop_dummy.rules.links.grips import check_attachments, end_for, plain
from drop_dummy.rules.links.making import can_be_made, has_axis, plan_link
from drop_dummy.rules.links.mounting import Spot


def written(spot: Spot) -> Any:
    """An end as a scene file has it."""
    end = end_for(spot.actor, spot.at.piece, spot.at.point)
    return tidy(write_ends([shortened(end._replace(at=tuple(tidy(end.at))))])[0])


def naming(scene: StillScene, *spots: Spot) -> Tables:
    return scene.tables.naming(*(scene.path_of[spot.actor] for spot in spots if spot.actor))


def given_keys(thing: Link | Fitting) -> Table:
    return tidy(thing.model_dump(exclude_unset=True, exclude_none=True, exclude={"ends"}))


def move_since(one: Placed, old_poses: Array) -> Table:
    """The keys for where a body now is in the sandbox, if it has been moved."""
    old, new = old_poses[0], one.actor.rig.poses()[0]
    if abs(new - old).max() <= 1e-6:
        return {}
    turn = combined(new[3:], inverse(old[3:]))
    is_turned = abs(turn[3]) < 1 - 1e-9
    keys = {name: one.key(name) for name in ("position", "rotation")}
    return moved(keys, new[:3] - old[:3], turn if is_turned else None, pivot=old[:3])


def new_link(
    scene: StillScene, kind: type[Link], first: Spot, second: Spot, facing: Array
) -> tuple[Table, Tables]:
    """The table for a link that is made as in play, and the changes to the bodies. Raises LevelError.

    A loose wheel goes to its place on a plank, for example, and the plank is lifted to make way.
    """
    poses = {path: one.actor.rig.poses() for path, one in scene.placed.items()}
    try:
        first, second, keys = plan_link(scene.sandbox, kind, first, second, facing)
        check_attachments([first.at, second.at], scene.sandbox.arena.corners())
        if "length" in kind.model_fields and math.dist(first.place, second.place) < SHORTEST:
            raise ValueError("its ends are in the same place")
        if can_be_made(kind):
            keys |= given_keys(kind.joining(first.end(), second.end()))
        else:
            keys |= needed_keys(kind)
        fields = {"ends": [written(first), written(second)], **keys}
        changes = naming(scene, first, second)
        for path, one in scene.placed.items():
            if move := move_since(one, poses[path]):
                changes = merged(changes, {path: move})
        return tidy(fields), changes
    except ValueError as error:
        raise LevelError(str(error)) from None
    finally:
        for path, one in scene.placed.items():
            if one.actor.rig.poses() is not poses[path]:
                scene.put_back(one)


def end_moved(
    scene: StillScene, link: TablePath, number: int, spot: Spot, other: Spot | None, span: float
) -> Tables:
    """The changes that put one end of a rope or the like on a new spot. Its slack stays the same.

    `other` is its other end, unless that is at fault, and `span` is how far apart the ends were.
    """
    fields = scene.tables.links[link]
    ends = [*ends_in(fields), [0, 0, 0], [0, 0, 0]][:2]
    ends[number] = written(spot)
    new: Table = {"ends": ends}
    if other:
        try:
            check_attachments([spot.at, other.at], scene.sandbox.arena.corners())
        except ValueError:
            return {}
        length = fields.get("length")
        if isinstance(length, int | float):
            new["length"] = clamp(length + math.dist(spot.place, other.place) - span, SHORTEST, LONGEST)
    return naming(scene, spot) | {link: new}


def pivot_moved(scene: StillScene, link: TablePath, spots: list[Spot], place: Array, axis: Array) -> Tables:
    """The changes that make a hinge or a weld join its bodies at another place."""
    spots = [Spot.on(spot.actor, spot.at.piece, place) for spot in spots]
    fields: Table = {"ends": [written(spot) for spot in spots]}
    if has_axis(scene.kinds.at(link)):
        fields["axis"] = axis
    return naming(scene, *spots) | {link: fields}


def site_on(scene: StillScene, spot: Spot) -> Table:
    """The keys that put a fitting on a spot."""
    assert spot.actor
    body, assembly = scene.placed[scene.path_of[spot.actor]], spot.actor.assembly
    at = rotate(inverse(from_angles(*body.key("rotation"))), spot.place - body.key("position"))
    return {
        "at": at,
        "part": assembly.piece_of.index(spot.at.piece) + 1 if len(assembly.pieces) > 1 else None,
    }


def new_fittings(scene: StillScene, name: str, spot: Spot) -> list[Table]:
    """The table for a fitting. Any like it that the body came with go first, or it would replace them."""
    if not (spot.actor and spot.at.mover):
        raise LevelError(f"a {name.replace('_', ' ')} goes on a thing that can move")
    kind = scene.kinds.fittings[name]
    keys = needed_keys(kind)
    with contextlib.suppress(ValueError):  # it has a key that it cannot do without
        keys = given_keys(kind.put_on(plain(spot.place)))
    is_listed = name in scene.tables.bodies[scene.path_of[spot.actor]]
    own = [] if is_listed else [given_keys(one) for one in fittings_of(spot.actor.body) if type(one) is kind]
    return [*own, tidy(site_on(scene, spot) | keys)]
