"""Antialiasing. The stage is drawn into a picture with several samples a pixel, and that is shown.

A window's own samples are fixed when it opens. These can be switched off in play, and then cost nothing.
"""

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
from ursina import application, camera, window

from common.shaders import shader


def make_buffer(wanted: FrameBufferProperties, size: int | None, order: int) -> GraphicsOutput:
    """Somewhere to draw before the window: square, or with no size given, always as large as the window."""
    base = application.base
    flags = GraphicsPipe.BFRefuseWindow | (0 if size else GraphicsPipe.BFSizeTrackHost)
    sides = WindowProperties.size(*((size, size) if size else base.win.getSize()))
    return base.graphicsEngine.makeOutput(
        base.pipe, "", order, wanted, sides, flags, base.win.getGsg(), base.win
    )


def remove_buffer(buffer: GraphicsOutput) -> None:
    """Its pictures take megabytes, so they are let go now, and not whenever Python next tidies up."""
    pictures = [buffer.getTexture(number) for number in range(buffer.countTextures())]
    application.base.graphicsEngine.removeWindow(buffer)
    for picture in pictures:
        picture.releaseAll()


class Smoothing:
    def __init__(self, samples: int) -> None:
        base = application.base
        wanted = FrameBufferProperties()
        wanted.setRgbColor(True)
        wanted.setRgbaBits(8, 8, 8, 0)
        wanted.setDepthBits(24)
        wanted.setMultisamples(samples)
        self.buffer = make_buffer(wanted, None, -10) if samples else None
        self.region = self.buffer.makeDisplayRegion() if self.buffer else camera.display_region
        if not self.buffer:
            return
        picture = Texture("stage")
        picture.minfilter = picture.magfilter = SamplerState.FT_nearest
        self.buffer.addRenderTexture(picture, GraphicsOutput.RTMBindOrCopy)
        self.buffer.setClearColor(window.color)
        self.region.setCamera(base.cam)
        base.render.setAntialias(AntialiasAttrib.MMultisample)
        camera.display_region.setActive(False)

        card = CardMaker("stage")
        card.setFrameFullscreenQuad()
        self.card = base.render2d.attachNewNode(card.generate())
        self.card.setShader(shader("flat", "PICTURE"))
        self.card.setTexture(picture)

    def remove(self) -> None:
        if self.buffer:
            self.card.removeNode()
            remove_buffer(self.buffer)
            camera.display_region.setActive(True)
