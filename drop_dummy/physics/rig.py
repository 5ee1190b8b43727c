"""One body as PyBullet knows it: its parts' masses and motion, and the ways to move them."""

import math
from collections.abc import Container, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pybullet

from common.rotations import UPRIGHT, Array, cross, inverse, rotate
from common.simulation import STEP, Point
from drop_dummy.body import FASTEST, Part
from drop_dummy.physics.collider import TOUCH, Collider
from drop_dummy.physics.point_joint import PointJoint
from drop_dummy.physics.rows import Activity, CachedRows
from drop_dummy.physics.speedometer import Speedometer

PIN_STRENGTH = 3000.0  # newtons for each kg of the whole body: far more than the hand has
IMMOVABLE = 1e15  # kg
VERY_BOUNCY_BALL, VERY_BOUNCY = 0.8, 0.3  # with more bounce, a ball or another body could gain energy


class Rig(Collider):
    def __init__(self, client: int, activity: Activity, parts: Sequence[Part], ids: Sequence[int]) -> None:
        super().__init__(client, activity, ids)
        self.parts = parts
        self.mass = sum(part.mass for part in parts)
        self.fixed = not self.mass
        self.shares = np.array([part.mass / (self.mass or 1) for part in parts])  # of the whole mass
        self.main = int(self.shares.argmax())  # the heaviest part, whose motion stands for the whole body's
        self.thickness = min(part.shape.inner_radius for part in parts)  # half that of its thinnest part
        self.radius = parts[self.main].shape.outer_radius
        self.overhang = self.radius - parts[self.main].shape.inner_radius  # how far its corners stick out
        self.friction = self.bounce = 0.0
        self.damping = 0.0  # per second: the deceleration that its drag gives it, for each unit/s
        self.adjusted_friction: float | None = None  # see rules/forces/friction.py
        self.given: Container[str] = ()  # the keys that its scene, or add(), gave its body
        self.solid = True
        self.carries = False  # whether it is scenery with a moving surface
        self.pins: list[PointJoint] = []
        self.ties: set[Any] = set()  # the Tie of each link that is on it
        self.speed = self.climb = 0.0  # units/s: that of its fastest corner, and its speed up or down
        self.spin = 0.0  # radians/s
        self.sleep_speed = 0.0  # once it has been put to sleep: the speed that wakes it
        self.speedometers = [Speedometer() for _ in ids]
        self._velocities = CachedRows(pybullet.getBaseVelocity, ids, client, activity)
        self._velocity = (0.0, 0.0, 0.0)

    @cached_property
    def inertias(self) -> Array:
        """For each part, its moments of inertia about its own three axes."""
        return np.array([pybullet.getDynamicsInfo(i, -1, self.client)[2] for i in self.ids])

    @cached_property
    def can_wobble(self) -> bool:
        """Whether its first part turns more easily about one axis than another, and so can wobble."""
        return bool(np.ptp(self.inertias[0]) > 1e-6 * self.inertias[0].max())

    @property
    def is_very_bouncy(self) -> bool:
        # A rigid body may get its bounce from the scenery that it hits.
        bounce = max(self.bounce, self.activity.scenery_bounce) if len(self.ids) == 1 else self.bounce
        return bounce > (VERY_BOUNCY if self.overhang else VERY_BOUNCY_BALL)

    @property
    def is_awake(self) -> bool:
        return not self.fixed and (not self.sleep_speed or self.speed > self.sleep_speed)

    @property
    def just_launched(self) -> bool:
        return self.speedometers[self.main].just_launched

    @property
    def is_flying(self) -> bool:
        return not self.pins and self.speedometers[self.main].is_flying(self.activity.gravity)

    def velocities(self) -> Array:
        """A row for each part: its velocity, then its spin in radians a second, of half a step ago."""
        return self._velocities.get()

    def true_velocities(self) -> Array:
        """Like velocities(), but brought up to the present moment."""
        rows, gravity, substep = self.velocities(), self.activity.gravity, self.activity.substep
        in_air = self.activity.has_air
        if self.fixed or not (self.speed or self.spin or self.just_launched):
            return rows
        if len(rows) == 1 or self.pins:
            pulls_on = self.activity.pulls_on if self.ties else None
            changes = [
                meter.acceleration(gravity, substep, in_air, pulls_on and pulls_on(i))
                for i, meter in zip(self.ids, self.speedometers, strict=True)
            ]
            return rows + np.multiply(changes, substep / 2)
        if in_air:  # it does not fall freely, so all its parts go by the main one
            change = self.speedometers[self.main].acceleration(gravity, substep, in_air)
            return rows + np.multiply((*change[:3], 0, 0, 0), substep / 2)
        return rows + self._half_step_of_falling() if self._is_falling() else rows

    def _half_step_of_falling(self) -> Array:
        return np.array([0, -self.activity.gravity * self.activity.substep / 2, 0, 0, 0, 0])

    def _is_falling(self) -> bool:
        """Whether a jointed body is falling. It is, unless it keeps its height while touching something."""
        meter, gravity = self.speedometers[self.main], self.activity.gravity
        if meter.just_launched or abs(self.velocity()[1]) > gravity * self.activity.substep / 4:
            return True
        return math.hypot(*meter.change()[:3]) > gravity / 4 and not self.is_within(TOUCH)

    def note_velocity(self, time: float) -> None:
        """Call this after each step, with the time of the middle of its last substep."""
        for part in range(len(self.ids)) if self.pins else (self.main,):
            velocity, spin = pybullet.getBaseVelocity(self.ids[part], self.client)
            self.speedometers[part].samples.append((time, velocity + spin))
            if part == self.main:
                self._note_speed(velocity, spin)

    def _note_speed(self, velocity: Sequence[float], spin: Sequence[float]) -> None:
        self.climb, self.spin = abs(velocity[1]), math.hypot(*spin)
        self.speed = math.hypot(*velocity) + self.spin * self.overhang

    def velocity(self) -> Array:
        """The velocity of its centre of mass."""
        return self.shares @ self.velocities()[:, :3]

    def grip_at(self, part: int, place: Point | Array) -> Point:
        """A place in the arena, in a part's own axes."""
        pose = self.poses()[part]
        return tuple(rotate(inverse(pose[3:]), place - pose[:3]).tolist())

    def point(self, part: int, grip: Point) -> tuple[Point, Point]:
        """Where in the arena a place on a part is, and that part's velocity."""
        pose = pybullet.getBasePositionAndOrientation(self.ids[part], self.client)
        place, _ = pybullet.multiplyTransforms(*pose, grip, UPRIGHT)
        return place, pybullet.getBaseVelocity(self.ids[part], self.client)[0]

    def has_neighbours(self, distance: float) -> bool:
        """Whether anything is within about a distance, apart from the moving bodies that it is linked to."""
        linked = {part_id for tie in self.ties for rig in tie.movers for part_id in rig.ids}
        return bool(self.ids_within(distance) - linked)

    def jolt(self, fall: float) -> float:
        """How much its velocity has changed since the last call, besides gaining `fall` downward."""
        x, y, z = self._velocity
        self._velocity = pybullet.getBaseVelocity(self.ids[0], self.client)[0]
        return math.dist(self._velocity, (x, y - fall, z))

    def pin(self, pins: Iterable[tuple[int, Point, Point]]) -> None:
        """Replace its pins. Each is a part, a grip in that part's own axes, and a place in the arena."""
        for joint in self.pins:
            joint.remove()
        strength = PIN_STRENGTH * self.mass * STEP / self.activity.substep
        self.pins = [
            PointJoint(self.client, self.ids[part], grip, place, strength) for part, grip, place in pins
        ]
        self.wake()

    def place(self, poses: Array) -> None:
        if self.activity.before_change:
            self.activity.before_change(self)
        for i, pose in zip(self.ids, poses.tolist(), strict=True):
            pybullet.resetBasePositionAndOrientation(i, pose[:3], pose[3:], self.client)
        self._poses.forget()
        self.activity.all_asleep = False

    def set_velocities(self, velocities: Array) -> None:
        if self.activity.before_change:
            self.activity.before_change(self)
        for i, row in zip(self.ids, velocities.tolist(), strict=True):
            pybullet.resetBaseVelocity(i, row[:3], row[3:], self.client)
        self._velocities.forget()
        self._velocity = tuple(velocities[0, :3].tolist())
        self._note_speed(*velocities[self.main].reshape(2, 3).tolist())
        self.wake()

    def launch(self, velocities: Array) -> None:
        """Set its velocities, so that true_velocities() then returns these."""
        self.set_velocities(velocities - self._half_step_of_falling())
        for meter, row in zip(self.speedometers, velocities.tolist(), strict=True):
            meter.reset(self.activity.steps * STEP, row)

    def kick(self, change: Array, top_speed: float = FASTEST) -> None:
        """Add to its parts' velocities. `change` is one vector for all of them, or a row for each."""
        rows = self.velocities().copy()
        rows[:, :3] += change
        rows[:, :3] /= np.maximum(1, np.linalg.norm(rows[:, :3], axis=1, keepdims=True) / top_speed)
        self.set_velocities(rows)

    def strike(self, impulse: Array, place: Array | None) -> None:
        """Give it an impulse: as a whole, or on the part that is nearest to a place."""
        if place is None:
            return self.kick(impulse / self.mass)
        poses, rows = self.poses(), self.velocities().copy()
        part = int(np.linalg.norm(poses[:, :3] - place, axis=1).argmin())
        turn, torque = poses[part, 3:], cross(place - poses[part, :3], impulse)
        rows[part, :3] += impulse / self.parts[part].mass
        rows[part, 3:] += rotate(turn, rotate(inverse(turn), torque) / self.inertias[part])
        return self.set_velocities(rows.clip(-FASTEST, FASTEST))

    def push(self, part: int, force: Point, place: Point) -> None:
        """Apply a force to a part, for the next step only."""
        if self.sleep_speed or self.activity.all_asleep:  # a sleeping body ignores forces
            self.wake()
        self.activity.forces.append((self.ids[part], force, place))

    def carry(self, velocity: Sequence[float]) -> None:
        """Make scenery's surface move. Bullet heeds the velocity only of what has a mass, so it gets one."""
        if any(velocity) or self.carries:
            self.carries = any(velocity)
            self.change(mass=IMMOVABLE * self.carries)
            for i in self.ids:
                pybullet.resetBaseVelocity(i, velocity, (0, 0, 0), self.client)

    def change(self, **dynamics: float) -> None:
        for i in self.ids:
            pybullet.changeDynamics(i, -1, physicsClientId=self.client, **dynamics)

    def wake(self) -> None:
        """Wake it. With a threshold of 0, Bullet never puts it to sleep by itself."""
        if not self.fixed:
            self.activity.all_asleep, self.sleep_speed = False, 0.0
            self.change(activationState=pybullet.ACTIVATION_STATE_WAKE_UP, sleepThreshold=0)

    def sleep(self, sleep_speed: float = 0.0) -> None:
        self.sleep_speed = sleep_speed
        if sleep_speed:  # if a neighbour keeps it awake, Bullet still leaves out its weight for one step
            for i, part, pose in zip(self.ids, self.parts, self.poses().tolist(), strict=True):
                weight = (0, -part.mass * self.activity.gravity, 0)
                pybullet.applyExternalForce(i, -1, weight, pose[:3], pybullet.WORLD_FRAME, self.client)
        self.change(activationState=pybullet.ACTIVATION_STATE_SLEEP, sleepThreshold=sleep_speed)
