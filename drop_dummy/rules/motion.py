"""What a hook can ask about how bodies move and touch, and how it can move them."""

import math
from typing import Any, NamedTuple

import numpy as np

from common.rotations import Array, combined, from_angles, inverse, rotate, to_angles
from common.simulation import Event, Point
from drop_dummy.body import FASTEST, Body
from drop_dummy.fitting import Fitting
from drop_dummy.link import Link
from drop_dummy.parts import are_numbers
from drop_dummy.rules.actor import Actor
from drop_dummy.rules.population import Population
from drop_dummy.vector import Vector


class Contact(NamedTuple):
    thing: Body | None  # None for the floor or a wall
    place: Vector
    direction: Vector  # towards the other thing, with a length of 1


def vector(name: str, value: Any) -> Array:
    if not are_numbers(value, 3):
        raise ValueError(f"the {name} should be three numbers, such as (0, 10, 0), not {value!r}")
    return np.array([*value], float)


class Motion(Population):
    acting = False  # whether an act() is running, which sees a body's keys as the scene gave them
    edits = 0  # how often hooks have changed any thing

    # For the hooks

    def kick(self, body: Body, change: Any) -> None:
        """Add to a body's velocity, whatever its mass. Scenery stays where it is."""
        if actor := self._mover(body):
            actor.rig.kick(vector("kick", change))

    def push(self, body: Body, impulse: Any, at: Any = None) -> None:
        """Give a body an impulse, in N·s. At a place off its centre of mass, it turns too."""
        if actor := self._mover(body):
            actor.rig.strike(vector("impulse", impulse), None if at is None else vector("place", at))

    def touching(self, body: Any, kind: type | str = Body) -> list[Any]:
        """The bodies that touch or overlap one, or that bounced off it in the last step."""
        if isinstance(body, Actor):  # as act() asks it
            rows = [(self._mover(thing), place, way) for thing, place, way in self.contacts(body.body)]
            return [row for row in rows if row[0]]
        actor = self.actor_of(body)
        ids = actor.rig.touching() if actor else set()
        if not ids:
            return []
        found = [other.body for other in self.actors if not ids.isdisjoint(other.rig.ids)]
        return found if kind is Body else [thing for thing in found if thing in self.find(kind)]

    def contacts(self, body: Body) -> list[Contact]:
        """Each point at which a body is pressed against something solid."""
        actor, found = self.actor_of(body), []
        for part_id, place, way in actor.rig.contacts() if actor else ():
            other = next((one.body for one in self.actors if part_id in one.rig.ids), None)
            found.append(Contact(other, Vector(*place), Vector(*way)))
        return found

    def straighten(self, body: Body) -> None:
        """Stand a jointed body upright and still, with each limb pointing straight up or down."""
        if actor := self._mover(body):
            poses = actor.assembly.straight_poses()
            poses[:, :3] += actor.position()
            self.world.move(actor.rig, poses)
            actor.rig.launch(np.zeros((len(actor.rig.ids), 6)))

    def emit(self, name: str, thing: Body | Fitting | Link | None = None, strength: float = 1.0) -> None:
        """Play a sound. The events "blast", "poof" and "pop" also throw sparks where the thing is."""
        body = self.body_of(thing) if isinstance(thing, Fitting) else thing
        place = body.middle if isinstance(body, Link) else body.position if body else (0, 0, 0)
        self.events.append(Event(name, place, min(1.0, strength), thing))

    # For the rules

    def _mover(self, body: Body | None) -> Actor | None:
        actor = self.actor_of(body)
        return actor if actor and not actor.rig.fixed and not self.resuming else None

    def read_motion(self, body: Body, name: str) -> Any:
        """A moving body's position, rotation, velocity or spin. None where its own attribute is true."""
        actor = self.actor_of(body)
        if not actor or actor.rig.fixed or self.acting:
            return None
        if name == "position":
            return actor.position().tolist()
        if name == "rotation":
            return to_angles(actor.turn()).tolist()
        rig = actor.rig
        return (rig.velocity() if name == "velocity" else rig.velocities()[rig.main, 3:] / math.tau).tolist()

    def set_motion(self, body: Body, name: str, value: Point) -> bool:
        """Set one of those. Returns False if the body's own attribute should take the value."""
        if not (actor := self.actor_of(body)) or actor.rig.fixed:
            return False
        if self.resuming:
            return True
        rig = actor.rig
        if name == "velocity":
            rig.kick(value - rig.velocity())
            return True
        poses, rows = rig.poses().copy(), rig.velocities().copy()
        if name == "spin":
            rows[:, 3:] = np.clip(value, -FASTEST, FASTEST) * math.tau
            arms = poses[:, :3] - rig.shares @ poses[:, :3]  # from the centre of mass
            rows[:, :3] = rig.velocity() + np.cross(rows[:, 3:], arms)
        else:
            origin = actor.position()
            if name == "position":
                poses[:, :3] += np.subtract(value, origin)
            else:
                turn = combined(from_angles(*value), inverse(actor.turn()))
                places = rotate(turn, poses[:, :3] - origin) + origin
                poses = np.hstack([places, combined(turn, poses[:, 3:])])
            self.world.move(rig, poses)
            actor.set_fittings(
                tuple(one._replace(anchor=rig.point(one.part, one.grip)[0]) for one in actor.fitted)
            )
            self.wake_all()
        rig.set_velocities(rows)
        self.keep_inside(actor)
        return True

    def apply_changes(self) -> None:
        """Tell Bullet what the hooks have changed: what is solid, surfaces, and where scenery is."""
        dirty = self.things.dirty
        self.edits += bool(dirty)
        for key in sorted(key for key in dirty if key in self.by_key):
            actor = self.by_key[key]
            body, now = actor.body, actor.settings()
            if now != actor.applied:
                actor.applied = now
                self.world.update(actor.rig, body, body.poses(actor.assembly) if actor.rig.fixed else None)
                self.wake_all()
        dirty.clear()
