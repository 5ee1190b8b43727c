"""A body that is in the arena, with whatever is fixed to it."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from common.faults import ModError
from common.kinematics import Vec
from common.rotations import Array, combined, inverse, rotate, unit
from common.scripting.game_object import Key
from common.simulation import Point
from drop_dummy.body import Body, level_of
from drop_dummy.fitting import Fitting
from drop_dummy.parts import Assembly, Part, are_numbers
from drop_dummy.physics.rig import Rig
from drop_dummy.vector import Vector


class Origin(NamedTuple):
    """A body or a fitting, as it was when it came into the arena."""

    key: Key  # what its memory is kept under
    kind: Any  # its class
    keys: dict[str, Any]  # as in a scene file
    values: dict[str, Any]  # the attributes that those keys and its class gave it, packed
    by_start: bool  # whether an on_start() added it, and so will add it again when the scene is opened


class Fitted(NamedTuple):
    """A fitting that is on a body. It never changes, so snapshots can share it."""

    fitting: Fitting
    origin: Origin
    number: int  # how many fittings were put on before it, in the whole arena
    part: int  # the index of the rigid piece that it is on
    grip: Point  # in that piece's own axes
    anchor: Point  # where in the arena it was put on

    @property
    def color(self) -> str:
        return self.fitting.color or self.fitting.colors[self.number % len(self.fitting.colors)]


@dataclass(eq=False)
class Actor:
    body: Body
    origin: Origin
    assembly: Assembly
    number: int  # how many of its kind came before it
    name: str  # no other actor has it
    rig: Rig
    fitted: tuple[Fitted, ...] = ()

    def __post_init__(self) -> None:
        self.applied = self.settings()  # those that Bullet has

    def settings(self) -> object:
        """All that a hook can change about it, apart from its motion, that Bullet must be told."""
        body, keys = self.body, vars(self.body)
        surface = body.solid, body.friction, body.bounce, body.drag, body.spin_drag, body.surface_velocity
        return surface, keys["position"], keys["rotation"]

    def position(self) -> Array:
        """Where the body's own origin is. A jointed one goes by its first piece."""
        pose, origin = self.rig.poses()[0], self.assembly.origin
        return pose[:3] + rotate(pose[3:], origin) if any(origin) else pose[:3]

    def turn(self) -> Array:
        """The whole body's rotation."""
        return combined(self.rig.poses()[0, 3:], inverse(self.rig.parts[0].rotation))

    def grip_for(self, fitting: Fitting) -> tuple[int, Point]:
        """The piece that a new fitting goes on, and its place in that piece's own axes."""
        pieces, piece_of = self.assembly.pieces, self.assembly.piece_of
        if fitting.part and fitting.part > len(piece_of):
            raise ValueError(f"the fitting is for part {fitting.part}, but the last part is {len(piece_of)}")
        nearest = min(range(len(pieces)), key=lambda piece: math.dist(pieces[piece].position, fitting.at))
        piece = piece_of[fitting.part - 1] if fitting.part else nearest
        return piece, Part(pieces[piece].shape, 0, fitting.at).seen_from(pieces[piece]).position

    @property
    def color(self) -> str:
        return self.body.color or self.body.colors[self.number % len(self.body.colors)]

    def set_fittings(self, fitted: tuple[Fitted, ...]) -> None:
        """Always change the fittings through this, so that Bullet's constraints are updated with them."""
        before, self.fitted = self.fitted, fitted
        if fitted != before:
            self.rig.pin((one.part, one.grip, one.anchor) for one in fitted if one.fitting.anchors)

    def shift_fittings(self, offset: Array) -> None:
        """Move the pins' anchors, after the whole body has been moved by this offset."""
        self.set_fittings(
            tuple(one._replace(anchor=tuple((one.anchor + offset).tolist())) for one in self.fitted)
        )

    def apply_fitting_forces(self, gravity: float) -> None:
        """Let its fittings pull on it for one step."""
        loose = [one for one in self.fitted if not one.fitting.anchors]
        for one in loose:
            place, velocity = self.rig.point(one.part, one.grip)
            force = one.fitting.pull(Vector(*place), Vector(*velocity), self.rig.mass / len(loose), gravity)
            if newtons := one.fitting.force_along(self.rig.mass / len(loose)):
                self.rig.push(one.part, (self.outward(one, self.rig.poses()) * -newtons).tolist(), place)
            if are_numbers(force, 3):
                self.rig.push(one.part, force, place)  # type: ignore[arg-type]
            elif force is not None:
                message = (
                    f"pull() should return three numbers, such as (0, 200, 0), or None. It gave {force!r}."
                )
                raise ModError.at(type(one.fitting), message, "pull")

    def outward(self, one: Fitted, poses: Array) -> Array:
        """The direction in which a fitting stands out from the body."""
        way = one.fitting.fixed_direction(one.grip)
        if way is None:  # a little upward too, so that one at the very middle has a direction
            return unit(rotate(poses[one.part, 3:], one.grip) + np.array([0, 1e-3, 0]))
        own = rotate(inverse(self.rig.parts[one.part].rotation), way)
        return unit(rotate(poses[one.part, 3:], own))

    def ends_of(self, one: Fitted, poses: Array, time: float) -> tuple[Array, Array]:
        """Where a fitting's foot and head are, with the body in these poses."""
        foot = poses[one.part, :3] + rotate(poses[one.part, 3:], one.grip)
        way = one.fitting.direction(self.outward(one, poses), time, self.fitted.index(one))
        head = foot + unit(way) * one.fitting.length
        head[::2] = level_of(self.body).arena.nearest_inside(Vec(head[0], head[2]), one.fitting.radius)
        return foot, head
