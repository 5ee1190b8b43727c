"""Seeded random holes, from tame to absurd, and a player who replays the solver's strokes."""

import json
import random

from common.kinematics import Vec
from common.levels.errors import LevelError
from ramp_rally.entities.ball import RADIUS
from ramp_rally.entities.bumper import Bumper
from ramp_rally.entities.wall import Wall
from ramp_rally.levels import course_file
from ramp_rally.levels.checking import check
from ramp_rally.levels.solver import solve
from ramp_rally.rules.hole import LONGEST_TURN
from ramp_rally.rules.round import Round
from tests.helpers import advance

MOVERS = ["sweeper", "spinner", "gate", "windmill"]
KINDS = [
    *MOVERS,
    *MOVERS,
    "wall",
    "wall",
    "bumper",
    "ramp",
    "sand",
    "water",
    "tunnel",
    "hill",
    "slope",
    "jump",
]
LEVEL_KINDS = [*MOVERS, *MOVERS, "wall", "wall", "bumper", "sand"]  # none lifts the ball or takes it away


def table(kind, **keys):
    return f"[[hole.{kind}]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


def random_thing(chance, kind, spot):
    at, heading = spot(), chance.choice([0, 90, chance.uniform(0, 360)])
    if kind in ("sweeper", "spinner", "gate"):
        keys = {
            "travel": chance.choice([0, 3, 8, 20]),
            "period": chance.choice([0.2, 0.7, 2, 5]),
            "length": chance.choice([1, 3, 6, 14]),
        }
        if kind == "spinner":
            keys["spin"] = chance.choice([-1000, -200, 30, 110, 500])
        return table(kind, position=at, heading=heading, **keys)
    if kind in ("sand", "water"):
        return table(kind, corners=[at + Vec(*to) for to in ((-2, -1), (-2, 2), (3, 1), (2, -2))])
    others = {
        "wall": {"start": at, "end": at + (spot() - at).capped(8)},
        "bumper": {"position": at, "radius": chance.uniform(0.05, 2)},
        "windmill": {"position": at, "heading": heading, "spin": chance.choice([45, -200, 1000])},
        "tunnel": {"position": at, "exit": spot(), "exit_heading": heading},
        "hill": {"position": at, "height": chance.uniform(0.3, 2)},
    }
    return table(kind, **others.get(kind, {"position": at, "heading": heading}))


def random_text(chance, kinds, sealed):
    """The tee is on the left of x = 0 and the cup on the right. A sealed hole is shut along that line."""
    width, length = chance.choice([0.9, 1.25, 2, 4, 7]), chance.uniform(4, 14)
    if sealed:
        width, length = chance.choice([0.9, 1.25, 1.25, 2]), chance.uniform(4, 9)
    far_width = max(width, chance.uniform(1.3, 6))

    def spot():
        return Vec(chance.uniform(-length, length * 0.6), chance.uniform(-width, width))

    left = [(-0.3, width), (-length, width * chance.uniform(0.7, 1)), (-length, -width), (-0.3, -width)]
    right = [(0.3, -width), (1, -far_width), (length, -far_width), (length, far_width), (1, far_width)]
    right.append((0.3, width))
    seal = chance.choice(["wall", "gap", "gate", "island"]) if sealed else None
    outlines = f"fairway = {json.dumps(left + right)}\n"
    if seal == "island":
        outlines = f"fairway = {json.dumps(left)}\nislands = [{json.dumps(right)}]\n"
    tee, cup = [chance.uniform(1 - length, -1.2), 0], [chance.uniform(2.2, length - 1.2), 0]
    text = f"[[hole]]\npar = {chance.randint(2, 5)}\ntee = {tee}\ncup = {cup}\n{outlines}"
    if seal in ("wall", "gap"):  # the gap is 0.7 wide, and the ball 0.8
        text += table("wall", start=[0, -width], end=[0, width - 1.05 * (seal == "gap")])
    elif seal == "gate":
        text += table("gate", position=[0, 0], travel=1, length=2 * width + 4)
    if sealed:  # something is sure to press the ball against the seal
        text += table(chance.choice(MOVERS[:3]), position=[-4.5, 0], heading=90, travel=6, period=1, length=2)
    return text + "".join(
        random_thing(chance, chance.choice(kinds), spot) for _ in range(chance.randint(1, 5))
    )


def random_round(seed, kinds=KINDS, sealed=False):
    chance = random.Random(seed)
    while True:
        try:
            return Round(course_file.parse(random_text(chance, kinds, sealed), f"seed {seed}"))
        except LevelError:  # such as a tee inside an obstacle
            continue


def is_level(hole):
    """Whether nothing on the hole can lift the ball or take it away."""
    return all(type(thing).__module__.rpartition(".")[2] in LEVEL_KINDS for thing in hole.obstacles)


def step_and_watch(round):
    """Step, and fail if the ball is off the fairway, in a rail, or on the ground inside a wall."""
    round.step()
    hole, ball = round.hole, round.hole.ball
    assert hole.layout.contains(ball.position), "the ball has left the fairway"
    assert hole.state.strokes or not (hole.state.trip or hole.state.sunk_at), "it counted before a stroke"
    if is_level(hole):
        walls = [thing.shape(0) for thing in hole.obstacles if isinstance(thing, Wall | Bumper)]
        assert not any(shape.contact(ball.position, RADIUS - 0.002) for shape in (*walls, *hole.layout.rails))


def play_through(round, strokes):
    """Play strokes through the round's own commands. Returns the hole's score, or None if it is not over."""
    round.tee_off()
    for heading, power, wait in strokes:
        advance(round, wait)
        while not (round.can_shoot or round.scores):
            step_and_watch(round)
        round.shoot(heading, power)
        while round.hole.state.rolling:
            step_and_watch(round)
    advance(round, 2 * LONGEST_TURN if round.hole.state.sunk_at is None else 2)
    return round.scores[0] if round.scores else None


def verdict(seed):
    """What the check says of a random hole. Raises AssertionError if real play shows it to be wrong."""
    sealed = seed % 4 == 0
    round = random_round(seed, LEVEL_KINDS if sealed else KINDS, sealed)
    try:
        report = check(round)
    except LevelError:
        return "shut, and failed" if sealed else "not shut on purpose, and failed"
    assert not sealed, "a hole that is shut has passed"
    strokes = solve(round.hole.trial())
    assert f"strokes/par: {len(strokes)}/" in report
    score = play_through(round, strokes)
    assert round.finished and 1 <= score == len(strokes) <= round.hole.layout.par, (
        f"{report}, but scored {score}"
    )
    return "passed, and played to the same score"
