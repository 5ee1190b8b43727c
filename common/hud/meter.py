"""A bar that fills from green through yellow to red."""

from common import theme
from common.hud.panel import Plate, RoundedBox
from common.hud.widget import Widget


class Meter(Widget):
    """Set `value`, from 0 to 1."""

    def __init__(self, width: float, height: float = 12) -> None:
        self.track = Plate(width, height, theme.SHADE, theme.BORDER)
        super().__init__(self.track)
        self.value = 0.0
        self.bar = RoundedBox(self, theme.GREEN, theme.CLEAR)
        self.bar.reparentTo(self, 1)  # over the track

    def content(self) -> object:
        return self.value

    def measure(self, zoom: float, room: int) -> None:
        self.track.measure(zoom, room)
        self.width, self.height = self.track.width, self.track.height

    def put(self, left: int, top: int) -> None:
        super().put(left, top)
        self.track.put(left, top)
        self.bar.fit(left, top, self.width * self.value, self.height, self.height)
        if self.value < 0.5:
            self.bar.paint(theme.mix(theme.GREEN, theme.YELLOW, self.value * 2))
        else:
            self.bar.paint(theme.mix(theme.YELLOW, theme.RED, self.value * 2 - 1))
