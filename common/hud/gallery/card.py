"""Buttons that show what they stand for: an icon with a name, and a picture card."""

from collections.abc import Callable
from typing import Any

from PIL import Image

from common import theme
from common.hud.button import SOFT, Button
from common.hud.gallery.picture import Icon, Picture
from common.hud.label import Label
from common.hud.panel import Panel
from common.hud.widget import Column, Row, Widget

CARD = (208, 172)  # pixels
CARD_EDGE = 5  # pixels round a card's picture
CARD_WORDS = 52  # pixels under it
NARROW_CARD = 130  # pixels across, below which its words are smaller
MOST_STARS = 3
NO_STAR = "#ffffff30"  # the colour of one that has not been earned


class IconButton(Button):
    """An icon with its name under it, or `beside` it. The icon may be a Pillow image, or any widget."""

    def __init__(
        self,
        icon: str | Image.Image | Widget,
        name: str,
        action: Callable[[], object] = lambda: None,
        bright: bool = False,
        beside: bool = False,
        icon_size: float = 24,
        text_size: float = theme.SMALL,
        color: str = theme.WHITE,
        **options: Any,
    ) -> None:
        if isinstance(icon, str):
            icon = Icon(icon, icon_size, theme.INK if bright else color)
        self.symbol = icon if isinstance(icon, Widget) else Picture(icon, icon_size, icon_size)
        label = Label(name, text_size, theme.INK if bright else theme.WHITE, bold=True, one_line=True)
        label.shown = bool(name)
        face = Row(self.symbol, label, gap=8) if beside else Column(self.symbol, label, gap=3, align=0.5)
        super().__init__(face, action, bright, **{"padding": (12 if beside else 6, 6), **options})
        self._caption = label
        self._beside_name = icon_size + 9 if beside else 0  # pixels

    def measure(self, zoom: float, room: int) -> None:
        self._caption.wrap = room / zoom - 2 * self.padding[0] - self._beside_name
        super().measure(zoom, room)

    @property
    def caption(self) -> Label:
        return self._caption


class Card(Button):
    """A picture over a title, a note and perhaps 0 to 3 stars. Set `picture.image` when it is ready.

    `icon` stands in for a missing picture, and `badge` is a word or two in the picture's corner.
    """

    def __init__(
        self,
        title: str,
        action: Callable[[], object],
        image: Image.Image | None = None,
        note: str = "",
        stars: int | None = None,
        badge: str = "",
        badge_color: str = theme.GOLD,
        icon: str = "camera",
        size: tuple[float, float] = CARD,
    ) -> None:
        self.note = Label(note, theme.SMALL, theme.ICE, one_line=True)
        super().__init__(Label(title, 15, bold=True, one_line=True), action, size=size)
        self.colors, self.earned = SOFT, stars
        self.stand_in = self.add(Icon(icon, 36, theme.faded(theme.ICE, 0.5)))
        self.picture = self.add(Picture(image, 1, 1, corner=8))
        self.add(self.note)
        colors = [] if stars is None else [theme.GOLD if n < stars else NO_STAR for n in range(MOST_STARS)]
        self.stars = self.add(Row(*(Icon("star", 15, color) for color in colors), gap=1))
        self.badge = self.add(Widget())
        if badge:
            words = Label(badge, 12, theme.INK, bold=True, one_line=True)
            self.badge = self.add(Panel(words, fill=badge_color, border=theme.CLEAR, padding=(8, 2)))

    def measure(self, zoom: float, room: int) -> None:
        self.zoom = zoom
        self.width, self.height = (round(size * zoom) for size in self.size)
        self.picture.size = (self.size[0] - 2 * CARD_EDGE, self.size[1] - CARD_EDGE - CARD_WORDS)
        self.caption.size, self.note.size = (15, theme.SMALL) if self.size[0] > NARROW_CARD else (12.5, 12)
        room = self.width - round(4 * CARD_EDGE * zoom)
        for part in self.parts:
            part.measure(zoom, room)
        self.note.measure(zoom, room - self.stars.width)

    def put(self, left: int, top: int) -> None:
        Widget.put(self, left, top)
        self.box.fit(left, top, self.width, self.height, self.corner * self.zoom, self.line * self.zoom)
        picture, icon, edge = self.picture, self.stand_in, round(CARD_EDGE * self.zoom)
        picture.put(left + (self.width - picture.width) // 2, top + edge)
        icon.put(left + (self.width - icon.width) // 2, top + edge + (picture.height - icon.height) // 2)
        self.badge.put(left + 2 * edge, top + 2 * edge)
        top += picture.height + 2 * edge
        is_alone = not (self.note.text or self.stars.parts)
        self.face.put(left + 2 * edge, top + (self.note.height // 3 if is_alone else 0))
        self.note.put(left + 2 * edge, top + self.face.height)
        self.stars.put(left + self.width - 2 * edge - self.stars.width, top + self.face.height + edge // 4)
