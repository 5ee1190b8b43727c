"""CPU time for a 12 s drop of ragdolls, beside the same drop in panda3d.bullet.

python -m tests.benchmarks.physics [RAGDOLLS...]

Both take 120 steps a second with 10 solver passes, may sleep, and have their poses read 60 times a second.
"""

import random
import sys
import time

from common.window.engine import start_engine

start_engine(sound=False)

import numpy as np  # noqa: E402
from panda3d import bullet  # noqa: E402
from panda3d.core import NodePath, Quat, TransformState, Vec3  # noqa: E402

from common.rotations import UPRIGHT, combined, inverse, rotate  # noqa: E402
from drop_dummy.entities import arena  # noqa: E402
from drop_dummy.entities.ragdoll import Ragdoll  # noqa: E402
from drop_dummy.physics.bullet_file import BIAS, SOFTNESS  # noqa: E402
from drop_dummy.physics.making import LIMB_INERTIA  # noqa: E402
from tests.drop_dummy.measure import all_poses, sandbox_of  # noqa: E402

FRAMES = 12 * 60


def ragdolls(count):
    chance = random.Random(count)
    return [
        Ragdoll(
            position=((n % 5 - 2) * 3.4, 3.2 + n // 25 * 3.6, (n // 5 % 5 - 2) * 3.4),
            rotation=tuple(chance.uniform(0, 360) for _ in range(3)),
        )
        for n in range(count)
    ]


def ours(dolls):
    sandbox = sandbox_of(*dolls)
    for _ in range(FRAMES):
        sandbox.step()
        sandbox.step()
        sandbox.take_events()
        all_poses(sandbox)


def transform(position, rotation):
    return TransformState.makePosQuatScale(Vec3(*position), Quat(rotation[3], *rotation[:3]), Vec3(1))


def peer(dolls):
    world, root, moving = bullet.BulletWorld(), NodePath("world"), []
    world.setGravity(0, -18, 0)
    world.force_update_all_aabbs = False

    def add(shape, mass, position, rotation):
        node = bullet.BulletRigidBodyNode("part")
        node.addShape(shape)
        node.mass, node.friction = mass, Ragdoll.friction if mass else 1
        node.linear_damping, node.angular_damping = Ragdoll.drag, Ragdoll.spin_drag
        node.inertia = Vec3(max(node.inertia) * LIMB_INERTIA)
        path = root.attachNewNode(node)
        path.setTransform(transform(position, rotation))
        world.attach(node)
        return path

    def frame_in(part, pivot, rotation):
        back = inverse(part.rotation)
        return transform(rotate(back, np.subtract(pivot, part.position)), combined(back, rotation))

    for size, position in arena.colliders():
        add(bullet.BulletBoxShape(Vec3(*size) / 2), 0, position, UPRIGHT)
    for doll in dolls:
        parts, paths = doll.parts(), []
        for part, pose in zip(parts, doll.poses(), strict=True):
            radius, length = part.shape
            shape = (
                bullet.BulletCapsuleShape(radius, length, bullet.YUp)
                if length
                else bullet.BulletSphereShape(radius)
            )
            paths.append(add(shape, part.mass, pose[:3], pose[3:]))
            if joint := part.joint:
                frames = (
                    frame_in(parts[joint.parent], joint.pivot, joint.cone),
                    frame_in(part, joint.pivot, joint.limb),
                )
                tie = bullet.BulletConeTwistConstraint(paths[joint.parent].node(), paths[-1].node(), *frames)
                tie.setLimit(joint.bend, joint.sideways, joint.twist, SOFTNESS, BIAS)
                world.attachConstraint(tie, True)
        moving += paths
    for _ in range(FRAMES):
        world.doPhysics(1 / 120, 0)
        world.doPhysics(1 / 120, 0)
        np.array([(*path.getPos(), *path.getQuat()) for path in moving])


def cpu_seconds(engine, count):
    dolls, start = ragdolls(count), time.process_time()
    engine(dolls)
    return time.process_time() - start


def main(counts=(10, 50, 100), rounds=1):
    """With more rounds the two take turns, and the median of each is given."""
    ours(ragdolls(1))  # so that no row pays for imports
    for count in counts:
        times = [[cpu_seconds(engine, count) for engine in (ours, peer)] for _ in range(rounds)]
        mine, theirs = np.median(times, axis=0)
        print(
            f"{count:3} ragdolls: {mine:.2f} s, panda3d.bullet {theirs:.2f} s, {theirs / mine:.1f}×",
            flush=True,
        )


if __name__ == "__main__":
    main([int(count) for count in sys.argv[1:]] or (10, 50, 100), rounds=3)
