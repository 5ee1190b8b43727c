"""The ragdoll: ten parts on cone-twist joints. A click on the ground drops one.

Try it: move the end of the forearm further out for longer arms, or add a row to MIDDLE for a tail.
"""

import math
import random
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from common import theme
from common.kinematics import ZERO, toward
from common.rotations import about, between, combined, cross, rotate, unit
from common.simulation import Point
from common.stage import Model, patch
from common.things import NotNegative, Positive
from drop_dummy.body import Body, Capsule, Joint, Part

COLORS = (theme.RED, theme.TEAL, theme.PURPLE)
TILT = 28  # degrees; a dropped ragdoll leans up to this far, so that no two fall alike
HEAD_SIZE: Positive = 1.3  # the head is drawn this many times larger than it is, so that the face shows
DARK, LIGHT, BRIGHT = 0.5, 1.25, 2.6  # how much of the ragdoll's colour each marking has
FORWARD = (0, 0, -1)  # it faces the camera


class Limb(NamedTuple):
    name: str
    parent: str
    start: Point  # its joint, with the ragdoll standing and its middle at the origin
    end: Point
    radius: Positive
    weight: Positive  # its share of the whole mass
    bend: tuple[float, float] = (0, 0)  # degrees that it can swing: backward (below 0) and forward
    sideways: NotNegative = 0  # Bullet jitters if this is much under two thirds of the half range of `bend`
    twist: NotNegative = 0


# Each row is a Limb. Only the right side is written down: the left is its mirror image.
# fmt: off
MIDDLE: list[Limb] = [
    #    name       parent     start               end               radius weight bend   sideways twist
    Limb("torso",   "",        (0, -0.55, 0),      (0, 0.55, 0),        0.31, 6.5),
    Limb("head",    "torso",   (0, 0.57, 0),       (0, 1.05, 0),        0.27, 2.3, (-40, 55),  45, 45),
]
SIDE: list[Limb] = [
    Limb("arm",     "torso",   (0.38, 0.34, 0),    (0.82, 0.1, 0),      0.13, 1.9, (-75, 110), 90, 45),
    Limb("forearm", "arm",     (0.82, 0.1, 0),     (1.25, -0.13, -0.1), 0.11, 1.6, (-22, 122), 50, 20),
    Limb("thigh",   "torso",   (0.18, -0.5, 0),    (0.26, -1.08, -0.1), 0.15, 3.0, (-40, 110), 58, 25),
    Limb("shin",    "thigh",   (0.26, -1.08, -0.1), (0.32, -1.68, 0),   0.13, 2.6, (-122, 22), 50, 15),
]
# fmt: on


def on_side(side: str, way: int, limb: Limb) -> Limb:
    parent = f"{side} {limb.parent}" if limb.parent in [other.name for other in SIDE] else limb.parent
    start, end = ((x * way, y, z) for x, y, z in (limb.start, limb.end))
    return limb._replace(name=f"{side} {limb.name}", parent=parent, start=start, end=end)


LIMBS = MIDDLE + [on_side(side, way, limb) for side, way in (("left", -1), ("right", 1)) for limb in SIDE]


def part_for(limb: Limb, mass: float) -> Part:
    along = unit(np.subtract(limb.end, limb.start))
    # The round ends stick out past the joints, so that a bent limb shows no gap.
    length = math.dist(limb.start, limb.end) - (2 * limb.radius if limb.radius > 0.2 else 0.6 * limb.radius)
    middle = tuple((np.add(limb.start, limb.end) / 2).tolist())
    part = Part(Capsule(limb.radius, max(0, length)), mass, middle, tuple(between((0, 1, 0), along)))
    if not limb.parent:
        return part
    hinge = cross(along, unit(FORWARD))  # turning about this moves the limb's end forward
    hinge = unit(hinge if hinge.any() else (1, 0, 0))
    aimed = between((1, 0, 0), along)
    z_axis = rotate(aimed, (0, 0, 1))
    frame = combined(
        about(along, math.degrees(math.atan2(cross(z_axis, hinge) @ along, z_axis @ hinge))), aimed
    )
    # A cone is the same each way, so an elbow's is set off-centre: that is why it bends only forward.
    back, forward = limb.bend
    cone = combined(about(hinge, (back + forward) / 2), frame)
    parent = [other.name for other in LIMBS].index(limb.parent)
    limits = ((forward - back) / 2, limb.sideways, limb.twist)
    return part._replace(joint=Joint(parent, limb.start, tuple(cone), tuple(frame), *limits))


@cache
def skeleton(mass: float) -> tuple[Part, ...]:
    total = sum(limb.weight for limb in LIMBS)
    return tuple(part_for(limb, mass * limb.weight / total) for limb in LIMBS)


def roundel(radius: float) -> Model:
    """A crash-test target, facing forward: a disc with two dark quarters and two bright ones."""
    quarter = patch([ZERO, *(toward(degrees) * radius for degrees in (0, 30, 60, 90))])
    quarters = [quarter.turned(y=90 * n).shaded(BRIGHT if n % 2 else DARK / 2) for n in range(4)]
    return Model.joined(quarters).turned(x=-90)


@cache
def limb_model(name: str, shape: Capsule) -> Model:
    """The ragdoll's colour tints it all, so the markings are darker and brighter shades."""
    if name == "head":
        return Capsule(shape.radius * HEAD_SIZE).model(lambda model: model.shaded(LIGHT))

    def paint(model: Model) -> Model:
        along = model.points[:, 1]
        if name == "torso":
            mark = roundel(shape.radius * 0.55).moved(y=shape.length * 0.25, z=-shape.radius - 0.005)
            return model.shaded(np.where(along < -shape.length * 0.51, DARK, 1)) + mark + mark.turned(y=180)
        is_end = along > shape.length * 0.51  # an elbow, a hand, a knee or a foot
        is_lower = name in ("forearm", "shin")
        return model.shaded(np.where(is_end, DARK, LIGHT if is_lower else 1))

    return shape.model(paint)


class Ragdoll(Body):
    """In a scene file: [[ragdoll]] with a position."""

    mass: Positive = 26
    colors = COLORS
    key = "click"
    group = "Ragdolls"
    friction = 0.6
    spin_drag = 0.75
    gloss = 0.25

    def parts(self) -> tuple[Part, ...]:
        return skeleton(self.mass)

    def look(self) -> list[Model]:
        parts = zip(LIMBS, self.parts(), strict=True)
        return [limb_model(limb.name.split()[-1], part.shape) for limb, part in parts]

    def face_on(self) -> tuple[int, float]:
        return next((n, limb.radius * HEAD_SIZE) for n, limb in enumerate(LIMBS) if limb.name == "head")

    @classmethod
    def dropped(cls, position: Point, chance: random.Random) -> Self:
        lean = (chance.uniform(-TILT, TILT), chance.uniform(-70, 70), chance.uniform(-TILT, TILT))
        return cls(position=position, rotation=lean)
