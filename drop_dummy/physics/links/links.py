"""Keeps a world's ties, and all that depends on them: the network, and which parts pass through which."""

import numpy as np
import pybullet

from drop_dummy.link import Distance, Pivot
from drop_dummy.physics.links.equations import rows_of
from drop_dummy.physics.links.network import Network
from drop_dummy.physics.links.stillness import Stillness
from drop_dummy.physics.links.tie import Tie
from drop_dummy.physics.rows import Activity


class Links:
    def __init__(self, client: int, activity: Activity) -> None:
        self.client, self.activity = client, activity
        self.ties: list[Tie] = []
        self.network: Network | None = None
        self.is_stale = self.has_new_numbers = self.has_new_bodies = False
        self.stillness = Stillness()
        self.collides: dict[tuple[int, int], bool] = {}  # the pairs of parts that Bullet has a rule for

    def add(self, tie: Tie) -> None:
        self.ties.append(tie)
        for end in tie.ends:
            if end.rig:
                end.rig.ties.add(tie)
        self.drop_network()

    def remove(self, tie: Tie) -> None:
        self.ties.remove(tie)
        for end in tie.ends:
            if end.rig:
                end.rig.ties.discard(tie)
        self.drop_network()

    def change(self, tie: Tie, constraint: Distance | Pivot, strength: float) -> None:
        if (constraint, strength) != (tie.constraint, tie.strength):
            before = [row.quantity for row in rows_of(tie)]
            tie.constraint, tie.strength = constraint, strength
            if before != [row.quantity for row in rows_of(tie)]:
                self.drop_network()
            self.has_new_numbers, self.activity.all_asleep = True, False

    def drop_network(self) -> None:
        """Its bodies get their true masses back now, since one may be gone by the next step."""
        if self.network:
            self.network.set_ballast(np.ones_like(self.network.factors))
        self.network, self.is_stale, self.activity.all_asleep = None, True, False

    def note_move(self) -> None:
        """A linked body has been put somewhere else."""
        if self.network:
            self.network.solver.was_moved = True

    def prepare(self) -> Network | None:
        """Bring the network up to date, before a step."""
        if self.is_stale or self.has_new_bodies:
            self.filter_collisions()
        if self.is_stale:
            self.network = Network(self.client, self.ties) if self.ties else None
            self.activity.pulls_on = self.network.pulls_on if self.network else None
        elif self.network and self.has_new_numbers:
            self.network.read_constraints()
        self.is_stale = self.has_new_numbers = self.has_new_bodies = False
        return self.network

    def filter_collisions(self) -> None:
        """Bullet cannot forget its rule for a pair, and the rule overrides `solid`, so it is kept true."""
        joined = {pair for tie in self.ties for pair in tie.overlapping()}
        for pair in sorted(joined | self.collides.keys()):
            collides = pair not in joined and self.activity.not_solid.isdisjoint(pair)
            if collides != self.collides.get(pair):
                self.collides[pair] = collides
                pybullet.setCollisionFilterPair(*pair, -1, -1, collides, self.client)
