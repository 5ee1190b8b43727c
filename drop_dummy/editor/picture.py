"""The scene on the editor's stage, drawn with the game's own looks. It also finds what the pointer is on."""

import contextlib
import math
from itertools import product
from typing import NamedTuple

from common.kinematics import clamp
from common.levels.errors import LevelError, TablePath
from common.levels.toml.text import Table
from common.simulation import Point
from common.stage import Solid, Stage
from common.stage.instances import AT_REST
from common.view import Pixel, View
from common.worlds.world import World, load_world
from drop_dummy.editor.scene.placed import best_of
from drop_dummy.editor.scene.still import StillScene
from drop_dummy.levels.scene_file import Heading
from drop_dummy.rules.links.grips import plain
from drop_dummy.rules.scene import STUDIO
from drop_dummy.rules.tools import target_of
from drop_dummy.view.body_looks import BodyLooks
from drop_dummy.view.links.link_looks import Shown
from drop_dummy.view.places.courts import arena_look
from drop_dummy.view.places.shade import SceneryShade
from drop_dummy.view.places.surroundings import ArenaSurroundings

NEAR = 18  # pixels by which a finger may miss a thing's middle
FLOOR_IN_VIEW = 0.8  # the share of the floor's width that is in view at first...
HEADROOM = 5.0  # ...and the units above it


class Setting(NamedTuple):
    """What the stage is made for. If any of it changes, the editor needs a new stage."""

    world: str
    size: float
    ceiling: float


def setting_of(tables: Table) -> Setting:
    heading = best_of(Heading, tables)
    arena = heading.own_arena()
    return Setting(heading.world.lower(), arena.SIZE, arena.CEILING)


def world_of(name: str) -> World:
    with contextlib.suppress(LevelError):  # the advice reports it
        return load_world("drop_dummy", name)
    return load_world("drop_dummy", STUDIO)


class ScenePicture(Solid):
    def __init__(self, scene: StillScene, world: World) -> None:
        super().__init__()
        self.still_scene, self.sandbox = scene, scene.sandbox
        self.arena = arena_look(world, self.sandbox.arena)
        self.surroundings = ArenaSurroundings(world, self.sandbox.arena.SIZE)
        self.shade = SceneryShade()
        self.body_looks = BodyLooks()
        self.drawn_for: object = None
        self.still_frames = 0

    def fit_shadows(self) -> None:
        """Have shadows fall on the floor, and on all of the scenery."""
        arena = self.sandbox.arena
        edge = arena.SIZE / 2 + arena.WALL_THICKNESS
        tops = [float(one.bounds[1, 1]) for one in self.still_scene.placed.values() if one.actor.rig.fixed]
        top = clamp(max(tops, default=0), arena.WALL_HEIGHT, arena.CEILING)
        Stage.current.shadows.cover((-edge, 0, -edge), (edge, top, edge))

    def extent(self) -> list[Point]:
        """Points that are all in view when the whole scene is."""
        scene, edge = self.still_scene, self.sandbox.arena.SIZE / 2 * FLOOR_IN_VIEW
        floor = product((-edge, edge), (0, HEADROOM), (-edge, edge))
        corners = [plain(corner) for one in scene.placed.values() for corner in one.bounds]
        ends = [plain(end) for path in scene.links for end in scene.ends_of(path)]
        return [*floor, *corners, *ends]

    def path_at(self, view: View, pointer: Pixel) -> TablePath | None:
        """A fitting under the pointer comes first, then a link, then a body, and then a near miss."""
        scene, ray = self.still_scene, view.ray(pointer)
        target = target_of(self.sandbox, view.eye, ray, sensors=True)
        if target and target.fitted:
            body = scene.path_of[target.actor]
            fitted = scene.placed[body].fitted
            return next(((*body, step) for step in fitted if fitted[step] is target.fitted), body)
        hit = self.sandbox.world.ray(view.eye, ray) if target else None
        if link := self.body_looks.link_looks.link_at(view, pointer, hit.point if hit else None):
            return next((path for path, one in scene.links.items() if one is link), None)
        if target:
            return scene.path_of[target.actor]
        misses = [
            (math.dist(view.to_screen(scene.middle_of(path)), pointer), path) for path in scene.tables.things
        ]
        miss, nearest = min(misses, default=(math.inf, None))
        return nearest if miss < NEAR else None

    def refresh(self, view: View, seconds: float, preview: list[Shown], in_gesture: bool) -> None:
        self.arena.follow(view.eye, seconds if self.drawn_for else math.inf)
        self.surroundings.refresh(view, 0, calm=True)
        now = self.sandbox.moves, view, preview
        self.still_frames = self.still_frames + 1 if now == self.drawn_for else 0
        self.drawn_for = now
        if self.still_frames <= AT_REST:  # by then the shadows are cached, and there is nothing more to do
            self.body_looks.refresh(self.sandbox, 0, None, view, preview, None)
        if not in_gesture:
            self.shade.refresh(self.sandbox)

    def on_destroy(self) -> None:
        self.sandbox.close()
