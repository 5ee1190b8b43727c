"""What the tools do to a sandbox: fix something on, set off a blast, delete, join and cut."""

from typing import NamedTuple

import numpy as np

from common.rotations import Array
from common.simulation import Event, Point
from drop_dummy.body import Body
from drop_dummy.entities import blast
from drop_dummy.fitting import Fitting
from drop_dummy.link import Link
from drop_dummy.physics.world import Hit
from drop_dummy.rules.actor import Actor, Fitted
from drop_dummy.rules.sandbox import Sandbox
from drop_dummy.rules.state.snapshots import State

AIM_SLACK = 0.12  # units by which the pointer may miss a fitting's head


class Target(NamedTuple):
    """A body, or one of the fittings on it."""

    actor: Actor
    fitted: Fitted | None = None

    @property
    def thing(self) -> Body | Fitting:
        return self.fitted.fitting if self.fitted else self.actor.body


def target_of(sandbox: Sandbox, eye: Point, direction: Array, sensors: bool = False) -> Target | None:
    """The nearest body or fitting along a ray. Scenery that is not solid counts only with `sensors`."""
    hit = sandbox.world.ray(eye, direction, sensors=sensors)
    actor = sandbox.owner_of(hit)
    nearest = float(np.subtract(hit.point, eye) @ direction) if hit else np.inf
    target = Target(actor) if actor else None
    for actor in sandbox.actors:
        for one in actor.fitted:
            to_head = actor.ends_of(one, actor.rig.poses(), sandbox.time)[1] - eye
            along, reach = float(to_head @ direction), one.fitting.radius + AIM_SLACK
            if 0 < along - reach < nearest and np.linalg.norm(to_head - along * direction) < reach:
                nearest, target = along - reach, Target(actor, one)
    return target


def fix_on(sandbox: Sandbox, kind: type[Fitting], hit: Hit | None = None) -> None:
    """Put a fitting on what is held, and let go of it. With empty hands, put it where a ray hit."""
    if not sandbox.hand and hit:
        sandbox.grab(hit)
    if (hand := sandbox.hand) and (actor := sandbox.held):
        sandbox.let_go()
        place, _ = actor.rig.point(hand.part, hand.grip)
        fitted = sandbox.fit(actor, kind.put_on(place), hand.part, hand.grip)
        sandbox.events.append(Event(kind.sound, fitted.anchor, 0.6))
        sandbox.start(fitted.fitting, fitted.origin)


def set_off_blast(sandbox: Sandbox, place: Point) -> None:
    for actor in sandbox.actors:
        rig = actor.rig
        if not rig.fixed and (kicks := blast.kicks(rig.poses()[:, :3] - place, rig.mass)).any():
            rig.kick(kicks, blast.TOP_SPEED)
    sandbox.events.append(Event("blast", place))


def delete(sandbox: Sandbox, target: Target) -> None:
    actor, fitted = target
    place = actor.rig.poses()[0, :3]
    if fitted:
        place = actor.ends_of(fitted, actor.rig.poses(), sandbox.time)[1]
    sandbox.remove(target.thing)
    sandbox.events.append(Event("poof", tuple(place.tolist()), 0.6, fitted.color if fitted else actor.color))


def join(sandbox: Sandbox, link: Link, before: State | None = None) -> Link:
    """Add a link as a step of undo. If it cannot be made, it raises ValueError with words for the player."""
    before = before or sandbox.snapshot()
    link = sandbox.add(link)
    sandbox.remember(before)
    if sandbox.has(link):  # its on_start() may have removed it
        sandbox.emit(link.sound, link, 0.6)
    sandbox.apply_changes()
    return link


def cut(sandbox: Sandbox, link: Link) -> None:
    """Remove a link as a step of undo."""
    sandbox.remember()
    sandbox.emit("snap", link, 0.5)
    sandbox.remove(link)
    sandbox.apply_changes()
