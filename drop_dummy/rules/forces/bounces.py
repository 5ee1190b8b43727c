"""Makes a bounce that a scene gives the true coefficient between that body and whatever it hits.

Bullet multiplies the bounces of two bodies. So for the step in which they meet, one of them gets the
pair's coefficient and the other gets 1.
"""

import math

from common.simulation import STEP, Physics
from drop_dummy.rules.actor import Actor

MOST_WATCHED = 24  # of the bodies that were given a bounce, only this many are checked: the fastest
GAP = 0.02  # units; a body that is this near another, after a step's travel, may hit it
SLOWEST = 0.01  # units/s; bodies that meet more slowly than this are resting on each other


def is_given(actor: Actor) -> bool:
    return "bounce" in actor.origin.keys


def will_hit(first: Actor, second: Actor) -> bool:
    """Whether two bodies are closing, and may meet in the next step."""
    speed = first.rig.speed + second.rig.speed
    if speed < SLOWEST:
        return False
    reach = speed * STEP + GAP
    way = first.rig.way_to(second.rig, reach)
    distance = math.hypot(*way)
    closing = (first.rig.velocity() - second.rig.velocity()) @ way / distance
    closing += first.rig.spin * first.rig.overhang + second.rig.spin * second.rig.overhang
    return bool(closing > SLOWEST and distance < reach)


class Bounces:
    """Make a new one whenever the bodies or their bounces change."""

    def __init__(self, actors: list[Actor], physics: Physics) -> None:
        self.actors = [actor for actor in actors if actor.rig.solid and not actor.body.is_soft]
        self.given, self.physics = list(filter(is_given, self.actors)), physics
        self.owners = {part_id: actor for actor in self.actors for part_id in actor.rig.ids if self.given}

    def between(self, *pair: Actor) -> float:
        return self.physics.bouncy(min(actor.body.bounce for actor in pair if is_given(actor)))

    def for_next_step(self) -> dict[Actor, float]:
        """The bounce that Bullet should have for each body that is about to hit or be hit."""
        if not self.given:
            return {}
        top_speed = max(actor.rig.speed for actor in self.actors)
        watched = sorted(self.given, key=lambda actor: -actor.rig.speed)[:MOST_WATCHED]
        near = {actor: self.near(actor, (actor.rig.speed + top_speed) * STEP + GAP) for actor in watched}
        pairs = [(actor, other) for actor in watched for other in near[actor] if will_hit(actor, other)]
        bounces: dict[Actor, float] = {}
        for first, second in pairs:  # the list grows, since an impact passes along a row of bodies
            wanted = self.between(first, second)
            if second not in bounces:
                bounces.setdefault(first, wanted)
            for known, new in ((first, second), (second, first)):
                if new not in bounces:
                    bounces[new] = min(1.0, wanted / bounces[known]) if bounces[known] else 1.0
                    pairs += [(new, other) for other in near.get(new, ()) if is_given(other)]
        return bounces

    def near(self, actor: Actor, distance: float) -> list[Actor]:
        """The bodies within about a distance of one, for which Bullet's product would be wrong."""
        ids = sorted(actor.rig.ids_within(distance) & self.owners.keys())
        others = dict.fromkeys(self.owners[part_id] for part_id in ids if part_id not in actor.rig.ids)
        return [one for one in others if actor.rig.bounce * one.rig.bounce != self.between(actor, one)]
