"""The parts that a body is made of. Those that have no joint are welded into one rigid piece."""

import math
from dataclasses import astuple, dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from common.rotations import UPRIGHT, Array, between, combined, from_angles, inverse, rotate
from common.simulation import Point
from common.stage import Model
from drop_dummy.shapes import Capsule, Cuboid, Cylinder

MOST_PARTS = 100
EXAMPLE = "Part(Cuboid(2, 1, 1), mass=5)"

Rotation = tuple[float, ...]  # degrees about x, y and z, or a quaternion. checked() makes all quaternions.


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
    """One shape in a body. It and its joint are placed as in the body's resting pose."""

    shape: "Shape"
    mass: float  # kg; with none it never moves
    position: Point = (0, 0, 0)
    rotation: Rotation = UPRIGHT
    joint: Joint | None = None

    def seen_from(self, other: "Part") -> "Part":
        """This part, placed in another's own axes."""
        back = inverse(other.rotation)
        position = rotate(back, np.subtract(self.position, other.position))
        return self._replace(position=tuple(position), rotation=tuple(combined(back, self.rotation)))


@dataclass(frozen=True)
class Compound:
    """The shape of welded parts. Its origin is their centre of mass, and its axes their principal axes."""

    parts: tuple[Part, ...]
    moments: tuple[float, ...]  # of inertia, for each kg

    @property
    def inner_radius(self) -> float:
        return min(part.shape.inner_radius for part in self.parts)

    @property
    def outer_radius(self) -> float:
        return max(math.hypot(*part.position) + part.shape.outer_radius for part in self.parts)

    def reach(self, rotation: Array) -> Array:
        each = [
            abs(rotate(rotation, part.position)) + part.shape.reach(combined(rotation, part.rotation))
            for part in self.parts
        ]
        return np.max(each, axis=0)

    def inertia(self) -> Array:
        return np.array(self.moments)

    def model(self) -> Model:
        return joined(tuple((part.shape.model(), part) for part in self.parts))


Shape = Capsule | Cuboid | Cylinder | Compound


class Assembly(NamedTuple):
    """A body's parts, and the rigid pieces that Bullet is given for them."""

    parts: tuple[Part, ...]
    pieces: tuple[Part, ...]
    piece_of: tuple[int, ...]  # for each part, the index of its piece
    origin: Point  # the body's own origin, in its first piece's axes

    def rows_of_pieces(self, rows: Array) -> Array:
        """A table's row for each piece. It may have one for each part: a piece then goes by its first."""
        firsts = [self.piece_of.index(piece) for piece in range(len(self.pieces))]
        return rows if len(rows) == len(firsts) else rows[firsts]

    def poses_of_pieces(self, rows: Array) -> Array:
        """Like rows_of_pieces(), for positions and quaternions."""
        poses = self.rows_of_pieces(rows)
        if poses is not rows:
            place, turn, offset = poses[0, :3], poses[0, 3:], self.pieces[0].seen_from(self.parts[0])
            poses[0] = *(place + rotate(turn, offset.position)), *combined(turn, offset.rotation)
        return poses

    def straight_poses(self) -> Array:
        """The pieces' poses with each limb swung about its joint, so that it points straight up or down."""
        moves: list[tuple[Array, Array]] = []  # for each piece: the turn and the shift from its resting pose
        for piece in self.pieces:
            turn, shift = np.array(UPRIGHT), np.zeros(3)
            if joint := piece.joint:
                limb = np.subtract(piece.position, joint.pivot)
                parents_turn, parents_shift = moves[joint.parent]
                turn = between(limb, (0, limb[1] or -1, 0))
                shift = rotate(parents_turn, joint.pivot) + parents_shift - rotate(turn, joint.pivot)
            moves.append((turn, shift))
        poses = [
            (*rotate(turn, piece.position) + shift, *combined(turn, piece.rotation))
            for piece, (turn, shift) in zip(self.pieces, moves, strict=True)
        ]
        return np.array(poses)


def assemble(made: Any) -> Assembly:
    """Check and weld what a body's parts() has returned. Raises ValueError, saying what was expected."""
    try:
        return assembled(tuple(made) if isinstance(made, list) else made)
    except TypeError:  # it has a list in it, so it cannot be looked up in the cache
        return assembled.__wrapped__(made)


@lru_cache(512)
def assembled(made: Any) -> Assembly:
    given = [made] if isinstance(made, Part) else made
    if not isinstance(given, list | tuple) or not all(isinstance(part, Part) for part in given):
        raise ValueError(f"parts() should return a list of parts, as in: return [{EXAMPLE}]")
    if not 1 <= len(given) <= MOST_PARTS:
        raise ValueError(f"it needs from 1 to {MOST_PARTS} parts")
    moves = any(part.mass != 0 or part.joint for part in given)
    parts = tuple(checked(part, number, moves) for number, part in enumerate(given))
    jointed = [part for part in parts if part.joint]
    if not moves or len(parts) - len(jointed) == 1:  # scenery stays together without any welding
        return Assembly(parts, parts, tuple(range(len(parts))), origin_in(parts[0]))
    numbers = iter(range(1, len(parts)))
    piece_of = tuple(next(numbers) if part.joint else 0 for part in parts)
    limbs = (
        part._replace(joint=joint._replace(parent=piece_of[joint.parent]))
        for part in parts
        if (joint := part.joint)
    )
    whole = welded([part for part in parts if not part.joint])
    return Assembly(parts, (whole, *limbs), piece_of, origin_in(whole))


def origin_in(piece: Part) -> Point:
    return Part(piece.shape, 0).seen_from(piece).position if any(piece.position) else (0, 0, 0)


@lru_cache(256)
def joined(models: tuple[tuple[Model, Part], ...], scale: float = 1.0) -> Model:
    """One model from several, each placed as its part is. It is to be drawn `scale` times larger."""
    placed = []
    for model, (_, _, position, rotation, _) in models:
        points = rotate(rotation, model.points) + np.divide(position, scale)
        placed.append(replace(model, points=points, normals=rotate(rotation, model.normals)))
    return Model.joined(placed)


def checked(part: Part, number: int, moves: bool) -> Part:
    """A part with plain numbers, and quaternions. Bullet checks nothing, and may crash on a bad number."""

    def expect(is_right: bool, name: str, value: object, wanted: str) -> None:
        if not is_right:
            shown = repr(value) if len(repr(value)) < 60 else f"a {type(value).__name__}"
            raise ValueError(f"the {name} of part {number + 1} is {shown}, which should be {wanted}")

    def place(name: str, value: Any) -> Any:
        expect(are_numbers(value, 3), name, value, "three numbers, such as (0, 1.5, 0)")
        return tuple(map(float, value))

    def turn(name: str, value: Any) -> Rotation:
        if are_numbers(value, 3):
            return tuple(from_angles(*value).tolist())
        is_quaternion = are_numbers(value, 4) and abs(math.hypot(*value) - 1) < 0.1
        expect(is_quaternion, name, value, "degrees about x, y and z, such as (0, 45, 0)")
        return tuple(map(float, value))

    shape, mass, position, rotation, joint = part
    expect(isinstance(shape, Cuboid | Capsule | Cylinder), "shape", shape, "a Cuboid, Capsule or Cylinder")
    sizes = shape if isinstance(shape, tuple) else astuple(shape)
    is_sound = are_numbers(sizes, len(sizes)) and min(sizes) >= 0 and 0.001 < shape.inner_radius < 100
    expect(is_sound, "shape", shape, "made of sizes that are more than 0")
    least_mass = 1e-6 if moves else 0
    expect(are_numbers([mass], 1) and least_mass <= mass <= 1e6, "mass", mass, "a number more than 0")
    if joint is not None:
        expect(isinstance(joint, Joint), "joint", joint, "a Joint")
        expect(joint.parent in range(number), "parent", joint.parent, "the index of an earlier part, from 0")
        expect(are_numbers(joint[4:], 3), "limit", joint[4:], "three numbers of degrees")
        frames = turn("cone", joint.cone), turn("limb", joint.limb)
        joint = Joint(int(joint.parent), place("pivot", joint.pivot), *frames, *joint[4:])
    return Part(shape, mass, place("position", position), turn("rotation", rotation), joint)


def are_numbers(value: Any, count: int) -> bool:
    if not hasattr(value, "__len__") or len(value) != count:
        return False
    return all(isinstance(number, float | int | np.number) and math.isfinite(number) for number in value)


def welded(parts: list[Part]) -> Part:
    """One part with the mass, the centre of mass and the inertia of them all."""
    mass = sum(part.mass for part in parts)
    centre: Any = np.average([part.position for part in parts], axis=0, weights=[part.mass for part in parts])
    tensor = np.zeros((3, 3))
    for part in parts:  # by the parallel axis theorem
        axes, arm = rotate(part.rotation, np.eye(3)), part.position - centre
        own = axes.T @ np.diag(part.shape.inertia()) @ axes
        tensor += part.mass / mass * (own + arm @ arm * np.eye(3) - np.outer(arm, arm))
    moments, principal = np.linalg.eigh(tensor.round(12))  # Bullet takes only the three principal moments
    turn = np.array(UPRIGHT)
    for axis, wanted in zip(np.eye(3)[:2], principal.T, strict=False):
        now = rotate(turn, axis)
        turn = combined(between(now, wanted * math.copysign(1, now @ wanted)), turn)
    whole = parts[0]._replace(mass=mass, position=tuple(centre.tolist()), rotation=tuple(turn.tolist()))
    shape = Compound(tuple(part.seen_from(whole) for part in parts), tuple(moments.tolist()))
    return whole._replace(shape=shape)
