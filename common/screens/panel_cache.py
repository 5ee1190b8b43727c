"""Draws the editor's or the lab's side panels into a texture, and shows that until they change.

Without a graphics card, their 150 boxes, words and pictures would take a third of each frame.
"""

from collections.abc import Sequence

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

RESIZE_FRAMES = 4  # the buffer takes a few to follow the window's size

Area = tuple[int, int, int, int]  # the left, top, right and bottom, in real pixels


class PanelCache:
    def __init__(self, hud: Hud, background: str) -> None:
        self.root, self.lens = NodePath("panels"), OrthographicLens()
        self.root.setState(hud.getState())
        self.cards = hud.attachNewNode("cached panels")
        self.cards.setShader(shader("flat", "PICTURE"))
        self.cards.setTransparency(TransparencyAttrib.M_none)
        wanted, picture = FrameBufferProperties(), Texture("panels")
        wanted.setRgbaBits(8, 8, 8, 8)
        picture.minfilter = picture.magfilter = SamplerState.FT_nearest
        self.cards.setTexture(picture)
        self.buffer = make_buffer(wanted, None, -5)
        self.buffer.addRenderTexture(picture, GraphicsOutput.RTMBindOrCopy)
        self.buffer.setClearDepthActive(False)
        self.buffer.setClearColor(theme.rgba(background))
        self.buffer.makeDisplayRegion().setCamera(self.root.attachNewNode(Camera("panels", self.lens)))
        self.lens.setNearFar(-10, 10)
        self.widgets: list[Widget] = []
        self.fitted: object = None
        self.appearance: object = None
        self.frames_to_draw = 0
        self.pause()

    def take(self, widgets: list[Widget]) -> None:
        """From now on these widgets are drawn into the texture. They are still the HUD's to lay out."""
        self.widgets = widgets
        for widget in widgets:
            widget.reparentTo(self.root)

    def fit(self, width: int, height: int, areas: Sequence[Area]) -> None:
        """Show these parts of a window of this size."""
        if self.fitted == (wanted := (width, height, areas)):
            return
        self.fitted, self.frames_to_draw = wanted, RESIZE_FRAMES
        self.lens.setFilmSize(width, height)
        self.lens.setFilmOffset(width / 2, -height / 2)
        self.cards.node().removeAllChildren()
        for left, top, right, bottom in areas:
            card = CardMaker("panel")
            card.setFrame(left, right, -bottom, -top)
            card.setUvRange((left / width, 1 - bottom / height), (right / width, 1 - top / height))
            self.cards.attachNewNode(card.generate())

    def look_for_changes(self) -> None:
        """Call this after the HUD has been laid out."""
        appearance = [part.appearance() for widget in self.widgets for part in widget.walk()]
        if appearance != self.appearance:
            self.appearance = appearance
            self.redraw()

    def redraw(self) -> None:
        self.frames_to_draw = max(1, self.frames_to_draw)

    def frame(self) -> None:
        """Call this once in each frame."""
        self.buffer.setActive(self.frames_to_draw > 0)
        self.frames_to_draw = max(0, self.frames_to_draw - 1)

    def pause(self) -> None:
        """Draw nothing until frame() is called again."""
        self.buffer.setActive(False)

    def remove(self) -> None:
        remove_buffer(self.buffer)
