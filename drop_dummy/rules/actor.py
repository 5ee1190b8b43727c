"""A body that is in the arena, with whatever is fixed to it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from common.kinematics import Vec
from common.rotations import Array, rotate, unit
from common.simulation import Point
from drop_dummy.body import Body
from drop_dummy.entities import arena
from drop_dummy.fitting import Fitting
from drop_dummy.physics.rig import Rig


class Fitted(NamedTuple):
    """A fitting that is on a body. It never changes, so snapshots can share it."""

    fitting: Fitting
    color: str
    number: int  # how many fittings were put on before it, in the whole arena
    part: int
    grip: Point  # in that part's own axes
    anchor: Point  # where in the arena it was put on


@dataclass(eq=False)
class Actor:
    body: Body
    number: int  # how many of its kind came before it
    name: str  # no other actor has it
    rig: Rig
    fitted: tuple[Fitted, ...] = ()

    @property
    def color(self) -> str:
        return self.body.color or self.body.colors[self.number % len(self.body.colors)]

    def set_fittings(self, fitted: tuple[Fitted, ...]) -> None:
        """Always change the fittings through this, so that Bullet's constraints are updated with them."""
        if fitted == self.fitted:
            return
        self.fitted = fitted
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
            if force := one.fitting.pull(place, velocity, self.rig.mass / len(loose), gravity):
                self.rig.push(one.part, force, place)

    def ends_of(self, one: Fitted, poses: Array, time: float) -> tuple[Array, Array]:
        """Where a fitting's foot and head are, with the body in these poses."""
        outward = rotate(poses[one.part, 3:], one.grip)
        foot = poses[one.part, :3] + outward
        way = one.fitting.direction(unit(outward + np.array([0, 1e-3, 0])), time, self.fitted.index(one))
        head = foot + unit(way) * one.fitting.length
        head[::2] = arena.nearest_inside(Vec(head[0], head[2]), one.fitting.radius)
        return foot, head
