"""Measures the forces on the bodies, and the energy that is put in, for as long as the lab keeps asking."""

from collections import defaultdict, deque
from collections.abc import Iterable

import numpy as np

from common.lab.data import READ_EVERY
from common.rotations import Array
from common.simulation import STEP, Dynamics, Measurement, Point, Reading
from drop_dummy.link import Distance
from drop_dummy.physics.gauges.gauge import Gauge, Impulses, Pushes
from drop_dummy.physics.hand import Hand
from drop_dummy.physics.links.tie import Tie
from drop_dummy.physics.rig import Rig
from drop_dummy.physics.world import World
from drop_dummy.rules.actor import Actor
from drop_dummy.rules.measuring.readings import angle_of, elastic, motion_of, reading

FEW_PARTS = 40  # that can move; with more, asking Bullet for every contact would be too slow
SLIGHT = 1e-6  # m/s²; a force that gives less is only rounding
# The kinds of force, from the least to the most exactly measured
LEAST_KNOWN = ("friction", "contact", "pivot", "tension", "spring", "push", "drag")


def kind_of(tie: Tie) -> str:
    if not isinstance(tie.constraint, Distance):
        return "pivot"  # a hinge or a weld
    return "spring" if tie.constraint.stiffness else "tension"


class Meter:
    """The sandbox has one only while it is being measured. Its count of work carries on from the last's."""

    def __init__(self, world: World, work: float) -> None:
        self.world, self.work = world, work
        self.steps: deque[Impulses] = deque(maxlen=READ_EVERY)  # the impulses in each of the last steps
        self.unread = 0  # steps since the last measurement
        self.is_driven = True  # whether some of the work since then may have gone uncounted
        self.watched: Rig | None = None
        self.changed: dict[Rig, tuple[Array, float]] = {}  # each one's momentum and energy before the change
        self.gravity, self.known = world.activity.gravity, set(world.movers)
        self.elastic = self._elastic()
        world.activity.before_change = self.before_change

    def close(self) -> None:
        self.world.activity.before_change = self.world.activity.gauge = None

    # Between steps: kicks, and bodies and springs that come or go

    def before_change(self, rig: Rig) -> None:
        if rig.fixed:
            self.is_driven = True  # scenery that moves may lift things
        elif rig not in self.changed:
            self.changed[rig] = self._momentum_and_energy(rig) if rig in self.known else (np.zeros(3), 0.0)

    def _momentum_and_energy(self, rig: Rig) -> tuple[Array, float]:
        position, velocity, kinetic = motion_of(rig)
        return np.multiply(velocity, rig.mass), kinetic + rig.mass * self.gravity * position[1]

    def _elastic(self) -> float:
        return sum(tie.energy() for tie in self.world.links.ties)

    def count_changes(self, impulses: Impulses | None = None) -> None:
        """All that has changed since the last step was done from outside: it is work, and maybe a push."""
        self.gravity, self.known = self.world.activity.gravity, set(self.world.movers)
        for rig, (old_momentum, old_energy) in self.changed.items():
            self.work -= old_energy
            if rig in self.known:
                momentum, energy = self._momentum_and_energy(rig)
                self.work += energy
                if impulses is not None:
                    impulses[rig, "push"] += momentum - old_momentum
        self.changed.clear()
        before, self.elastic = self.elastic, self._elastic()
        self.work += self.elastic - before

    # Within a step

    def before_step(self, hand: Hand | None) -> None:
        """Call this once the hooks and the fittings have pushed, but not yet the air."""
        world, activity = self.world, self.world.activity
        self.owners = {part_id: rig for rig in world.movers for part_id in rig.ids}
        in_crowd = len(self.owners) > FEW_PARTS and not self.is_thorough
        belts = [rig for rig in world.scenery if rig.carries]
        wanted = [rig for rig in world.movers if not in_crowd or rig in (self.watched, hand and hand.rig)]
        activity.gauge = self.gauge = Gauge(world.client, wanted, belts, in_crowd)
        self.count_changes(self.gauge.impulses)
        self.pushes = Pushes(world.client, activity.forces) if activity.forces else None
        self.held = hand.rig if hand else None
        if self.held:
            self.held_before = motion_of(self.held)
        is_lively = any(rig.bounce > 1 for rig in (*world.movers, *world.scenery))
        self.is_driven |= is_lively or bool(self.held and self.held.ties) or (in_crowd and bool(belts))
        self.bullet_steps = activity.steps

    def note_drag(self, forces: Iterable[tuple[Rig, Array]]) -> None:
        for rig, force in forces:
            self.gauge.impulses[rig, "drag"] += force * STEP

    def after_step(self) -> None:
        gauge, impulses = self.gauge, self.gauge.impulses
        if self.world.activity.steps == self.bullet_steps:  # all is asleep, and Bullet's last forces hold
            gauge.read(STEP)
        gauge.finish()
        if self.pushes:
            self.work += self.pushes.work(self.owners)
            for part_id, force in zip(self.pushes.ids, self.pushes.forces, strict=True):
                if part_id in self.owners:
                    impulses[self.owners[part_id], "push"] += force * STEP
        for tie in self.world.links.ties:
            for end, seconds in zip(tie.ends, (-STEP, STEP), strict=True):
                if end.mover:
                    impulses[end.mover, kind_of(tie)] += tie.force * seconds
        if self.held:
            self.work += self._hands_work(self.held, impulses)
        self.work += gauge.work
        self.steps.append(impulses)
        self.unread += 1

    def note_springs(self) -> None:
        """Call this last in a step, so that what a spring held as it snapped counts as heat."""
        self.elastic = self._elastic()

    def _hands_work(self, rig: Rig, impulses: Impulses) -> float:
        """Bullet does not tell the hand's force, so its work is whatever the other forces do not explain."""
        (start, _, old_kinetic), (end, velocity, kinetic) = self.held_before, motion_of(rig)
        others = sum(impulse for (owner, _), impulse in impulses.items() if owner is rig) / STEP
        drag = np.multiply(velocity, rig.damping)
        others -= rig.mass * np.add(drag, (0, self.gravity, 0))
        return kinetic - old_kinetic - float(others @ np.subtract(end, start))

    # For the lab

    def measure(self, movers: list[Actor], watched: str, is_thorough: bool) -> Measurement:
        self.is_thorough = is_thorough
        self.count_changes(self.steps[-1] if self.steps else None)
        self.watched = next((actor.rig for actor in movers if actor.name == watched), None)
        totals: dict[Rig, dict[str, Array]] = defaultdict(dict)
        for impulses in self.steps:
            for (rig, kind), impulse in impulses.items():
                totals[rig][kind] = totals[rig].get(kind, 0) + impulse / (len(self.steps) * STEP)
        readings = [reading(actor, self.gravity) for actor in movers]
        dynamics = [self._dynamics(a, now, totals[a.rig]) for a, now in zip(movers, readings, strict=True)]
        measurement = Measurement(readings, dynamics, self.work, self.is_driven)
        self.unread, self.is_driven = 0, False
        return measurement

    def _dynamics(self, actor: Actor, now: Reading, measured: dict[str, Array]) -> Dynamics:
        rig, least = actor.rig, SLIGHT * actor.rig.mass
        forces: dict[str, Point] = {kind: tuple(force.tolist()) for kind, force in measured.items()}
        forces = {kind: force for kind, force in forces.items() if max(map(abs, force)) > least}
        if rig.damping:
            (x, y, z), resistance = now.velocity, -rig.mass * rig.damping
            forces["drag"] = x * resistance, y * resistance, z * resistance
        rest = self._rest(rig, forces) if self.steps else ""
        forces["weight"] = 0, -rig.mass * self.gravity, 0
        return Dynamics(rig.mass, angle_of(actor, now), forces, rest, elastic(rig))

    def _rest(self, rig: Rig, forces: dict[str, Point]) -> str:
        """The kind of force that is least well known, of those on a body."""
        if rig is self.held:
            return "push"
        if rig.pins:  # Bullet does not tell their force
            return "tension" if len(rig.ids) > 1 else "pivot"
        if rig.ids[0] not in self.gauge.owners:
            return "contact"
        return next((kind for kind in LEAST_KNOWN if kind in forces), "contact")
