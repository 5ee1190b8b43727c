"""Makes a friction that a scene gives the true coefficient between that body and whatever it touches.

Bullet multiplies the frictions of two bodies. So each body that moves has its own number in Bullet set to
whatever makes that product right for the thing that it lies on.
"""

from drop_dummy.rules.actor import Actor

FEW, CHECK_EVERY = 6, 6  # with more than this many such bodies, it checks only once in this many steps
GAP = 0.06  # units; a body that is this near another is about to lie on it
LEAST = 1e-4  # a friction of 0 is divided by this instead


def is_given(actor: Actor) -> bool:
    return "friction" in actor.origin.keys


def between(first: Actor, second: Actor) -> float:
    """The coefficient of friction between two bodies, before the lab's slider."""
    given = [actor.body.friction for actor in (first, second) if is_given(actor)]
    return min(given) if given else first.body.friction * second.body.friction


def in_bullet(actor: Actor) -> float:
    return actor.rig.friction if actor.rig.adjusted_friction is None else actor.rig.adjusted_friction


class Friction:
    """Make a new one whenever the bodies or their frictions change."""

    def __init__(self, actors: list[Actor], slider: float) -> None:
        self.given = [actor for actor in actors if is_given(actor)]
        self.slider, self.steps = slider, 0
        self.adjusted = {actor for actor in actors if actor.rig.adjusted_friction is not None}
        involved = actors if self.given or self.adjusted else []
        self.owners = {part_id: actor for actor in involved for part_id in actor.rig.ids}

    def apply(self) -> None:
        """Call this before each step."""
        self.steps += 1
        count = len(self.given) + len(self.adjusted)
        if not count or (count > FEW and self.steps % CHECK_EVERY != 1):
            return
        nearby = {part_id for actor in (*self.given, *self.adjusted) for part_id in actor.rig.ids_within(GAP)}
        actors = {self.owners[part_id] for part_id in nearby & self.owners.keys()}
        awake = [actor for actor in actors if actor.rig.is_awake]
        for actor in sorted(awake, key=lambda actor: (actor.rig.poses()[0, 1], actor.origin.key)):
            self.adjust(actor)  # the lowest first, since each depends on the one beneath it

    def adjust(self, actor: Actor) -> None:
        rig = actor.rig
        touches = [
            (way[1], other) for _, other, _, way in rig.near(GAP) if other not in rig.activity.not_solid
        ]
        upward, part_id = max(touches, default=(0, -1))
        under = self.owners.get(part_id) if upward > -0.5 else None
        wanted = None
        if under and (is_given(actor) or is_given(under) or under.rig.adjusted_friction is not None):
            times = self.slider * (1 if under.rig.fixed else self.slider)
            wanted = between(actor, under) * times / max(LEAST, in_bullet(under))
        if wanted != rig.adjusted_friction:
            rig.adjusted_friction = wanted
            rig.change(lateralFriction=in_bullet(actor))
        if wanted is None:
            self.adjusted.discard(actor)
        else:
            self.adjusted.add(actor)
