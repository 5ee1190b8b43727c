"""Light gates: when each body's centre of mass passes through one, and how fast."""

from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from common.lab.data import READ_EVERY
from common.lab.logbook import Logbook
from common.lab.rows import POSITION, VELOCITY, Sample
from common.rotations import Array, cross, unit
from common.simulation import STEP, Point

INTERVAL = READ_EVERY * STEP  # seconds between two readings
LEAST_JUMP = 0.5  # metres; a body that goes this much further than its speed allows was put there
SLOWEST = 0.005  # m/s through the gate; a body that rests in it trembles by less
MOTION = slice(POSITION.start, VELOCITY.stop)


class Gate(NamedTuple):
    """A line from one point to another, which reaches without end in a third direction."""

    start: Point
    end: Point
    depth: Point = (0, 0, 1)  # this suits a view from the side; (0, 1, 0) suits one from above


class Passing(NamedTuple):
    time: float  # seconds
    name: str
    speed: float  # m/s
    velocity: Point
    way: int  # 1 or -1. Through a gate that goes upwards, 1 is towards +x.


class GateTimer:
    """Times what passes a gate. Ask it in every frame: it looks only at the readings that are new."""

    def __init__(self, gate: Gate) -> None:
        self.gate = gate
        self.made_from: object = None
        self.found: list[Passing] = []
        self.reached = -1  # the last step that has been searched

    def passings(self, logbook: Logbook) -> list[Passing]:
        """All that the logbook has, earliest first. After a rewind, some are later than the present."""
        source = (logbook, logbook.revision, self.gate)
        if source != self.made_from:
            self.made_from = source
            self.found, self.reached = [], -1
        if logbook.last > self.reached:
            new = slice(max(0, logbook.count_to(self.reached) - 1), None)
            self.found += passings(self.gate, logbook.steps[new], logbook.kept[new])
            self.found = [one for one in self.found if one.time >= logbook.steps[0] * STEP]
            self.reached = logbook.last
        return self.found


def passings(gate: Gate, steps: list[int], samples: list[Sample]) -> list[Passing]:
    """The passings in a series of readings. Readings of the same bodies are searched all at once."""
    groups = [[*group] for _, group in groupby(range(len(steps)), lambda number: id(samples[number].names))]
    joins = [[first[-1], second[0]] for first, second in pairwise(groups)]  # where a body came or went
    found = []
    for group in groups + joins:
        first, last = samples[group[0]], samples[group[-1]]
        names = [name for name in first.names if name in last.names]
        if first.names is last.names:
            rows = [samples[number].rows[:, MOTION] for number in group]
        else:
            rows = [one.rows[[one.names[name] for name in names], MOTION] for one in (first, last)]
        motion = np.array(rows, float)
        found += crossings(gate, steps[group[0] : group[-1] + 1], names, motion)
    return sorted(found)


def crossings(gate: Gate, steps: list[int], names: list[str], motion: Array) -> list[Passing]:
    """`motion` has a position and a velocity for each step and each name."""
    depth, line = unit(gate.depth), np.subtract(gate.end, gate.start, dtype=float)
    line -= depth * (line @ depth)
    normal = unit(cross(line, depth))
    distances = (motion[..., POSITION] - gate.start) @ normal
    found = []
    for number, body in zip(*np.nonzero(np.diff(distances > 0, axis=0)), strict=True):
        before, after = motion[number : number + 2, body]
        near, far = distances[number : number + 2, body]
        fastest = max(np.linalg.norm(before[VELOCITY]), np.linalg.norm(after[VELOCITY]))
        has_jumped = np.linalg.norm((after - before)[POSITION]) > LEAST_JUMP + 2 * fastest * INTERVAL
        has_gap = steps[number + 1] - steps[number] != READ_EVERY
        is_resting = abs(far - near) < SLOWEST * INTERVAL
        if has_jumped or has_gap or is_resting:
            continue
        share = share_of_interval(near, far, (after - before)[VELOCITY] @ normal)
        there = before + (after - before) * share
        if 0 <= (there[POSITION] - gate.start) @ line <= line @ line:
            x, y, z = there[VELOCITY].tolist()
            time, speed = steps[number] * STEP + share * INTERVAL, float(np.linalg.norm((x, y, z)))
            found.append(Passing(time, names[body], speed, (x, y, z), 1 if far > near else -1))
    return found


def share_of_interval(near: float, far: float, gain: float) -> float:
    """When the distance from the gate is 0, between two readings, for a body that gains speed steadily."""
    low, high = 0.0, 1.0
    for _ in range(24):  # bisection: each pass halves the range
        share = (low + high) / 2
        distance = near + (far - near) * share - gain * INTERVAL * share * (1 - share) / 2
        if (distance > 0) == (near > 0):
            low = share
        else:
            high = share
    return low
