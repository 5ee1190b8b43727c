"""The parts of the HUD, and how they line up.

Sizes are given in pixels of a window 720 high. Layout multiplies them by the zoom and rounds them to
real pixels, which keeps text and borders crisp.
"""

from collections.abc import Iterator
from typing import TypeVar

from ursina import Entity

from common import theme
from common.kinematics import ease

FADE_RATE = 16.0  # per second
ANY_WIDTH = 10_000  # real pixels: as the `room` for measure(), it lets a widget be as wide as it likes

Part = TypeVar("Part", bound="Widget")


class Widget(Entity):
    slide = 0  # pixels that it rises as it fades in

    def __init__(self, *parts: "Widget") -> None:
        super().__init__(add_to_scene_entities=False, shader=None)
        self.clearShader()
        self.parts = list(parts)
        for part in parts:
            part.parent = self
        self.shown = True  # set this, and the widget fades in or out
        self.opacity = 1.0  # when shown
        self.pixel_x = self.pixel_y = self.width = self.height = 0  # real pixels, from the window's top left
        self._fade: float | None = None

    def add(self, part: Part) -> Part:
        part.parent = self
        self.parts.append(part)
        return part

    def walk(self) -> list["Widget"]:
        """This widget and all that are in it, if they are shown."""
        if not self.shown:
            return []
        found: list[Widget] = [self]
        for part in self.parts:
            found += part.walk()
        return found

    def under(self, x: float, y: float) -> Iterator["Widget"]:
        """Those of them that are at a place, from the bottom up."""
        if self.shown:
            if self.covers(x, y):
                yield self
            for part in self.parts:
                yield from part.under(x, y)

    def content(self) -> object:
        """Whatever the widget's size depends on. The HUD lays it out again when this changes."""
        return id(self)

    def appearance(self) -> object:
        """A value that changes whenever the widget looks different, once it has been laid out."""
        return self.content(), self.pixel_x, self.pixel_y, self.width, self._fade

    def measure(self, zoom: float, room: int) -> None:
        """Set the width and the height, keeping within `room` pixels across if possible."""

    def put(self, left: int, top: int) -> None:
        self.pixel_x, self.pixel_y = left, top

    def covers(self, x: float, y: float) -> bool:
        across = self.pixel_x <= x < self.pixel_x + self.width
        return across and self.pixel_y <= y < self.pixel_y + self.height

    def overlaps(self, other: "Widget") -> bool:
        if self.pixel_x >= other.pixel_x + other.width or other.pixel_x >= self.pixel_x + self.width:
            return False
        return self.pixel_y < other.pixel_y + other.height and other.pixel_y < self.pixel_y + self.height

    def show_at_once(self, shown: bool) -> None:
        """Like setting `shown`, but with no fade."""
        self.shown, self._fade = shown, None

    def fade_in(self) -> None:
        self._fade = 0.01

    def animate(self, seconds: float) -> None:
        target = self.opacity if self.shown else 0.0
        if self._fade != target:
            fade = target if self._fade is None else ease(self._fade, target, FADE_RATE, seconds)
            self._fade = target if abs(fade - target) < 0.02 else fade
            self.setAlphaScale(self._fade)
            self.visible = self._fade > 0
            if self.slide:
                self.y = round((self._fade - 1) * self.slide)
        if self._fade:
            for part in self.parts:
                part.animate(seconds)


class Column(Widget):
    """Widgets one above another. `align` is 0 for the left, 0.5 for the middle and 1 for the right."""

    def __init__(
        self,
        *parts: Widget,
        gap: float = theme.GAP,
        align: float = 0.0,
        padding: tuple[float, float] = (0, 0),
    ) -> None:
        super().__init__(*parts)
        self.gap, self.align, self.padding = gap, align, padding
        self.zoom = 1.0

    def _spacing(self) -> tuple[list[Widget], int, int, int]:
        """The parts that take up room, then the gap and the padding across and down, in real pixels."""
        gap, across, down = (round(size * self.zoom) for size in (self.gap, *self.padding))
        return [part for part in self.parts if part.shown], gap, across, down

    def measure(self, zoom: float, room: int) -> None:
        self.zoom = zoom
        parts, gap, across, down = self._spacing()
        for part in parts:
            part.measure(zoom, room - 2 * across)
        self.width = max((part.width for part in parts), default=0) + 2 * across
        self.height = sum(part.height + gap for part in parts) - gap + 2 * down

    def put(self, left: int, top: int) -> None:
        super().put(left, top)
        parts, gap, across, _ = self._spacing()
        top += (self.height - sum(part.height + gap for part in parts) + gap) // 2
        for part in parts:
            part.put(left + across + round((self.width - 2 * across - part.width) * self.align), top)
            top += part.height + gap


class Row(Column):
    """Widgets side by side. Where there is no room for that, it is a column."""

    fits = True
    level = 0.5  # the vertical alignment of shorter widgets: 0 at the top, and 1 at the bottom

    def measure(self, zoom: float, room: int) -> None:
        super().measure(zoom, room)
        parts, gap, across, down = self._spacing()
        width = sum(part.width + gap for part in parts) - gap + 2 * across
        self.fits = width <= room + len(parts)  # each part's width may have been rounded up
        if self.fits:
            self.width, self.height = width, max((part.height for part in parts), default=0) + 2 * down

    def put(self, left: int, top: int) -> None:
        if not self.fits:
            super().put(left, top)
            return
        Widget.put(self, left, top)
        parts, gap, across, _ = self._spacing()
        for part in parts:
            part.put(left + across, top + int((self.height - part.height) * self.level))
            left += part.width + gap
