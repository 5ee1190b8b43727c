"""Measures the forces on a body that needs no physics engine, such as golf's ball or the maze's ragdoll."""

from collections import deque

from common.kinematics import ZERO, Vec
from common.lab.data import READ_EVERY
from common.simulation import STEP, Point


class Tally:
    """The rules tell it what changes the body's velocity. They have one only while the lab is measuring."""

    def __init__(self, mass: float) -> None:
        self.mass = mass
        self.steps: deque[dict[str, Vec]] = deque(maxlen=READ_EVERY)  # each one's changes, by kind of force
        self.unread = 0  # steps since the last measurement
        self.velocity = ZERO  # as it was last told
        self.work = 0.0  # joules from pushes

    def next_step(self) -> "Tally | None":
        """Call this at the start of each step, and keep the result: None once the lab has stopped asking."""
        self.steps.append({})
        self.unread += 1
        return self if self.unread <= READ_EVERY else None

    def note(self, kind: str, velocity: Vec, before: Vec | None = None) -> None:
        """A force of this kind has changed the velocity, from `before` or else from what it last was."""
        if before is None:
            before = self.velocity
        self.velocity = velocity
        if self.steps:
            self.steps[-1][kind] = self.steps[-1].get(kind, ZERO) + velocity - before
        if kind == "push":
            self.work += self.mass * (velocity.length**2 - before.length**2) / 2

    def forces(self) -> dict[str, Point]:
        """The mean of each kind, in newtons."""
        self.unread = 0
        totals: dict[str, Vec] = {}
        for changes in self.steps:
            for kind, change in changes.items():
                totals[kind] = totals.get(kind, ZERO) + change * (self.mass / (len(self.steps) * STEP))
        return {kind: force.at_height(0) for kind, force in totals.items()}
