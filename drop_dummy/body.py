"""What a thing in the arena is made of: rigid parts, perhaps joined to one another."""

import math
import random
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from pydantic import Field

from common import theme
from common.faults import ModError
from common.rotations import Array, combined, cross, from_angles, rotate
from common.simulation import Point
from common.things import Color, NotNegative, Number, Positive, Share, Thing
from drop_dummy.fitting import Fitting
from drop_dummy.parts import Assembly, Joint, Part, assemble
from drop_dummy.shapes import Capsule, Cuboid, Cylinder

__all__ = ["FASTEST", "Body", "Capsule", "Cuboid", "Cylinder", "Joint", "Part", "Size", "Triple"]

FASTEST = 100  # units/s; the most that a scene may give a body

Triple = tuple[Number, Number, Number]
Speed = Annotated[float, Field(ge=-FASTEST, le=FASTEST)]
Size = Annotated[float, Field(ge=0.05, le=18)]


class Body(Thing):
    """Anything in a scene. Each kind has a file in entities/."""

    position: Triple
    rotation: Triple = (0, 0, 0)  # degrees, as for an Ursina Entity
    velocity: tuple[Speed, Speed, Speed] = (0, 0, 0)
    spin: tuple[Speed, Speed, Speed] = (0, 0, 0)  # turns a second about x, y and z
    name: str = ""
    mass: Positive = 1.0  # kg
    color: Color | None = None  # without one, it takes the next of its kind's `colors`
    # A saved scene has a row of these for each part: its position and rotation, and its velocity and spin.
    pose: tuple[tuple[Number, Number, Number, Number, Number, Number], ...] = ()
    motion: tuple[tuple[Speed, Speed, Speed, Speed, Speed, Speed], ...] = ()

    colors: ClassVar[Annotated[tuple[Color, ...], Field(min_length=1)]] = (theme.WHITE,)
    key: ClassVar[str] = ""  # what drops one: a letter, or "click"
    label: ClassVar[str] = ""  # on its button, if not the class's name
    group: ClassVar[str] = "Props"  # what it is counted as; "" for scenery
    friction: ClassVar[NotNegative] = 0.7
    bounce: ClassVar[Annotated[float, Field(ge=0, le=2)]] = 0.05  # speed out for each unit of speed in
    drag: ClassVar[Share] = 0.03  # air resistance, from 0 to 1
    spin_drag: ClassVar[Share] = 0.1
    sound: ClassVar[str] = "thud"  # when it hits something: a file in assets/sounds
    gloss: ClassVar[float] = 0.0

    def parts(self) -> Sequence[Part]:
        """What it is made of. Parts that have no joint are one rigid piece."""
        return (Part(Cuboid(1, 1, 1), self.mass),)

    def look(self) -> Any:
        """A Model or an Entity for the whole thing, or a list with one for each part.

        Bodies that return the very same Model are drawn in one go.
        """
        return [part.shape.model() for part in self.assembly().parts]

    def animate(self, look: Any, time: float) -> None:
        """Called in each frame, with the look as an Entity or a list of them."""

    @property
    def scale(self) -> float:
        """How many times larger than its models it is drawn."""
        return 1.0

    @classmethod
    def dropped(cls, position: Point, chance: random.Random) -> Self:
        """Make the body that this kind's key drops."""
        return cls(position=position)

    def comes_with(self) -> tuple[Fitting, ...]:
        """The fittings that the body has from the start."""
        return ()

    def act(self, actor: Any, sandbox: Any) -> None:
        """Called before each step, with this body's Actor and the Sandbox, for a thing that acts by itself.

        Their types are left out here because the rules import this file. trampoline.py shows them.
        """

    def assembly(self) -> Assembly:
        made = self.parts()
        try:
            return assemble(made)
        except ValueError as error:
            raise ModError.at(type(self), str(error), "parts") from None

    def poses(self) -> Array:
        """Where its pieces begin: a row of x, y, z and a quaternion for each."""
        turn, assembly = from_angles(*self.rotation), self.assembly()
        rows = np.array([(*piece.position, *piece.rotation) for piece in assembly.pieces])
        if self.pose:
            rows = assembly.poses_of_pieces(
                np.array([(*row[:3], *from_angles(*row[3:])) for row in self.pose])
            )
        return np.hstack([rotate(turn, rows[:, :3]) + self.position, combined(turn, rows[:, 3:])])

    def velocities(self, poses: Array) -> Array:
        """How its pieces begin to move: a row of velocity, and of spin in radians a second, for each."""
        rows = self.assembly().rows_of_pieces(np.array(self.motion or np.zeros((len(poses), 6)), float))
        rows += (*self.velocity, *self.spin)
        if any(self.spin):  # about its centre of mass, unless it hangs from something
            centre = np.average(poses[:, :3], axis=0, weights=[one.mass for one in self.assembly().pieces])
            arms = poses[:, :3] - (self.position if self.comes_with() else centre)
            rows[:, :3] += cross(np.multiply(self.spin, math.tau), arms)
        rows[:, 3:] *= math.tau
        rows[:, :3] = rows[:, :3].clip(-FASTEST, FASTEST)
        return rows

    def site_of(self, fitting: Fitting) -> tuple[int, Array]:
        """The piece that a fitting begins on, and its place in the arena."""
        place = rotate(from_angles(*self.rotation), fitting.at) + self.position
        if fitting.part:
            return self.assembly().piece_of[fitting.part - 1], place
        return int(np.linalg.norm(self.poses()[:, :3] - place, axis=1).argmin()), place

    def bounds(self) -> Array:
        """The lowest and the highest corner of the upright box round it, where it begins."""
        poses, pieces = self.poses(), self.assembly().pieces
        reach = np.array([one.shape.reach(pose[3:]) for one, pose in zip(pieces, poses, strict=True)])
        return np.array([(poses[:, :3] - reach).min(0), (poses[:, :3] + reach).max(0)])
