"""What a thing in the arena is made of: rigid parts, perhaps joined to one another."""

import math
import random
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from pydantic import Field, FiniteFloat, ValidationError

from common import theme
from common.faults import ModError
from common.mods.tunables import checker
from common.rotations import UPRIGHT, Array, combined, cross, from_angles, rotate
from common.scripting.game_object import GameObject, home_of
from common.simulation import Point
from common.things import Color, NotNegative, Number, Positive, Share
from drop_dummy.fitting import Fitting
from drop_dummy.parts import Assembly, Joint, Part, assemble
from drop_dummy.shapes import Capsule, Cuboid, Cylinder
from drop_dummy.vector import Vector

__all__ = [
    "FASTEST",
    "Body",
    "Capsule",
    "Cuboid",
    "Cylinder",
    "Joint",
    "Part",
    "Size",
    "Triple",
    "Vector",
    "fittings_of",
]

FASTEST = 100  # units/s; the most that a scene may give a body

Triple = tuple[Number, Number, Number]
Speed = Annotated[float, Field(ge=-FASTEST, le=FASTEST)]
Size = Annotated[float, Field(ge=0.05, le=60)]
Bounce = Annotated[float, Field(ge=0, le=2)]
Drag = Annotated[float, Field(ge=0, le=2)]
MOTION = ("position", "rotation", "velocity", "spin")
# What a hook may set these to. Bullet checks nothing, and may crash on a bad number.
SETTABLE: dict[str, Any] = {
    **dict.fromkeys(MOTION, tuple[FiniteFloat, FiniteFloat, FiniteFloat]),
    **{"color": Color | None, "friction": NotNegative, "bounce": Bounce, "drag": Drag, "spin_drag": Share},
}


class Body(GameObject):
    """Anything in a scene. Each kind has a file in entities/."""

    # While it is in the arena, these four are as it is now, and a hook can set them.
    position: Triple  # units: x to the right, y up, z towards the back
    rotation: Triple = (0, 0, 0)  # degrees, as for an Ursina Entity
    velocity: tuple[Speed, Speed, Speed] = (0, 0, 0)  # units/s
    spin: tuple[Speed, Speed, Speed] = (0, 0, 0)  # turns a second about x, y and z
    name: str = ""
    mass: Positive = 1.0  # kg
    color: Color | None = None  # without one, it takes the next of its kind's `colors`
    friction: NotNegative = 0.7  # 0 is ice, and 1 is rubber
    bounce: Bounce = 0.05  # speed out for each unit of speed in
    drag: Drag = 0.03  # the share of its speed that it loses in a second; in real air, its drag coefficient
    # A saved scene has a row of these for each part: its position and rotation, and its velocity and spin.
    pose: tuple[tuple[Number, Number, Number, Number, Number, Number], ...] = ()
    motion: tuple[tuple[Speed, Speed, Speed, Speed, Speed, Speed], ...] = ()

    colors: ClassVar[Annotated[tuple[Color, ...], Field(min_length=1)]] = (theme.WHITE,)
    key: ClassVar[str] = ""  # what drops one: a letter, or "click"
    label: ClassVar[str] = ""  # on its button, if not the class's name
    group: ClassVar[str] = "Props"  # what it is counted as; "" for scenery
    spin_drag: ClassVar[Share] = 0.1
    sound: ClassVar[str] = "thud"  # when it hits something: a file in assets/sounds
    gloss: ClassVar[float] = 0.0
    is_soft: ClassVar[bool] = False  # whether it soaks up even a bounce that a scene gives another thing
    axle: ClassVar[Point | None] = None  # for a wheel: the direction of its axle, in its own axes
    faces_middle: ClassVar[bool] = False  # whether one from the drawer is turned so that its x points inward

    def parts(self) -> Sequence[Part]:
        """What it is made of. Parts that have no joint are one rigid piece."""
        return (Part(Cuboid(1, 1, 1), self.mass),)

    def look(self) -> Any:
        """A Model or an Entity for the whole thing, or a list with one for each part.

        Bodies that return the very same Model are drawn in one go.
        """
        return [part.shape.model() for part in self.assembly().parts]

    def face_on(self) -> tuple[int, float] | None:
        """To have a face: the part that is its round head, counted from 0, and the radius of its look."""
        return None

    @property
    def scale(self) -> float:
        """How many times larger than its models it is drawn."""
        return 1.0

    @property
    def surface_velocity(self) -> Point:
        """For scenery: the velocity, in its own axes, at which its surface carries things along."""
        return 0, 0, 0

    @classmethod
    def dropped(cls, position: Point, chance: random.Random) -> Self:
        """Make the body that this kind's key drops."""
        return cls(position=position)

    def comes_with(self) -> tuple[Fitting, ...]:
        """The fittings that the body has from the start."""
        return ()

    def act(self, actor: Any, sandbox: Any) -> None:
        """Like on_step(), but it is given this body's Actor too, and sees the keys as the scene gave them."""

    # The rest is for the pack.

    def __setattr__(self, name: str, value: Any) -> None:
        if name in SETTABLE:
            try:
                value = checker(SETTABLE[name]).validate_python(value)
            except ValidationError as error:
                problem = error.errors()[0]["msg"].removeprefix("Input ").removeprefix("Value error, ")
                problem = "should be three numbers, such as (0, 5, 0)" if name in MOTION else problem
                raise ValueError(f"{name} is set to {value!r}, which {problem}") from None
        if name in type(self).model_fields:
            self.model_fields_set.add(name)
        super().__setattr__(name, value)

    def assembly(self) -> Assembly:
        made = self.parts()
        try:
            return assemble(made)
        except ValueError as error:
            raise ModError.at(type(self), str(error), "parts") from None

    def poses(self, assembly: Assembly | None = None) -> Array:
        """Where its pieces begin: a row of x, y, z and a quaternion for each."""
        keys, assembly = vars(self), assembly or self.assembly()
        turn = from_angles(*keys["rotation"])
        places = [(*piece.position, *piece.rotation) for piece in assembly.pieces]
        if places == [(0, 0, 0, *UPRIGHT)] and not self.pose:  # as most are, and this is much quicker
            return np.array([(*keys["position"], *turn)])
        rows = np.array(places)
        if self.pose:
            saved = np.array([(*row[:3], *from_angles(*row[3:])) for row in self.pose])
            rows = assembly.poses_of_pieces(saved)
        return np.hstack([rotate(turn, rows[:, :3]) + keys["position"], combined(turn, rows[:, 3:])])

    def velocities(self, poses: Array, assembly: Assembly) -> Array:
        """How its pieces begin to move: a row of velocity, and of spin in radians a second, for each."""
        position, velocity, spin = (vars(self)[name] for name in ("position", "velocity", "spin"))
        rows = assembly.rows_of_pieces(np.array(self.motion or np.zeros((len(poses), 6)), float))
        rows += (*velocity, *spin)
        if any(spin):  # about its centre of mass, unless it hangs from something
            centre = np.average(poses[:, :3], axis=0, weights=[one.mass for one in assembly.pieces])
            arms = poses[:, :3] - (position if self.comes_with() else centre)
            rows[:, :3] += cross(np.multiply(spin, math.tau), arms)
        rows[:, 3:] *= math.tau
        rows[:, :3] = rows[:, :3].clip(-FASTEST, FASTEST)
        return rows

    def site_of(self, fitting: Fitting) -> tuple[int, Array]:
        """The piece that a fitting begins on, and its place in the arena."""
        place = rotate(from_angles(*vars(self)["rotation"]), fitting.at) + vars(self)["position"]
        if fitting.part:
            return self.assembly().piece_of[fitting.part - 1], place
        return int(np.linalg.norm(self.poses()[:, :3] - place, axis=1).argmin()), place

    def bounds(self) -> Array:
        """The lowest and the highest corner of the upright box round it, where it begins."""
        poses, pieces = self.poses(), self.assembly().pieces
        reach = np.array([one.shape.reach(pose[3:]) for one, pose in zip(pieces, poses, strict=True)])
        return np.array([(poses[:, :3] - reach).min(0), (poses[:, :3] + reach).max(0)])


def fittings_of(body: Body) -> Sequence[Fitting]:
    """What a body's comes_with() returns, checked."""
    made: Any = body.comes_with()
    if not isinstance(made, list | tuple) or not all(isinstance(one, Fitting) for one in made):
        message = f"comes_with() should return a list of fittings, such as [Pin()]. It gave {made!r}."
        raise ModError.at(type(body), message, "comes_with")
    return made


def level_of(body: Body) -> Any:
    home = home_of(body)
    return home.level if home else None


class MotionKey:
    """A descriptor, like a property: it reads and sets one of a body's keys in the physics, as a Vector."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, body: Body | None, kind: type) -> Vector:
        if body is None:  # so that pydantic does not take this object for the key's default
            raise AttributeError(self.name)
        level = level_of(body)
        motion = level and level.read_motion(body, self.name)
        return Vector(*(motion or vars(body)[self.name]))

    def __set__(self, body: Body, value: Point) -> None:
        level = level_of(body)
        if not (level and level.set_motion(body, self.name, value)):
            vars(body)[self.name] = value


for key in MOTION:
    setattr(Body, key, MotionKey(key))
