"""A page that scrolls by the wheel, by a drag and by the keys."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from common.hud import ScrollList, Widget
from common.hud.gallery.scroll_list import BAR_ROOM
from common.kinematics import clamp

LEAST_HEIGHT = 100  # pixels; in a shorter window, the words shrink
LINE_STEP = 50  # pixels for each press of an arrow key
PAGE_STEP = 0.85  # of what is in view, so that a line or two stay in sight


class PageView(ScrollList):
    """Widgets of any height, one above another. Only those in view are drawn.

    `place` is what is at the top: 2.5 is halfway down the third. It stays so when the window is resized.
    """

    def __init__(self, blocks: Sequence[Widget], size: tuple[float, float], place: float = 0) -> None:
        super().__init__([], (size[0], LEAST_HEIGHT), size, gap=0)
        self.blocks, self.place = blocks, min(place, len(blocks))
        for block in blocks:
            block.parent = self.face
            block.hide()

    def measure(self, zoom: float, room: int) -> None:
        width = min(room, round(self.size[0] * zoom))
        if (zoom, width) != (self.zoom, self.width):
            self.zoom, self.width = zoom, width
            for block in self.blocks:
                block.measure(zoom, width - round(BAR_ROOM * zoom))
            self.tops = list(accumulate((block.height for block in self.blocks), initial=0))
        self.height = min(self.tops[-1], round(self.tallest * zoom))

    def put(self, left: int, top: int) -> None:
        Widget.put(self, left, top)
        arranged = (self.width, self.height, self.zoom)
        if arranged != self._arranged:
            self._arranged = arranged
            self.scroll_to(self.place)
            self.offset = self.target
        self._put_frame(left, top)
        offset = round(self.offset)
        in_view = range(bisect(self.tops, offset) - 1, bisect(self.tops[:-1], offset + self.height))
        for block in self.face.parts:
            block.hide()
        self.face.parts = [self.blocks[index] for index in in_view]
        for index, block in zip(in_view, self.face.parts, strict=True):
            block.show()
            block.put(left, top + self.tops[index] - offset)
            if index == in_view[0]:
                self.place = index + (offset - self.tops[index]) / block.height

    def scroll_to(self, place: float) -> None:
        index = int(place)
        within = (place - index) * self.blocks[index].height if index < len(self.blocks) else 0
        self.target = clamp(self.tops[index] + within, 0, self.reach)

    def steer(self, key: str) -> bool:
        line, page = LINE_STEP * self.zoom, PAGE_STEP * self.height
        steps = {"up arrow": -line, "down arrow": line, "page up": -page, "page down": page}
        steps |= {"home": -self.reach, "end": self.reach}
        self.target = clamp(self.target + steps.get(key, 0), 0, self.reach)
        return key in steps
