"""The player's hand: what it can grab, and how it moves what it holds."""

from common.kinematics import Vec, clamp
from drop_dummy.body import Body
from drop_dummy.physics.hand import Hand
from drop_dummy.physics.world import Hit
from drop_dummy.rules.actor import Actor
from drop_dummy.rules.drop_spot import WALL_GAP
from drop_dummy.rules.hooks import Hooks

LOWEST_GRIP, HIGHEST_GRIP = 0.35, 12.0  # units above the floor


class Grabbing(Hooks):
    hand: Hand | None
    commands: int

    def owner_of(self, hit: Hit | None) -> Actor | None:
        return next((actor for actor in self.actors if hit.part_id in actor.rig.ids), None) if hit else None

    def actor_at(self, hit: Hit | None) -> Actor | None:
        """The thing that a ray has hit, if it is one that can be grabbed."""
        actor = self.owner_of(hit)
        return actor if actor and not actor.rig.fixed else None

    @property
    def held(self) -> Actor | None:
        return next(actor for actor in self.actors if actor.rig is self.hand.rig) if self.hand else None

    def holds(self, actor: Actor) -> bool:
        return self.hand is not None and self.hand.rig is actor.rig

    def is_held(self, body: Body) -> bool:
        return (actor := self.actor_of(body)) is not None and self.holds(actor)

    def grab(self, hit: Hit) -> None:
        self.let_go()
        if actor := self.actor_at(hit):
            self.hand = Hand(actor.rig, hit, sum(other.rig.mass for other in self.linked_to(actor)))
            self.lift(0)

    def move_hand(self, over: Vec) -> None:
        if self.hand:
            self.hand.target[::2] = self.arena.nearest_inside(over, WALL_GAP)

    def lift(self, distance: float) -> None:
        if self.hand:
            height = float(self.hand.target[1])
            self.hand.target[1] = clamp(height + distance, LOWEST_GRIP, max(height, HIGHEST_GRIP))

    def let_go(self) -> None:
        if self.hand:
            self.hand.let_go()
            self.hand = None
            self.commands += 1

    def take_out(self, actor: Actor) -> None:
        if self.holds(actor):
            self.let_go()
        super().take_out(actor)
