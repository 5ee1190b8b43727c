"""Finds out whether a hole's things can change it. If they can, a failed search proves nothing."""

from collections.abc import Iterator

from common.kinematics import ZERO, Contact, toward
from common.simulation import Trial
from ramp_rally.rules import Hole, Obstacle

SPEEDS = (1.0, 30.0)  # units/s at which each kind of obstacle is hit


def changing_kinds(hole: Hole) -> Iterator[type[Obstacle]]:
    """The kinds of thing that have a hook for changing the game, or that change something when hit."""
    one_of_each = {type(obstacle): key for key, obstacle in enumerate(hole.originals) if key in hole.things}
    yield from hole.scripted_kinds
    yield from (kind for kind, key in one_of_each.items() if hit_changes(hole, key))


def unplannable_kind(hole: Hole) -> type[Obstacle] | None:
    """A kind of thing that changes the hole in a way that the solver cannot plan for, if there is one."""
    return next((kind for kind in changing_kinds(hole) if not kind.is_simple), None)


def hit_changes(hole: Hole, key: int) -> bool:
    if key not in hole.colliders:
        return False
    for speed in SPEEDS:
        trial = hole.trial()
        obstacle, ball = trial.things[key], trial.ball
        before = trial.things.snapshot()
        ball.position, ball.velocity = obstacle.shape(0).centre, toward(0) * speed
        with Trial():
            obstacle.touch(ball, Contact(toward(180), 0.0, ZERO), trial)
            obstacle.carry(ball, trial)
        if trial.things.snapshot() != before:
            return True
    return False
