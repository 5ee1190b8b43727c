"""Chooses the pivot and the axis for a hinge that the player makes, and brings a loose thing to it."""

import math
from typing import NamedTuple

import numpy as np

from common.rotations import UPRIGHT, Array, between, combined, rotate, unit
from drop_dummy.link import End, Pivot
from drop_dummy.physics.links.tie import Attachment, group_of, is_tethered
from drop_dummy.physics.rig import Rig
from drop_dummy.rules.actor import Actor
from drop_dummy.rules.links.grips import end_for, plain
from drop_dummy.rules.sandbox import Sandbox

GAP = 0.08  # units between the things that a hinge joins
FLAT = 0.5  # a part is flat if it is thinner than this share of its width
TAKEN = 0.4  # units; a place that is this near to a pivot has no room for another
UP = np.array([0.0, 1.0, 0.0])


class Spot(NamedTuple):
    """A place that the player has pointed at: on a body, or with no actor, a fixed point."""

    actor: Actor | None
    at: Attachment

    @staticmethod
    def on(actor: Actor | None, piece: int, place: Array) -> "Spot":
        point = actor.rig.grip_at(piece, place) if actor else plain(place)
        return Spot(actor, Attachment(actor.rig if actor else None, piece, point))

    @property
    def place(self) -> Array:
        return np.array(self.at.place())

    @property
    def is_rigid(self) -> bool:
        """Whether it is on a thing that moves, and has no joints."""
        return bool(self.at.mover and len(self.at.mover.ids) == 1)

    def end(self) -> End:
        return end_for(self.actor, self.at.piece, self.at.point)._replace(body=self.actor and self.actor.body)


class PartBox(NamedTuple):
    """A box round one part. Its axes are in the order: along it, up, and across it."""

    middle: Array
    axes: Array
    halves: Array


class Mounting(NamedTuple):
    host: Spot  # the end that stays, such as a car's body
    guest: Spot  # the end that turns, such as a wheel
    pivot: Array
    axis: Array
    poses: Array | None = None  # where the guest goes, if it is to be moved


def box_of(spot: Spot, facing: Array) -> PartBox:
    """If two sides are equally long, the one that is more nearly `facing` is across it."""
    rig, piece = spot.at.rig, spot.at.piece
    assert rig
    pose, halves = rig.poses()[piece], rig.parts[piece].shape.reach(np.array(UPRIGHT))
    axes, (thinnest, next_thinnest, _) = rotate(pose[3:], np.eye(3)), np.argsort(halves)
    up = thinnest if halves[thinnest] < FLAT * halves[next_thinnest] else abs(axes @ UP).argmax()
    across, along = sorted({0, 1, 2} - {up}, key=lambda n: (halves[n].round(2), -abs(axes[n] @ facing)))
    axes = np.array([axes[along], aligned(axes[up], UP), aligned(axes[across], facing)])
    return PartBox(pose[:3], axes, halves[[along, up, across]])


def aligned(axis: Array, way: Array) -> Array:
    """An axis, or its opposite if that is nearer to a direction."""
    return axis if axis @ way >= 0 else -axis


def is_pinned(actor: Actor) -> bool:
    return any(one.fitting.anchors for one in actor.fitted)


def is_loose(spot: Spot) -> bool:
    return bool(spot.actor and spot.at.mover and not spot.actor.rig.ties and not is_pinned(spot.actor))


def axle_of(spot: Spot) -> Array | None:
    actor = spot.actor if spot.is_rigid else None
    return rotate(actor.turn(), unit(actor.body.axle)) if actor and actor.body.axle else None


def moved(actor: Actor, point: Array, to: Array, turn: Array) -> Array:
    """A body's poses, once it has been turned about a point and that point has been taken somewhere."""
    poses = actor.rig.poses()
    return np.hstack([rotate(turn, poses[:, :3] - point) + to, combined(turn, poses[:, 3:])])


def pivots_on(spot: Spot) -> list[Attachment]:
    """The hinges that are already on a body, in a fixed order."""
    ties = spot.at.rig.ties if spot.at.rig else ()
    hinges = [tie for tie in ties if isinstance(tie.constraint, Pivot) and tie.constraint.can_turn]
    ends = [end for tie in hinges for end in tie.ends]
    return sorted((end for end in ends if end.rig is spot.at.rig), key=lambda end: end.point)


def nearest_free(host: Spot, *choices: list[Array]) -> Array:
    """The place nearest to the pointer that has no pivot yet, from the first list that has any."""
    taken = [end.place() for end in pivots_on(host)]
    free = [[one for one in some if all(math.dist(one, at) > TAKEN for at in taken)] for some in choices]
    if not any(free):
        raise ValueError("there is no room for another there")
    return min(next(filter(None, free)), key=lambda one: math.dist(one, host.place))


def rank_as_guest(spot: Spot) -> tuple[bool, ...]:
    """The end that turns is the one that can move; or else the wheel, the loose one or the rigid one."""
    return bool(spot.at.mover), axle_of(spot) is not None, is_loose(spot), spot.is_rigid


def plan_hinge(first: Spot, second: Spot, facing: Array) -> Mounting:
    """`facing` is the level direction towards the camera. Raises ValueError if there is no room."""
    host, guest = (second, first) if rank_as_guest(first) >= rank_as_guest(second) else (first, second)
    actor, axle = guest.actor, axle_of(guest)
    if older := pivots_on(host):  # so that all the wheels of a car turn the same way
        facing = rotate(older[0].rotation(), (1, 0, 0))
    square = np.eye(3)[abs(facing).argmax()]  # the nearest of the arena's own axes
    axis = aligned(square if axle is None else axle, facing)
    if host.actor is actor and guest.is_rigid:  # both ends are on one thing, so it is hinged to the air
        pivot = guest.place if axle is None or not actor else actor.position()
        return Mounting(Spot.on(None, 0, pivot), guest, pivot, axis)
    if actor and is_loose(guest):
        if axle is not None:
            return wheel_on(host, guest, axle, facing if host.at.mover else aligned(square, facing))
        if not host.at.mover:
            poses = moved(actor, guest.place, host.place, np.array(UPRIGHT))
            return Mounting(host, guest, host.place, axis, poses)
        if guest.is_rigid and host.is_rigid:
            return end_to_end(host, guest, facing)
    if actor and axle is not None:
        return Mounting(host, guest, actor.position(), axis)
    if not host.at.mover:
        return Mounting(host, guest, host.place, axis)
    return Mounting(host, guest, (host.place + guest.place) / 2, axis)


def wheel_on(host: Spot, wheel: Spot, axle: Array, facing: Array) -> Mounting:
    """A wheel goes on a long side of a thing that moves: at a corner, until all four are taken."""
    actor = wheel.actor
    assert actor
    upright = combined(between(axle, (1, 0, 0)), actor.rig.poses()[0, 3:])
    half_width, radius, _ = actor.rig.parts[0].shape.reach(upright)
    if host.at.mover:
        middle, (along, up, axis), (length, height, width) = box_of(host, facing)
        low = middle - up * max(0, height - radius / 2)
        sides = [low + axis * side * (width + half_width + GAP) for side in (1, -1)]
        ahead = along * (max(length - radius, radius + GAP) if host.is_rigid else 0)
        corners = [side + ahead * way for side in sides for way in (1, -1)]
        pivot = nearest_free(host, corners, sides if length > 3 * radius + GAP else [])
    else:
        axis = facing
        pivot = host.place + facing * (half_width + GAP) if host.actor else host.place
    turn = between(aligned(axle, axis), axis)
    return Mounting(host, wheel, pivot, axis, moved(actor, actor.position(), pivot, turn))


def end_to_end(host: Spot, guest: Spot, facing: Array) -> Mounting:
    """The guest is laid in line with the host, as for a bridge or a trailer."""
    assert guest.actor
    box, own = box_of(host, facing), box_of(guest, facing)
    along, up, axis = box.axes
    pivot = nearest_free(host, [box.middle + along * way * (box.halves[0] + GAP) for way in (1, -1)])
    turn = between(aligned(own.axes[0], along), along)
    turn = combined(between(aligned(rotate(turn, own.axes[1]), up), up), turn)
    place = pivot + aligned(along, pivot - box.middle) * (own.halves[0] + GAP)
    return Mounting(host, guest, pivot, axis, moved(guest.actor, own.middle, place, turn))


def way_inside(wanted: dict[Rig, Array], arena_corners: Array) -> Array:
    """The least move that brings some poses into the arena. Raises ValueError if there is none."""
    pairs = [pair for rig, rows in wanted.items() for pair in zip(rig.parts, rows, strict=True)]
    corners = np.array([row[:3] + way * part.shape.reach(row[3:]) for part, row in pairs for way in (1, -1)])
    least, most = arena_corners
    low, high = least - corners.min(0), most - corners.max(0)
    if (low > high).any():
        raise ValueError("it would be too long for the arena")
    return np.clip(0, low, high)


def mount(sandbox: Sandbox, plan: Mounting) -> tuple[Spot, Spot]:
    """Move the guest, and return the two ends. If it would be in the floor or a wall, the host makes way."""
    host, guest, pivot, _, poses = plan
    if poses is not None and guest.actor:
        group = sandbox.linked_to(host.actor) if host.actor and host.at.mover else []
        ties = group_of(group[0].rig, sandbox.world.links.ties) if group else []
        if is_tethered(ties) or any(map(is_pinned, group)):  # then the host cannot make way
            group = []
        wanted = {actor.rig: actor.rig.poses() for actor in group} | {guest.actor.rig: poses}
        shift = way_inside(wanted, sandbox.arena.corners())
        for rig, rows in wanted.items():
            sandbox.world.move(rig, rows + np.append(shift, np.zeros(4)))
            rig.launch(np.zeros((len(rows), 6)))
        pivot = pivot + shift
        sandbox.wake_all()
        sandbox.moves += 1
    return Spot.on(host.actor, host.at.piece, pivot), Spot.on(guest.actor, guest.at.piece, pivot)
