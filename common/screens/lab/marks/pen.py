"""Draws lines and labels over the stage. Places are the lab's, in metres; points are in real pixels."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from common import theme
from common.hud import Column, Hud, Label, Panel, Sketch, Widget
from common.hud.widget import ANY_WIDTH
from common.kinematics import clamp
from common.rotations import Array
from common.screens.lab.lab_view import LabView
from common.screens.lab.style import OUTLINE
from common.view import SCREEN_HEIGHT

NEAREST = 1.0  # units; what is nearer to the camera than this is left out
TAG_GAP = 12  # pixels from a label to what it labels


class Pen(Widget):
    """Its size is that of the free part of the stage. Draw between begin() and finish()."""

    def __init__(self, hud: Hud, lab_view: LabView[Any]) -> None:
        self.sketch = Sketch()
        super().__init__(self.sketch)
        self.parent, self.hud, self.lab_view = hud, hud, lab_view
        self.labels: dict[object, tuple[Widget, Label]] = {}  # all that it has made
        self.placed: list[Widget] = []  # those of this drawing
        self.is_rewriting = True  # while this is False, labels move but keep their words, which is quicker
        self.avoid: list[Widget] = []  # another pen's

    def begin(self) -> None:
        self.before, self.placed = self.placed, []

    def finish(self) -> None:
        self.sketch.show_all()
        for panel in self.before:
            if not any(panel is other for other in self.placed):
                panel.hide()

    @property
    def real(self) -> float:
        """Real pixels for each of the games' own."""
        return self.hud.window_size[1] / SCREEN_HEIGHT

    @property
    def stage_size(self) -> Array:
        """The width and height of the stage's free part, in the games' pixels."""
        return np.array([self.width, self.height]) / self.real

    def on_screen(self, places: ArrayLike) -> tuple[Array, NDArray[np.bool_]]:
        """The point at which each place shows, and whether it is in front of the camera."""
        points, depths = self.lab_view.view.all_to_screen(self.lab_view.on_stage(places))
        return points * self.real, depths > NEAREST

    def lines(self, ends: ArrayLike, color: str, width: float) -> None:
        """Lines between pairs of points, with a dark edge."""
        ends = np.asarray(ends)
        self.sketch.lines(ends, OUTLINE, (width + 2.5) * self.hud.zoom)
        self.sketch.lines(ends, color, width * self.hud.zoom)

    def wires(self, lines: ArrayLike, color: str, width: float) -> None:
        """Lines between pairs of places."""
        ends, seen = self.on_screen(lines)
        self.lines(ends[seen.all(-1)], color, width)

    def dots(self, places: ArrayLike, color: str, width: float) -> None:
        points, seen = self.on_screen(places)
        self.lines(np.tile(points[seen], 2), color, width)

    def number(self, text: str, color: str, x: float, y: float) -> None:
        """A small figure on a scale, with its middle at a point. They are made once, and used again."""
        name = (len(self.placed), color)
        if name not in self.labels:
            label = Label(size=14, color=color, bold=True)
            self.labels[name] = self.add(Column(label)), label
        holder, label = self.labels[name]
        label.text = text
        holder.show()
        holder.measure(self.hud.zoom, ANY_WIDTH)
        holder.put(round(x - holder.width / 2), round(y - holder.height / 2))
        self.placed.append(holder)

    def tag(self, name: object, text: str, color: str, at: ArrayLike, way: ArrayLike = (1, 0)) -> None:
        """A label on one side of a point, on the stage and clear of the others."""
        if (name, color) not in self.labels:
            label = Label(size=17, color=color, bold=True)
            box = Panel(label, fill="#0a1020d8", border=theme.CLEAR, padding=(7, 0), corner=8)
            self.labels[name, color] = self.add(box), label
        panel, label = self.labels[name, color]
        zoom = self.hud.zoom
        if self.is_rewriting or panel.isHidden() or not panel.width:
            label.text = text
            panel.show()
            panel.measure(zoom, ANY_WIDTH)
            panel.put(0, 0)
        (x, y), (right, down) = np.ravel(at).tolist(), np.ravel(way).tolist()
        left = x + right * (panel.width / 2 + TAG_GAP * zoom) - panel.width / 2
        top = y + down * (panel.height / 2 + TAG_GAP * zoom) - panel.height / 2
        panel.pixel_x = round(clamp(left, 0, self.width - panel.width))
        wanted = round(clamp(top, 0, self.height - panel.height))
        for onward in (-1, 1) if down < 0 else (1, -1):  # the other way, if that one leads off the stage
            panel.pixel_y = wanted
            while other := next(filter(panel.overlaps, self.placed + self.avoid), None):
                panel.pixel_y = other.pixel_y + (other.height if onward > 0 else -panel.height) + onward
            if 0 <= panel.pixel_y <= self.height - panel.height:
                break
        panel.setPos(panel.pixel_x, -panel.pixel_y, 0)  # which is quicker than put()
        self.placed.append(panel)
