"""What a thing in the arena is made of: rigid parts, perhaps joined to one another."""

import math
import random
from functools import lru_cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np
from pydantic import Field

from common import theme
from common.faults import ModError
from common.mods.tunables import is_finite
from common.rotations import UPRIGHT, Array, combined, cross, from_angles, rotate
from common.simulation import Point
from common.stage import Model, box, capsule
from common.things import Color, NotNegative, Number, Positive, Share, Thing
from drop_dummy.fitting import Fitting

FASTEST = 100  # units/s; the most that a scene may give a body
MOST_PARTS = 100
SIDES = 12  # that a capsule is drawn with
THIN = 0.2  # units; a capsule up to this radius counts as thin
FAR_SIDES = (6, 10)  # for a thin and a thick capsule, when they are only a few pixels wide

# Plainer models, with fewer triangles, that a slow computer may draw in place of these when they are far off.
FAR_MODELS: WeakKeyDictionary[Model, Model] = WeakKeyDictionary()

Triple = tuple[Number, Number, Number]
Speed = Annotated[float, Field(ge=-FASTEST, le=FASTEST)]
Size = Annotated[float, Field(ge=0.05, le=18)]
Rotation = tuple[float, ...]


class Capsule(NamedTuple):
    """A cylinder with round ends, along the y axis. With no length it is a sphere."""

    radius: float
    length: float = 0.0  # of the straight part

    @property
    def inner_radius(self) -> float:
        """The distance from its middle to the nearest point of its surface."""
        return self.radius

    @property
    def outer_radius(self) -> float:
        """The distance from its middle to the furthest point of its surface."""
        return self.radius + self.length / 2

    def reach(self, rotation: Array) -> Array:
        """How far it sticks out from its middle along x, y and z, when turned like this."""
        return abs(rotate(rotation, (0, self.length / 2, 0))) + self.radius

    def model(self) -> Model:
        model = capsule(self.radius, self.length, SIDES)
        if self.radius < 2 * THIN:
            FAR_MODELS[model] = capsule(self.radius, self.length, FAR_SIDES[self.radius > THIN])
        return model


@lru_cache(256)
def centred_box(width: float, height: float, length: float) -> Model:
    return box(width, height, length).moved(y=-height / 2)


class Cuboid(NamedTuple):
    width: float
    height: float
    length: float

    @property
    def inner_radius(self) -> float:
        return min(self) / 2

    @property
    def outer_radius(self) -> float:
        return math.hypot(*self) / 2

    def reach(self, rotation: Array) -> Array:
        """How far it sticks out from its middle along x, y and z, when turned like this."""
        return abs(rotate(rotation, np.diag(self) / 2)).sum(0)

    def model(self) -> Model:
        return centred_box(*self)


class Joint(NamedTuple):
    """A cone-twist joint: the part can swing within an oval cone, and twist a little about its length.

    Each frame's x axis runs along the cone or the limb, and its z axis is the one to bend about.
    """

    parent: int  # the part that it hangs from
    pivot: Point
    cone: Rotation  # the frame that is fixed in the parent
    limb: Rotation  # the frame that is fixed in the part
    bend: float  # degrees each way from the middle of the cone
    sideways: float
    twist: float


class Part(NamedTuple):
    """One rigid piece of a body. It and its joint are placed as in the body's resting pose."""

    shape: Capsule | Cuboid
    mass: float  # kg; with none it never moves
    position: Point = (0, 0, 0)
    rotation: Rotation = UPRIGHT
    joint: Joint | None = None


@lru_cache(256)
def fault_in(parts: tuple[Part, ...]) -> str:
    """What is wrong with a body's parts, or "". Bullet checks nothing, and may crash on a bad number."""
    if not 1 <= len(parts) <= MOST_PARTS:
        return f"it needs from 1 to {MOST_PARTS} parts"
    lightest = 1e-6 if any(part.mass or part.joint for part in parts) else 0
    for number, part in enumerate(parts):
        if not is_finite(part):
            return f"part {number + 1} has a number that is NaN or infinite"
        if not lightest <= part.mass <= 1e6:
            return f"part {number + 1} has a mass of {part.mass:g}, which should be more than 0"
        if min(part.shape) < 0 or not 0.001 < part.shape.inner_radius < 100:
            return f"part {number + 1} is a {part.shape}, whose sizes should be more than 0"
        if part.joint and not 0 <= part.joint.parent < number:
            return f"part {number + 1} should be joined to a part that comes before it"
    return ""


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

    def parts(self) -> tuple[Part, ...]:
        raise NotImplementedError

    def look(self) -> list[Model]:
        """A model for each part. Bodies that return the very same model are drawn in one go.

        Scenery may give just one model for all of its parts, which is drawn where the first part is.
        """
        return [part.shape.model() for part in self.parts()]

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

    def poses(self) -> Array:
        """Where its parts begin: a row of x, y, z and a quaternion for each."""
        turn, parts = from_angles(*self.rotation), self.parts()
        if problem := fault_in(parts):
            raise ModError.at(type(self), problem)
        places, turns = [part.position for part in parts], [part.rotation for part in parts]
        if self.pose:
            places, turns = (
                [row[:3] for row in self.pose],
                [tuple(from_angles(*row[3:])) for row in self.pose],
            )
        return np.hstack([rotate(turn, places) + self.position, combined(turn, turns)])

    def velocities(self, poses: Array) -> Array:
        """How its parts begin to move: a row of velocity, and of spin in radians a second, for each."""
        rows = np.zeros((len(poses), 6)) + (self.motion or 0) + (*self.velocity, *self.spin)
        if any(self.spin):  # about its centre of mass, unless it hangs from something
            centre = np.average(poses[:, :3], axis=0, weights=[part.mass for part in self.parts()])
            arms = poses[:, :3] - (self.position if self.comes_with() else centre)
            rows[:, :3] += cross(np.multiply(self.spin, math.tau), arms)
        rows[:, 3:] *= math.tau
        rows[:, :3] = rows[:, :3].clip(-FASTEST, FASTEST)
        return rows

    def site_of(self, fitting: Fitting) -> tuple[int, Array]:
        """The part that a fitting begins on, and its place in the arena."""
        place = rotate(from_angles(*self.rotation), fitting.at) + self.position
        if fitting.part:
            return fitting.part - 1, place
        return int(np.linalg.norm(self.poses()[:, :3] - place, axis=1).argmin()), place

    def bounds(self) -> Array:
        """The lowest and the highest corner of the upright box round it, where it begins."""
        poses = self.poses()
        reach = np.array([part.shape.reach(pose[3:]) for part, pose in zip(self.parts(), poses, strict=True)])
        return np.array([(poses[:, :3] - reach).min(0), (poses[:, :3] + reach).max(0)])
