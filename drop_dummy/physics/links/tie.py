"""One link as the physics knows it: a constraint between two attachments."""

import math
from collections.abc import Container
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from common.rotations import UPRIGHT, Array, combined, inverse
from common.simulation import Point
from drop_dummy.link import Distance, Pivot
from drop_dummy.parts import Rotation
from drop_dummy.physics.rig import Rig


class Attachment(NamedTuple):
    """A place on one piece of a body. With no rig, it is a fixed point in the arena."""

    rig: Rig | None
    piece: int
    point: Point  # in the piece's own axes
    frame: Rotation = UPRIGHT  # likewise; a pivot turns about the x axis of this

    @property
    def mover(self) -> Rig | None:
        return self.rig if self.rig and not self.rig.fixed else None

    def place(self) -> Point:
        return self.rig.point(self.piece, self.point)[0] if self.rig else self.point

    def rotation(self) -> Array:
        return combined(self.rig.poses()[self.piece, 3:] if self.rig else UPRIGHT, self.frame)


@dataclass(eq=False)
class Tie:
    ends: tuple[Attachment, ...]
    constraint: Distance | Pivot
    strength: float  # newtons; infinite if it never snaps
    force: Array = field(default_factory=lambda: np.zeros(3))  # on the second end, in the last step

    @property
    def movers(self) -> list[Rig]:
        return [end.mover for end in self.ends if end.mover]

    def places(self) -> list[Point]:
        return [end.place() for end in self.ends]

    def tension(self) -> float:
        """Its force in newtons, which is negative if it pushes its ends apart."""
        first, second = self.places()
        pushes = isinstance(self.constraint, Distance) and self.force @ np.subtract(second, first) > 0
        return math.hypot(*self.force) * (-1 if pushes else 1)

    def energy(self) -> float:
        """The joules that are stored in it, if it is a spring."""
        if not isinstance(self.constraint, Distance) or not (stiffness := self.constraint.stiffness):
            return 0.0
        shortest, longest = self.constraint[:2]
        distance = math.dist(*self.places())
        return stiffness * max(0, distance - longest, shortest - distance) ** 2 / 2

    def angle(self) -> float:
        """The degrees that a pivot's second end has turned, as seen from its first."""
        first, second = (end.rotation() for end in self.ends)
        x, _, _, w = combined(inverse(first), second)
        return math.remainder(math.degrees(2 * math.atan2(x, w)), 360)

    def overlapping(self) -> list[tuple[int, int]]:
        """The pairs of parts that must not collide: the two that a pivot joins, or any part of scenery."""
        if isinstance(self.constraint, Distance) or not all(end.rig for end in self.ends):
            return []
        firsts, seconds = (
            rig.ids if rig.fixed else [rig.ids[piece]] for rig, piece, *_ in self.ends if rig is not None
        )
        return [(min(a, b), max(a, b)) for a in firsts for b in seconds]


def is_tethered(ties: list[Tie]) -> bool:
    """Whether any has an end on a fixed point or on scenery."""
    return any(len(tie.movers) < 2 for tie in ties)


def groups_of(ties: list[Tie], ignored: Container[Rig] = ()) -> list[list[Tie]]:
    """The ties that moving bodies connect. Each group is in order from one end, so neighbours stay close."""
    ties_on: dict[Rig, list[Tie]] = {}
    for tie in ties:
        for rig in tie.movers:
            ties_on.setdefault(rig, []).extend(() if rig in ignored else [tie])

    def breadth_first(start: Tie) -> list[Tie]:
        found, seen = [start], {start}
        for tie in found:  # the list grows as we go
            for rig in tie.movers:
                found += [other for other in ties_on[rig] if other not in seen]
                seen.update(ties_on[rig])
        return found

    groups: list[list[Tie]] = []
    grouped: set[Tie] = set()
    for tie in ties:
        if tie not in grouped:
            groups.append(breadth_first(breadth_first(tie)[-1]))
            grouped.update(groups[-1])
    return groups


def group_of(rig: Rig, ties: list[Tie]) -> list[Tie]:
    """Those of the ties that lead from a body, by way of moving bodies."""
    groups = groups_of(ties) if rig.ties else []
    return next((group for group in groups if not rig.ties.isdisjoint(group)), [])
