"""Applies the forces: the air's, friction, and a hook's on all the bodies round one, as a fan's is."""

from collections.abc import Callable
from typing import Any

import numpy as np

from common.rotations import Array, cross, rotate
from drop_dummy.body import Body
from drop_dummy.physics.links.tie import Tie
from drop_dummy.rules.actor import Actor
from drop_dummy.rules.forces.air import Air
from drop_dummy.rules.forces.bounces import Bounces
from drop_dummy.rules.forces.friction import Friction
from drop_dummy.rules.measuring.meter import Meter
from drop_dummy.rules.motion import Motion
from drop_dummy.vector import Vector

Field = Callable[[Array, Array, Array], Array]
STRONGEST = 1000.0  # units/s²: the most that a field may give


class Forces(Motion):
    made_for: object = None  # the state of the arena that `air`, `friction` and `bounces` were made for
    meter: Meter | None = None  # only while the lab is measuring

    # For the hooks

    def near(self, body: Body, distance: float, exact: bool = False, asleep: bool = False) -> list[Any]:
        """The bodies that can move and are within about a distance of one, or just that if `exact`.

        Sleeping ones are left out, unless the body itself is moving or `asleep` is True.
        """
        found = [other.body for other in self._near(self.actor_of(body), distance, asleep)]
        return [other for other in found if self.gap(body, other).length <= distance] if exact else found

    def gap(self, body: Body, other: Body) -> Vector:
        """The shortest way from one body's surface to another's. It is very short if they touch."""
        first, second = self.actor_of(body), self.actor_of(other)
        if not first or not second:
            raise ValueError("gap() needs two bodies that are in the arena")
        return Vector(*first.rig.way_to(second.rig))

    def apply_field(self, body: Body, reach: float, field: Field, recoil: bool = False) -> None:
        """For one step, accelerate each part of the bodies within reach by field(places, velocities, masses).

        Those have a row for each part, as seen from `body` and in its axes. A mass is that of a whole body.
        """
        source = self.actor_of(body)
        rigs = [other.rig for other in self._near(source, reach)]
        if not source or not rigs:
            return
        axes, origin = rotate(source.turn(), np.eye(3)), source.position()
        places = np.concatenate([rig.poses() for rig in rigs])[:, :3]
        velocities = np.concatenate([rig.velocities() for rig in rigs])[:, :3] - source.rig.velocity()
        masses = np.array([(rig.mass, part.mass) for rig in rigs for part in rig.parts])
        given = np.asarray(field((places - origin) @ axes.T, velocities @ axes.T, masses[:, :1]), float)
        if given.shape != places.shape or not np.isfinite(given).all():
            raise ValueError("the field should return a row of three numbers for each of the places")
        forces = given.clip(-STRONGEST, STRONGEST) @ axes * masses[:, 1:]
        owners = [(rig, part) for rig in rigs for part in range(len(rig.ids))]
        for (rig, part), force, place in zip(owners, forces.tolist(), places.tolist(), strict=True):
            if any(force):
                rig.push(part, force, place)
        if recoil and not source.rig.fixed and forces.any():
            self._push_back(source, -forces.sum(0), -cross(places - origin, forces).sum(0))

    # For the rules

    def step_world(self, density: float) -> Tie | None:
        """Take a step of the physics, in air of this density. Returns the tie that snaps, if one does."""
        if self.world.activity.all_asleep:
            return self.world.step()
        now = self.things.revision, self.world.updates
        if now != self.made_for:
            self.made_for = now
            self.air = Air(self.movers() if density else [])
            self.friction = Friction(self.actors, self.physics.friction)
            self.bounces = Bounces(self.actors, self.physics)
        self.friction.apply()
        if density:
            drags = self.air.apply(density * self.physics.drag, self.physics.gravity)
            if self.meter and drags is not None:
                self.meter.note_drag(self.air.on_bodies(drags))
        adjusted = self.bounces.for_next_step()
        for actor, bounce in adjusted.items():
            actor.rig.change(restitution=bounce)
        snapped = self.world.step()
        for actor in adjusted:
            actor.rig.change(restitution=actor.rig.bounce)
        return snapped

    def _push_back(self, source: Actor, force: Array, torque: Array) -> None:
        """Apply a force at a body's origin, and a torque. A torque is two opposite forces, one unit apart."""
        rig, origin = source.rig, source.position()
        rig.push(0, force.tolist(), origin.tolist())
        for arm in np.eye(3):
            couple = cross(torque, arm) / 2
            rig.push(0, couple.tolist(), (origin + arm).tolist())
            rig.push(0, (-couple).tolist(), origin.tolist())

    def _near(self, actor: Actor | None, distance: float, asleep: bool = False) -> list[Actor]:
        if not actor or (self.world.activity.all_asleep and not asleep):
            return []
        asleep |= actor.rig.is_awake
        others = [
            other
            for other in self.actors
            if (other.rig.is_awake or (asleep and not other.rig.fixed)) and other is not actor
        ]
        ids = actor.rig.ids_within(distance) if others else set()
        return [other for other in others if not ids.isdisjoint(other.rig.ids)]
