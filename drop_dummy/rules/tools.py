"""What the tools do to a sandbox: fix something on, set off a blast, delete, and carry while paused."""

from typing import NamedTuple

import numpy as np

from common.rotations import Array
from common.simulation import Event, Point
from drop_dummy.body import Body
from drop_dummy.entities import blast
from drop_dummy.fitting import Fitting
from drop_dummy.physics.world import Hit
from drop_dummy.rules.actor import Actor, Fitted
from drop_dummy.rules.sandbox import Sandbox

AIM_SLACK = 0.12  # units by which the pointer may miss a fitting's head
NUDGE = 0.03  # units; a smaller move is ignored, so that a click does not stop a moving thing
DENT = 0.02  # units; things that rest on each other overlap by less than this
CLIMB = 0.1  # units; a carried thing that is in another's way rises by this much until it is clear...
HIGHEST_CLIMB = 6.0  # ...or stays where it was, if this is not enough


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
        fitted = sandbox.fit(
            actor, kind.put_on(actor.rig.point(hand.part, hand.grip)[0]), hand.part, hand.grip
        )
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


def carry(sandbox: Sandbox) -> None:
    """While the game is paused, move the held body to the hand in one piece, since no force can act."""
    hand, actor = sandbox.hand, sandbox.held
    if not hand or not actor or abs(hand.position - hand.target).max() < NUDGE:
        return
    rig, before = actor.rig, actor.rig.poses()
    low, high = rig.bounds()
    least, most = sandbox.arena.corners()
    wanted = np.clip(hand.target - rig.point(hand.part, hand.grip)[0], least - low, most - high)
    hand.position = hand.target.copy()
    for climb in np.arange(0, min(HIGHEST_CLIMB, most[1] - high[1] - wanted[1]), CLIMB):
        shift = wanted + np.array([0, climb, 0])
        sandbox.world.move(rig, before + np.append(shift, np.zeros(4)))
        if not rig.is_within(-DENT):
            rig.launch(np.zeros((len(before), 6)))
            actor.shift_fittings(shift)
            sandbox.wake_all()
            break
    else:
        sandbox.world.move(rig, before)
    sandbox.moves += 1
