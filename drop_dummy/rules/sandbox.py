"""The sandbox: dropping things, grabbing them, and keeping count. Nobody wins and nobody fails."""

import random
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from common.kinematics import Vec, clamp
from common.rotations import Array
from common.simulation import STEP, Event, Physics, Point, Progress, Reading, Simulation
from drop_dummy.body import Body
from drop_dummy.entities import arena
from drop_dummy.fitting import Fitting
from drop_dummy.physics.hand import Hand
from drop_dummy.physics.world import Hit, World
from drop_dummy.rules import measuring, snapshots
from drop_dummy.rules.actor import Actor, Fitted
from drop_dummy.rules.carry_over import carry_over
from drop_dummy.rules.drop_spot import WALL_GAP, find_room
from drop_dummy.rules.overlaps import separate
from drop_dummy.rules.progress import from_progress, to_progress
from drop_dummy.rules.scene import MOST_BODIES, MOST_FITTINGS, Scene, limit_for
from drop_dummy.rules.snapshots import State

SLOW_MOTION = 0.35
LOWEST_GRIP, HIGHEST_GRIP = 0.35, 12.0  # units above the floor
LISTEN_EVERY = 4  # steps between checks for collisions that make a sound
KNOCKS = (2.2, 16.0)  # units/s: the least sudden change of speed that makes a sound, and the loudest
UNDO_STEPS = 40
CROWD = 12  # ragdolls; with more, a restart moves them back instead of rebuilding the world


class Sandbox(Simulation[State]):
    """The commands are drop(), grab(), move_hand(), lift(), let_go(), toggle_slow_motion(), restart(),
    undo(), and those in tools.py. To make one that can be undone, call remember() before it.
    """

    def __init__(
        self, scene: Scene, kinds: dict[str, type[Body]], fitting_kinds: dict[str, type[Fitting]], seed: int
    ) -> None:
        super().__init__(scene.physics)
        self.scene, self.kinds, self.fitting_kinds = scene, kinds, fitting_kinds
        self.starts_paused = scene.paused
        self.chance = random.Random(seed)
        self.world = World()
        self.history: deque[State] = deque(maxlen=UNDO_STEPS)
        self.last_state: State | None = None
        self.given_names = {body.name for body in scene.bodies}
        self.moves = 0  # how often bodies have been moved by anything but a step
        self.set_out()
        self.opening = self.snapshot()

    def restart(self) -> None:
        """Rebuild the scene, so that it plays out exactly the same. A crowd is only moved back, for speed."""
        self.remember()
        bodies = [actor.body for actor in self.actors], self.scene.bodies
        if max(sum(body.group == "Ragdolls" for body in some) for some in bodies) > CROWD:
            self.restore(self.opening._replace(chance=self.chance.getstate()))
        else:
            self.set_out()

    def set_out(self) -> None:
        self.empty()
        self.slow = False
        self.edited = False  # whether the player has done anything since the scene was set out
        for number, body in enumerate(self.scene.bodies):
            self.add(body, fittings=self.scene.fittings.get(number))
        separate(self.world, self.actors)

    def empty(self) -> None:
        self.world.reset(self.physics, arena.colliders())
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

    def tune(self, physics: Physics) -> None:
        old = self.physics
        super().tune(physics)
        if physics != old:
            self.world.tune(physics, [(actor.rig, actor.body) for actor in self.movers()])

    def readings(self) -> list[Reading]:
        return [measuring.reading(actor, self.physics.gravity) for actor in self.movers()]

    def movers(self) -> list[Actor]:
        return [actor for actor in self.actors if not actor.rig.fixed]

    def group(self, name: str) -> list[Actor]:
        return [actor for actor in self.actors if actor.body.group == name]

    def add(self, body: Body, poses: Array | None = None, fittings: Sequence[Fitting] | None = None) -> Actor:
        kind = type(body).__name__
        poses = body.poses() if poses is None else poses
        actor = Actor(body, self.made[kind], self.name_for(body), self.world.add(body, poses))
        if not actor.rig.fixed:
            actor.rig.launch(body.velocities(poses))
        self.made[kind] += 1
        self.actors.append(actor)
        for fitting in body.comes_with() if fittings is None else fittings:
            part, place = body.site_of(fitting)
            self.fit(actor, fitting, part, actor.rig.grip_at(part, place))
        return actor

    def name_for(self, body: Body) -> str:
        """A unique name for a body: its own, or one such as "ball 2". If that is taken, "ball 2 (2)"."""
        kind = type(body).__name__
        name = body.name or f"{kind.lower()} {self.made[kind] + 1}"
        taken = {actor.name for actor in self.actors} | (self.given_names - {body.name})
        choices = (f"{name} ({number})" if number > 1 else name for number in count(1))
        return next(choice for choice in choices if choice not in taken)

    def fit(
        self, actor: Actor, fitting: Fitting, part: int, grip: Point, number: int | None = None
    ) -> Fitted:
        """Put a fitting on a body. Past the limit, the oldest fitting is removed."""
        others = [(one, owner) for owner in self.actors for one in owner.fitted]
        if len(others) >= MOST_FITTINGS:
            oldest, owner = min(others, key=lambda pair: pair[0].number)
            owner.set_fittings(tuple(one for one in owner.fitted if one is not oldest))
            self.events.append(Event("reused", source=fitting))
        number = self.made["fittings"] if number is None else number
        self.made["fittings"] += 1
        color = fitting.color or fitting.colors[number % len(fitting.colors)]
        fitted = Fitted(fitting, color, number, part, grip, actor.rig.point(part, grip)[0])
        actor.set_fittings((*actor.fitted, fitted))
        return fitted

    def remove(self, actor: Actor) -> None:
        if self.holds(actor):
            self.let_go()
        actor.set_fittings(())
        self.actors.remove(actor)
        self.world.remove(actor.rig)

    def wake_all(self) -> None:
        """Wake every body. Call it after a removal, or a body asleep on top would stay in mid-air."""
        for actor in self.actors:
            actor.rig.wake()

    def drop(self, key: str, above: Point) -> Actor | None:
        """Drop the kind of thing that has this key, as near above a place as there is room."""
        kind = next((kind for kind in self.kinds.values() if kind.key == key), None)
        if kind is None:
            return None
        body = kind.dropped((0, 0, 0), self.chance)
        position = find_room(self.world, body.bounds(), above)
        if position is None:
            return None
        others = self.group(body.group)
        if len(others) >= limit_for(body) or len(self.actors) >= MOST_BODIES:
            oldest = next((actor for actor in others if actor is not self.held), None)
            if oldest is None:
                return None
            self.remove(oldest)
            self.wake_all()
            self.events.append(Event("reused", position, source=body))
        self.events.append(Event("pop", position, 0.4, body))
        return self.add(body.model_copy(update={"position": position}))

    def owner_of(self, hit: Hit | None) -> Actor | None:
        return next((actor for actor in self.actors if hit.part_id in actor.rig.ids), None) if hit else None

    def actor_at(self, hit: Hit | None) -> Actor | None:
        """The thing that a ray has hit, if it is one that can be grabbed."""
        actor = self.owner_of(hit)
        return actor if actor and not actor.rig.fixed else None

    def touching(self, actor: Actor) -> Iterator[tuple[Actor, Point, Point]]:
        """The things that can move and are touching one, each with the place and the direction towards it."""
        for part_id, place, way in actor.rig.contacts():
            if other := self.actor_at(Hit(part_id, place)):
                yield other, place, way

    @property
    def held(self) -> Actor | None:
        return next(actor for actor in self.actors if actor.rig is self.hand.rig) if self.hand else None

    def holds(self, actor: Actor) -> bool:
        return self.hand is not None and self.hand.rig is actor.rig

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
            self.commands += 1

    def step(self) -> None:
        if self.hand:
            self.hand.step(steady=not (self.held and self.held.fitted))
        for actor in self.actors:
            actor.body.act(actor, self)
            if actor.fitted:
                actor.apply_fitting_forces(self.physics.gravity)
        self.world.step()
        self.steps += 1
        if self.steps % LISTEN_EVERY == 0 and not self.world.activity.all_asleep:
            self._listen_for_knocks()

    def _listen_for_knocks(self) -> None:
        """Emit a sound for each sudden change of speed. Asking Bullet for every contact would be slow."""
        least, loudest = KNOCKS
        fall = self.physics.gravity * STEP * LISTEN_EVERY
        for actor in self.movers():
            jolt = actor.rig.jolt(fall)
            if jolt > least + fall and not self.holds(actor):
                # If it touches nothing now, it has already bounced off.
                place = actor.rig.touching_at() or tuple(actor.rig.poses()[0, :3].tolist())
                self.events.append(Event(actor.body.sound, place, min(1.0, jolt / loudest), actor.body))

    def snapshot(self) -> State:
        self.last_state = snapshots.take(self, self.last_state)
        return self.last_state

    def restore(self, state: State) -> None:
        snapshots.put_back(self, state)

    def replay(self, state: State) -> None:
        """Slow motion is a way of watching, so the timeline leaves it as it is."""
        self.restore(state._replace(slow=self.slow))

    def remember(self, before: State | None = None) -> None:
        """Note a command for undo and for the autosave. `before` is for one that has already been done."""
        self.history.append(before or self.snapshot())
        self.edited = True
        self.commands += 1

    def undo(self) -> bool:
        """Put everything back as it was just before the last command. False if there was none."""
        if not self.history:
            return False
        self.restore(self.history.pop()._replace(slow=self.slow))
        self.commands += 1
        return True

    def resume_after_reload(self, old: Any, level_changed: bool) -> None:
        """A changed scene starts again, and that can be undone. Otherwise everything stays where it lay."""
        if old.kinds == self.kinds and level_changed:  # the code is the same, so its snapshots still fit
            self.history.extend([*old.history, old.snapshot()])
        else:
            self.empty()
            for was in old.actors:
                carry_over(was, self)
            self.steps, self.made, self.edited = old.steps, old.made.copy(), old.edited
            if level_changed:
                self.restart()
        self.slow, self.commands = old.slow, old.commands

    def progress(self) -> Progress | None:
        """The arena to autosave. After a reset or a reload, that is the last one that the player changed."""
        state = (
            self.snapshot() if self.edited else next((s for s in reversed(self.history) if s.edited), None)
        )
        return state and to_progress(state, self.physics, {**self.kinds, **self.fitting_kinds})

    def resume(self, progress: Progress) -> None:
        state, physics = from_progress(progress, self.snapshot(), self.kinds, self.fitting_kinds)
        self.remember()
        self.tune(physics)
        self.restore(state)

    def close(self) -> None:
        self.world.close()

    def summary(self, lab_speed: float = 1.0) -> str:
        counts = Counter(actor.body.group for actor in self.actors)
        speed = round(self.speed * lab_speed, 3)
        return f"Ragdolls: {counts['Ragdolls']} · Props: {counts['Props']} · Time: {speed}x"
