"""All the links of a world: reads their bodies from Bullet before each substep, and pushes them."""

import math
from itertools import compress

import numpy as np
import pybullet

from common.rotations import UPRIGHT, Array
from common.simulation import STEP
from drop_dummy.physics.links.equations import Equations
from drop_dummy.physics.links.solver import Solver
from drop_dummy.physics.links.tie import Tie
from drop_dummy.physics.rig import Rig
from drop_dummy.physics.speedometer import Pulls

# Links may ask for substeps while their cost is within a budget. It counts in rows, of about 3 µs each.
BUDGET, FIXED_COST, PART_COST, MOST_SUBSTEPS = 450, 40, 1.5, 8
# What each substep should stay within, as long as that budget allows:
SPRING_PHASE, VIBRATION_PHASE, TURN = 0.07, 1.0, 0.25  # radians
ERROR = 0.01  # units by which a collision pulls a link out of shape
JERK = 0.25  # a pull that changes by more than this share in a substep is a jerk
SNAP_STEPS = 3  # a link snaps once it has been overloaded for this many steps in a row
STILL_ROW = (0.0, 0.0, 0.0, *UPRIGHT, *[0.0] * 6)  # the pose and the motion of the fixed points


def masses_of(pieces: list[tuple[Rig, int]]) -> Array:
    rows = [
        [math.inf] * 6 if rig.fixed else [*[rig.parts[piece].mass] * 3, *rig.inertias[piece]]
        for rig, piece in pieces
    ]
    return np.array([*rows, [math.inf] * 6])


class Network:
    """Make a new Network whenever a link is added or removed."""

    def __init__(self, client: int, ties: list[Tie]) -> None:
        self.client, self.equations = client, Equations(ties)
        self.ties, pieces = self.equations.ties, self.equations.pieces
        self.solver = Solver(self.equations, masses_of(pieces))
        self.ids = [rig.ids[piece] for rig, piece in pieces]
        self.movers = [rig for rig, _ in pieces if not rig.fixed]
        self.pulls: dict[int, Pulls] | None = None  # by part, since the last substep
        self.masses = self.solver.masses
        self.forces = np.array([tie.force for tie in self.ties])
        for tie, force in zip(self.ties, self.forces, strict=True):
            tie.force = force  # a view of the row, so that no loop has to copy it after each step
        self.overloads = np.zeros(len(self.ties))  # for how many steps in a row
        self.change = np.zeros_like(self.masses)  # of each piece's velocity and spin, in the last substep
        self.changes, self.impulses = self.change.copy(), self.forces.copy()  # the sums over a step
        self.duration = self.durations = STEP
        self.factors = np.ones_like(self.masses)  # the ballast that Bullet has been given
        self.earlier = self.change, self.duration  # those of the substep before the last
        self.spin = 0.0
        self.read_constraints()

    def read_constraints(self) -> None:
        equations, lengths = self.equations, self.equations.high
        equations.read_constraints()
        self.solver.slide((equations.high - lengths) * (equations.is_linear & ~equations.is_spring))
        self.strengths = np.array([tie.strength for tie in self.ties])
        stiffness = np.bincount(equations.piece_of.ravel(), equations.stiffness.repeat(2), len(self.masses))
        self.sprung = stiffness > 0  # whether each piece is on a spring
        self.frequency = math.sqrt((stiffness * self.solver.lightness[:, 0]).max())  # of the quickest spring

    def substeps(self, last_substep: float) -> float:
        """How many substeps the links would like in the next step."""
        return STEP * max(
            self.frequency / SPRING_PHASE,
            math.sqrt(self.solver.ballast.vibration[:, 0].max()) / VIBRATION_PHASE,
            math.sqrt(self.solver.error / ERROR) / last_substep,
            self.spin / TURN,
        )

    def most_substeps(self, parts: int) -> int:
        """How many there is time for, in a world with this many moving parts."""
        return min(MOST_SUBSTEPS, int(BUDGET / (FIXED_COST + len(self.equations.tie_of) + PART_COST * parts)))

    def pull(self, fall: float, last_substep: float, substep: float, first: bool) -> None:
        """Give Bullet the links' forces for one substep. `first` is whether that begins a step."""
        pose, velocity, client = pybullet.getBasePositionAndOrientation, pybullet.getBaseVelocity, self.client
        numbers: list[float] = []
        for part_id in self.ids:
            (position, rotation), (linear, angular) = pose(part_id, client), velocity(part_id, client)
            numbers += position + rotation + linear + angular
        numbers += STILL_ROW
        rows = np.fromiter(numbers, float, len(numbers)).reshape(-1, 13)
        # Like gravity, links act from the middle of the last substep to the middle of this one.
        is_launch = first and all(rig.just_launched for rig in self.movers)
        self.earlier, self.pulls = (self.change, self.duration), None
        self.duration = (substep if is_launch else last_substep + substep) / 2
        self.change, pushes = self.solver.solve(rows[:, :7], rows[:, 7:], fall, substep, self.duration)
        if first:
            self.changes[:], self.impulses[:], self.durations = 0, 0, 0
            self.spin = float(abs(rows[:, 10:]).max()) * self.equations.has_pivots
        self.changes += self.change
        self.impulses += self.solver.forces * self.duration
        self.durations += self.duration
        for row in self.set_ballast(self.solver.factors):  # Bullet heeds a new inertia a substep late
            motion, pushes[row] = (rows[row, 7:] + self.change[row]).tolist(), 0
            pybullet.resetBaseVelocity(self.ids[row], motion[:3], motion[3:], client)
        force, torque, frame = pybullet.applyExternalForce, pybullet.applyExternalTorque, pybullet.WORLD_FRAME
        table = np.concatenate([pushes / substep, rows[:, :3]], 1).reshape(-1, 3, 3).tolist()
        for part_id, (linear, angular, place) in zip(self.ids, table, strict=False):
            force(part_id, -1, linear, place, frame, client)
            torque(part_id, -1, angular, frame, client)

    def set_ballast(self, factors: Array) -> list[int]:
        """Give Bullet the masses and inertias, times these factors. Returns the rows that have changed."""
        if np.array_equal(factors, self.factors):
            return []
        rows = np.flatnonzero((factors != self.factors).any(1) & self.masses.any(1)).tolist()
        for row in rows:
            _, _, mass, *inertias = (self.masses[row] * factors[row]).tolist()
            pybullet.changeDynamics(
                self.ids[row], -1, mass=mass, localInertiaDiagonal=inertias, physicsClientId=self.client
            )
        self.factors = factors
        return rows

    def finish_step(self) -> Tie | None:
        """Note each link's mean force in the step. Returns the link that snaps, if one does."""
        np.divide(self.impulses, self.durations, out=self.forces)
        loads = np.sqrt((self.forces**2).sum(1)) / self.strengths
        self.overloads = (self.overloads + 1) * (loads > 1)
        if self.overloads.max() < SNAP_STEPS:
            return None
        return self.ties[int((loads * (self.overloads >= SNAP_STEPS)).argmax())]

    def pulls_on(self, part_id: int) -> Pulls | None:
        """The acceleration that links gave a rigid body: in the last substep, and over the whole step.

        After a jerk it is None, since that will not go on. A spring's pull always does.
        """
        if self.pulls is None:  # work them all out at once, which is quicker
            latest, earlier = self.change / self.duration, self.earlier[0] / self.earlier[1]
            jumps, sizes = np.linalg.norm([latest[:, :3] - earlier[:, :3], latest[:, :3]], axis=2)
            is_steady = (jumps <= JERK * sizes) | self.sprung
            pulls = zip(latest.tolist(), (self.changes / self.durations).tolist(), strict=True)
            self.pulls = dict(compress(zip(self.ids, pulls, strict=False), is_steady))
        return self.pulls.get(part_id)
