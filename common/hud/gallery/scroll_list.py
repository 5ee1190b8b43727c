"""A list or a grid of buttons that scrolls. Only those in view exist, so it may hold thousands."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from typing import cast

from panda3d.core import Point3

from common import theme
from common.hud.button import Button
from common.hud.label import Label
from common.hud.panel import RoundedBox
from common.hud.widget import Widget
from common.kinematics import clamp, ease
from common.window.scene_cleaner import remove

BAR, BAR_ROOM = 6, 16  # pixels across: the scroll bar, and the strip in which it can be grabbed
HEADING_HEIGHT = 30  # pixels
WHEEL_STEP = 90  # pixels for each notch
DRAG_SLOP = 8  # pixels that the pointer may move in a click
GLIDE_RATE = 18.0  # per second
SQUEEZE = 0.75  # of a cell's width, to which it may narrow to let another column in

Maker = Callable[[], Button]
Group = tuple[str, Sequence[Maker]]  # a heading, which may be empty, and a function to make each button


class ScrollList(Button):
    """It has as many columns as fit, and is no higher than its buttons need.

    To a Sheet it is one button, which passes the focus on to the one that `chosen` is the number of.
    """

    def __init__(
        self, groups: Sequence[Group], cell: tuple[float, float], size: tuple[float, float], gap: float = 8
    ) -> None:
        super().__init__(Widget(), self._press_chosen, size=size, gap=gap)
        self.box.hide()
        self.cell = cell
        self.lowest = 0.0
        self.tallest = size[1]  # a HUD lowers this where the window is short
        self.track, self.thumb = (RoundedBox(self, fill, theme.CLEAR) for fill in (theme.SHADE, "#bcd3f5b0"))
        self.made: dict[object, Widget] = {}  # buttons by their numbers, and headings by their rows and words
        self.grabbed = (0.0, 0.0, False)  # the pointer's height, the offset, and whether it was on the bar
        self._version = 0
        self.fill(groups)

    def fill(self, groups: Sequence[Group], chosen: int = 0) -> None:
        """Replace what is in it, and scroll to one of the buttons."""
        self.chosen = chosen
        self.rows: list[range | str] = []  # each is the numbers of its buttons, or a heading
        self.tops = [0]  # of each row and then of the end, in real pixels from the top of the whole list
        self.offset = self.target = 0.0  # real pixels by which it is scrolled, and will be
        self._arranged: tuple[object, ...] = ()
        self.refresh(groups)

    def refresh(self, groups: Sequence[Group]) -> None:
        """Make its buttons again, and stay scrolled to the same place. There must be no fewer of them."""
        self.groups, self.makers = groups, [maker for _, makers in groups for maker in makers]
        self._version += 1
        self._keep_only(set())

    def button(self, number: int) -> Button:
        if number not in self.made:
            self.made[number] = self.face.add(self.makers[number]())
        return cast(Button, self.made[number])

    def _press_chosen(self) -> None:
        if self.makers:
            self.button(self.chosen).action()

    @property
    def caption(self) -> Label:
        return self.button(self.chosen).caption

    def content(self) -> object:
        return id(self), self._version, round(self.offset)

    def under(self, x: float, y: float) -> Iterator[Widget]:
        return super().under(x, y) if self.covers(x, y) else iter(())

    # Layout

    def measure(self, zoom: float, room: int) -> None:
        self.zoom, self.width = zoom, min(room, round(self.size[0] * zoom))
        self._arrange(self.width)
        if self.tops[-1] > self.tallest * zoom + self.gap * zoom:
            self._arrange(self.width - round(BAR_ROOM * zoom))
        needed = max(self.tops[-1] - round(self.gap * zoom), round(self.lowest * zoom))
        self.height = min(needed, round(self.tallest * zoom))

    def _arrange(self, width: int) -> None:
        """Share the buttons out into rows."""
        gap = round(self.gap * self.zoom)
        columns = max(1, int(self.width / (self.cell[0] * self.zoom * SQUEEZE + gap) + 0.05))
        columns = min(columns, max(1, round(self.size[0] / (self.cell[0] + self.gap))))
        self.pitch = (width + gap) // columns  # real pixels from one column to the next
        self.rows, self.tops, first = [], [0], 0
        for heading, makers in self.groups:
            numbers = range(first, first + len(makers))
            first = numbers.stop
            rows: list[range | str] = [heading] if heading else []
            rows += [numbers[start : start + columns] for start in range(0, len(numbers), columns)]
            for row in rows:
                self.rows.append(row)
                height = HEADING_HEIGHT if isinstance(row, str) else self.cell[1]
                self.tops.append(self.tops[-1] + round(height * self.zoom) + gap)

    @property
    def reach(self) -> int:
        """How far it can scroll, in real pixels."""
        return max(0, self.tops[-1] - round(self.gap * self.zoom) - self.height)

    def put(self, left: int, top: int) -> None:
        Widget.put(self, left, top)
        arranged = (self.pitch, self.height, self.zoom)
        if arranged != self._arranged:
            self._arranged = arranged
            self.reveal()
            self.offset = self.target
        self._put_frame(left, top)
        offset, gap = round(self.offset), round(self.gap * self.zoom)
        wanted: set[object] = set()  # the keys in `made` of those that are in view
        for index in range(bisect(self.tops, offset) - 1, bisect(self.tops[:-1], offset + self.height)):
            row, y = self.rows[index], top + self.tops[index] - offset
            if isinstance(row, str):
                key = (index, row)
                wanted.add(key)
                if key not in self.made:
                    self.made[key] = self.face.add(Label(row, 17, theme.GOLD, bold=True, one_line=True))
                self.made[key].measure(self.zoom, self.width)
                self.made[key].put(left + gap // 4, y + gap)
                continue
            for column, number in enumerate(row):
                wanted.add(number)
                button = self.button(number)
                button.size = ((self.pitch - gap) / self.zoom, self.cell[1])
                button.measure(self.zoom, self.pitch - gap)
                button.put(left + column * self.pitch, y)
        self._keep_only(wanted)

    def _put_frame(self, left: int, top: int) -> None:
        """Cut off what is scrolled out of view, and draw the scroll bar."""
        self.face.setScissor(Point3(left, -top, 0), Point3(left + self.width + 1, -top - self.height, 0))
        bar = BAR * self.zoom if self.reach else 0
        self.track.fit(left + self.width - bar, top, bar, self.height, bar)
        along = (self.height - self._thumb_length) * round(self.offset) / max(1, self.reach)
        self.thumb.fit(left + self.width - bar, top + along, bar, self._thumb_length, bar)

    @property
    def _thumb_length(self) -> float:
        return max(self.height / 8, self.height**2 / max(1, self.height + self.reach))

    def _keep_only(self, wanted: set[object]) -> None:
        for key in self.made.keys() - wanted:
            remove(self.made.pop(key))
        self.face.parts = sorted(self.made.values(), key=lambda part: (part.pixel_y, part.pixel_x))

    def animate(self, seconds: float) -> None:
        close = abs(self.target - self.offset) < 1
        self.offset = self.target if close else ease(self.offset, self.target, GLIDE_RATE, seconds)
        for key, part in self.made.items():
            if isinstance(part, Button):
                part.focused = self.focused and key == self.chosen
        Widget.animate(self, seconds)

    # The pointer

    def click(self, x: float) -> None:
        """A click between the buttons, or the end of a drag, chooses nothing."""

    def scroll(self, notches: int) -> None:
        self.target = clamp(self.target + notches * WHEEL_STEP * self.zoom, 0, self.reach)

    def grab(self, x: float, y: float) -> None:
        self.grabbed = (y, self.offset, x >= self.pixel_x + self.width - BAR_ROOM * self.zoom)

    def pull(self, y: float) -> bool:
        """Follow the pointer that has grabbed it. Returns whether that is a drag, and no longer a click."""
        start, offset, on_bar = self.grabbed
        if not self.reach or not (self.pressed or abs(y - start) > DRAG_SLOP * self.zoom):
            return False
        share = (y - self.pixel_y - self._thumb_length / 2) / (self.height - self._thumb_length)
        self.offset = self.target = clamp(share * self.reach if on_bar else offset + start - y, 0, self.reach)
        return True

    # The keyboard

    def steer(self, key: str) -> bool:
        rows = [row for row in self.rows if isinstance(row, range)]
        if not rows:
            return False
        here = next(index for index, row in enumerate(rows) if self.chosen in row)
        page = max(1, int(self.height / self.zoom / self.cell[1]))
        down = {"up arrow": -1, "down arrow": 1, "page up": -page, "page down": page}.get(key)
        along = {"left arrow": -1, "right arrow": 1, "home": -self.chosen}.get(key)
        if down:
            row = rows[int(clamp(here + down, 0, len(rows) - 1))]
            chosen = min(row.start + rows[here].index(self.chosen), row[-1])
        else:
            chosen = len(self.makers) - 1 if key == "end" else self.chosen + (along or 0)
        if chosen == self.chosen or not 0 <= chosen < len(self.makers):
            return False
        self.chosen = chosen
        self.reveal()
        return True

    def reveal(self) -> None:
        """Scroll just far enough to show the chosen button, with its heading if that is next to it."""
        for index, row in enumerate(self.rows):
            if isinstance(row, range) and self.chosen in row:
                top = self.tops[index - 1 if index and isinstance(self.rows[index - 1], str) else index]
                self.target = max(min(self.target, top), self.tops[index + 1] - self.height)
        self.target = clamp(self.target, 0, self.reach)
