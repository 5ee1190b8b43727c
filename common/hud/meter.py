"""A bar that fills from green through yellow to red."""

from common import theme
from common.hud.panel import Plate, RoundedBox
from common.hud.widget import Widget


class Meter(Widget):
    """Set `value`, from 0 to 1."""

    def __init__(self, width: float, height: float = 12) -> None:
        self.track = Plate(width, height, theme.SHADE, theme.BORDER)
        super().__init__(self.track)
        self.value = self._filled = 0.0
        self.bar = RoundedBox(self, theme.GREEN, theme.CLEAR)
        self.bar.reparentTo(self, 1)  # over the track

    def appearance(self) -> object:
        return super().appearance(), self.value

    def measure(self, zoom: float, room: int) -> None:
        self.track.measure(zoom, room)
        self.width, self.height = self.track.width, self.track.height

    def put(self, left: int, top: int) -> None:
        super().put(left, top)
        self.track.put(left, top)
        self._fill()

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        if self.value != self._filled:  # its own size stays the same, so the HUD need not be laid out again
            self._fill()

    def _fill(self) -> None:
        self._filled = self.value
        self.bar.fit(self.pixel_x, self.pixel_y, self.width * self.value, self.height, self.height)
        if self.value < 0.5:
            self.bar.paint(theme.mix(theme.GREEN, theme.YELLOW, self.value * 2))
        else:
            self.bar.paint(theme.mix(theme.YELLOW, theme.RED, self.value * 2 - 1))
