"""What the editor draws over the stage: outlines, routes, handles and notes."""

import numpy as np
from numpy.typing import ArrayLike

from common import theme
from common.editor.gestures import Handle
from common.hud import Hud, Label, Panel, Sketch, Widget
from common.hud.sketch import joined_up
from common.kinematics import clamp
from common.rotations import Array
from common.simulation import Point
from common.view import SCREEN_HEIGHT, Pixel, View

SELECTED, FAULT, ROUTE, GUIDE = theme.GOLD, "#ff5a4f", theme.WHITE, theme.CYAN
OUTLINE = "#0a1020"  # round a mark, so that it shows on a light floor too
NEAREST = 1.0  # units; what is nearer to the camera than this is left out
NOTE_WIDTH = 300  # pixels
NOTE_GAP, PIN_LENGTH = 15, 54  # pixels from a place up to its note, and up to a pinned one
# Each shape of handle: its colour, its pixels across, and the lines of its sign, which reach 1 each way.
KNOBS: dict[str, tuple[str, int, list[tuple[float, float, float, float]]]] = {
    "move": (theme.GOLD, 22, [(-1, 0, 0, -1), (0, -1, 1, 0), (1, 0, 0, 1), (0, 1, -1, 0)]),
    "corner": (theme.WHITE, 15, []),
    "add": ("#bfe9c9", 14, [(-1, 0, 1, 0), (0, -1, 0, 1)]),
    "turn": (
        theme.CYAN,
        22,
        [(0, 1, -0.9, 0.4), (-0.9, 0.4, -0.7, -0.7), (-0.7, -0.7, 0.8, -0.6), (0.9, -0.6, 0.9, 0.4)],
    ),
    "size": (theme.ORANGE, 20, [(-1, 1, 1, -1), (-1, 1, -1, 0), (1, -1, 1, 0)]),
    "lift": (theme.GREEN, 22, [(0, 1, 0, -1), (-0.8, -0.2, 0, -1), (0.8, -0.2, 0, -1)]),
    "arrow": (theme.PINK, 22, [(-1, 0, 1, 0), (0.2, -0.8, 1, 0), (0.2, 0.8, 1, 0)]),
}


class Marks(Widget):
    """Call begin(), add marks, and then call end(). They stay until the next time."""

    view: View

    def __init__(self, hud: Hud) -> None:
        self.sketch = Sketch()
        super().__init__(self.sketch)
        self.hud, self.parent = hud, hud
        self.notes: dict[tuple[int, str], tuple[Panel, Label]] = {}
        self.used: list[Panel] = []
        self.free = (0, 0, 1, 1)  # the left, top, right and bottom of the stage, in real pixels

    def begin(self, view: View) -> None:
        self.view, self.used = view, []

    def end(self) -> None:
        self.sketch.show_all()
        for panel, _ in self.notes.values():
            panel.visible = any(panel is other for other in self.used)

    def real(self, places: ArrayLike) -> Array:
        """From the games' pixels to the window's real ones."""
        return np.asarray(places, float) * (self.hud.window_size[1] / SCREEN_HEIGHT)

    def lines(self, ends: ArrayLike, color: str, width: float = 2.5, outlined: bool = True) -> None:
        """Each line is a pair of points in the level. One with no length is a dot."""
        places, depths = self.view.all_to_screen(np.reshape(ends, (-1, 2, 3)))
        self.flat_lines(places[(depths > NEAREST).all(-1)], color, width, outlined)

    def flat_lines(self, ends: ArrayLike, color: str, width: float, outlined: bool = True) -> None:
        """The same, but between places in the window."""
        if outlined:
            self.sketch.lines(self.real(ends), OUTLINE, (width + 2.5) * self.hud.zoom)
        self.sketch.lines(self.real(ends), color, width * self.hud.zoom)

    def path(self, points: ArrayLike, color: str, width: float = 2.5) -> None:
        self.lines(joined_up(points), color, width)

    def dots(self, points: ArrayLike, color: str, width: float) -> None:
        self.lines(np.tile(np.reshape(points, (-1, 3)), 2), color, width)

    def box(self, start: Pixel, end: Pixel) -> None:
        self.flat_lines(joined_up([start, (end.x, start.y), end, (start.x, end.y), start]), SELECTED, 1.5)

    def handles(self, handles: list[Handle]) -> None:
        for handle in handles:
            if handle.stem:
                self.lines([handle.stem, handle.point], handle.color or KNOBS[handle.shape][0], 2)
        for shape, color in dict.fromkeys((handle.shape, handle.color) for handle in handles):
            usual, across, sign = KNOBS[shape]
            points = [handle.point for handle in handles if (handle.shape, handle.color) == (shape, color)]
            places, depths = self.view.all_to_screen(points)
            middles = np.tile(places[depths > NEAREST], 2)
            self.flat_lines(middles, color or usual, across)
            size = across * 0.24 * self.hud.zoom / float(self.real(1))
            self.flat_lines(middles[:, None] + np.reshape(sign, (-1, 4)) * size, OUTLINE, 2, outlined=False)
        for handle in handles:
            if handle.name:
                self.note(handle.name, handle.point, theme.WHITE, size=12)

    def note(
        self, text: str, point: Point, color: str = theme.WHITE, size: int = 14, is_pinned: bool = False
    ) -> None:
        """Words just above a place in the level. They keep clear of the panels, and of the other notes.

        A note that `is_pinned` stands well above its place, with a line down to it.
        """
        place, depth = self.view.all_to_screen(point)
        x, y = self.real(place)
        left, top, right, bottom = self.free
        if depth < NEAREST or not (left < x < right and top < y < bottom):
            return
        key = len(self.used), f"{color} {size}"  # panels are used again, since they are slow to make
        if key not in self.notes:
            label = Label(size=size, bold=True, centred=True, wrap=NOTE_WIDTH)
            border = color if color != theme.WHITE else theme.CLEAR
            panel = Panel(
                label, fill=theme.DIALOG, border=border, line=2, padding=(size * 0.6, size / 4), corner=9
            )
            self.notes[key] = self.add(panel), label
        panel, label = self.notes[key]
        label.text = text
        panel.measure(self.hud.zoom, 10_000)
        x = clamp(x - panel.width / 2, left, right - panel.width)
        y = y - panel.height - (PIN_LENGTH if is_pinned else NOTE_GAP) * self.hud.zoom
        panel.put(round(x), round(max(top, y)))
        while other := next(filter(panel.overlaps, self.used), None):
            panel.put(panel.pixel_x, other.pixel_y - panel.height - 2)
        self.used.append(panel)
        if is_pinned:
            foot = (panel.pixel_y + panel.height) / float(self.real(1))
            self.flat_lines([place[0], foot, *place], color, 2.5)
