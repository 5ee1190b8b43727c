"""Shows the lab where things are in the arena: each part's shape, and the chosen body's joint cones."""

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from common import theme
from common.hud.sketch import joined_up
from common.kinematics import ZERO, Box, Circle, Vec, toward
from common.lab.lab import Lab
from common.lab.rows import Sample
from common.levels.toml.document import TomlDocument
from common.rotations import Array, about, combined, inverse, rotate
from common.screens.lab.lab_view import BODY_COLOR, SOLID_COLOR, Changeable, LabView, Wires, outline
from common.simulation import Point
from common.view import Margins, Pixel
from drop_dummy.body import Cuboid, Cylinder, Joint
from drop_dummy.parts import Compound, Shape
from drop_dummy.rules import Sandbox
from drop_dummy.rules.actor import Actor
from drop_dummy.ui.camera_controls import ORBIT_DRAG
from drop_dummy.ui.hud import SandboxHud
from drop_dummy.ui.lab_changes import BodyKeys
from drop_dummy.ui.player import Player
from drop_dummy.view.lab_camera import LabCamera, side_place

MOST_PARTS = 120  # that are outlined, nearest to the chosen body first
CONE_LENGTH = 0.45  # units
SLOW, ARROW_LENGTH = 0.3, 120  # m/s that count as moving, and pixels for the top speed
CONE_SIDES = 16
CONE_COLOR = "#1238ff"
# Pixels from a tap at which a body is looked for: there first, and then in two rings round it.
NEAR_MISSES = [ZERO, *(toward(angle) * reach for reach in (12, 28) for angle in range(0, 360, 30))]


@lru_cache(256)
def wires_of(shape: Shape) -> Array:
    if isinstance(shape, Compound):
        return np.concatenate(
            [rotate(part.rotation, wires_of(part.shape)) + part.position for part in shape.parts]
        )
    if isinstance(shape, Cylinder):
        return outline(Circle(ZERO, shape.radius), -shape.height / 2, shape.height / 2)
    if isinstance(shape, Cuboid):
        return outline(Box(ZERO, Vec(shape.width, shape.length)), -shape.height / 2, shape.height / 2)
    ring = outline(Circle(ZERO, shape.radius), 0)
    side = ring[..., (0, 2, 1)]  # stood on edge, and then pulled apart at its middle
    side[..., 1] += np.sign(side[..., 1].sum(1, keepdims=True)) * shape.length / 2
    side = joined_up([*side.reshape(-1, 3), side[0, 0]])
    return np.concatenate([ring, side, side[..., (2, 1, 0)]])


@lru_cache(256)
def cone_of(joint: Joint) -> Array:
    """The directions in which the limb may point, from the pivot, with the body in its resting pose."""
    rim = []
    for turn in np.linspace(0, math.tau, CONE_SIDES + 1):
        y, z = math.sin(turn), math.cos(turn)
        limit = 1 / math.hypot(y / max(joint.sideways, 0.1), z / max(joint.bend, 0.1))
        rim.append(rotate(about((0, y, z), limit), (CONE_LENGTH, 0, 0)))
    spokes = [(np.zeros(3), point) for point in rim[: -1 : CONE_SIDES // 4]]
    return rotate(joint.cone, np.concatenate([joined_up(rim), spokes])) + joint.pivot


def cones(actor: Actor) -> list[Array]:
    """Each cone is fixed in the part that its limb hangs from."""
    parts, poses, found = actor.rig.parts, actor.rig.poses(), []
    for joint in (part.joint for part in parts if part.joint):
        parent, pose = parts[joint.parent], poses[joint.parent]
        turn = combined(pose[3:], inverse(parent.rotation))
        found.append(rotate(turn, cone_of(joint) - parent.position) + pose[:3])
    return found


class SandboxLabView(LabView[Sandbox]):
    is_upright = can_change = has_camera = True

    def __init__(self, player: Player, hud: SandboxHud) -> None:
        super().__init__(player.sandbox, player.view)
        self.player, self.camera, self.hud = player, player.camera, hud
        self.lab_camera = LabCamera(self.rules)

    def actor_called(self, name: str) -> Actor | None:
        return next((actor for actor in self.rules.actors if actor.name == name), None)

    def colliders(self, chosen: str) -> Wires:
        actors = self.rules.actors
        watched = self.actor_called(chosen)
        middle = watched.rig.poses()[0, :3] if watched else np.zeros(3)
        parts = [
            (a, part, pose) for a in actors for part, pose in zip(a.rig.parts, a.rig.poses(), strict=True)
        ]
        parts.sort(key=lambda found: math.dist(found[2][:3], middle))
        arena = self.rules.arena
        room = outline(Box(ZERO, Vec(arena.SIZE, arena.SIZE)), 0, arena.CEILING)
        wires: Wires = {SOLID_COLOR: [room], BODY_COLOR: [], CONE_COLOR: cones(watched) if watched else []}
        # Parts that are alike are turned all at once, which is far quicker.
        alike: dict[tuple[str, Shape], list[Array]] = {}
        for actor, part, pose in itertools.islice(parts, MOST_PARTS):
            alike.setdefault((SOLID_COLOR if actor.rig.fixed else BODY_COLOR, part.shape), []).append(pose)
        for (color, shape), found in alike.items():
            poses = np.array(found)[:, None, None]
            wires[color].append((rotate(poses[..., 3:], wires_of(shape)) + poses[..., :3]).reshape(-1, 2, 3))
        return wires

    def pointed_at(self, pointer: Pixel) -> tuple[Point, str]:
        hit = self.player.pointed_at()
        place = hit.point if hit else self.player.ground()
        if self.camera.is_flat:
            place = *side_place(self.view, pointer), 0
        x, y, z = place
        return place, f"position = [{x:z.1f}, {y:z.1f}, {z:z.1f}]"

    def actor_at(self, pixel: Pixel) -> Actor | None:
        return self.rules.actor_at(self.rules.world.ray(self.view.eye, self.view.ray(pixel)))

    def body_at(self, pointer: Pixel, bodies: Sample) -> str:
        if self.player.tool:
            return ""
        near = (self.actor_at(Pixel(pointer.x + right, pointer.y + down)) for right, down in NEAR_MISSES)
        return next((actor.name for actor in near if actor), "") or super().body_at(pointer, bodies)

    def color_of(self, name: str) -> str:
        actor = self.actor_called(name)
        return theme.mix(actor.color, theme.WHITE, 0.25) if actor else ""

    def changeable(self, document: TomlDocument, name: str, wanted: Sequence[str]) -> Changeable:
        actor = self.actor_called(name)
        return BodyKeys(self.rules, document, actor, wanted) if actor else Changeable()

    def landmarks(self) -> list[Point]:
        return [place for tie in self.rules.ties.values() for place in tie.places()]

    @property
    def is_building(self) -> bool:
        return self.player.has_chosen or self.hud.drawer.shown

    def gets_press(self, pointer: Pixel, is_drag: bool, game_buttons: bool) -> bool:
        """A tap drops nothing while the game's buttons are away, but it still works a scene's switches."""
        if is_drag:
            return bool(self.player.tool or self.actor_at(pointer))
        return game_buttons or self.is_building or bool(self.player.listener())

    def on_open(self) -> None:
        self.player.choose()
        self.hud.drawer.shown = self.hud.link_sheet.shown = False

    def on_close(self) -> None:
        self.camera.lab = None

    def aim_camera(self, lab: Lab, watched: list[str], margins: Margins) -> None:
        """A camera that follows the action goes on doing that, except in the side view."""
        self.camera.lab = self.lab_camera if lab.setup.side_view or not self.camera.orbit.follow else None
        if self.camera.lab:
            self.lab_camera.watch(lab, watched, margins)
        if (speed := self.lab_camera.top_speed) > SLOW:  # a slow experiment has longer arrows for each m/s
            self.arrow_scale = max(LabView.arrow_scale, ARROW_LENGTH / speed)

    def zoom(self, factor: float) -> None:
        self.camera.zoom(factor)

    def drag_camera(self, right: float, down: float) -> None:
        if self.camera.is_flat:
            self.camera.pan(Vec(-right, down))
        else:
            self.camera.orbit.turn(right * ORBIT_DRAG, down * ORBIT_DRAG)

    def fit(self) -> None:
        self.camera.frame_everything()
