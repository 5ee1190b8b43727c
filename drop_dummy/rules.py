"""The sandbox: dropping things, grabbing them, and keeping count. Nobody wins and nobody fails."""

import random
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from common.kinematics import Vec, clamp, toward
from common.rotations import Array
from common.simulation import STEP, Event, Point, Simulation
from common.stage import Model
from drop_dummy.body import Body
from drop_dummy.entities import arena
from drop_dummy.physics.hand import Hand
from drop_dummy.physics.rig import Rig
from drop_dummy.physics.world import Hit, World

GRAVITY = 18.0  # units/s²
SLOW_MOTION = 0.35
DROP_HEIGHT = 4.2  # units above the place that was pointed at
LOWEST_GRIP, HIGHEST_GRIP = 0.35, 12.0  # units above the floor
WALL_GAP = 0.15  # units that the hand, and anything dropped, keeps from the walls
DOZE_EVERY = 60  # steps
LISTEN_EVERY = 4  # steps
KNOCKS = (2.2, 16.0)  # units/s: the least sudden change of speed that makes a sound, and the loudest
LIMITS = {"Ragdolls": 100, "Props": 150}  # past these, the oldest makes way


def limit_for(body: Body) -> int:
    return LIMITS.get(body.group, LIMITS["Props"])


class Scene(NamedTuple):
    name: str
    gravity: float
    bodies: list[Body]
    paused: bool = False


@dataclass(eq=False)
class Actor:
    """A body that is in the arena."""

    body: Body
    color: str
    rig: Rig

    @cached_property
    def models(self) -> list[Model]:
        return self.body.look()


class State(NamedTuple):
    steps: int
    slow: bool
    chance: Any
    made: Counter[str]
    actors: list[tuple[Body, str, Array, Array]]  # each with its colour, poses and velocities


class Sandbox(Simulation[State]):
    """The commands are drop(), grab(), move_hand(), lift(), let_go(), toggle_slow_motion() and restart()."""

    def __init__(self, scene: Scene, kinds: dict[str, type[Body]], seed: int) -> None:
        super().__init__()
        self.scene, self.kinds = scene, kinds
        self.starts_paused = scene.paused
        self.chance = random.Random(seed)
        self.world = World()
        self.restart()

    def restart(self) -> None:
        self.empty()
        self.slow = False
        for body in self.scene.bodies:
            self.add(body)

    def empty(self) -> None:
        self.world.reset(self.scene.gravity, arena.colliders())
        self.steps = 0
        self.hand: Hand | None = None
        self.actors: list[Actor] = []  # oldest first
        self.made: Counter[str] = Counter()  # how many of each kind there have been

    @property
    def time(self) -> float:
        return self.steps * STEP

    @property
    def speed(self) -> float:
        return SLOW_MOTION if self.slow else 1.0

    def toggle_slow_motion(self) -> None:
        self.slow = not self.slow

    def group(self, name: str) -> list[Actor]:
        return [actor for actor in self.actors if actor.body.group == name]

    def add(self, body: Body, poses: Array | None = None) -> Actor:
        kind = type(body).__name__
        color = body.color or body.colors[self.made[kind] % len(body.colors)]
        self.made[kind] += 1
        self.actors.append(Actor(body, color, self.world.add(body, body.poses() if poses is None else poses)))
        return self.actors[-1]

    def remove(self, actor: Actor) -> None:
        if self.hand and self.hand.rig is actor.rig:
            self.let_go()
        self.actors.remove(actor)
        self.world.remove(actor.rig)

    def drop(self, key: str, above: Point) -> Actor | None:
        """Drop the kind of thing that has this key, as near above a place as there is room."""
        kind = next((kind for kind in self.kinds.values() if kind.key == key), None)
        if kind is None:
            return None
        body = kind.dropped((0, 0, 0), self.chance)
        position = self._find_room(body.bounds(), above)
        if position is None:
            return None
        others = self.group(body.group)
        if len(others) >= limit_for(body):
            self.remove(next(actor for actor in others if not self.hand or actor.rig is not self.hand.rig))
            for actor in self.actors:  # whatever slept on it would be left in mid-air
                actor.rig.wake()
            self.events.append(Event("reused", position, source=body))
        self.events.append(Event("pop", position, 0.4, body))
        return self.add(body.model_copy(update={"position": position}))

    def _find_room(self, bounds: Array, above: Point) -> Point | None:
        """Try higher and higher, and then further and further to the side."""
        margin = float(abs(bounds[:, ::2]).max()) + WALL_GAP
        middle = arena.nearest_inside(Vec(above[0], above[2]), margin)
        for turn in range(120):
            aside = toward(turn * 137.5) * (1.5 * turn**0.5)  # an even spiral
            spot = arena.nearest_inside(middle + aside, margin)
            for height in np.arange(above[1] + DROP_HEIGHT, arena.CEILING - bounds[1, 1], 1.0).tolist():
                if self.world.is_empty(bounds + spot.at_height(height)):
                    return spot.at_height(height)
        return None

    def actor_at(self, hit: Hit | None) -> Actor | None:
        """The thing that a ray has hit, if it is one that can be grabbed."""
        return next((a for a in self.actors if hit and hit.part_id in a.rig.ids and not a.rig.fixed), None)

    def grab(self, hit: Hit) -> None:
        self.let_go()
        if actor := self.actor_at(hit):
            self.hand = Hand(actor.rig, hit)
            self.lift(0)

    def move_hand(self, over: Vec) -> None:
        if self.hand:
            self.hand.target[::2] = arena.nearest_inside(over, WALL_GAP)

    def lift(self, distance: float) -> None:
        if self.hand:
            height = float(self.hand.target[1])
            self.hand.target[1] = clamp(height + distance, LOWEST_GRIP, max(height, HIGHEST_GRIP))

    def let_go(self) -> None:
        if self.hand:
            self.hand.let_go()
            self.hand = None

    def step(self) -> None:
        if self.hand:
            self.hand.step()
        self.world.step()
        self.steps += 1
        if self.steps % LISTEN_EVERY == 0:
            self._listen_for_knocks()
        if self.steps % DOZE_EVERY == 0:
            for actor in self.actors:
                actor.rig.doze()

    def _listen_for_knocks(self) -> None:
        """Asking Bullet for every contact would be slow, but a knock shows as a sudden change of speed."""
        least, loudest = KNOCKS
        fall = self.scene.gravity * STEP * LISTEN_EVERY
        for actor in self.actors:
            jolt = actor.rig.jolt(fall)
            if jolt > least + fall and not (self.hand and self.hand.rig is actor.rig):
                place = actor.rig.touching_at() or tuple(
                    actor.rig.poses()[0, :3].tolist()
                )  # or it bounced off
                self.events.append(Event(actor.body.sound, place, min(1.0, jolt / loudest), actor.body))

    def snapshot(self) -> State:
        actors = [(a.body, a.color, a.rig.poses(), a.rig.velocities()) for a in self.actors]
        return State(self.steps, self.slow, self.chance.getstate(), self.made.copy(), actors)

    def restore(self, state: State) -> None:
        """Bodies that are still here are moved back; only the rest are removed or made again."""
        self.let_go()
        wanted = {id(body) for body, *_ in state.actors}
        for actor in [actor for actor in self.actors if id(actor.body) not in wanted]:
            self.remove(actor)
        here = {id(actor.body): actor for actor in self.actors}
        self.actors = []
        for body, color, poses, velocities in state.actors:
            actor = here.get(id(body)) or Actor(body, color, self.world.add(body, poses))
            actor.rig.place(poses)
            actor.rig.set_velocities(velocities)
            self.actors.append(actor)
        self.steps, self.slow, self.made = state.steps, state.slow, state.made.copy()
        self.chance.setstate(state.chance)

    def carry_on(self, old: Any, level_changed: bool) -> None:
        """A changed scene starts again. Otherwise each body is made anew, and put where the old one lay."""
        self.slow = old.slow
        if level_changed:
            return
        kinds = {kind.__module__: kind for kind in self.kinds.values()}
        self.empty()
        self.steps = old.steps
        for was in old.actors:
            if kind := kinds.get(type(was.body).__module__):
                given = was.body.model_dump(exclude_unset=True)
                body = kind(**{key: value for key, value in given.items() if key in kind.model_fields})
                poses, velocities = was.rig.poses(), was.rig.velocities()
                if was.rig.fixed or not np.isfinite([poses.sum(), velocities.sum()]).all():
                    self.add(body)
                elif body.parts() == was.rig.parts:
                    self.add(body, poses).rig.set_velocities(velocities)
                else:  # it has another shape now, so drop it in again from above where it was
                    position = self._find_room(body.bounds() - body.position, (poses[0, 0], 0, poses[0, 2]))
                    self.add(body.model_copy(update={"position": position or body.position}))

    def check(self) -> str:
        return f"{len(self.group('Ragdolls'))} ragdolls, {len(self.group('Props'))} props"

    def summary(self) -> str:
        counts = Counter(actor.body.group for actor in self.actors)
        return f"Ragdolls: {counts['Ragdolls']} · Props: {counts['Props']} · Time: {self.speed}x"
