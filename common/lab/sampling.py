"""Turns what a simulation measures into rows, and works out what takes two readings: net force, and heat."""

from typing import Any

import numpy as np

from common.lab.data import READ_EVERY
from common.lab.rows import (
    ALL_FORCES,
    ANGLE,
    ELASTIC,
    FORCE,
    HEAT,
    KINETIC,
    MASS,
    VELOCITY,
    WIDTH,
    WORK,
    Sample,
)
from common.rotations import Array, unit
from common.simulation import FORCES, STEP, Dynamics, Measurement, Setting, Simulation

FEW_BODIES = 20  # with more, rows are kept to 7 digits, which takes half the room
MOTION, ENERGIES = slice(0, VELOCITY.stop), slice(KINETIC, ELASTIC + 1)
WEIGHT, CONTACT, FRICTION = map(FORCES.index, ("weight", "contact", "friction"))


class Sampler:
    """It follows one run, so give it the readings in order, or call carry_on_from() after a jump in time."""

    def __init__(self) -> None:
        self.names: dict[str, int] = {}
        self.settings: list[Setting] = []
        self.carry_on_from(None)

    def carry_on_from(self, sample: Sample | None, is_near: bool = False) -> None:
        """Take up the heat and the work of an earlier reading. `is_near` means that it was just now."""
        self.system = None if sample is None else sample.system
        self.is_unbroken = is_near
        self.step: int | None = None  # of the last reading
        self.work: float | None = None  # the simulation's count, at that time

    def sample(self, step: int, simulation: Simulation[Any], before: Sample | None) -> Sample:
        """`before` is the sample of READ_EVERY steps ago, if there is one."""
        measurement, settings = simulation.measure(), simulation.lab_settings()
        readings, dynamics = measurement.readings, measurement.dynamics
        # Samples share the settings and the names until those change, to save memory.
        if settings != self.settings:
            self.settings = settings
        if [reading.name for reading in readings] != list(self.names):
            self.names = {reading.name: row for row, reading in enumerate(readings)}
        rows = np.zeros((len(readings), WIDTH))
        for row, reading, body in zip(rows, readings, dynamics, strict=True):
            _, position, velocity, kinetic, potential = reading
            energies = kinetic, potential - body.elastic, body.elastic, np.nan, np.nan
            row[: ALL_FORCES.start] = *position, *velocity, *energies, body.mass, body.angle
            for kind, force in body.forces.items():
                row[FORCE[kind]] = force
        balance_forces(rows, dynamics, velocities_in(before, self.names))
        system = totals_of(rows)
        self._count_heat(step, system, measurement)
        if len(rows) > FEW_BODIES:
            return Sample(self.names, rows.astype(np.float32), system, self.settings)
        return Sample(self.names, rows, system, self.settings)

    def _count_heat(self, step: int, system: Array, measurement: Measurement) -> None:
        """Energy is conserved. So what was there or was put in, and is not there now, has become heat."""
        system[HEAT] = system[WORK] = 0
        if self.system is not None:
            gain = system[ENERGIES].sum() - self.system[ENERGIES].sum()
            work = 0.0 if self.work is None else measurement.work - self.work
            if step == self.step or not self.is_unbroken:  # the player did it, or nobody saw what did
                work = gain
            elif measurement.is_driven:
                work = max(work, gain)
            system[HEAT] = self.system[HEAT] + work - gain
            system[WORK] = self.system[WORK] + work
        self.system, self.step, self.work = system, step, measurement.work
        self.is_unbroken = True


def velocities_in(sample: Sample | None, names: dict[str, int]) -> Array:
    """Each of these bodies' velocity in a sample, or NaN where it is not there."""
    if sample is not None and sample.names is names:
        return sample.rows[:, VELOCITY]
    velocities = np.full((len(names), 3), np.nan)
    for name, row in names.items():
        if sample is not None and name in sample.names:
            velocities[row] = sample.rows[sample.names[name], VELOCITY]
    return velocities


def balance_forces(rows: Array, dynamics: list[Dynamics], old_velocities: Array) -> None:
    """Add whatever the measured forces lack of m·a to the kind of force that each body names for that."""
    forces = rows[:, ALL_FORCES].reshape(len(rows), len(FORCES), 3).copy()
    net = rows[:, MASS, None] * (rows[:, VELOCITY] - old_velocities) / (READ_EVERY * STEP)
    rest = net - forces.sum(1)
    kinds = np.array([FORCES.index(body.rest) if body.rest else -1 for body in dynamics], int)
    # Friction acts only along a surface, so the part that is square to it is a contact force.
    normals = unit(forces[:, CONTACT]) * (kinds == FRICTION)[:, None]
    square = normals * (rest * normals).sum(1, keepdims=True)
    forces[:, CONTACT] += square
    forces[np.arange(len(rows)), kinds] += rest - square
    forces[(kinds < 0) | np.isnan(rest[:, 0]), WEIGHT + 1 :] = np.nan
    rows[:, ALL_FORCES] = forces.reshape(len(rows), 3 * len(FORCES))


def totals_of(rows: Array) -> Array:
    """The whole system's row. The forces between its bodies cancel, which leaves those from outside."""
    system = rows.sum(0)
    system[MOTION] = rows[:, MASS] @ rows[:, MOTION] / (system[MASS] or 1)
    system[ANGLE] = np.nan
    system[MASS] = system[MASS] or np.nan
    return system
