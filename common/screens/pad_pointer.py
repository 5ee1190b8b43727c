"""The pointer that a gamepad moves. The system draws only the mouse's."""

from common import theme
from common.hud import Hud
from common.hud.panel import RoundedBox
from common.input.controls import Controls

SIZE, PRESSED_SIZE = 22, 16  # pixels across
LINE = 3  # pixels


class PadPointer:
    def __init__(self, hud: Hud) -> None:
        self.hud = hud
        self.root = hud.attachNewNode("pad pointer")
        self.root.setBin("gui-popup", 0)  # over the lab too
        self.root.hide()
        self.outline = RoundedBox(self.root, theme.CLEAR, theme.INK)  # so that it shows on a light ground
        self.ring = RoundedBox(self.root, "#ffffff50", theme.GOLD)

    def refresh(self, controls: Controls, shown: bool) -> None:
        if not shown:
            self.root.hide()
            return
        self.root.show()
        (x, y), zoom = self.hud.real(controls.pointer), self.hud.zoom
        size = PRESSED_SIZE if "left mouse" in controls.held else SIZE
        for box, pixels, line in ((self.outline, size + 4, LINE + 4), (self.ring, size, LINE)):
            across = pixels * zoom
            box.fit(x - across / 2, y - across / 2, across, across, across, line * zoom)
