"""Writes .bullet files, which are the only way to get cone-twist joints into PyBullet.

Such a file is a row of chunks, each a C struct, and then the "DNA": a list of every struct's fields.
We read the DNA from an empty file that PyBullet itself has saved, so the layout is always the right one.
"""

import math
import os
import re
import struct
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pybullet

from common.rotations import Array, combined, inverse, rotate
from common.simulation import Point
from drop_dummy.parts import Compound, Joint, Part, Rotation, Shape
from drop_dummy.shapes import Cuboid, Cylinder

SOFTNESS = 0.72  # a joint starts to resist at this share of its limit
BIAS = 0.3  # the share of an overshoot that is corrected in each step
MARGIN = 0.005  # units by which an edge is rounded
BOX, SPHERE, CAPSULE, CYLINDER, COMPOUND, CONE_TWIST = 0, 8, 10, 13, 31, 5  # Bullet's constants


class Struct(NamedTuple):
    number: int
    size: int
    fields: dict[str, tuple[int, str]]  # each one's offset and type


def read_structs(dna: bytes) -> dict[str, Struct]:
    """The DNA has four sections: field names, type names, type sizes and structs."""
    at = dna.index(b"SDNA") + 4

    def numbers(code: str, count: int) -> tuple[int, ...]:
        nonlocal at
        values = struct.unpack_from(f"<{count}{code}", dna, at)
        at += count * struct.calcsize(code)
        return values

    def next_section() -> None:
        nonlocal at
        at += -at % 4 + 4  # padding, then a tag of four letters

    def words() -> list[str]:
        nonlocal at
        next_section()
        (count,) = numbers("i", 1)
        found = dna[at:].split(b"\0", count)[:count]
        at += sum(map(len, found)) + count
        return [word.decode() for word in found]

    names, types = words(), words()
    next_section()
    sizes = dict(zip(types, numbers("h", len(types)), strict=True))
    next_section()
    structs = {}
    for number in range(*numbers("i", 1)):
        own_type, count = numbers("h", 2)
        fields, offset = {}, 0
        for _ in range(count):
            type_number, name_number = numbers("h", 2)
            name = names[name_number]  # as in C: "*m_shape" or "m_floats[4]"
            kind = "pointer" if name.startswith("*") else types[type_number]
            fields[name.lstrip("*").split("[")[0]] = (offset, kind)
            offset += sizes.get(kind, 8) * math.prod(int(n) for n in re.findall(r"\[(\d+)", name))
        structs[types[own_type]] = Struct(number, sizes[types[own_type]], fields)
    return structs


def transform(position: Sequence[float] | Array, rotation: Sequence[float] | Array) -> list[float]:
    """Three rows of a matrix and a position, each padded to four numbers."""
    matrix = pybullet.getMatrixFromQuaternion(rotation)
    return [*matrix[:3], 0, *matrix[3:6], 0, *matrix[6:], 0, *position, 0]


def frame_in(owner: Part, pivot: Point, rotation: Rotation) -> list[float]:
    """A joint's frame, in the axes of one of its two parts."""
    back = inverse(owner.rotation)
    return transform(rotate(back, np.subtract(pivot, owner.position)), combined(back, rotation))


@contextmanager
def scratch_file(contents: bytes = b"") -> Iterator[str]:
    """The name of a file that is there only during the `with`, so that a killed game leaves none behind."""
    handle, path = tempfile.mkstemp(".bullet", "drop-dummy-")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(contents)
        with chdir(Path(path).parent):  # on Windows, Bullet cannot open a path that is not ASCII
            yield Path(path).name
    finally:
        with suppress(OSError):  # on Windows, a virus scanner may still have it open
            Path(path).unlink()


class Format:
    """What every file has: its header, its DNA, and the structs that the DNA describes."""

    header = dna = b""
    structs: ClassVar[dict[str, Struct]] = {}

    @classmethod
    def learn(cls, client: int) -> None:
        """Read them from a file that Bullet saves. Call this on a world with nothing in it."""
        if cls.structs:
            return
        with scratch_file() as name:
            pybullet.saveBullet(name, client)
            data = Path(name).read_bytes()
        if not data.startswith(b"BULLETd-v"):
            raise RuntimeError("this PyBullet is not a 64-bit, double-precision build")
        cls.header, cls.dna = data[:12], data[data.index(b"DNA1") :]
        cls.structs = read_structs(cls.dna)


def load(parts: Sequence[Part], poses: Array, client: int) -> Sequence[int]:
    """Make these parts in these poses, and return their ids."""
    with scratch_file(file_for(parts).posed(poses)) as name:
        return pybullet.loadBullet(name, client)


@lru_cache(32)  # every ragdoll has the same parts
def file_for(parts: Sequence[Part]) -> "BulletFile":
    return BulletFile(parts)


class BulletFile:
    def __init__(self, parts: Sequence[Part]) -> None:
        self.data, self.structs = bytearray(Format.header), Format.structs
        self.starts: dict[int, int] = {}  # where in the data each chunk's struct is, by its address
        self.bodies = [self._add_body(part) for part in parts]
        for part, body in zip(parts, self.bodies, strict=True):
            if joint := part.joint:
                self._add_joint(joint, parts[joint.parent], self.bodies[joint.parent], part, body)
        self.data += Format.dna

    def posed(self, poses: Array) -> bytes:
        for body, pose in zip(self.bodies, poses.tolist(), strict=True):
            values = {"collisionObjectData": {"worldTransform": transform(pose[:3], pose[3:])}}
            self._fill(self.starts[body], "btRigidBodyDoubleData", values)
        return bytes(self.data)

    def _add_shape(self, shape: Shape) -> int:
        def convex(kind: int, half_size: tuple[float, ...], margin: float) -> dict[str, Any]:
            return {
                "collisionShapeData": {"shapeType": kind},
                "localScaling": [1, 1, 1],
                "implicitShapeDimensions": half_size,
                "collisionMargin": [margin],
            }

        if isinstance(shape, Compound):
            children = [
                {
                    "transform": transform(part.position, part.rotation),
                    "childShape": self._add_shape(part.shape),
                }
                for part in shape.parts
            ]
            return self._add(
                b"SHAP",
                "btCompoundShapeData",
                collisionShapeData={"shapeType": COMPOUND},
                childShapePtr=self._add(b"ARAY", "btCompoundShapeChildData", *children),
                numChildShapes=len(children),
            )
        if isinstance(shape, Cylinder):
            half_size = (shape.radius - MARGIN, shape.height / 2 - MARGIN, shape.radius - MARGIN)
            data = convex(CYLINDER, half_size, MARGIN)
            return self._add(b"SHAP", "btCylinderShapeData", convexInternalShapeData=data, upAxis=1)
        if isinstance(shape, Cuboid):
            data = convex(BOX, tuple(side / 2 - MARGIN for side in shape), MARGIN)
            return self._add(b"SHAP", "btConvexInternalShapeData", **data)
        radius, length = shape
        if not length:
            return self._add(b"SHAP", "btConvexInternalShapeData", **convex(SPHERE, (radius,) * 3, radius))
        data = convex(CAPSULE, (radius, length / 2, radius), radius)
        return self._add(b"SHAP", "btCapsuleShapeData", convexInternalShapeData=data, upAxis=1)

    def _add_body(self, part: Part) -> int:
        return self._add(
            b"RBDY",
            "btRigidBodyDoubleData",
            inverseMass=1 / part.mass if part.mass else 0,
            linearFactor=[1, 1, 1],
            angularFactor=[1, 1, 1],
            collisionObjectData={"collisionShape": self._add_shape(part.shape)},
        )

    def _add_joint(self, joint: Joint, parent: Part, parent_body: int, part: Part, body: int) -> None:
        self._add(
            b"CONS",
            "btConeTwistConstraintDoubleData",
            typeConstraintData={
                "rbA": parent_body,
                "rbB": body,
                "objectType": CONE_TWIST,
                "isEnabled": 1,
                "breakingImpulseThreshold": 1e30,
                "overrideNumSolverIterations": -1,
                "disableCollisionsBetweenLinkedBodies": 1,
            },
            rbAFrame=frame_in(parent, joint.pivot, joint.cone),
            rbBFrame=frame_in(part, joint.pivot, joint.limb),
            swingSpan1=math.radians(joint.bend),
            swingSpan2=math.radians(joint.sideways),
            twistSpan=math.radians(joint.twist),
            limitSoftness=SOFTNESS,
            biasFactor=BIAS,
            relaxationFactor=1.0,
            damping=0.01,
        )

    def _add(self, tag: bytes, kind: str, *array: dict[str, Any], **values: Any) -> int:
        """Add a chunk of one struct or an array. Returns the made-up address by which others point to it."""
        (number, size, _), rows = self.structs[kind], array or (values,)
        address = (len(self.starts) + 1) * 0x100000001
        self.data += struct.pack("<4siQii", tag, size * len(rows), address, number, len(rows))
        self.starts[address] = len(self.data)
        for row in rows:
            self.data += bytes(size)
            self._fill(len(self.data) - size, kind, row)
        return address

    def _fill(self, start: int, kind: str, values: dict[str, Any]) -> None:
        for name, value in values.items():
            offset, field_kind = self.structs[kind].fields["m_" + name]
            if isinstance(value, dict):
                self._fill(start + offset, field_kind, value)
                continue
            numbers = value if isinstance(value, list | tuple) else [value]
            code = {"pointer": "Q", "int": "i"}.get(
                field_kind, "d" if "double" in field_kind.lower() else "f"
            )
            struct.pack_into(f"<{len(numbers)}{code}", self.data, start + offset, *numbers)
