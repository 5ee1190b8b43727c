"""Keeps a picture of some widgets, so that their many letters and boxes need not be drawn in every frame."""

from panda3d.core import (
    Camera,
    CardMaker,
    FrameBufferProperties,
    GraphicsOutput,
    NodePath,
    OrthographicLens,
    SamplerState,
    Texture,
    TransparencyAttrib,
)

from common import theme
from common.hud import Hud, Widget
from common.stage.rendering.antialiasing import make_buffer, remove_buffer
from common.window.shaders import shader


class Cache:
    """The widgets are drawn into an offscreen buffer, and the HUD shows parts of that. Those are opaque."""

    def __init__(self, hud: Hud, widgets: list[Widget], background: str) -> None:
        self.hud = hud
        self.scene = NodePath("cached widgets")
        self.scene.setState(hud.getState())
        for widget in widgets:
            widget.reparentTo(self.scene)
        self.lens = OrthographicLens()
        self.lens.setNearFar(-1, 1)
        wanted = FrameBufferProperties()
        wanted.setRgbColor(True)
        wanted.setRgbaBits(8, 8, 8, 8)
        self.buffer, picture = make_buffer(wanted, None, -5), Texture("cached widgets")
        picture.minfilter = picture.magfilter = SamplerState.FT_nearest
        self.buffer.addRenderTexture(picture, GraphicsOutput.RTMBindOrCopy)
        self.buffer.setClearDepthActive(False)
        self.buffer.setClearColor(theme.rgba(background))
        self.buffer.makeDisplayRegion().setCamera(self.scene.attachNewNode(Camera("widgets", self.lens)))
        self.cards = hud.attachNewNode("cached widgets")
        self.cards.setShader(shader("flat", "PICTURE"))
        self.cards.setTexture(picture)
        self.cards.setTransparency(TransparencyAttrib.M_none)
        self.redraw(False)

    def redraw(self, is_due: bool) -> None:
        """Say whether the widgets are to be drawn in this frame."""
        self.buffer.setActive(is_due)

    def show_in(self, areas: list[tuple[int, int, int, int]]) -> None:
        """Each area is a left, a top, a right and a bottom edge, in real pixels."""
        width, height = self.hud.window_size
        self.lens.setFilmSize(width, height)
        self.lens.setFilmOffset(width / 2, -height / 2)
        self.cards.node().removeAllChildren()
        for left, top, right, bottom in areas:
            card = CardMaker("area")
            card.setFrame(left, right, -bottom, -top)
            card.setUvRange((left / width, 1 - bottom / height), (right / width, 1 - top / height))
            self.cards.attachNewNode(card.generate())

    def remove(self) -> None:
        remove_buffer(self.buffer)
