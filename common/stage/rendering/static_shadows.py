"""Caches the shadows of things that do not move, which saves a slow computer much of each frame.

Their shadows are kept in a buffer of their own. Each frame's shadow map starts as a copy of that, and only
what moves is drawn over it. Nothing has to be marked: a thing counts as static until it is seen to change.
"""

from typing import Any

from panda3d.core import Camera, GraphicsOutput, NodePath, PythonCallbackObject, Texture
from ursina import Entity, application

from common.stage.rendering.antialiasing import remove_buffer
from common.window.patches import BEFORE_DRAWING
from common.window.shaders import SEEN_BY_CACHE, SEEN_BY_SUN


def pose(solid: Entity, model: NodePath) -> object:
    """All that a thing's shadow depends on, or None if it casts none."""
    if solid.isEmpty() or model.isEmpty() or solid.model is not model:
        return None
    if solid.isHidden(SEEN_BY_SUN) or model.getStashedAncestor():
        return None
    return model.getNetTransform(), vars(solid).get("placed")  # an Instances has that


class StaticShadows:
    def __init__(self, stage: NodePath, sun: NodePath, buffer: GraphicsOutput, shadow_map: Texture) -> None:
        self.buffer = buffer
        # With a texture of its own it has the same format as the map, and copying is a plain move of memory.
        buffer.addRenderTexture(Texture(), GraphicsOutput.RTMBindOrCopy, GraphicsOutput.RTPDepth)
        buffer.addRenderTexture(shadow_map, GraphicsOutput.RTMCopyTexture, GraphicsOutput.RTPDepth)
        self.camera = sun.attachNewNode(Camera(sun.node()))  # it shares the sun's lens
        self.camera.clearTransform()
        self.camera.node().setCameraMask(SEEN_BY_CACHE)
        stage.hide(SEEN_BY_CACHE)
        self.region = buffer.makeDisplayRegion()
        self.region.setCamera(self.camera)
        self.region.setDrawCallback(PythonCallbackObject(self._draw))
        self.added: list[Entity] = []
        self.cached: list[tuple[Entity, NodePath, object]] = []
        self.stale = True
        self.task = application.base.taskMgr.add(self._before_drawing, "static shadows", sort=BEFORE_DRAWING)

    def _before_drawing(self, task: Any) -> int:
        cached = []
        for solid, model, was in self.cached:
            if pose(solid, model) == was:
                cached.append((solid, model, was))
            else:
                self.stale = True
                if not model.isEmpty():
                    model.show(SEEN_BY_SUN | SEEN_BY_CACHE)  # from now on, its parent decides who sees it
        for solid in self.added:
            model = solid.model
            if model and (now := pose(solid, model)):
                model.hide(SEEN_BY_SUN)
                model.showThrough(SEEN_BY_CACHE)
                cached.append((solid, model, now))
                self.stale = True
        self.cached, self.added = cached, []
        self.region.setActive(self.stale)
        self.buffer.setClearDepthActive(self.stale)
        return task.cont

    def _draw(self, drawing: Any) -> None:
        """Draw the cache. It stays stale until this runs, which it does not while the window is minimised."""
        drawing.upcall()
        self.stale = False

    def remove(self) -> None:
        self.task.remove()
        del self.task  # it and the callback form cycles that the garbage collector cannot see
        self.region.clearDrawCallback()
        remove_buffer(self.buffer)
        self.camera.node().setScene(NodePath())
        self.cached, self.added = [], []
