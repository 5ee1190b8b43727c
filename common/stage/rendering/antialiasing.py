"""Multisample antialiasing (MSAA): the stage is drawn into an offscreen buffer, which is then shown.

A window's own samples are fixed when it opens. A buffer's can be switched off in play, and then cost nothing.
"""

from typing import Any

from panda3d.core import (
    AntialiasAttrib,
    CardMaker,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    SamplerState,
    Texture,
    WindowProperties,
)
from ursina import application, camera

from common.window.patches import AFTER_DRAWING
from common.window.shaders import shader
from common.window.system import opengl

TRIAL_FRAMES = 10  # in which an OpenGL error is blamed on the antialiasing


def make_buffer(wanted: FrameBufferProperties, size: int | None, order: int) -> GraphicsOutput:
    """An offscreen buffer: a square of this size, or with no size, always as large as the window."""
    base = application.base
    flags = GraphicsPipe.BFRefuseWindow | (0 if size else GraphicsPipe.BFSizeTrackHost)
    sides = WindowProperties.size(*((size, size) if size else base.win.getSize()))
    return base.graphicsEngine.makeOutput(
        base.pipe, "", order, wanted, sides, flags, base.win.getGsg(), base.win
    )


def remove_buffer(buffer: GraphicsOutput) -> None:
    """Remove a buffer and free its textures, which take megabytes, without waiting for garbage collection."""
    textures = [buffer.getTexture(number) for number in range(buffer.countTextures())]
    application.base.graphicsEngine.removeWindow(buffer)
    for texture in textures:
        texture.releaseAll()


class Antialiasing:
    has_failed = False  # on this driver, so that later stages do not try again

    def __init__(self, samples: int) -> None:
        base = application.base
        wanted = FrameBufferProperties()
        wanted.setRgbColor(True)
        # Panda3D's samples have alpha. Before OpenGL 4.4, as on a Mac, the picture must have it too.
        wanted.setRgbaBits(8, 8, 8, 8)
        wanted.setDepthBits(24)
        wanted.setMultisamples(samples)
        self.buffer = make_buffer(wanted, None, -10) if samples and not self.has_failed else None
        self.region = self.buffer.makeDisplayRegion() if self.buffer else camera.display_region
        if not self.buffer:
            return
        picture = Texture("stage")
        picture.minfilter = picture.magfilter = SamplerState.FT_nearest
        self.buffer.addRenderTexture(picture, GraphicsOutput.RTMBindOrCopy)
        self.region.setCamera(base.cam)
        base.render.setAntialias(AntialiasAttrib.MMultisample)
        camera.display_region.setActive(False)

        card = CardMaker("stage")
        card.setFrameFullscreenQuad()
        self.card = base.render2d.attachNewNode(card.generate())
        self.card.setShader(shader("flat", "PICTURE"))
        self.card.setTexture(picture)
        self.frames_checked = 0
        opengl.call("glGetError")  # reading an earlier error clears it
        base.taskMgr.add(self._check_driver, "check antialiasing", sort=AFTER_DRAWING)

    def _check_driver(self, task: Any) -> int:
        """Turn antialiasing off after an OpenGL error, because such a driver would leave the stage black."""
        if self.buffer and opengl.call("glGetError"):
            Antialiasing.has_failed = True
            self.remove()
        self.frames_checked += 1
        return task.cont if self.buffer and self.frames_checked < TRIAL_FRAMES else task.done

    def remove(self) -> None:
        if self.buffer:
            self.card.removeNode()
            remove_buffer(self.buffer)
            camera.display_region.setActive(True)
            self.buffer, self.region = None, camera.display_region
