"""Makes sandboxes, and measures their joints from the poses alone."""

from collections import defaultdict

import numpy as np
import pybullet

from common.lab.data import COLUMNS
from common.mods.kinds import find_kinds
from common.rotations import combined, inverse, rotate, unit
from common.simulation import Physics
from drop_dummy.__main__ import INFO
from drop_dummy.body import Body
from drop_dummy.fitting import Fitting
from drop_dummy.levels import scene_file
from drop_dummy.physics.world import Hit
from drop_dummy.rules import Sandbox, tools
from drop_dummy.rules.measuring.readings import reading
from drop_dummy.rules.scene import GRAVITY, Scene

USUAL = Physics(GRAVITY)


def classic(seed=1):
    return scene_file.load(INFO.find_level(None), seed)


def sandbox_of(*bodies, seed=1, physics=USUAL):
    kinds = (find_kinds("drop_dummy.entities", base) for base in (Body, Fitting))
    return Sandbox(Scene("test", physics, list(bodies)), *kinds, seed)


def grab(sandbox, actor, part=0):
    """Take hold from straight above. Returns the hit."""
    x, y, z = actor.rig.poses()[part, :3].tolist()
    hit = sandbox.world.ray((x, y + 3, z), np.array([0, -1.0, 0]))
    sandbox.grab(hit)
    return hit


def joint_errors(parts, poses):
    """For poses[..., part, 7]: the degrees past each joint's swing limit, and the units that it has opened."""
    overshoots, gaps = [], []
    for number, part in enumerate(parts):
        if not (joint := part.joint):
            continue
        frames, pivots = [], []
        for owner, frame in ((joint.parent, joint.cone), (number, joint.limb)):
            turn = combined(poses[..., owner, 3:], inverse(parts[owner].rotation))
            frames.append(combined(turn, frame))
            pivots.append(
                poses[..., owner, :3] + rotate(turn, np.subtract(joint.pivot, parts[owner].position))
            )
        limb = rotate(combined(inverse(frames[0]), frames[1]), (1, 0, 0))
        swing, way = np.degrees(np.arccos(limb[..., 0].clip(-1, 1))), unit(limb[..., 1:])
        limit = 1 / np.maximum(np.hypot(way[..., 0] / joint.bend, way[..., 1] / joint.sideways), 1e-9)
        overshoots.append(swing - limit)
        gaps.append(np.linalg.norm(pivots[0] - pivots[1], axis=-1))
    return np.array(overshoots), np.array(gaps)


def record(sandbox, seconds):
    """The ragdolls' poses at every step."""
    film = []
    for _ in range(round(seconds * 120)):
        sandbox.step()
        film.append([actor.rig.poses() for actor in sandbox.group("Ragdolls")])
    return np.array(film)


def measurements(sandbox, seconds, only=None):
    """For each body, by name: columns as in the CSV, with a row for each step. Or just those of one body."""
    rows = defaultdict(list)
    actor = next((actor for actor in sandbox.actors if actor.name == only), None)
    for _ in range(round(seconds * 120) + 1):
        readings = [reading(actor, sandbox.physics.gravity)] if actor else sandbox.readings()
        for name, position, velocity, *energies in readings:
            rows[name].append((sandbox.time, *position, *velocity, *energies))
        sandbox.step()
    tables = {
        name: np.rec.fromrecords(table, names=COLUMNS[:1] + COLUMNS[2:]) for name, table in rows.items()
    }
    return tables[only] if only else tables


def all_poses(sandbox):
    return np.concatenate([actor.rig.poses() for actor in sandbox.actors])


def opened(name, seed=1):
    return scene_file.load(INFO.find_level(str(name)), seed)


def fix(sandbox, actor, kind, part=0):
    """Put a fitting just above the middle of a part."""
    x, y, z = actor.rig.poses()[part, :3].tolist()
    tools.fix_on(sandbox, kind, Hit(actor.rig.ids[part], (x, y + 0.1, z)))


def fittings_of(sandbox):
    return [
        (number, type(one.fitting).__name__, one.part, one.color)
        for number, actor in enumerate(sandbox.actors)
        for one in actor.fitted
    ]


def assert_sound(sandbox):
    """All is finite and inside, and Bullet has one tie for each pin and the hand, on bodies that are there."""
    movers = [actor for actor in sandbox.actors if not actor.rig.fixed]
    for actor in movers:
        poses = actor.rig.poses()
        assert np.isfinite(poses).all() and np.isfinite(actor.rig.velocities()).all()
        # In a hard knock, a part may be this far into a wall for a step or two.
        half = sandbox.arena.SIZE / 2
        assert (abs(poses[:, :3] - (0, 15, 0)) < np.add((half, 15, half), 0.5)).all(), (actor.body, poses)
    client = sandbox.world.client
    ties = [pybullet.getConstraintUniqueId(n, client) for n in range(pybullet.getNumConstraints(client))]
    wanted = [actor.rig.ids[one.part] for actor in movers for one in actor.fitted if one.fitting.anchors]
    wanted += [sandbox.held.rig.ids[sandbox.hand.part]] if sandbox.hand else []
    assert sorted(pybullet.getConstraintInfo(tie, client)[2] for tie in ties) == sorted(wanted)
