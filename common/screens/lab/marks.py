"""What the lab draws over the stage: arrows, a trail, colliders and the axes."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from common import theme
from common.hud import Hud, Label, Panel, Sketch, Widget
from common.hud.sketch import joined_up
from common.kinematics import clamp
from common.lab.data import READ_EVERY
from common.lab.lab import Lab
from common.lab.logbook import POSITION, VELOCITY
from common.rotations import Array, unit
from common.screens.lab import style
from common.screens.lab.lab_view import LabView
from common.simulation import STEP
from common.view import SCREEN_HEIGHT, Pixel, View

TRAIL_TIME = 5.0  # seconds
DOT_EVERY = 0.1  # seconds
ACCELERATION_SCALE = 9.0  # pixels for each m/s²
LONGEST_ARROW = 240  # pixels
SLIGHTEST = 0.1  # m/s or m/s²: anything less has no arrow
ARROW_WIDTH, ARROW_HEAD = 5.5, 16  # pixels
FOOT = 56  # pixels at the bottom of the stage that labels leave to the game's own buttons
AXES = {"x": theme.RED, "y": theme.GREEN, "z": theme.BLUE}
AXIS_LENGTH = 5  # units, with a dot at each
NEAREST = 1.0  # units; what is nearer to the camera than this is left out


class Marks(Widget):
    def __init__(self, hud: Hud, lab: Lab, lab_view: LabView[Any]) -> None:
        self.sketch = Sketch()
        super().__init__(self.sketch)
        self.hud, self.lab, self.lab_view = hud, lab, lab_view
        self.captions: dict[str, tuple[Panel, Label]] = {}
        self.view: View = lab_view.view

    def on_screen(self, points: ArrayLike) -> tuple[Array, NDArray[np.bool_]]:
        """The points in real pixels, and whether each is in front of the camera."""
        places, depths = self.view.all_to_screen(points)
        return places * (self.hud.window_size[1] / SCREEN_HEIGHT), depths > NEAREST

    def wires(self, lines: ArrayLike, color: str, width: float) -> None:
        ends, seen = self.on_screen(lines)
        self.outlined(ends[seen.all(-1)], color, width)

    def outlined(self, ends: ArrayLike, color: str, width: float) -> None:
        self.sketch.lines(ends, style.OUTLINE, (width + 2.5) * self.hud.zoom)
        self.sketch.lines(ends, color, width * self.hud.zoom)

    def dots(self, points: ArrayLike, color: str, width: float) -> None:
        places, seen = self.on_screen(points)
        self.outlined(np.tile(places[seen], 2), color, width)

    def tag(self, name: str, text: str, color: str, at: Array, side: int = 1) -> None:
        """A label to the right (1) or the left (-1) of a place, on the stage and clear of the others."""
        if name not in self.captions:
            label = Label(size=18, color=color, bold=True)
            self.captions[name] = self.add(Panel(label, fill=theme.DIALOG, padding=(9, 2), corner=9)), label
        panel, label = self.captions[name]
        label.text, panel.visible = text, True
        panel.measure(self.hud.zoom, 10_000)
        left = at[0] + side * (panel.width / 2 + 18 * self.hud.zoom) - panel.width / 2
        right, bottom = self.width - panel.width, self.height - panel.height - FOOT * self.hud.zoom
        panel.put(round(clamp(left, 0, right)), round(clamp(at[1] - panel.height / 2, 0, bottom)))
        others = [other for other, _ in self.captions.values() if other.visible and other is not panel]
        while other := next(filter(panel.overlaps, others), None):
            panel.put(panel.pixel_x, other.pixel_y + other.height + 1)

    def draw(self, row: Array | None, acceleration: Array | None, pointer: Pixel) -> None:
        lab, self.view = self.lab, self.lab_view.view
        for panel, _ in self.captions.values():
            panel.visible = False
        if "Colliders" in lab.showing:
            for color, lines in self.lab_view.colliders(lab.chosen).items():
                ends, seen = self.on_screen(np.concatenate([np.zeros((0, 2, 3)), *lines]))
                self.sketch.lines(ends[seen.all(-1)], color, 2 * self.hud.zoom)
        if row is not None:
            lift = np.array([0, self.lab_view.ground, 0])
            self.trail(lift)
            self.arrows(row[POSITION] + lift, row[VELOCITY], acceleration)
        if "Axes" in lab.showing:
            self.axes(pointer)
        self.sketch.show_all()

    def trail(self, lift: Array) -> None:
        lab = self.lab
        steps, rows = lab.logbook.track(lab.chosen, lab.now - round(TRAIL_TIME / STEP), lab.now)
        points = rows[:, POSITION] + lift
        strides = np.linalg.norm(np.diff(points, axis=0), axis=1)
        # A body that has gone further than its speed allows was teleported, so the trail has a gap.
        travelled = strides < 0.5 + np.linalg.norm(rows[1:, VELOCITY], axis=1) * READ_EVERY * STEP * 2
        self.wires(joined_up(points)[travelled & (strides > 1e-3)], theme.WHITE, 1.5)
        self.dots(points[steps % round(DOT_EVERY / STEP) == 0], theme.WHITE, 7)

    def arrows(self, place: Array, velocity: Array, acceleration: Array | None) -> None:
        middle, seen = self.on_screen(place)
        if not (seen and self.covers(*middle)):
            return
        arrows = [("v", velocity, self.lab_view.arrow_scale, "m/s", style.SPEED_COLOR)]
        if acceleration is not None:
            arrows.append(("a", acceleration, ACCELERATION_SCALE, "m/s²", style.ACCELERATION_COLOR))
        # In a fall both point the same way, so they stand side by side, each with its label on the outside.
        side = -1 if (self.view.axes @ velocity)[0] < -SLIGHTEST else 1
        for sign, vector, scale, units, color in arrows:
            if (size := math.hypot(*vector)) >= SLIGHTEST:
                tip = self.arrow(place, unit(vector) * min(LONGEST_ARROW, size * scale), color, side)
                self.tag(sign, f"{sign} = {style.figure(size, units)}", color, tip, side)
            side = -side
        self.outlined(np.tile(middle, 2), theme.GOLD, 2 * ARROW_WIDTH)

    def arrow(self, place: Array, vector: Array, color: str, side: int) -> Array:
        """The vector's length is in pixels, if it is seen side on. Returns the place for its label."""
        pixel = float(self.view.all_to_screen(place)[1]) / self.view.focal_length  # its size at that depth
        (start, near), _ = self.on_screen([place, place + unit(vector) * pixel])
        (x, y), length = unit(near - start), math.hypot(*vector)
        aside = np.array([side * abs(y) * ARROW_WIDTH * self.hud.zoom, 0])
        tip = start + (near - start) * (length + ARROW_WIDTH) + aside
        head = min(ARROW_HEAD, 4 + length / 2) * self.hud.zoom
        barbs = [tip - head * np.array([x + way * y, y - way * x]) for way in (-0.6, 0.6)]
        self.outlined([(end, tip) for end in (start + aside, *barbs)], color, ARROW_WIDTH)
        return tip - (0, abs(x) * 26 * self.hud.zoom)  # above a level trail

    def axes(self, pointer: Pixel) -> None:
        for (name, color), way in zip(AXES.items(), np.eye(3), strict=True):
            self.wires([np.outer((0, AXIS_LENGTH), way)], color, 3)
            self.dots(np.outer(range(1, AXIS_LENGTH + 1), way), color, 8)
            tip, seen = self.on_screen(way * AXIS_LENGTH)
            if seen and self.covers(*tip):
                self.tag(name, f"{name} = {AXIS_LENGTH}", theme.mix(color, theme.WHITE, 0.4), tip)
        if self.covers(*self.hud.real(pointer)):
            place, text = self.lab_view.pointed_at(pointer)
            self.dots([place], theme.WHITE, 10)
            self.tag("pointer", text, theme.WHITE, np.add(self.hud.real(pointer), (0, 26 * self.hud.zoom)))
