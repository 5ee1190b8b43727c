"""Calls the things' hooks, at the start and in each step, and decides when they have won."""

from typing import Any

from common.scripting.game_object import GameObject, has_hook, home_of
from common.scripting.saving import SavedThing, read_memory
from common.simulation import Starts
from drop_dummy.body import Body
from drop_dummy.rules.forces.fields import Forces
from drop_dummy.rules.links.linking import Linking


def acts(kind: type) -> bool:
    return getattr(kind, "act", Body.act) is not Body.act


def works_out_solid(kind: Any) -> bool:
    return isinstance(getattr(kind, "solid", None), property)


def takes_steps(kind: Any) -> bool:
    return has_hook(kind, "on_step") or has_hook(kind, "allows_win") or acts(kind) or works_out_solid(kind)


class Hooks(Forces, Linking):
    goal_has_gone = False  # whether a thing with an allows_win() has just been removed

    def start_things(self) -> None:
        Starts.note()
        with self.during("starting"):
            super().start_things()
        self.apply_changes()

    def recall(self, memory: list[SavedThing]) -> None:
        """Start things that have been made anew, and then give them back what they remembered."""
        with self.during("resuming"):
            self.start_things()
        read_memory(self.things, [one for one in memory if one.key in self.things], whole=False)
        self.apply_changes()

    def remove(self, thing: Any) -> None:
        self.goal_has_gone |= isinstance(thing, GameObject) and has_hook(type(thing), "allows_win")
        super().remove(thing)

    def apply_changes(self) -> None:
        super().apply_changes()
        if self.goal_has_gone and not self.resuming and self.may_win:  # the last may have gone
            self.win()
        self.goal_has_gone = False

    def step_things(self) -> None:
        if self._select("steps", takes_steps):
            self._call_hooks()
        if self.things.dirty:
            self.apply_changes()

    def _call_hooks(self) -> None:
        status = self.status
        final_counters = status.outcome and status.counters
        self.call("on_step")
        if final_counters and status.counters != final_counters:  # the toys play on, but the game is over
            status.counters = final_counters
        for body in self._select("act", acts):
            with self.during("acting"):
                if actor := self.actor_of(body):
                    body.act(actor, self)
        for thing in self._select("solid", works_out_solid):
            self.things.dirty.add(home_of(thing).key)  # type: ignore[union-attr]
        if self.with_hook("allows_win") and self.may_win:  # the arena has no cup or gate to reach first
            self.win()
