"""Finds the places that the camera should keep in view."""

import math
from collections import deque

import numpy as np

from common.kinematics import ZERO, Box, Vec
from common.rotations import Array
from drop_dummy.entities import arena
from drop_dummy.rules import Sandbox
from drop_dummy.rules.actor import Actor
from drop_dummy.rules.scene import USUAL_SIZE, Camera

LOOK_EVERY = 0.125  # seconds
MEMORY = 10  # looks; what has moved stays in view for this long, so that the camera does not bob
LOOK_AHEAD = 0.3  # seconds for which a thing's way is kept in view too
MOVING = 1.5  # units/s; a slower prop is left out
HIGHEST = 15.5  # units; what is higher will soon be back
OUT_OF_SIGHT = 30.0  # units high
PROP_REACH = 5.0  # units from the middle of the ragdolls; the camera follows a prop no further
CLIMB = 5.5  # units above or below the other ragdolls, past which it follows a ragdoll no further
LEFT_ITS_PLACE = 0.6  # units from where the scene put a thing
ROOM, BELOW = 1.2, 2.5  # units round each thing, and more under a ragdoll, for what it may land on
AROUND = np.vstack([np.eye(3), -np.eye(3)]) * ROOM


def stretch_of(sandbox: Sandbox) -> float:
    """How many times larger than usual the arena is. A smaller one counts as 1."""
    return max(1.0, sandbox.arena.SIZE / USUAL_SIZE)


def opening_camera(sandbox: Sandbox) -> Camera:
    """The scene's camera. Where that leaves things out, it allows for a large arena or a high drop."""
    camera = sandbox.scene.camera
    highest = max(sandbox.movers(), key=lambda actor: actor.position()[1], default=None)
    if highest and highest.position()[1] > OUT_OF_SIGHT and not camera.model_fields_set:
        return Camera(pitch=15, follow=highest.name)  # low, so that the horizon shows
    if "distance" in camera.model_fields_set or camera.follow or sandbox.arena is arena:
        return camera
    return camera.model_copy(update={"distance": camera.distance * sandbox.arena.SIZE / USUAL_SIZE})


def everything(sandbox: Sandbox) -> Array:
    """The corners of the floor, the top of each body, and the fixed points that links hang from."""
    floor = [at.at_height(0) for at in Box(ZERO, Vec(1, 1) * sandbox.arena.SIZE * 0.9).corners()]
    boxes = [actor.rig.bounds() for actor in sandbox.actors]
    tops = [((low[0] + high[0]) / 2, high[1], (low[2] + high[2]) / 2) for low, high in boxes]
    anchors = [end.point for tie in sandbox.ties.values() for end in tie.ends if not end.rig]
    return np.clip([*floor, *tops, *anchors], *sandbox.arena.corners())


def latest_to_move(sandbox: Sandbox, names: tuple[str, ...]) -> Actor | None:
    """The last of the named bodies that has left its place in the scene, or else the first of them."""
    starts = {body.name: body.position for body in sandbox.scene.bodies}
    actors = {actor.name: actor for actor in sandbox.actors if actor.name in starts}
    listed = [actors[name] for name in names if name in actors]
    moved = (one for one in listed[::-1] if math.dist(one.position(), starts[one.name]) > LEFT_ITS_PLACE)
    return next(moved, listed[0] if listed else None)


class ActionWatcher:
    """The action is the ragdolls, and any prop that moves."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.seen: deque[Array] = deque(maxlen=MEMORY)
        self.looked_at = -np.inf

    def is_due(self) -> bool:
        return abs(self.sandbox.time - self.looked_at) >= LOOK_EVERY

    def points(self) -> Array:
        if self.is_due():
            if self.sandbox.time < self.looked_at:  # the scene has been started again
                self.seen.clear()
            self.looked_at = self.sandbox.time
            self.seen.append(self.look())
        return np.concatenate(self.seen)

    def look(self) -> Array:
        dolls: list[Array] = []
        props: list[Array] = []
        for actor in self.sandbox.movers():
            is_doll = actor.body.group == "Ragdolls"
            piece = 0 if is_doll else -1  # a torso, or the ball on the end of a chain
            place, velocity = actor.rig.poses()[piece, :3], actor.rig.velocities()[piece, :3]
            is_action = is_doll or velocity @ velocity > MOVING**2 or not self.sandbox.steps
            if is_action and place[1] < HIGHEST * stretch_of(self.sandbox):
                (dolls if is_doll else props).extend([place, place + velocity * LOOK_AHEAD])
        if not dolls and not props:
            return everything(self.sandbox)
        points = np.array(dolls + props)
        if dolls:
            middle = np.median(dolls, axis=0)
            reach = np.repeat([(np.inf, CLIMB, np.inf), (PROP_REACH,) * 3], [len(dolls), len(props)], 0)
            points = points.clip(middle - reach, middle + reach)
        points = np.vstack([points, points[: len(dolls)] - (0, BELOW, 0)]).clip(*self.sandbox.arena.corners())
        return np.maximum((points[:, None] + AROUND).reshape(-1, 3), (-np.inf, 0, -np.inf))
