"""Proves that a hole can be made in par, by trying shots with the real rules until the ball drops.

It knows no kind of obstacle. It aims at the cup, along the route and at whatever is on the hole; then it
tries shots at random, and small changes to the best so far.
"""

import bisect
import functools
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from common.kinematics import ZERO, Vec, clamp
from common.levels.errors import LevelError
from common.levels.progress import checkpoint
from common.simulation import STEP, Trial
from ramp_rally.entities.ball import REST_SPEED, Ball, launch_speed
from ramp_rally.levels.route import Route
from ramp_rally.rules.hole import LONGEST_TURN, Hole
from ramp_rally.rules.obstacle import Paving

EFFORT = 600_000  # steps before it gives up; a count and not a time, so every computer gives one answer
TESTS_A_STEP = 2  # collision tests in squeeze.py that take about as long as one step
COPY_COST = 20  # steps that take about as long as copying the hole
BATCH = 10  # shots from one lie, before it goes on to the next stroke
RETRY_PENALTY = 0.4  # units; each shot that was tried from a lie makes it seem this much further from the cup
LONGEST_WAIT = 3.0  # seconds that it may wait for a moving obstacle
OVERRUN = 0.7  # units past the cup that a putt is meant to stop
USUAL_ADVICE = "raise the par, or open a way to the cup"


class Stroke(NamedTuple):
    heading: float
    power: float
    wait: float = 0.0  # seconds before it is played


@Trial()
def play(hole: Hole, stroke: Stroke, watch: Callable[[Hole], object] | None = None) -> Hole:
    """A copy of the hole, as it stands when the stroke has been played. `watch` sees each step of it."""
    checkpoint()  # Endless proves its first hole while it opens
    trial = hole.trial()
    for _ in range(round(stroke.wait / STEP)):
        trial.step()
    for _ in range(round(LONGEST_TURN / STEP)):
        if trial.can_shoot or trial.is_over:
            break
        trial.step()
    trial.shoot(stroke.heading, stroke.power)
    while trial.state.rolling:
        trial.step()
        if watch:
            watch(trial)
    return trial


@functools.cache
def roll_length(percent: int) -> float:
    """How far a shot goes on open fairway."""
    ball = Ball(ZERO, Vec(0, launch_speed(percent / 100)))
    for _ in range(round(LONGEST_TURN / STEP)):
        if ball.velocity.length >= REST_SPEED:
            ball.roll(ZERO, 0)
    return ball.position.z


def power_for(distance: float) -> float:
    return bisect.bisect(range(100), distance, lo=1, key=roll_length) / 100


class Lie:
    """A place that the ball has got to, with the strokes that got it there and the shots tried from it."""

    def __init__(self, hole: Hole, route: Route, strokes: tuple[Stroke, ...] = ()) -> None:
        self.hole, self.route, self.strokes = hole, route, strokes
        self.sunk = hole.state.sunk_at is not None
        self.distance = 0.0 if self.sunk else route.distance(hole.ball.position, hole.ball.height)
        self.tried: list[Lie] = []
        self.candidates = self._candidates()

    def after(self, stroke: Stroke) -> "Lie":
        return Lie(play(self.hole, stroke), self.route, (*self.strokes, stroke))

    def try_another(self) -> "Lie":
        self.tried.append(self.after(next(self.candidates)))
        return self.tried[-1]

    def _candidates(self) -> Iterator[Stroke]:
        # The seed leaves out the last digits, since sines differ there between systems.
        chance = random.Random(" ".join(f"{number:z.3f}" for stroke in self.strokes for number in stroke))
        here, height = self.hole.ball.position, self.hole.ball.height
        things = [one for one in self.hole.obstacles if not isinstance(one, Paving)]
        to_cup = self.hole.layout.cup - here
        yield Stroke(to_cup.heading, power_for(to_cup.length + OVERRUN))
        for units in (24, 14, 7):
            way = self.route.ahead(here, units, height) - here
            yield Stroke(way.heading, power_for(way.length * 1.3))
        targets = [to_cup, *(thing.shape(0).centre - here for thing in things)]
        moving = any(thing.shape(0) != thing.shape(0.7) for thing in things)
        if self.hole.terrain:
            moving |= any(slab.rise for slab in self.hole.terrain.slabs)
        moving |= bool(self.hole.with_hook("on_step"))
        while True:
            wait = chance.uniform(0, LONGEST_WAIT) if moving else 0.0
            for _ in range(2 if self.hole.terrain else 0):  # slopes and bends make the power hard to guess
                way = self.route.ahead(here, chance.uniform(2, 12), height) - here
                yield Stroke(way.heading, chance.uniform(0.25, 1), wait)
            for target in chance.sample(targets, min(2, len(targets))):
                yield Stroke(target.heading, chance.uniform(power_for(target.length), 1), wait)
            yield Stroke(chance.uniform(0, 360), chance.uniform(0.2, 1), wait)
            for spread in (8, 2):  # degrees
                heading, power, wait = min(self.tried, key=lambda lie: lie.distance).strokes[-1]
                power = clamp(power * chance.gauss(1, spread / 30), 0.01, 1)
                yield Stroke(chance.gauss(heading, spread), power, wait)


def solve(hole: Hole, advice: str = USUAL_ADVICE, par: int = 0, effort: int = 0) -> tuple[Stroke, ...]:
    """Strokes that sink the ball in par or better, though not always in the fewest that could.

    If it finds none, it raises a LevelError that ends with the advice. `par` and `effort` take the place
    of the hole's own par and of EFFORT.
    """
    par = par or hole.layout.par
    route = Route(hole)
    lies: list[list[Lie]] = [[Lie(hole, route)], *([] for _ in range(par - 1))]  # by the strokes taken
    steps_left = (effort or EFFORT) / hole.burden()
    while steps_left > 0:
        for choices in lies:
            if not choices:
                break
            lie = min(choices, key=lambda lie: lie.distance + RETRY_PENALTY * len(lie.tried))
            for _ in range(BATCH):
                if steps_left <= 0:
                    break
                result = lie.try_another()
                state = result.hole.state
                steps_left -= (state.time - lie.hole.state.time) / STEP + COPY_COST
                steps_left -= (result.hole.squeeze_tests - lie.hole.squeeze_tests) / TESTS_A_STEP
                if result.sunk and state.strokes <= par:
                    return result.strokes[: state.strokes]  # a hazard may have sunk it before the last
                if result.hole.is_over:
                    continue
                if state.strokes < par and state.strokes == len(result.strokes):  # a penalty never helps
                    lies[state.strokes].append(result)
    raise LevelError(f"the solver found no way to make par {par}: {advice}")
