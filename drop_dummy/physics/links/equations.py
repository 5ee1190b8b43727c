"""Turns ties into rows of equations, and measures them all at once.

Each row keeps one quantity within a range: a rope has one row, for its length, and a hinge has five or more.
"""

import math
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from common.rotations import Array, combined, cross, rotate
from drop_dummy.link import Distance, Pivot
from drop_dummy.physics.links.tie import Tie, groups_of
from drop_dummy.physics.rig import Rig

RIGID = 500_000.0  # N/m for each kg of the heaviest body in a group: the stiffness of what does not stretch
HUB_ROWS = 48  # a body with more rows than this is a hub: see system.py
OVERLOAD = 1.25  # times its strength: the most that a link pulls while it snaps


class Quantity(IntEnum):
    DISTANCE, GAP_X, GAP_Y, GAP_Z, TILT_Y, TILT_Z, ANGLE, MOTOR = range(8)


# For each quantity, its direction: 0 is the line between the ends, and 1 to 3 are the first end's axes.
DIRECTIONS = np.array([0, 1, 2, 3, 2, 3, 1, 1])
# Quaternion products and rotation matrices are sums of products of two components. With a table of those
# sums, one matrix multiplication does the work of twenty small numpy calls.
UNITS = np.eye(4)
PRODUCT = combined(UNITS[:, None], UNITS).reshape(16, 4)
TURNED_AXES = combined(combined(UNITS[:, None, None], UNITS[:3]), UNITS[:, None] * (-1, -1, -1, 1))
MATRIX = TURNED_AXES[..., :3].swapaxes(2, 3).reshape(16, 9)


def pairs_of(first: Array, second: Array) -> Array:
    return (first[..., None] * second[..., None, :]).reshape(*first.shape[:-1], 16)


def moved(poses: Array, motion: Array) -> Array:
    """Poses after a motion, which has a row of a shift and a turn in radians for each."""
    angle = np.sqrt((motion[:, 3:] ** 2).sum(1, keepdims=True)) + 1e-12
    turn = np.concatenate([motion[:, 3:] * (np.sin(angle / 2) / angle), np.cos(angle / 2)], 1)
    return np.concatenate([poses[:, :3] + motion[:, :3], pairs_of(turn, poses[:, 3:]) @ PRODUCT], 1)


class Row(NamedTuple):
    quantity: Quantity
    low: float = 0.0
    high: float = 0.0
    strongest: float = math.inf  # N, or N·m for an angle
    stiffness: float = 0.0  # of a spring
    damping: float = 0.0
    speed: float = 0.0  # of a motor, in radians a second


def rows_of(tie: Tie) -> Iterator[Row]:
    strongest = tie.strength * OVERLOAD
    match tie.constraint:
        case Distance(shortest, longest, stiffness, damping):
            low = shortest if shortest or not longest else -math.inf
            yield Row(Quantity.DISTANCE, low, longest, strongest, stiffness or 0, damping)
        case Pivot(_, limits, speed, torque):
            for quantity in (Quantity.GAP_X, Quantity.GAP_Y, Quantity.GAP_Z):
                yield Row(quantity, strongest=strongest)
            yield from (Row(Quantity.TILT_Y), Row(Quantity.TILT_Z))
            if limits:
                yield Row(Quantity.ANGLE, math.radians(limits[0]), math.radians(limits[1]))
            if speed is not None:
                yield Row(Quantity.MOTOR, strongest=torque, speed=speed * math.tau)


class Geometry(NamedTuple):
    values: Array  # each row's quantity: now, and at the later poses
    jacobian: Array  # for each row and end, how fast the quantity changes with that piece's velocity and spin
    matrices: Array  # each piece's rotation; the jacobian's spins are about the piece's own axes
    distances: Array  # between each tie's ends


class Equations:
    def __init__(self, ties: list[Tie]) -> None:
        rows_on = Counter(rig for tie in ties for _ in rows_of(tie) for rig in tie.movers)
        hubs = {rig for rig, count in rows_on.items() if count > HUB_ROWS}
        groups = groups_of(ties)
        if hubs:  # put the ties of each branch together
            groups = [[tie for branch in groups_of(group, hubs) for tie in branch] for group in groups]
        self.ties = [tie for group in groups for tie in group]
        ends = [end for tie in self.ties for end in tie.ends]
        self.pieces: list[tuple[Rig, int]] = list(dict.fromkeys((e.rig, e.piece) for e in ends if e.rig))
        numbers = {piece: number for number, piece in enumerate(self.pieces)}
        self.hubs = np.flatnonzero([rig in hubs for rig, _ in self.pieces])
        # Arrays of pieces have one more row at the end, which stands still, for the fixed points.
        self.piece_at = np.reshape(
            [numbers[e.rig, e.piece] if e.rig else len(numbers) for e in ends], (-1, 2)
        )
        points, frames = np.array([end.point for end in ends]), np.array([end.frame for end in ends])
        local = np.concatenate([points[:, None], rotate(frames[:, None], np.eye(3))], 1)
        self.local = local.reshape(-1, 2, 4, 3)  # for each tie and end: its point and its three axes

        rows = [(number, row.quantity) for number, tie in enumerate(self.ties) for row in rows_of(tie)]
        self.tie_of, self.quantities = np.array(rows).T
        self.is_linear, self.is_motor = self.quantities < Quantity.TILT_Y, self.quantities == Quantity.MOTOR
        self.angles = np.flatnonzero(self.quantities >= Quantity.ANGLE)
        self.has_pivots = bool(self.quantities.any())
        self.is_distance = np.array([isinstance(tie.constraint, Distance) for tie in self.ties])
        self.piece_of = self.piece_at[self.tie_of]
        self.value_slots = self.tie_of * len(Quantity) + self.quantities
        self.direction_slots = self.tie_of * 4 + DIRECTIONS[self.quantities]
        heaviest = [max(rig.mass for tie in group for rig in tie.movers) for group in groups]
        self.rigidity = RIGID * np.repeat(heaviest, [len(group) for group in groups])[self.tie_of]
        self.read_constraints()

    def read_constraints(self) -> None:
        """Call this when a tie's numbers have changed, but not the quantities of its rows."""
        table = np.array([row[1:] for tie in self.ties for row in rows_of(tie)]).T.copy()
        self.low, self.high, self.strongest, self.stiffness, self.damping, self.speeds = table
        self.is_range, self.is_spring = self.low < self.high, self.stiffness > 0
        self.springs = np.flatnonzero(self.is_spring)

    def measure(self, poses: Array, later: Array) -> Geometry:
        both = np.array([poses, later])
        matrices = (pairs_of(both[..., 3:], both[..., 3:]) @ MATRIX).reshape(2, -1, 3, 3)
        at_ends = matrices.take(self.piece_at, 1)
        turned = self.local @ at_ends.swapaxes(-1, -2)  # by time, tie, end, then the arm and the three axes
        places = both[..., :3].take(self.piece_at, 1) + turned[..., 0, :]
        gaps = places[:, :, 1] - places[:, :, 0]
        distances = np.sqrt((gaps * gaps).sum(-1))
        directions = turned[0, :, 0].copy()
        directions[:, 0] = gaps[0] / (distances[0, :, None] + 1e-12)
        values = distances
        if self.has_pivots:
            first, second, axes = turned[:, :, 0], turned[:, :, 1], directions[:, 1:].swapaxes(1, 2)
            offsets = np.stack([gaps, cross(first[:, :, 1], second[:, :, 1])], 2) @ axes
            cosine, sine = (first[:, :, 2:] * second[:, :, 2:3]).sum(-1).transpose(2, 0, 1)
            angles = np.arctan2(sine, cosine)[..., None]
            table = [distances[..., None], offsets[:, :, 0], offsets[:, :, 1, 1:], angles, angles]
            values = np.concatenate(table, -1).reshape(2, -1).take(self.value_slots, 1)
        # A direction gives a row's force, or its torque. A force at the end of an arm gives a torque too.
        torques = cross(turned[0, :, :, :1], directions[:, None]) @ at_ends[0]
        along = directions.reshape(-1, 3).take(self.direction_slots, 0)
        jacobian = np.empty((len(along), 2, 6))
        jacobian[..., :3] = (along * self.is_linear[:, None])[:, None]
        jacobian[..., 3:] = torques.swapaxes(1, 2).reshape(-1, 2, 3).take(self.direction_slots, 0)
        if self.has_pivots:
            twists = (directions[:, None] @ at_ends[0]).swapaxes(1, 2).reshape(-1, 2, 3)
            turning = np.flatnonzero(~self.is_linear)
            jacobian[turning, :, 3:] = twists.take(self.direction_slots[turning], 0)
        jacobian[:, 0] *= -1
        return Geometry(values, jacobian, matrices[0], distances[0])
