"""Shadow mapping: in every frame, a depth picture taken from the sun tells how far its light reaches."""

import itertools

import numpy as np
from panda3d.core import (
    Camera,
    ColorWriteAttrib,
    FrameBufferProperties,
    GraphicsOutput,
    Mat4,
    NodePath,
    OrthographicLens,
    Point3,
    PTA_LMatrix4f,
    PTA_LVecBase2f,
    SamplerState,
    Texture,
    Vec3,
)
from ursina import application, scene

from common.simulation import Point
from common.stage.rendering.antialiasing import make_buffer, remove_buffer
from common.stage.rendering.static_shadows import StaticShadows
from common.window.patches import AFTER_DRAWING
from common.window.quality import Quality
from common.window.shaders import SEEN_BY_CAMERA, SEEN_BY_SUN, live_input, shader
from common.window.system.opengl import is_llvmpipe

REACH = 60.0  # how far towards the sun a thing can be and still cast its shadow


class Shadows:
    def __init__(self, stage: NodePath, quality: Quality) -> None:
        self.stage, self.quality = stage, quality
        self.covered: object = None
        self.on = True
        self.sun = stage.attachNewNode(Camera("sun", OrthographicLens()))
        self._draw_depth_only(self.sun.node())
        application.base.cam.node().setCameraMask(SEEN_BY_CAMERA)

        self.matrix, self.step = live_input(PTA_LMatrix4f), live_input(PTA_LVecBase2f)
        depths = self._make_map()
        scene.setShaderInputs(shadow_map=depths, sun_matrix=self.matrix, shadow_step=self.step)
        self.static: StaticShadows | None = None
        if is_llvmpipe(application.base.win):  # a graphics card redraws the map faster than it copies one
            self.static = StaticShadows(scene, self.sun, self._make_buffer(-30), depths)
        self.buffer.setClearDepthActive(not self.static)
        depths.minfilter = depths.magfilter = SamplerState.FT_shadow
        depths.wrap_u = depths.wrap_v = SamplerState.WM_border_color
        depths.border_color = (1, 1, 1, 1)  # beyond the map, the sun shines

    def _draw_depth_only(self, camera: Camera) -> None:
        camera.setCameraMask(SEEN_BY_SUN)
        camera.setScene(scene)
        state = NodePath("depth only")
        state.setAttrib(ColorWriteAttrib.make(ColorWriteAttrib.COff))
        state.setShader(shader("lit", "DEPTH_ONLY"), 10)
        camera.setInitialState(state.getState())
        camera.setTagStateKey("shadow")  # a node with one of these tags needs a shader of its own
        for priority, tag, feature in ((20, "cut out", "TEXTURED"), (30, "instanced", "INSTANCED")):
            state.setShader(shader("lit", "DEPTH_ONLY", feature), priority)
            camera.setTagState(tag, state.getState())

    def _make_buffer(self, order: int) -> GraphicsOutput:
        wanted = FrameBufferProperties()
        wanted.setDepthBits(16)
        buffer = make_buffer(wanted, self.quality.shadow_size, order)
        buffer.setClearColorActive(False)
        return buffer

    def _make_map(self) -> Texture:
        self.buffer, depths = self._make_buffer(-20), Texture("shadows")
        self.buffer.addRenderTexture(depths, GraphicsOutput.RTMBindOrCopy, GraphicsOutput.RTPDepth)
        self.buffer.makeDisplayRegion().setCamera(self.sun)
        return depths

    def aim(self, sun_from: Point) -> None:
        """Turn the sun. cover() must be called after this."""
        self.sun.lookAt(-Point3(*sun_from), Vec3(0, 1, 0))
        self.covered = None

    def cache(self, solid: NodePath) -> None:
        """Cache a solid's shadow for as long as it does not move. Its model must never change shape."""
        if self.static and self.on:
            self.static.added.append(solid)

    def cover(self, low: Point, high: Point) -> None:
        """Fit the map to the box between two corners: the smaller it is, the finer the shadows."""
        if (low, high) == self.covered or not self.on:
            return
        self.covered = (low, high)
        if self.static:
            self.static.stale = True
        corners = itertools.product(*zip(low, high, strict=True))
        seen = np.array([tuple(self.sun.getRelativePoint(self.stage, Point3(*at))) for at in corners])
        least, most = seen.min(0), seen.max(0)
        lens = self.sun.node().getLens()
        lens.setFilmSize(*(most - least)[:2])
        texel = (most - least)[:2] / self.quality.shadow_size
        # Moving the map by whole texels only keeps the shadows' edges from shimmering.
        lens.setFilmOffset(*np.round((least + most)[:2] / 2 / texel) * texel)
        lens.setNearFar(least[2] - REACH, most[2] + REACH)
        to_texture = Mat4.scaleMat(0.5) * Mat4.translateMat(0.5, 0.5, 0.5)
        self.matrix[0] = self.stage.getMat(self.sun) * lens.getProjectionMat() * to_texture
        size, blur = self.quality.shadow_size, self.quality.shadow_blur
        self.step[0] = (blur / size, float((most - least)[:2].max()) / size * (1.6 + blur))

    def switch_off(self) -> None:
        """Draw no shadows, and spend no time on them."""
        self.on = False
        self.matrix[0] = Mat4.scaleMat(0) * Mat4.translateMat(-1, -1, 0)  # all is beyond the map
        buffers = [self.buffer]
        if self.static:
            buffers.append(self.static.buffer)
            self.static.cached, self.static.added = [], []

        def stop_drawing(_task: object) -> None:
            for buffer in buffers:
                buffer.setActive(False)

        # They are drawn once more, so that the map exists.
        application.base.taskMgr.add(stop_drawing, "stop shadows", sort=AFTER_DRAWING)

    def remove(self) -> None:
        if self.static:
            self.static.remove()
        remove_buffer(self.buffer)
        self.sun.node().setScene(NodePath())  # or the sun and the stage would keep each other alive
