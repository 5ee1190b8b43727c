"""The sandbox: the player's commands, the step, and going back in time."""

import random
from collections import Counter, deque
from collections.abc import Callable, Mapping
from typing import Any

from common.faults import ModError
from common.kinematics import Vec
from common.lab.data import READ_EVERY
from common.levels.progress import checkpoint
from common.scripting.game_object import has_hook
from common.scripting.store import freeze
from common.simulation import (
    STEP,
    Event,
    Measurement,
    Physics,
    Point,
    Progress,
    Reading,
    Setting,
    Simulation,
)
from drop_dummy.body import Body
from drop_dummy.fitting import Fitting
from drop_dummy.link import Link
from drop_dummy.rules.actor import Actor
from drop_dummy.rules.drop_spot import place_for
from drop_dummy.rules.grabbing import Grabbing
from drop_dummy.rules.measuring.meter import Meter
from drop_dummy.rules.measuring.readings import reading
from drop_dummy.rules.measuring.settings import settings_of
from drop_dummy.rules.overlaps import separate
from drop_dummy.rules.scene import Scene, limit_for
from drop_dummy.rules.state import snapshots
from drop_dummy.rules.state.carry_over import added_at_start, carry_links, carry_over
from drop_dummy.rules.state.progress import from_progress, remembered, to_progress
from drop_dummy.rules.state.snapshots import State

SLOW_MOTION = 0.35
LISTEN_EVERY = 4  # steps between checks for collisions that make a sound
KNOCKS = (2.2, 16.0)  # units/s: the least sudden change of speed that makes a sound, and the loudest
UNDO_STEPS = 40
CROWD = 12  # ragdolls; with more, a restart moves them back instead of rebuilding the world


class Sandbox(Grabbing, Simulation[State]):
    """The commands are drop(), grab(), move_hand(), lift(), let_go(), toggle_slow_motion(), restart(),
    undo(), press(), click(), and those in tools.py. One that calls remember() first can be undone.
    """

    def __init__(
        self,
        scene: Scene,
        kinds: dict[str, type[Body]],
        fitting_kinds: dict[str, type[Fitting]],
        seed: int,
        link_kinds: Mapping[str, type[Link]] = {},
    ) -> None:
        super().__init__(scene.physics)
        self.scene, self.kinds, self.fitting_kinds = scene, kinds, fitting_kinds
        self.starts_paused, self.arena = scene.paused, scene.arena
        self.link_kinds = link_kinds
        self.seed, self.drop_chance = seed, random.Random(seed)  # a reset leaves the second running on
        self.begin({body.name for body in scene.bodies})
        fittings = (one for some in scene.fittings.values() for one in some)
        for thing in (*scene.bodies, *fittings, *scene.links.values()):
            freeze(thing)  # so that the arena gets a copy
        self.history: deque[State] = deque(maxlen=UNDO_STEPS)
        self.last_state: State | None = None
        self.moves = 0  # how often bodies have been moved by anything but a step
        self.work = 0.0  # joules that were put in while the lab was measuring
        self.set_out()
        self.opening = self.snapshot()

    def restart(self) -> None:
        """Rebuild the scene, so that it plays out exactly the same. A crowd is only moved back, for speed."""
        self.remember()
        bodies = [actor.body for actor in self.actors], self.scene.bodies
        is_crowd = max(sum(body.group == "Ragdolls" for body in some) for some in bodies) > CROWD
        if is_crowd and not any(has_hook(origin.kind, "on_start") for origin in self.opening.origins()):
            self.restore(self.opening._replace(chance=self.drop_chance.getstate()))
        else:
            self.set_out()

    def set_out(self) -> None:
        self.empty()
        self.slow = False
        self.edited = False  # whether the player has done anything since the scene was set out
        for number, body in enumerate(self.scene.bodies):
            checkpoint()
            self.put_in(body, fittings=self.scene.fittings.get(number))
        self.join_all(self.scene.links)
        separate(self.world, self.actors, self.arena.corners())
        self.start_things()

    def empty(self) -> None:
        self.stop_measuring()
        super().empty()
        self.world.activity.has_air = bool(self.scene.air)
        self.steps = 0
        self.hand = None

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
        return [reading(actor, self.physics.gravity) for actor in self.movers()]

    def measure(self) -> Measurement:
        self.meter = self.meter or Meter(self.world, self.work)
        return self.meter.measure(self.movers(), self.watched, self.is_thorough)

    def lab_settings(self) -> list[Setting]:
        return [*super().lab_settings(), *settings_of(self.scene.air, self.actors, self.links, self.ties)]

    def stop_measuring(self) -> None:
        if self.meter:
            self.meter.close()
            self.work, self.meter = self.meter.work, None

    def drop(self, what: str | type[Body], above: Point) -> Actor | None:
        """Drop a kind of thing, or the kind that has a key, as near above a place as there is room."""
        kind = next((kind for kind in self.kinds.values() if what in (kind, kind.key)), None)
        if kind is None:
            return None
        body = kind.dropped((0, 0, 0), self.drop_chance)
        if not isinstance(body, Body):
            message = f"dropped() should return one, as in: return cls(position=position). It gave {body!r}."
            raise ModError.at(kind, message, "dropped")
        if body.faces_middle:
            body.rotation = (0, 90 * round(Vec(-above[0] or 1, -above[2]).heading / 90 - 1), 0)
        position = place_for(self, body, above)
        if position is None:
            return None
        if self.is_full(limit_for(body), body.group):
            others = [actor for actor in self.group(body.group) if actor is not self.held]
            if not others:
                return None
            self.remove(min(others, key=lambda actor: actor.rig.fixed).body)
            self.events.append(Event("reused", position, source=body))
        self.events.append(Event("pop", position, 0.4, body))
        body.position = position
        actor = self.actor_of(self.add(body))
        self.apply_changes()
        return actor

    def press(self, key: str) -> bool:
        """Returns whether the key has changed anything."""
        if drives := self.hold_key(key):  # this is no step of undo, but the autosave and the lab must know
            self.edited = True
            self.commands += 1
        return (bool(self.with_hook("on_key")) and self._as_command(super().press, key)) or drives

    def click(self, thing: Any) -> None:
        """A click on a thing that can move begins as a grab. The two are one step of undo."""
        was_held = self.hand is not None
        self.let_go()
        if self._as_command(super().click, thing) and was_held and len(self.history) > 1:
            self.history.pop()

    def _as_command(self, hook: Callable[[Any], object], argument: object) -> bool:
        """Call hooks for the player. If they change anything, that can be undone."""
        before = self.snapshot()
        hook(argument)
        self.apply_changes()
        if changed := any(now is not then for now, then in zip(self.snapshot(), before, strict=True)):
            self.remember(before)
            self.moves += 1
        return changed

    def step(self) -> None:
        if self.meter and self.meter.unread >= READ_EVERY:  # the lab has stopped asking
            self.stop_measuring()
        if self.hand:
            self.hand.step(steady=not (self.held and (self.held.fitted or self.held.rig.ties)))
        self.step_things()
        for actor in self.actors:
            if actor.fitted:
                actor.apply_fitting_forces(self.physics.gravity)
        if self.meter:
            self.meter.before_step(self.hand)
        snapped = self.step_world(self.scene.air)
        self.steps += 1
        if self.meter:
            self.meter.after_step()
        if snapped:
            self.snap(snapped)
        if self.meter:
            self.meter.note_springs()
        if self.steps % LISTEN_EVERY == 0 and not self.world.activity.all_asleep:
            self._listen_for_knocks()

    def _listen_for_knocks(self) -> None:
        """Emit a sound for each sudden change of speed. Asking Bullet for every contact would be slow."""
        least, loudest = KNOCKS
        fall = self.physics.gravity * STEP * LISTEN_EVERY
        for actor in self.movers():
            jolt = actor.rig.jolt(fall)
            if jolt > least + fall and not self.holds(actor):
                if actor.rig.ties and not actor.rig.has_neighbours(jolt * STEP * LISTEN_EVERY):
                    continue  # a link has jerked it, and nothing has hit it
                # If it touches nothing now, it has already bounced off.
                place = actor.rig.touching_at() or tuple(actor.rig.poses()[0, :3].tolist())
                self.events.append(Event(actor.body.sound, place, min(1.0, jolt / loudest), actor.body))

    def snapshot(self) -> State:
        self.last_state = snapshots.take(self, self.last_state)
        return self.last_state

    def restore(self, state: State) -> None:
        if state.steps != self.steps:  # else a replay is only being kept true to the recording
            self.stop_measuring()
        snapshots.put_back(self, state)
        if self.meter:
            self.meter.count_changes()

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
        for key in old.held_keys:
            self.hold_key(key)
        level_changed |= added_at_start(old.opening) != added_at_start(self.opening)
        if old.kinds == self.kinds and level_changed:  # the code is the same, so its snapshots still fit
            self.history.extend([*old.history, old.snapshot()])
        else:
            self.empty()
            self.things.next_key = old.things.next_key
            for was in old.actors:
                carry_over(was, self)
            carry_links(old, self)
            self.recall(remembered(old.snapshot(), whole=False))
            self.steps, self.made, self.edited = old.steps, old.made.copy(), old.edited
            if level_changed:
                self.restart()
        if (self.arena.corners()[1] < old.arena.corners()[1]).any():  # an undo could put things outside it
            self.history.clear()
        self.slow, self.commands = old.slow, old.commands

    def progress(self) -> Progress | None:
        """The arena to autosave. After a reset or a reload, that is the last one that the player changed."""
        last_edited = next((state for state in reversed(self.history) if state.edited), None)
        state = self.snapshot() if self.edited else last_edited
        return state and to_progress(
            state, self.physics, {**self.kinds, **self.fitting_kinds, **self.link_kinds}
        )

    def resume(self, progress: Progress) -> None:
        from_progress(progress, self)

    def close(self) -> None:
        self.world.close()

    def summary(self, lab_speed: float = 1.0) -> str:
        counts = Counter(actor.body.group for actor in self.actors)
        speed = round(self.speed * lab_speed, 3)
        return f"Ragdolls: {counts['Ragdolls']} · Props: {counts['Props']} · Time: {speed}x"
