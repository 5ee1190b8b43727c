"""The dummies' faces: which mood each is in, and where it looks."""

from collections import defaultdict

import numpy as np

from common.characters.faces import PUPILS, TOWARDS, face, gaze, is_blinking, pupils
from common.rotations import UPRIGHT, Array, combined, inverse, rotate, unit
from common.simulation import Point
from common.stage import Instances, Model, Solid
from common.view import View
from common.window.shaders import SEEN_BY_SUN
from drop_dummy.body import Body
from drop_dummy.rules import Sandbox
from drop_dummy.rules.actor import Actor

WINCE_TIME = 0.6  # seconds after a knock
HARD_KNOCK, DIZZY_TIME = 0.7, 3.0  # after one this hard, from 0 to 1, it is dizzy for so many seconds
SCARY_FALL, FUN_CLIMB = 4.0, 5.0  # units/s
MOST_FACES = 8  # in a crowd, the nearest have whole faces and the rest only pupils
SMALLEST = 4.0  # pixels of radius; a smaller head has no face at all
PEEK = 0.45  # the share of the way that a face turns towards the player
MOOD_EVERY = 0.08  # seconds
# A face is made looking along z, and a ragdoll the other way. This matrix adds half a turn to a quaternion.
ABOUT_FACE = combined(np.eye(4), (0, 1, 0, 0))


def peek(heads: Array, target: Point) -> Array:
    """The turn of each face part of the way towards a place. A head is round, so its face can slide on it."""
    way = unit(rotate(inverse(heads[:, 3:]), target - heads[:, :3]))
    whole_way = unit(way @ TOWARDS + (1 + way[:, 2:]) * UPRIGHT)
    return unit(whole_way * PEEK + (0, 0, 0, 1 - PEEK))


def face_entity(radius: float) -> Solid:
    """A face that never changes, for a picture."""
    return Solid(face("calm") + pupils("calm"), scale=radius, rotation_y=180)


def mood_of(actor: Actor, sandbox: Sandbox, knocked_at: float, dazed_at: float) -> str:
    if 0 <= sandbox.time - knocked_at < WINCE_TIME:
        return "wince"
    rising = actor.rig.velocities()[0, 1]
    if rising < -SCARY_FALL or (sandbox.holds(actor) and rising > FUN_CLIMB):
        return "scared"
    if not sandbox.holds(actor):
        if rising > FUN_CLIMB or any(not one.fitting.anchors for one in actor.fitted):  # such as a balloon
            return "happy"
        if 0 <= sandbox.time - dazed_at < DIZZY_TIME:
            return "dizzy"
    return "blink" if is_blinking(sandbox.time, actor.number) and not sandbox.hand else "calm"


class Faces:
    """Each mood's model is one Instances, so a crowd's faces take only a few draw calls."""

    def __init__(self) -> None:
        self.instances: dict[Model, Instances] = {}
        self.knocks: dict[int, tuple[float, float]] = {}  # by a body's id(): its last knock and hard knock
        self.set_heads([])

    def set_heads(self, heads: list[tuple[Actor, int, float]]) -> None:
        """Each is an actor, its head's row in the poses, and its head's radius."""
        self.actors = [actor for actor, _, _ in heads]
        self.rows, self.radii = np.array([row for _, row, _ in heads]), np.array([size for *_, size in heads])
        self.knocks = {id(one.body): self.knocks.get(id(one.body), (-np.inf, -np.inf)) for one in self.actors}
        self.moods: dict[Actor, str] = {}
        self.groups: dict[Model, list[int]] = {}  # the heads that show each model
        self.chosen_for: object = None
        self.draw(np.zeros((0, 7)), np.zeros((0, 7)))

    def knock(self, body: Body, strength: float, time: float) -> None:
        if id(body) in self.knocks:
            self.knocks[id(body)] = time, time if strength >= HARD_KNOCK else self.knocks[id(body)][1]

    def refresh(self, sandbox: Sandbox, poses: Array, view: View) -> None:
        if not self.actors:
            return
        heads = poses[self.rows]
        heads[:, 3:] = heads[:, 3:] @ ABOUT_FACE
        heads[:, 3:] = combined(heads[:, 3:], peek(heads, view.eye))
        moment = (sandbox.time // MOOD_EVERY, sandbox.moves, [round(number) for number in view.eye])
        is_new = moment != self.chosen_for
        if is_new:
            self.chosen_for = moment
            self.choose(sandbox, heads, view)
        # All of them watch the hand. With no hand, they look at the player.
        watched = sandbox.hand.position if sandbox.hand else view.eye
        if sandbox.hand or is_new:
            self.gazes = gaze(rotate(inverse(heads[:, 3:]), watched - heads[:, :3]))
        self.draw(heads, np.hstack([heads[:, :3], combined(heads[:, 3:], self.gazes)]))

    def choose(self, sandbox: Sandbox, heads: Array, view: View) -> None:
        to_eye = view.eye - heads[:, :3]
        distances = np.linalg.norm(to_eye, axis=1)
        facing = (rotate(heads[:, 3:], (0, 0, 1)) * to_eye).sum(1) > -0.6 * distances
        is_seen = facing & (self.radii * view.focal_length > SMALLEST * distances)
        held = sandbox.held
        seen = sorted(
            np.flatnonzero(is_seen).tolist(), key=lambda n: (self.actors[n] is not held, distances[n])
        )
        self.groups, self.moods = defaultdict(list), {}
        for number in seen[:MOST_FACES]:
            actor = self.actors[number]
            self.moods[actor] = mood = mood_of(actor, sandbox, *self.knocks[id(actor.body)])
            for model in (face(mood), pupils(mood)) if mood in PUPILS else (face(mood),):
                self.groups[model].append(number)
        if others := seen[MOST_FACES:]:
            self.groups[pupils("calm")] += others

    def draw(self, heads: Array, eyes: Array) -> None:
        for model in self.instances.keys() - self.groups.keys():
            self.instances[model].visible = False
        for model, numbers in self.groups.items():
            if model not in self.instances:
                self.instances[model] = Instances(model)
                self.instances[model].hide(SEEN_BY_SUN)
            poses = eyes if model in map(pupils, PUPILS) else heads
            self.instances[model].place(poses[numbers], self.radii[numbers], np.array([1, 1, 1, 0.25]))
