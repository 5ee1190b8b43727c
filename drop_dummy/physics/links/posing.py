"""Moves a body towards a place as far as its links allow, without any time passing."""

import math
from dataclasses import replace

import numpy as np

from common.rotations import UPRIGHT, Array, combined, inverse, rotate
from common.simulation import STEP, Point
from drop_dummy.link import Pivot
from drop_dummy.physics.links.equations import Equations, moved
from drop_dummy.physics.links.solver import Solver
from drop_dummy.physics.links.tie import Attachment, Tie
from drop_dummy.physics.rig import Rig

MOVES, SETTLING = 24, 3  # rounds that move towards the place, and rounds that then only mend the links
STRIDE = 0.4  # units in a round
HELD_MASS = 10.0  # times that of each other body, so that they follow it


def on_first_piece(end: Attachment) -> Attachment:
    """The same attachment, for a body whose joints do not bend."""
    if not end.rig:
        return end
    frame = combined(inverse(end.rig.poses()[0, 3:]), end.rotation())
    return Attachment(end.rig, 0, end.rig.grip_at(0, end.place()), tuple(frame))


def without_forces(tie: Tie) -> Tie:
    """The same tie, but it has no motor and cannot snap."""
    constraint = tie.constraint._replace(speed=None) if isinstance(tie.constraint, Pivot) else tie.constraint
    return replace(tie, ends=tuple(map(on_first_piece, tie.ends)), constraint=constraint, strength=math.inf)


def mass_for_posing(rig: Rig, held: Rig) -> float:
    if rig.fixed:
        return math.inf
    return HELD_MASS if rig is held else 1.0


def posed(ties: list[Tie], held: Rig, place: Point, target: Array) -> dict[Rig, Array]:
    """New poses for the bodies of these ties, with a place on the held one as near a target as it can be."""
    equations = Equations([without_forces(tie) for tie in ties])
    rigs = [rig for rig, _ in equations.pieces]
    masses = [mass_for_posing(rig, held) for rig in rigs]
    shapes = [[1, 1, 1, *[rig.radius**2 / 3] * 3] for rig in rigs]
    solver = Solver(equations, np.array([*masses, math.inf])[:, None] * [*shapes, [1] * 6])
    poses = np.array([*(rig.poses()[0] for rig in rigs), (0, 0, 0, *UPRIGHT)])
    row, grip = rigs.index(held), held.grip_at(0, place)
    for number in range(MOVES + SETTLING):
        motion = np.zeros((len(poses), 6))
        if number < MOVES:
            way = target - poses[row, :3] - rotate(poses[row, 3:], grip)
            motion[row, :3] = way * STRIDE / max(STRIDE, math.hypot(*way)) / STEP
        change, _ = solver.solve(poses, motion, 0, STEP, STEP)
        poses = moved(poses, (motion + change) * STEP)
    return {
        rig: following(rig.poses(), pose) for rig, pose in zip(rigs, poses, strict=False) if not rig.fixed
    }


def following(poses: Array, first: Array) -> Array:
    """A body's poses, once it has been moved in one piece so that its first piece has a new pose."""
    turn = combined(first[3:], inverse(poses[0, 3:]))
    return np.hstack([rotate(turn, poses[:, :3] - poses[0, :3]) + first[:3], combined(turn, poses[:, 3:])])
