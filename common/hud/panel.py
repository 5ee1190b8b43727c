"""Rounded, translucent boxes."""

from typing import Any

from panda3d.core import CardMaker, NodePath

from common import theme
from common.hud.widget import Column, Widget
from common.window.shaders import shader


class RoundedBox(NodePath):
    """The drawn rectangle of a panel. The shader cuts the corners, so they are smooth at any size."""

    def __init__(self, widget: Widget, fill: str, border: str) -> None:
        card = CardMaker("box")
        card.setFrame(0, 1, -1, 0)
        super().__init__(card.generate())
        self.reparentTo(widget, -1)  # behind the widget's other parts
        self.setShader(shader("flat", "PANEL"))
        self.paint(fill, border)
        self._fitted: object = None
        self.fit(0, 0, 1, 1, 0)

    def paint(self, fill: str, border: str = theme.CLEAR) -> None:
        self.setShaderInputs(fill=theme.rgba(fill), border=theme.rgba(border))

    def fit(
        self, left: float, top: float, width: float, height: float, corner: float, line: float = 1
    ) -> None:
        if self._fitted == (wanted := (left, top, width, height, corner, line)):
            return  # a change to one label lays out the whole HUD
        self._fitted = wanted
        self.setPos(left, -top, 0)
        self.setScale(max(width, 0.01), max(height, 0.01), 1)
        self.setShaderInput("box", (width, height, min(corner, width / 2, height / 2), max(1, round(line))))


class Panel(Column):
    """A column of widgets on a box. `size` is the least width and height."""

    def __init__(
        self,
        *parts: Widget,
        fill: str = theme.PANEL,
        border: str = theme.BORDER,
        line: float = 1,
        corner: float = theme.CORNER,
        size: tuple[float, float] = (0, 0),
        padding: tuple[float, float] = theme.PADDING,
        **layout: Any,
    ) -> None:
        super().__init__(*parts, padding=padding, **layout)
        self.line, self.corner, self.size = line, corner, size
        self.box = RoundedBox(self, fill, border)

    def measure(self, zoom: float, room: int) -> None:
        super().measure(zoom, room)
        self.width = max(self.width, min(room, round(self.size[0] * zoom)))
        self.height = max(self.height, round(self.size[1] * zoom))

    def put(self, left: int, top: int) -> None:
        super().put(left, top)
        self.box.fit(left, top, self.width, self.height, self.corner * self.zoom, self.line * self.zoom)


class Plate(Panel):
    """An empty box with round ends: a dot, a ring or a dash."""

    def __init__(
        self, width: float, height: float, fill: str, border: str = theme.CLEAR, line: float = 1
    ) -> None:
        super().__init__(
            fill=fill, border=border, line=line, corner=height, size=(width, height), padding=(0, 0), gap=0
        )
