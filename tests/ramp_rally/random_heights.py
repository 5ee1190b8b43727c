"""Seeded random holes with height, and a watcher that holds the ball to what must always be true of it."""

import json
import math
import random

import numpy as np

from common.kinematics import Vec, toward
from common.levels.errors import LevelError
from common.simulation import STEP
from ramp_rally.entities.ball import RADIUS
from ramp_rally.levels import course_file
from ramp_rally.rules import Fixture, Hole
from ramp_rally.rules.hole import LONGEST_TURN
from ramp_rally.terrain.floor import RAIL_AXIS, RAIL_RADIUS

SLACK = 0.08  # units by which the ball may seem to be in something


def hole_from(text):
    return Hole(*course_file.parse(f"[[hole]]\n{text}", "test").holes[0], [])


def random_thing(chance):
    def spot():
        return Vec(round(chance.uniform(-9, 9), 1), round(chance.uniform(-9, 9), 1))

    def corners():
        middle, turn = spot(), chance.choice([0, chance.uniform(0, 90)])
        x, z = chance.uniform(1.5, 5), chance.uniform(1.5, 5)
        return [middle + Vec(*at).turned(turn) for at in ((x, z), (x, -z), (-x, -z), (-x, z))]

    height, heading = chance.choice([0.15, 0.3, 0.6, 1, 1.8, 2, 2.5, 3, 4]), chance.choice([0, 90, 37, 200])
    flags = {"open": chance.random() < 0.4, "bridge": chance.random() < 0.6}
    kind = chance.choice(["deck"] * 5 + ["track"] * 12 + ["kicker", "lift", "loop", "gap"] * 2 + [*SMALL])
    if kind == "deck":
        return kind, {"corners": corners(), "height": height, "rounding": chance.choice([0, 2]), **flags}
    if kind == "track":
        at, points = spot(), []
        for number in range(chance.randint(2, 4)):
            points.append(
                [*at, chance.choice([0, height]) if number == 0 else chance.choice([0, 1, 2, height])]
            )
            heading += chance.uniform(-100, 100)
            at += toward(heading) * chance.uniform(6, 10)
        return kind, {
            "points": points,
            "bank": chance.choice([0, 15, 35]),
            "width": chance.uniform(2, 5),
            **flags,
        }
    if kind in ("gap", "wall"):
        return kind, {"start": spot(), "end": spot()}
    extra = {"lift": {"height": height + 0.5, "period": 2}, "tunnel": {"exit": spot()}}.get(kind, {})
    return kind, {"position": spot(), **({} if kind in ("bumper", "hill") else {"heading": heading}), **extra}


SMALL = (
    "bumper",
    "sweeper",
    "spinner",
    "wall",
    "hill",
    "jump",
    "ramp",
    "tunnel",
    "windmill",
    "crate",
    "belt",
    "fan",
)


def random_hole(seed):
    """Things are thrown in anyhow, so they overlap in ways that no designer would mean. Refused ones go."""
    chance = random.Random(seed)
    text = (
        "par = 9\ntee = [-11, -11]\ncup = [11, -11]\nfairway = [[-13, -13], [-13, 11], [13, 11], [13, -13]]\n"
    )
    text += "[[hole.gap]]\nstart = [-5, 11]\nend = [5, 11]\n"
    for _ in range(9):
        kind, keys = random_thing(chance)
        table = f"[[hole.{kind}]]\n" + "".join(
            f"{key} = {json.dumps(value)}\n" for key, value in keys.items()
        )
        try:
            hole, text = hole_from(text + table), text + table
        except LevelError:
            continue
    return hole


class Mesh:
    """The hole as plain triangles, tested by brute force with none of the rules' own collision code."""

    def __init__(self, terrain):
        self.terrain, faces = terrain, []

        def add(corners, moves, radius=0.0):
            faces.extend((corners[0], *corners[n : n + 2], moves, radius) for n in range(1, len(corners) - 1))

        for wall in terrain.walls:
            rail = wall.kind == "rail"
            tops = [at.at_height(y + RAIL_AXIS * rail) for at, y in zip(wall.line, wall.tops, strict=True)]
            feet = [
                at.at_height(y + RAIL_RADIUS * rail) for at, y in zip(wall.line, wall.bottoms, strict=True)
            ]
            if not wall.slab.rise and wall.kind != "pillar":
                add([*tops, *feet[::-1]], None, wall.radius)
        self.a, self.b, self.c = (np.array([face[n] for face in faces]) for n in range(3))
        self.radii = np.array([face[4] for face in faces])

    def depths(self, centre):
        """How far the ball is in each triangle."""
        normal = np.cross(self.b - self.a, self.c - self.a)
        nearest, inside = np.inf, True
        for start, end in ((self.a, self.b), (self.b, self.c), (self.c, self.a)):
            edge, offset = end - start, centre - start
            share = ((offset * edge).sum(1) / ((edge**2).sum(1) + 1e-12)).clip(0, 1)
            nearest = np.minimum(nearest, np.linalg.norm(offset - edge * share[:, None], axis=1))
            inside &= (np.cross(edge, offset) * normal).sum(1) > 0
        plane = abs(((centre - self.a) * normal).sum(1)) / (np.linalg.norm(normal, axis=1) + 1e-12)
        return RADIUS + self.radii - np.where(inside, plane, nearest)

    def is_in_a_floor(self, point, y, time, room):
        return any(
            self.terrain.underside(facet, point) - room < y < facet.height(point, time) + room
            for slab in self.terrain.slabs_near(point, 0)
            for facet in slab.facets
            if facet.outline.contains(point)
        )


def watch_shots(seed, shots, hole=None):
    """Play random shots from random lies, checking each step. Returns the names of all that happened."""
    middle, size = (hole.layout.bounds.centre, hole.layout.bounds.size) if hole else (Vec(0, 0), Vec(22, 22))
    hole, chance = hole or random_hole(seed), random.Random(seed)
    mesh, seen = Mesh(hole.terrain), set()
    for _ in range(shots):
        spot = middle + Vec(*(chance.uniform(-side / 2, side / 2) for side in size))
        floors = [y for y, facet in hole.terrain.surfaces(spot) if not facet.slope.length]
        trial = hole.trial()
        trial.state.time = chance.uniform(0, 5)
        if floors and trial.can_lie(spot, y := chance.choice(floors)):
            trial.place_ball(spot, Vec(0, 0), y)
        trial.shoot(chance.uniform(0, 360), chance.uniform(0.3, 1))
        state = trial.state
        for step in range(round(LONGEST_TURN / STEP) + 2):
            was, y_was, events = state.ball.position, state.ball.height + RADIUS, len(trial.events)
            trial.step()
            if state.sunk_at is not None:
                break
            ball, where = state.ball, (seed, step, state.ball)
            y = ball.height + RADIUS
            if not (state.trip or state.ride or any(event.name == "pop" for event in trial.events[events:])):
                assert not mesh.is_in_a_floor(ball.position, y, state.time, RADIUS - SLACK), (
                    "in a floor",
                    where,
                )
                if hole.terrain.walls_near(ball.position) and step % 2:
                    assert mesh.depths(np.array(ball.position.at_height(y))).max() < SLACK, (
                        "in a wall",
                        where,
                    )
                for one in (trial.colliders[key] for key in trial.nearby.at(ball.position).obstacles):
                    if one.solid and isinstance(one, Fixture) and trial.is_level_with(one, ball.position, y):
                        is_under = ball.height < trial.base_of(one) - SLACK
                        assert is_under or not one.shape(0).contact(ball.position, RADIUS / 2), (one, where)
                parts = math.ceil(math.hypot(*(ball.position - was), y - y_was) / 0.3)
                for share in (n / parts for n in range(1, parts)):  # a long move: nothing lies on the way
                    at, up = was.blended(ball.position, share), y_was + (y - y_was) * share
                    assert not mesh.is_in_a_floor(at, up, state.time, -0.01), ("through a floor", where)
                    assert mesh.depths(np.array(at.at_height(up))).max() < RADIUS - 0.1, ("through", where)
            if not state.rolling:
                break
        assert not state.rolling, ("the turn goes on", seed)
        assert state.sunk_at or state.ball.height - state.ball.floor < RADIUS, ("in mid-air", seed)
        seen |= {event.name for event in trial.events} | {state.message}
    return seen
