"""The monitors that are plugged in now, and where a window goes on them."""

from typing import NamedTuple

import screeninfo

WINDOW_SIZE = (1280, 720)  # pixels, where the desktop is at 100%
SCREEN_SHARE = 0.9  # the most of a small monitor that the window takes


class Rectangle(NamedTuple):
    """Part of the desktop, in pixels from the top left of the primary monitor."""

    x: int
    y: int
    width: int
    height: int

    def overlap(self, other: "Rectangle") -> int:
        """The area that the two share."""
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return max(0, across) * max(0, down)


def monitors() -> list[screeninfo.Monitor]:
    """The monitors, with the primary one first. Ursina's own list misses any that is plugged in later."""
    try:
        return sorted(screeninfo.get_monitors(), key=lambda monitor: not monitor.is_primary)
    except screeninfo.ScreenInfoError:
        return []


def monitor_areas() -> list[Rectangle]:
    return [Rectangle(monitor.x, monitor.y, monitor.width, monitor.height) for monitor in monitors()]


def fastest_refresh_rate() -> float | None:
    """The highest refresh rate of any monitor, in Hz. It is None on a Mac, and with screeninfo before 0.9."""
    rates = [getattr(monitor, "refresh_rate", None) for monitor in monitors()]
    return max(filter(None, rates), default=None)


def opening_place(monitor: Rectangle, zoom: float) -> Rectangle:
    """Where the window opens: in the middle of the monitor. `zoom` is 1.5 for a desktop scaled to 150%."""
    width, height = (side * zoom for side in WINDOW_SIZE)
    if monitor.width < width or monitor.height * SCREEN_SHARE < height:
        scale = SCREEN_SHARE * min(monitor.width / width, monitor.height / height)
        width, height = width * scale, height * scale
    x, y = monitor.x + (monitor.width - width) / 2, monitor.y + (monitor.height - height) / 2
    return Rectangle(round(x), round(y), round(width), round(height))
