"""Moves a Bullet world on by one step, in as many substeps as its fastest body needs."""

import math
from collections import deque
from collections.abc import Collection
from operator import attrgetter

import pybullet

from common.kinematics import clamp
from common.simulation import STEP
from drop_dummy.physics.corrections import turning
from drop_dummy.physics.corrections.crushing import CrushGuard
from drop_dummy.physics.corrections.energy import EnergyLimiter
from drop_dummy.physics.links.network import Network
from drop_dummy.physics.rig import Rig
from drop_dummy.physics.rows import Activity

MOST_SUBSTEPS = 128
SAFE_SHARE = 0.9  # of the distance that would take a body's middle past another's, which it may go at once
SAFE_TURN = 0.2  # radians in a substep, for a body that swings or tumbles
# A scene with few parts has time for shorter substeps and more solver passes than one full of ragdolls.
FINE_TRAVEL, FINE_TURN = 0.01, 0.02  # units and radians that a body should go in a substep...
FINE_BUDGET, FINEST = 64, 8  # ...while parts × substeps is within the first, and substeps the second
PASSES_BUDGET = 10_000  # the solver's passes × the square of the number of busy parts...
WAKING_BUDGET = 30_000  # ...and its passes × all parts, since any might wake
FEWEST_PASSES, MOST_PASSES = 10, 1000
SLOPE_PASSES = 40  # the fewest with which a block slides from the true angle
SLOWEST_BOUNCE = 0.002  # units/s
STEADY_STEPS = 60
CONTACTS_EVERY = 12  # steps
SLOW_SPIN = 0.1  # radians/s; a body that tumbles more slowly is left to Bullet

SPEED, CLIMB, SPIN = map(attrgetter, ("speed", "climb", "spin"))


class Stepper:
    """Takes the steps. Make a new Stepper whenever the bodies or their surfaces change."""

    def __init__(
        self, client: int, activity: Activity, movers: Collection[Rig], scenery: Collection[Rig]
    ) -> None:
        self.client, self.activity, self.movers = client, activity, list(movers)
        self.props = [rig for rig in movers if len(rig.ids) == 1]
        self.jointed = [rig for rig in movers if len(rig.ids) > 1]
        self.wobblers = [rig for rig in self.props if rig.can_wobble and not rig.ties]
        self.moving_ids = {part_id for rig in movers for part_id in rig.ids}
        parts = max(1, len(self.moving_ids))
        self.finest = min(FINEST, FINE_BUDGET // parts)
        thinnest, *others = [*sorted(rig.thickness for rig in movers), math.inf]
        self.safe_travel = SAFE_SHARE * (thinnest + min(*others[:1], *(rig.thickness for rig in scenery)))
        activity.scenery_bounce = max((rig.bounce for rig in scenery if "bounce" in rig.given), default=0)
        # A mod's body that kicks harder than a perfect bounce is meant to make energy.
        limited = any(rig.is_very_bouncy for rig in movers) and all(
            rig.bounce <= 1 for rig in (*movers, *scenery)
        )
        self.limiter = EnergyLimiter(self.movers) if limited else None
        self.recent: deque[int] = deque(maxlen=STEADY_STEPS)  # the substeps that recent steps needed
        self.guard = CrushGuard(client, self.movers)
        self.settings: dict[str, float] = {}
        self.steps, self.has_stack, self.has_slope = 0, True, False

    def step(self, links: Network | None) -> None:
        pinned = [rig for rig in self.props if rig.pins]
        turners = pinned + [rig for rig in self.wobblers if rig.spin > SLOW_SPIN and rig.is_flying]
        activity, count = self.activity, self._substeps(max(map(SPIN, turners), default=0))
        self.recent.append(max(count, math.ceil(links.substeps(activity.substep))) if links else count)
        # A pendulum would gain or lose a little energy at each change in the length of a step.
        if links:
            count = max(count, min(max(self.recent), links.most_substeps(len(self.moving_ids))))
        elif pinned:
            count = max(self.recent)
        substep = STEP / count
        # Under gravity a small bounce would never die away. On the level, the gentlest impact can bounce.
        rising = max(map(CLIMB, self.movers), default=0)
        slowest = max(SLOWEST_BOUNCE, min(2 * rising, 1.35 * activity.gravity * substep))
        passes = max(
            SLOPE_PASSES if self.has_slope else FEWEST_PASSES, self._passes() // math.ceil(count / FINEST)
        )
        self._set(fixedTimeStep=substep, numSolverIterations=passes, restitutionVelocityThreshold=slowest)
        for number in range(count):
            self._substep(substep, turners, links, first=not number)
        activity.forces.clear()
        activity.steps += 1
        time = activity.steps * STEP - substep / 2
        for rig in self.movers:
            rig.note_velocity(time)
        if self.steps % CONTACTS_EVERY == 0:
            self._check_contacts()
        self.steps += 1

    def _substeps(self, spin: float) -> int:
        """How many substeps keep anything from passing through anything, even if two props meet head on."""
        props, jointed = (max(map(SPEED, rigs), default=0) for rigs in (self.props, self.jointed))
        needed = STEP * max(
            props * min(2, len(self.movers)) / self.safe_travel, jointed / self.safe_travel, spin / SAFE_TURN
        )
        fine = min(self.finest, STEP * max(props / FINE_TRAVEL, jointed / FINE_TRAVEL, spin / FINE_TURN))
        return math.ceil(clamp(max(needed, fine), 1, MOST_SUBSTEPS))

    def _passes(self) -> int:
        """How many passes the solver makes. While all ragdolls sleep, only the moving props count."""
        parts = len(self.moving_ids)
        busy = parts if any(map(SPEED, self.jointed)) else sum(map(bool, map(SPEED, self.props)))
        return min(MOST_PASSES, PASSES_BUDGET // max(1, busy) ** 2, WAKING_BUDGET // max(1, parts))

    def _substep(self, substep: float, turners: list[Rig], links: Network | None, first: bool) -> None:
        activity, last = self.activity, self.activity.substep
        # Gravity acts from the middle of the last substep to the middle of this one.
        fall = activity.gravity * (last + substep) / 2
        pybullet.setGravity(0, -fall / substep, 0, self.client)
        # Starting from the last step's forces lets a stack stand, but makes a block stick on a slope.
        self._set(warmStartingFactor=substep / last if self.has_stack and not self.has_slope else 0)
        limiter = None if activity.forces or activity.hand else self.limiter  # those two add energy
        before = limiter.read() if limiter else []
        for rig in turners:
            turning.prepare(rig, fall, 0 if first and rig.just_launched else last, substep)
        if links:
            links.pull(fall, last, substep, first)
            if limiter:
                limiter.add_pulls(before, links.ids, links.change)
        for part_id, force, place in activity.forces:
            pybullet.applyExternalForce(part_id, -1, force, place, pybullet.WORLD_FRAME, self.client)
        if activity.hand:
            activity.hand(substep)
        self.guard.before_step()
        pybullet.stepSimulation(self.client)
        self.guard.after_step()
        for part_id, hits in activity.hits.items():
            contacts = pybullet.getContactPoints(bodyA=part_id, physicsClientId=self.client)
            hits.update(contact[2] for contact in contacts if contact[9] > 0)
        if activity.gauge:
            activity.gauge.read(substep, links)
        if limiter:
            limiter.limit(before, activity.gravity, last, substep)
        activity.substep = substep

    def _check_contacts(self) -> None:
        """See whether a prop that is awake lies on something that can move, or a block on tilted scenery."""
        self.has_stack = self.has_slope = False
        for rig in filter(SPEED, self.props):
            touches = [(other in self.moving_ids, -way[1]) for other, _, way in rig.contacts()]
            if any(moves for moves, _ in touches):
                self.has_stack = True
            elif rig.overhang and len(touches) > 1:
                self.has_slope |= all(0.1 < upward < 0.9999 for _, upward in touches)

    def _set(self, **settings: float) -> None:
        if not settings.items() <= self.settings.items():
            self.settings |= settings
            pybullet.setPhysicsEngineParameter(physicsClientId=self.client, **settings)
