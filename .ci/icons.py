"""Draws the games' icons into assets/icons. Needs Pillow: python .ci/icons.py"""

import sys
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from common import theme
from common.folders import asset

SCALE = 10  # pixels to each unit of a drawing, which is 100 units square
SIZES = (16, 24, 32, 48, 64, 256)  # pixels


class Pen:
    def __init__(self, background: str) -> None:
        self.picture = Image.new("RGBA", (100 * SCALE, 100 * SCALE))
        self.draw = ImageDraw.Draw(self.picture)
        self.draw.rounded_rectangle([SCALE * edge for edge in (2, 2, 98, 98)], 20 * SCALE, background)

    def oval(self, color: str, x: float, y: float, across: float, down: float | None = None) -> None:
        down = down or across
        self.draw.ellipse([SCALE * edge for edge in (x - across, y - down, x + across, y + down)], color)

    def shape(self, color: str, *corners: tuple[float, float]) -> None:
        self.draw.polygon([(SCALE * x, SCALE * y) for x, y in corners], color)

    def line(self, color: str, width: int, *points: tuple[float, float]) -> None:
        self.draw.line([(SCALE * x, SCALE * y) for x, y in points], color, width * SCALE)
        for x, y in points:
            self.oval(color, x, y, width / 2)


def ramp_rally() -> Pen:
    pen = Pen(theme.mix(theme.GREEN, theme.NAVY, 0.35))
    pen.oval(theme.NAVY, 66, 76, 18, 8)
    pen.shape(theme.PINK, (66, 12), (66, 44), (30, 28))
    pen.line(theme.WHITE, 6, (66, 14), (66, 75))
    pen.oval(theme.WHITE, 27, 69, 13)
    return pen


def ragdoll_maze() -> Pen:
    pen = Pen(theme.NAVY)
    pen.line(theme.CYAN, 9, (58, 18), (18, 18), (18, 82), (82, 82), (82, 18))
    pen.line(theme.CYAN, 9, (82, 40), (60, 40))
    pen.line(theme.CYAN, 9, (60, 82), (60, 64))
    pen.oval(theme.ORANGE, 39, 39, 9)
    pen.line(theme.ORANGE, 12, (39, 56), (39, 66))
    return pen


def drop_dummy() -> Pen:
    pen = Pen(theme.mix(theme.PURPLE, theme.NAVY, 0.3))
    pen.line(theme.YELLOW, 9, (16, 36), (27, 49), (46, 44), (64, 34), (66, 17))
    pen.line(theme.YELLOW, 10, (42, 85), (41, 72), (57, 62), (74, 60), (84, 74))
    pen.line(theme.ORANGE, 17, (47, 46), (56, 61))
    pen.oval(theme.YELLOW, 38, 25, 12)
    return pen


DRAWINGS: list[Callable[[], Pen]] = [ramp_rally, ragdoll_maze, drop_dummy]

if __name__ == "__main__":
    for drawing in DRAWINGS:
        drawing().picture.save(asset(f"icons/{drawing.__name__}.ico"), sizes=[(size, size) for size in SIZES])
