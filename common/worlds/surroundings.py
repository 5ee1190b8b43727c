"""All that a world puts round a level: ground, water, props, sky and drifting life.

A game calls Game.surround() with a Site. Each colour is worked out at the corners of the triangles, so a
pixel costs next to nothing.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from panda3d.core import (
    BoundingVolume,
    CullBinManager,
    NodePath,
    OmniBoundingVolume,
    PTA_LVecBase4f,
    TransparencyAttrib,
)
from ursina import Entity, scene

from common.levels.progress import checkpoint
from common.stage import Model
from common.stage.solid import StageEntity
from common.view import SCREEN_HEIGHT, Pixel, View
from common.window.shaders import SEEN_BY_SUN, live_input, shader
from common.worlds.scatter import Scatter
from common.worlds.site import Site
from common.worlds.sky import drift_model, drifters, sky_model
from common.worlds.terrain import Terrain
from common.worlds.world import Ground, World

TILE_EDGES = np.array([-26, -13, -8, 8, 13, 26])  # see _tiles()
SMALL_MODEL = 2500  # triangles; with fewer, a model is not worth cutting into tiles
FLAT = Ground(hills=0, mountains=0)  # what props stand on, in a world with no ground
LONGEST_TIME = 3600.0  # seconds; the clock then starts again, since a shader's numbers are not exact


class Swaying(StageEntity):
    """A model in the play area that moves as the surroundings do, such as the ripples on a pond."""

    def __init__(self, model: Model, sway: float, parent: Entity) -> None:
        super().__init__(parent=parent)
        node = replace(model, colors=model.colors * (1, 1, 1, 1 + sway)).to_node()
        node.reparentTo(self)
        node.setShader(shader("scenery"))
        self.hide(SEEN_BY_SUN)


class Land(NamedTuple):
    """The ground and the props. They take the most time, so a game may work them out beforehand."""

    scatter: Scatter
    ground: list[Model]


def land_for(world: World, site: Site) -> Land | None:
    if not (world.ground or world.water or world.prop):
        return None
    terrain = Terrain(world.ground or (Ground() if world.water else FLAT), world.water, site)
    scatter = Scatter(world, site, terrain)
    return Land(scatter, [scatter.with_pools(terrain.model())] if world.ground or world.water else [])


class Surroundings(StageEntity):
    def __init__(self, world: World, site: Site, land: Land | None = None) -> None:
        super().__init__(y=site.level)
        self.site, self.time = site, 0.0
        self.hide(SEEN_BY_SUN)
        # After the floors (25), so that what they hide is skipped, and before see-through things (30).
        CullBinManager.getGlobalPtr().addBin("surroundings", CullBinManager.BT_fixed, 27)
        self.focus = live_input(PTA_LVecBase4f)
        scene.setShaderInputs(focus=self.focus, clouds=world.sky.clouds if world.sky else 0.0)
        self.sky = self._add(sky_model(world, world.sky), 1, "SKY") if world.sky else NodePath("no sky")
        self.sky.setDepthWrite(False)
        self.drifting = self.attachNewNode("drifting")
        self._add_drift(world)
        if land := land or land_for(world, site):
            self._add_land(*land)

    def _add_land(self, scatter: Scatter, ground: list[Model]) -> None:
        if solids := self._fixed_props(scatter) + ground:
            self._add(Model.joined(solids), 0)
        if scatter.shadows:
            self._add_shadows(Model.joined(scatter.shadows))

    def _add_shadows(self, model: Model) -> NodePath:
        shadows = self._add(model, 2, "SHADE")
        shadows.setTransparency(TransparencyAttrib.M_alpha)
        shadows.setDepthWrite(False)
        return shadows

    def _fixed_props(self, scatter: Scatter) -> list[Model]:
        """The props that are always drawn. A subclass may draw some of them itself."""
        return scatter.models

    def _add_drift(self, world: World) -> None:
        kinds = drifters() if world.drift else {}
        for seed, drift in enumerate(world.drift):
            kind = kinds[drift.name]
            low, high = sorted(drift.heights or kind.heights)
            node = self._add(drift_model(drift, kind, seed), 3, "DRIFT")
            node.reparentTo(self.drifting)
            width = self.site.drift_width * (2 if drift.name == "clouds" else 1)
            room = width, max(0.1, high - low), low
            ways = kind.wander, kind.tumble, kind.flap, kind.twinkle
            node.setShaderInputs(room=room, velocity=kind.velocity, ways=ways)

    def _add(self, model: Model, order: int, *features: str) -> NodePath:
        checkpoint()
        moves = features in (("SKY",), ("DRIFT",))
        node = model.to_node(None if moves or len(model.triangles) < SMALL_MODEL else self._tiles(model))
        node.reparentTo(self)
        node.setShader(shader("scenery", *features))
        node.setBin("surroundings", order)
        node.node().setBoundsType(BoundingVolume.BT_box)
        if moves:
            node.setTwoSided(True)
            node.node().setBounds(OmniBoundingVolume())
            node.node().setFinal(True)
        return node

    def _tiles(self, model: Model) -> np.ndarray:
        """A number for each triangle's part of the map. A part that is out of view is not drawn.

        The edges of the parts are TILE_EDGES units outside the site, on each side.
        """
        offsets = model.points[model.triangles[:, 0], ::2] - self.site.middle
        outside = np.sign(offsets) * np.maximum(0, abs(offsets) - self.site.size / 2) / self.site.scale**0.5
        return np.digitize(outside, TILE_EDGES) @ (1, len(TILE_EDGES) + 1)

    def refresh(self, view: View, seconds: float, calm: bool) -> None:
        """With `calm`, for reduced motion, water and clouds stand still and nothing drifts."""
        self.time = (self.time + (0 if calm else seconds)) % LONGEST_TIME
        below = view.ground_under(Pixel(view.width / 2, SCREEN_HEIGHT * (0.5 if view.pitch > 30 else 0.8)))
        self.focus[0] = (below.x, 0, below.z, self.time)
        for node, shown in ((self.drifting, not calm), (self.sky, view.pitch < view.fov / 2)):
            if shown:
                node.show()
            else:
                node.hide()
