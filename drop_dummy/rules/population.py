"""Puts bodies and fittings into the arena and takes them out, keeping their memory and Bullet in step."""

import json
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from types import ModuleType
from typing import Any

import numpy as np

from common.rotations import Array
from common.scripting.game_object import GameObject, Key, has_hook, home_of
from common.scripting.level import Level
from common.scripting.packing import pack
from common.simulation import Event, Physics, Point
from drop_dummy.body import Body, fittings_of
from drop_dummy.fitting import Fitting
from drop_dummy.physics.world import World
from drop_dummy.rules.actor import Actor, Fitted, Origin
from drop_dummy.rules.scene import MOST_BODIES, MOST_FITTINGS, limit_for


def unused_name(own: str, kind: str, number: int, used: Container[str], given: Container[str]) -> str:
    """A unique name for a body: its own, or one such as "ball 2". If that is taken, "ball 2 (2)".

    `used` are the names of the bodies so far, and `given` are all those that the scene gives.
    """
    name = own or f"{kind.lower()} {number}"
    choices = (f"{name} ({copy})" if copy > 1 else name for copy in count(1))
    return next(one for one in choices if one not in used and (one == own or one not in given))


class Population(Level[Any]):
    """Every thing counts as added, the scene's too, so a snapshot or an autosave needs no scene file."""

    events: list[Event]
    physics: Physics
    arena: ModuleType  # entities/arena.py, with the scene's measurements

    def begin(self, given_names: set[str]) -> None:
        self.load_things()
        self.world, self.given_names = World(), given_names
        self.starting = False  # whether an on_start() is running
        self.resuming = False  # if so, on_start() runs for a second time, and must not change the arena again

    def empty(self) -> None:
        self.world.reset(self.physics, self.arena.colliders())
        self.things.clear()
        self.actors: list[Actor] = []  # oldest first
        self.by_key: dict[Key, Actor] = {}
        self.made: Counter[str] = Counter()  # how many of each kind there have been

    @contextmanager
    def during(self, flag: str) -> Iterator[None]:
        """Turn `starting`, `resuming` or the like on for the length of a `with`."""
        before = getattr(self, flag, False)
        setattr(self, flag, True)
        try:
            yield
        finally:
            setattr(self, flag, before)

    # For the hooks

    def find(self, kind: type | str) -> tuple[Any, ...]:
        """The things of a kind, or else the body that has this name in the scene."""
        return super().find(kind) or tuple(actor.body for actor in self.actors if actor.name == kind)

    def add(self, thing: Any, on: Body | None = None) -> Any:
        """Put a body into the arena, or a fitting on a body. Past a limit, the oldest goes."""
        if self.resuming:
            return thing
        if isinstance(thing, Fitting):
            if not (actor := on and self.actor_of(on)) or actor.rig.fixed:
                raise ValueError("a fitting goes on a body that can move, as in add(Balloon(), on=ragdoll)")
            fitted = self.fit(actor, thing, *actor.grip_for(thing))
            self.start(fitted.fitting, fitted.origin)
            return fitted.fitting
        if not isinstance(thing, Body):
            raise TypeError(f"add() needs a thing, as in add(Ball(position=(0, 5, 0))), not {thing!r}")
        if self.is_full(limit_for(thing) if thing.group else MOST_BODIES, thing.group):
            movers = [actor for actor in self.group(thing.group) if not actor.rig.fixed]
            if not movers:
                raise ValueError(f"the arena has no room for another {type(thing).__name__}: remove() some")
            self.remove(next((one for one in movers if type(one.body) is type(thing)), movers[0]).body)
        actor = self.put_in(thing)
        self.keep_inside(actor)
        came_with = actor.fitted
        self.start(actor.body, actor.origin)
        for one in came_with:
            self.start(one.fitting, one.origin)
        return actor.body

    def remove(self, thing: Any) -> None:
        if self.resuming:
            return
        if isinstance(thing, Fitting) and (actor := self.actor_of(self.body_of(thing))):
            actor.set_fittings(tuple(one for one in actor.fitted if one.fitting != thing))
        elif isinstance(thing, Body) and (actor := self.actor_of(thing)):
            last_seen = {name: getattr(thing, name) for name in ("position", "rotation", "velocity", "spin")}
            for one in actor.fitted:
                super().remove(one.fitting)
            self.take_out(actor)
            self.wake_all()
            vars(thing).update(last_seen, pose=(), motion=())  # a hook may still ask where it was
        super().remove(thing)

    def body_of(self, fitting: Fitting) -> Body | None:
        """The body that a fitting is on."""
        return next((a.body for a in self.actors for one in a.fitted if one.fitting == fitting), None)

    # For the rules

    def actor_of(self, body: Body | None) -> Actor | None:
        """None if the body is not in the arena."""
        if Body not in type(body).__mro__ and body is not None:  # pydantic's isinstance() is slow
            raise TypeError(f"this needs one body, such as self or one that find() gave, not {body!r}")
        home = body and home_of(body)
        return self.by_key.get(home.key) if home and home.level is self else None

    def movers(self) -> list[Actor]:
        return [actor for actor in self.actors if not actor.rig.fixed]

    def group(self, name: str) -> list[Actor]:
        return [actor for actor in self.actors if actor.body.group == name]

    def is_full(self, limit: int, group: str) -> bool:
        return len(self.actors) >= MOST_BODIES or len(self.group(group)) >= limit

    def start(self, thing: GameObject, origin: Origin) -> None:
        if self.has(thing) and has_hook(type(thing), "on_start"):
            with self.during("starting"):
                thing.on_start(self)
            for name, value in list(origin.values.items()):  # what it has set must be saved from now on
                if pack(vars(thing)[name], self) != value:
                    del origin.values[name]

    def keep(self, thing: Any, key: Key = None) -> tuple[Any, Origin]:
        """Give a thing its memory, and note the keys with which it came."""
        thing = self.things.add(thing, key)
        others = {name for name, value in vars(thing).items() if isinstance(value, GameObject)}
        given = thing.model_dump(exclude_unset=True, exclude=others, warnings=False)
        given = json.loads(json.dumps(given, default=lambda value: None))  # as a scene file could hold them
        keys = {name: value for name, value in given.items() if value is not None}
        known = type(thing).model_fields.keys() - (thing.model_fields_set - keys.keys())
        values = {name: pack(vars(thing)[name], self) for name in known}
        return thing, Origin(home_of(thing).key, type(thing), keys, values, self.starting)  # type: ignore[union-attr]

    def put_in(
        self,
        body: Body,
        poses: Array | None = None,
        fittings: Sequence[Fitting] | None = None,
        key: Key = None,
    ) -> Actor:
        """Like add(), but with no limit and no call of on_start()."""
        kind, assembly = type(body).__name__, body.assembly()
        poses = body.poses(assembly) if poses is None else poses
        body, origin = self.keep(body, key)
        rig = self.world.add(body, assembly.pieces, poses, origin.keys)
        actor = Actor(body, origin, assembly, self.made[kind], self.name_for(body), rig)
        if not rig.fixed:
            rig.launch(body.velocities(poses, assembly))
        self.made[kind] += 1
        self.actors.append(actor)
        self.by_key[origin.key] = actor
        for fitting in fittings_of(body) if fittings is None else fittings:
            part, place = body.site_of(fitting)
            self.fit(actor, fitting, part, rig.grip_at(part, place))
        return actor

    def take_out(self, actor: Actor) -> None:
        actor.set_fittings(())
        self.actors.remove(actor)
        del self.by_key[actor.origin.key]
        self.world.remove(actor.rig)

    def keep_inside(self, actor: Actor) -> None:
        """Move a body into the arena, if a hook has put it in a wall or beyond."""
        rig, (least, most) = actor.rig, self.arena.corners()
        middle = rig.poses()[rig.main, :3]
        way = np.clip(middle, least + rig.thickness, most - rig.thickness) - middle
        if way.any() and not rig.fixed:
            velocities = rig.velocities()
            self.world.shift(rig, way)
            rig.set_velocities(velocities)
            actor.shift_fittings(way)

    def name_for(self, body: Body) -> str:
        kind, used = type(body).__name__, {actor.name for actor in self.actors}
        return unused_name(body.name, kind, self.made[kind] + 1, used, self.given_names)

    def fit(self, actor: Actor, fitting: Fitting, part: int, grip: Point, key: Key = None) -> Fitted:
        """Put a fitting on a body. Past the limit, the oldest fitting is removed."""
        others = [one for owner in self.actors for one in owner.fitted]
        if len(others) >= MOST_FITTINGS:
            self.remove(min(others, key=lambda one: one.number).fitting)
            self.events.append(Event("reused", source=fitting))
        fitting, origin = self.keep(fitting, key)
        fitted = Fitted(fitting, origin, self.made["fittings"], part, grip, actor.rig.point(part, grip)[0])
        self.made["fittings"] += 1
        actor.set_fittings((*actor.fitted, fitted))
        return fitted

    def wake_all(self) -> None:
        """Wake every body. Call it after a removal, or a body asleep on top would stay in mid-air."""
        for actor in self.actors:
            if actor.rig.sleep_speed:
                actor.rig.wake()
