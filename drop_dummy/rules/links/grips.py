"""Finds the place on a body that a link's end means, and the other way round."""

import difflib
import math
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from common.rotations import UPRIGHT, Array, between, combined, from_angles, inverse, rotate, to_angles
from common.scripting.game_object import Key
from common.simulation import Point
from drop_dummy.link import End
from drop_dummy.link.constraints import LONGEST
from drop_dummy.parts import Rotation
from drop_dummy.physics.links.tie import Attachment
from drop_dummy.rules.actor import Actor

LEEWAY = 2.0  # units that a fixed point may be beyond a wall
TIPS = {"hand": "forearm", "foot": "shin"}  # each is the far end of that limb


class Grip(NamedTuple):
    """Like an Attachment, but with its body's key, so that snapshots and autosaves can hold it."""

    key: int | None
    piece: int
    point: Point
    frame: Rotation = UPRIGHT


def advice_for(name: str, names: Sequence[str], otherwise: str) -> str:
    guesses = difflib.get_close_matches(name, names, n=1)
    return f'did you mean "{guesses[0]}"?' if guesses else otherwise


def actor_named(name: str, actors: Sequence[Actor]) -> Actor:
    """The body that a scene calls so, or else the one that the lab does, such as "ball 2"."""
    found = [one for one in actors if one.body.name == name] or [one for one in actors if one.name == name]
    if len(found) > 1:
        raise ValueError(f'{len(found)} things are called "{name}": give each a name of its own')
    if not found:
        advice = advice_for(name, [one.name for one in actors], f'give one the line name = "{name}"')
        raise ValueError(f'no thing is called "{name}": {advice}')
    return found[0]


def named_places(actor: Actor) -> dict[str, tuple[int, Point]]:
    """For each name in the LIMBS of a body's file: its part, and its place in the resting pose."""
    modules = (sys.modules.get(kind.__module__) for kind in type(actor.body).__mro__)
    limbs: Any = next((module.LIMBS for module in modules if module and hasattr(module, "LIMBS")), ())
    places = {}
    for number, (limb, part) in enumerate(zip(limbs, actor.assembly.parts, strict=False)):
        name = getattr(limb, "name", limb)
        places[name] = number, part.position
        for tip, owner in TIPS.items():
            if hasattr(limb, "end") and name.endswith(owner):
                places[name.replace(owner, tip)] = number, limb.end
    return places


def attachment_on(actor: Actor, end: End) -> Attachment:
    parts, pieces = actor.assembly.parts, actor.assembly.pieces
    place = np.array(end.at or (0.0, 0.0, 0.0))
    if end.part is None:
        number = int(np.linalg.norm([part.position - place for part in parts], axis=1).argmin())
    elif isinstance(end.part, int) and 1 <= end.part <= len(parts):
        number, place = end.part - 1, place + parts[end.part - 1].position
    elif end.part in (places := named_places(actor)):
        number, middle = places[str(end.part)]
        place += middle
    else:
        choices = ", ".join(places) or f"a number from 1 to {len(parts)}"
        advice = advice_for(str(end.part), list(places), f"choose from {choices}")
        raise ValueError(f'"{actor.name}" has no part "{end.part}": {advice}')
    piece = actor.assembly.piece_of[number]
    back = inverse(pieces[piece].rotation)
    frame = combined(back, from_angles(*end.rotation or (0, 0, 0)))
    return Attachment(actor.rig, piece, plain(rotate(back, place - pieces[piece].position)), plain(frame))


def fixed_attachment(end: End) -> Attachment:
    frame = from_angles(*end.rotation or (0, 0, 0))
    return Attachment(None, 0, end.at or (0, 0, 0), plain(frame))


def attachments_for(ends: Sequence[End], actors: Sequence[Actor | None]) -> list[Attachment]:
    pairs = zip(ends, actors, strict=True)
    return [attachment_on(actor, end) if actor else fixed_attachment(end) for end, actor in pairs]


def check_attachments(attachments: list[Attachment], corners: Array) -> None:
    """Raises ValueError if no link can join them, in an arena with these corners."""
    first, second = attachments
    if not (first.mover or second.mover):
        raise ValueError("neither end can move: join a thing that is not scenery")
    if first.rig and (first.rig, first.piece) == (second.rig, second.piece):
        what = "part" if len(first.rig.ids) > 1 else "thing"
        raise ValueError(f"both ends are on the same {what}: join it to another, or to a fixed point")
    least, most = corners
    for point in (one.point for one in attachments if not one.rig):
        if abs(np.clip(point, least, most) - point).max() > LEEWAY:
            limits = f"keep x and z within {most[0]:g} of 0, and y from 0 to {most[1]:g}"
            raise ValueError(f"its fixed point is outside the arena: {limits}")
    if (distance := math.dist(first.place(), second.place())) > LONGEST:
        raise ValueError(f"its ends are {distance:.0f} apart, and the limit is {LONGEST:g}")


def meeting_at_pivot(ends: Sequence[End], attachments: list[Attachment], axis: Point) -> list[Attachment]:
    """Move both attachments to one place, and line their frames up with an axis, so that nothing jumps.

    That place is the fixed point, or else the middle of the ends that give a place, or else the second end.
    """
    if all(end.rotation for end in ends):  # it is from a saved scene, and may be bent or turned
        return attachments
    pairs = list(zip(ends, attachments, strict=True))
    fixed = [one.place() for _, one in pairs if not one.rig]
    given = [one.place() for end, one in pairs if end.at or end.part]
    pivot = np.mean(fixed or given or [attachments[1].place()], axis=0)
    frame = between((1, 0, 0), axis)
    return [
        one._replace(
            point=one.rig.grip_at(one.piece, pivot) if one.rig else one.point,
            frame=plain(combined(inverse(one._replace(frame=UPRIGHT).rotation()), frame)),
        )
        for one in attachments
    ]


def end_for(actor: Actor | None, piece: int, point: Point, frame: Rotation | None = None) -> End:
    """The end that means a point in a piece's own axes: the opposite of attachment_on()."""
    if not actor:
        return End(at=point, rotation=plain(to_angles(np.array(frame))) if frame else None)
    assembly = actor.assembly
    number, rest = assembly.piece_of.index(piece), assembly.pieces[piece]
    at = rotate(rest.rotation, point) + rest.position
    part = number + 1 if len(assembly.pieces) > 1 else None
    if part:
        at -= assembly.parts[number].position
    rotation = plain(to_angles(combined(rest.rotation, frame))) if frame else None
    return End(actor.name, plain(at), part, rotation)


def grip_for(actor: Actor | None, attachment: Attachment) -> Grip:
    key: Key = actor and actor.origin.key
    return Grip(key, *attachment[1:])


def plain(numbers: Array) -> Any:
    """An array as a tuple of Python's own numbers."""
    return tuple(numbers.tolist())
