"""The scene on the editor's stage: its arena, its world and the game's own looks for its things."""

import math

import numpy as np

from common.stage import Solid, Stage
from common.stage.instances import AT_REST
from common.view import View
from common.worlds.world import World
from drop_dummy.rules import Sandbox
from drop_dummy.view.body_looks import BodyLooks
from drop_dummy.view.links.link_looks import Shown
from drop_dummy.view.places.courts import arena_look
from drop_dummy.view.places.shade import SceneryShade
from drop_dummy.view.places.surroundings import ArenaSurroundings


class ScenePicture(Solid):
    def __init__(self, sandbox: Sandbox, world: World) -> None:
        super().__init__()
        self.sandbox, self.arena = sandbox, arena_look(world, sandbox.arena)
        self.surroundings, self.shade = ArenaSurroundings(world, sandbox.arena.SIZE), SceneryShade()
        self.body_looks = BodyLooks()
        self.drawn_for: object = None
        self.still_frames = 0

    def cover(self, top: float) -> None:
        """Have shadows fall on the floor, and on scenery up to a height."""
        arena = self.sandbox.arena
        edge, top = (
            arena.SIZE / 2 + arena.WALL_THICKNESS,
            float(np.clip(top, arena.WALL_HEIGHT, arena.CEILING)),
        )
        Stage.current.shadows.cover((-edge, 0, -edge), (edge, top, edge))

    def refresh(self, view: View, seconds: float, preview: list[Shown], is_live: bool) -> None:
        """`is_live` is true in the middle of a gesture."""
        self.arena.follow(view.eye, seconds if self.drawn_for else math.inf)
        self.surroundings.refresh(view, 0, calm=True)
        now = self.sandbox.moves, view, preview
        self.drawn_for, self.still_frames = now, (self.still_frames + 1) * (now == self.drawn_for)
        if self.still_frames <= AT_REST:  # by then the shadows are cached, and there is nothing more to do
            self.body_looks.refresh(self.sandbox, 0, None, view, preview, None)
        if not is_live:
            self.shade.refresh(self.sandbox)

    def on_destroy(self) -> None:
        self.sandbox.close()
