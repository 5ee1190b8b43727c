"""Works out where on the bodies each of a link's models goes. The places are in the bodies' own axes."""

import math
from typing import Any, NamedTuple

import numpy as np

from common.faults import ModError
from common.kinematics import clamp
from common.rotations import UPRIGHT, Array, about, combined, inverse, rotate
from common.stage import Model
from drop_dummy.link import Distance, Link
from drop_dummy.physics.links.tie import Attachment, Tie

MOST_PIECES = 48  # in one link; a longer one stretches them
LONGEST_AXLE = 2.0  # units to each side of the pivot
SHORTEST_AXLE = 0.2
SHORTEST_STRUT = 0.15  # the axle or the weld itself fills a smaller gap
SINK = 0.45  # of a part's least half width: how far a strut goes into it, so that it meets a round part too
TIPS = about((0, 0, 1), 90), about((0, 0, 1), -90)  # these turn y outward at each end of an axle along x


class Line(NamedTuple):
    """Copies of a model, end to end between two places."""

    model: Model
    start: Attachment
    end: Attachment
    pieces: int
    piece_length: float
    slack_under: float = 0.0  # it sags while its ends are nearer than this


class Mark(NamedTuple):
    """One copy of a model, which turns with the part that it is on."""

    model: Model
    place: Attachment
    is_tinted: bool = True


def model_from(link: Link, hook: str) -> Model | None:
    made: Any = getattr(link, hook)()
    if made is not None and not isinstance(made, Model):
        message = f"a link's {hook}() should return a Model, such as cylinder(0.1, 1), or None to be unseen"
        raise ModError.at(type(link), message, hook)
    return made


def reach_of(end: Attachment, rotation: Any = UPRIGHT) -> Array:
    return end.rig.parts[end.piece].shape.reach(np.asarray(rotation)) if end.rig else np.zeros(3)


def axle_of(tie: Tie) -> list[Attachment]:
    """The two tips of an axle that goes right through the narrower of the moving parts."""
    ends = [end for end in tie.ends[::-1] if end.mover]
    end = min(ends, key=lambda end: round(reach_of(end, inverse(end.frame))[0], 3))
    axis, half = rotate(end.frame, (1, 0, 0)), reach_of(end, inverse(end.frame))[0]
    middle = -float(axis @ end.point)
    sides = clamp(middle - half, -LONGEST_AXLE, 0), clamp(middle + half, 0, LONGEST_AXLE)
    spare = max(0, SHORTEST_AXLE - sides[1] + sides[0]) / 2
    return [
        end._replace(point=tuple(end.point + axis * along), frame=tuple(combined(end.frame, tip)))
        for along, tip in zip((sides[0] - spare, sides[1] + spare), TIPS, strict=True)
    ]


def struts_of(tie: Tie) -> list[tuple[Attachment, Attachment]]:
    """From the pivot to each part that it is not on or in."""
    struts = []
    for end in tie.ends:
        reach = reach_of(end)
        if end.rig and (np.abs(end.point) > reach + SHORTEST_STRUT).any():
            core = reach - SINK * reach.min()
            struts.append((end, end._replace(point=tuple(np.clip(end.point, -core, core)))))
    return struts


def lay_out(link: Link, tie: Tie) -> tuple[list[Line], list[Mark]]:
    constraint, (first, second) = tie.constraint, tie.ends
    slack_under = 0.0
    if isinstance(constraint, Distance):
        spans = [(first, second, constraint.longest)]
        tips = [
            end for end in tie.ends if end.rig and math.hypot(*end.point) > 0.01
        ]  # not one that is buried
        slack_under = constraint.longest if constraint.shortest < constraint.longest else 0
    else:
        tips = axle_of(tie) if constraint.can_turn else [second]
        pairs = struts_of(tie) + ([(tips[0], tips[1])] if len(tips) == 2 else [])
        spans = [(start, end, math.dist(start.point, end.point)) for start, end in pairs]
    piece, tip, anchor = (model_from(link, hook) for hook in ("look", "end_look", "anchor_look"))
    size = link.piece_length
    lines = [
        Line(piece, start, end, int(clamp(round(length / size), 1, MOST_PIECES)), size, slack_under)
        for start, end, length in spans
        if piece
    ]
    marks = [Mark(tip, end) for end in tips if tip]
    marks += [Mark(anchor, end, is_tinted=False) for end in tie.ends if anchor and not end.rig]
    return lines, marks
