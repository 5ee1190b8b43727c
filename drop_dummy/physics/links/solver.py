"""Finds the impulses that links must give their bodies in the next substep.

It works out where the bodies would be a substep later with no links, and how far that would break each
constraint. Then it solves for the impulses, along the links as they lie now, that mend them all at once.
This is the SHAKE method. It keeps momentum exactly, and a pendulum's energy too.
"""

import math
from typing import NamedTuple

import numpy as np

from common.rotations import Array
from common.simulation import STEP
from drop_dummy.physics.links.ballast import DENT, Ballast
from drop_dummy.physics.links.banded import Indices
from drop_dummy.physics.links.equations import Equations, Geometry, moved
from drop_dummy.physics.links.system import ImpulseSystem

MOST_ROUNDS = 8  # of solving again, because a rope has gone slack or a motor has reached its torque
BALLAST_ROUNDS = 3  # of solving again, because a jerk has called for ballast
PENALTY = 1e12  # added to the diagonal for a row whose impulse is at its bound, which keeps it there
FASTEST_MENDING = 15.0  # units/s, or radians/s, at which a constraint that is already broken is mended
# A link that is made too short, or whose body is moved, eases to its length instead of jerking.
EASING, FASTEST_EASING = 4.0, 2.0  # the share of the way in a second, and the most units/s
FASTEST_SLIDE = 12.0  # units/s; a hook that changes a length faster than this has it eased too
TORN = 0.4  # units; links that are this far out of shape ask for the impossible, so they are eased again
TOP_SPEEDS = np.repeat([80.0, 160.0], 3)  # units/s and radians/s; no link makes anything faster along an axis
SMALL_ERROR, SMALL_ROPE_ERROR = 0.02, 0.001  # units; such an error is mended at once


class Targets(NamedTuple):
    """Each row's equation: the change in its rate, plus `softness` times its impulse, should be `rate`."""

    rate: Array
    softness: Array
    least: Array  # the bounds of its impulse
    most: Array


class Solver:
    def __init__(self, equations: Equations, masses: Array) -> None:
        """`masses` has a row for each piece: its mass three times, and its three moments of inertia."""
        self.equations, self.masses = equations, np.nan_to_num(masses, posinf=0)
        self.lightness = 1 / masses  # 0 for what cannot move
        count, piece_of = len(equations.tie_of), equations.piece_of.ravel()
        self.system = ImpulseSystem(equations, np.flatnonzero(self.lightness.any(1)))
        self.change_slots = (piece_of[:, None] * 6 + np.arange(6)).ravel()
        self.force_slots = (equations.tie_of[:, None] * 3 + np.arange(3)).ravel()
        self.bound = np.zeros(count)  # -1 or 1 for each row whose impulse was at its least or its most
        self.goals = np.zeros(count)  # the angle that each motor should be at
        self.allowances = np.zeros(count)  # the error that each row is still let off
        self.strains = np.zeros(count)  # the slight stretch that each row's force causes, which is no error
        self.was_moved = True
        self.slides, self.slide_time = np.zeros(count), 0.0  # see slide()
        self.forces = np.zeros((len(equations.ties), 3))  # of each tie on its second end
        self.ballast = Ballast(equations, self.lightness)
        self.factors = self.ballast.factors  # those that the last solution was for
        self.expected = np.zeros_like(masses)  # the motion after the last substep, but for collisions
        self.error = 0.0  # units; the most that collisions have pulled a link out of shape

    def slide(self, changes: Array) -> None:
        """Lengths have changed by this much. A winch's small change is spread evenly over the next step."""
        is_small = abs(changes) <= FASTEST_SLIDE * STEP
        self.slides, self.slide_time = changes * is_small, STEP
        self.allowances -= changes * ~is_small

    def solve(
        self, poses: Array, motion: Array, fall: float, substep: float, duration: float
    ) -> tuple[Array, Array]:
        """The change in each piece's velocity and spin, and the impulse and the angular impulse that make it.

        `fall` is the speed that gravity adds, and `duration` the seconds for which forces act.
        """
        equations, free = self.equations, motion.copy()
        free[:, 1] -= fall * (self.lightness[:, 1] > 0)
        geometry = equations.measure(poses, moved(poses, free * substep))
        jacobian, ballast, free_in_world = geometry.jacobian, self.ballast, free
        pushes = (motion - self.expected) * substep
        motion, free = (in_own_axes(rows, geometry.matrices) for rows in (motion, free))
        is_sliding = self.slide_time > substep / 2
        targets = self._targets(geometry, motion, free, substep, duration)
        if self.error > DENT:
            ballast.note_dents(self.errors, pushes)
        ballast.forget(substep)
        # The rows start at the bounds that they were at, if those are still there.
        self.bound *= np.where(self.bound > 0, targets.most, -targets.least) < PENALTY
        last_factors = self.factors
        for _ in range(BALLAST_ROUNDS):
            lightness = self.lightness / ballast.factors
            kept = motion / np.sqrt(np.maximum(1, ballast.factors / last_factors))  # ballast adds no energy
            braking = kept + (free - motion) / ballast.factors - free  # and has no weight
            rate = targets.rate - self._rates(jacobian, braking)
            impulses, change, shortfall = self._impulses(jacobian, lightness, targets._replace(rate=rate))
            along = jacobian[:, 1, :3] * (impulses / duration)[:, None]
            self.forces = self._sum(self.force_slots, along, self.forces)
            self.factors = ballast.factors
            ballast.note_forces(self.forces, geometry)
            if not ballast.must_grow(substep):
                break

        self.strains = abs(impulses) / (equations.rigidity * duration)
        self.goals -= shortfall * substep * (abs(self.bound) * equations.is_motor)  # a stalled motor slips
        top_speeds, back = np.maximum(TOP_SPEEDS, abs(free)), geometry.matrices.swapaxes(1, 2)
        change = (change + braking).clip(-top_speeds - free, top_speeds - free)
        in_world = in_own_axes(change, back)
        self.expected = free_in_world + in_world
        self.last = jacobian, impulses, free, change, is_sliding  # for work()
        return in_world, in_own_axes(change * self.masses * self.factors, back)

    def work(self) -> float:
        """The joules that motors, and links that are changing their length, gave in the last substep."""
        jacobian, impulses, free, change, is_sliding = self.last
        rates = self.slides * (is_sliding / STEP) - self._easing()
        if (motors := self.equations.is_motor).any():
            rates[motors] = self._rates(jacobian, free + change)[motors]
        return float(impulses @ rates)

    def _easing(self) -> Array:
        """How fast each row's allowance shrinks."""
        return (self.allowances * EASING).clip(-FASTEST_EASING, FASTEST_EASING)

    def _impulses(self, jacobian: Array, lightness: Array, targets: Targets) -> tuple[Array, Array, Array]:
        """Each row's impulse, each piece's change of motion, and how far each row falls short of its rate.

        It guesses which rows are at their bounds, solves for the rest, and corrects the guess (active sets).
        """
        rate, softness, least, most = targets
        response = jacobian * lightness.take(self.equations.piece_of, 0)
        self.system.fill(jacobian, response)
        for attempt in range(MOST_ROUNDS):
            bound = self.bound
            penalty, at_bound = PENALTY * abs(bound), np.where(bound > 0, most, least)
            wanted = self.system.solve(softness + penalty, rate + penalty * at_bound)
            impulses = wanted.clip(least, most)
            change = self._sum(self.change_slots, response * impulses[:, None, None], lightness)
            shortfall = rate - self._rates(jacobian, change) - softness * impulses
            # A row at its bound is freed if it now pulls away from it. The last rounds only bind.
            stays = (shortfall * bound >= 0) | (least == most) | (attempt > MOST_ROUNDS / 2)
            self.bound = np.where(bound, bound * stays, np.sign(wanted - impulses))
            if np.array_equal(self.bound, bound):
                break
        return impulses, change, shortfall

    def _targets(
        self, geometry: Geometry, motion: Array, free: Array, substep: float, duration: float
    ) -> Targets:
        equations, values = self.equations, geometry.values
        low, high, angles = equations.low, equations.high, equations.angles
        if len(angles):
            if self.was_moved:
                self.goals = values[0] * equations.is_motor
            middle = self.goals[angles] + (low[angles] + high[angles]) / 2
            values[:, angles] = (values[:, angles] - middle + math.pi) % math.tau - math.pi + middle
            values -= self.goals
            values[1] -= equations.speeds * substep
            self.goals += equations.speeds * substep
        stretch = values[0] - values[0].clip(low, high)
        if self.was_moved or self.error > TORN:
            is_large = abs(stretch) > np.where(equations.is_range, SMALL_ROPE_ERROR, SMALL_ERROR)
            self.allowances, self.was_moved = stretch * (is_large & ~equations.is_spring), False
        self.allowances -= self._easing() * substep
        self.slide_time = max(0, self.slide_time - substep)
        now, later = values - (self.allowances - self.slides * (self.slide_time / STEP))
        is_high = later - high > low - later  # which end of its range it is nearer to
        error = now - now.clip(low - self.strains, high + self.strains)
        self.errors = abs(error) * (equations.is_linear & ~equations.is_spring)
        self.error = float(self.errors.max())
        let_off = error - error.clip(-FASTEST_MENDING * substep, FASTEST_MENDING * substep)
        self.goals += let_off * equations.is_motor  # a motor that is held back does not catch up later
        rate = (np.where(is_high, high, low) + let_off - later) / substep
        softness = 1 / (equations.rigidity * (substep * duration))
        most = np.minimum(equations.strongest * duration, PENALTY)
        if len(springs := equations.springs):
            # Hooke's law, with the stretch averaged over three moments (Newmark's method), which is stable.
            before, after = (self._rates(geometry.jacobian, rows)[springs] for rows in (motion, free))
            stiffness, damping = equations.stiffness[springs], equations.damping[springs]
            resistance = stiffness * substep / 4 + damping / 2
            force = stiffness * stretch[springs] + resistance * (after - before) + damping * before
            rate[springs], softness[springs] = -force / resistance, 1 / (resistance * duration)
            most[springs] *= (stretch[springs] != 0) | ~equations.is_range[springs]  # unless it is slack
        only_pulls, only_pushes = equations.is_range & is_high, equations.is_range & ~is_high
        return Targets(rate, softness, -most * ~only_pushes, most * ~only_pulls)

    def _rates(self, jacobian: Array, motion: Array) -> Array:
        """How fast each row's quantity changes with this motion of the pieces."""
        return np.einsum("ijk,ijk->i", jacobian, motion.take(self.equations.piece_of, 0))

    @staticmethod
    def _sum(slots: Indices, numbers: Array, like: Array) -> Array:
        return np.bincount(slots, numbers.ravel(), like.size).reshape(like.shape)


def in_own_axes(motion: Array, matrices: Array) -> Array:
    """Rows of velocity and spin, with each spin about its piece's own axes."""
    return np.concatenate([motion[:, :3], (motion[:, None, 3:] @ matrices)[:, 0]], 1)
