"""Draws all that lies over the stage. What seldom changes has a pen of its own, and is seldom drawn."""

from typing import Any

import numpy as np

from common import theme
from common.hud import Hud
from common.hud.sketch import joined_up
from common.lab.data import READ_EVERY
from common.lab.gates import INTERVAL, LEAST_JUMP
from common.lab.lab import Lab
from common.lab.logbook import Logbook
from common.lab.rows import MASS, POSITION, SYSTEM, VELOCITY, Sample
from common.screens.lab.lab_view import LabView
from common.screens.lab.marks.arrows import arrows_of, draw_arrows
from common.screens.lab.marks.grid import draw_grid, ink_for
from common.screens.lab.marks.instrument_looks import draw_instruments
from common.screens.lab.marks.instruments import Instruments
from common.screens.lab.marks.pen import Pen
from common.simulation import STEP
from common.stage import Stage
from common.view import Pixel

TRAIL_TIME = 5.0  # seconds
DOT_EVERY = 0.1  # seconds
TRAIL_EVERY = 6  # steps between drawings of it, in play
AXES = {"x": theme.RED, "y": theme.GREEN, "z": theme.BLUE}
AXIS_LENGTH = 5  # units, with a dot at each


class Marks:
    def __init__(self, hud: Hud, lab: Lab, lab_view: LabView[Any]) -> None:
        self.hud, self.lab, self.lab_view = hud, lab, lab_view
        self.pens = [Pen(hud, lab_view) for _ in range(4)]
        self.grid_pen, self.trail_pen, self.still_pen, self.pen = self.pens
        self.instruments = Instruments(lab, lab_view, self.still_pen)
        self.drawn_for: object = None

    def draw(self, sample: Sample, watched: list[str], pointer: Pixel) -> None:
        """`watched` are the bodies that have arrows and a trail."""
        lab, pen, setup = self.lab, self.pen, self.lab.setup
        has_moved = self.draw_still()
        pen.avoid = self.still_pen.placed
        pen.begin()
        if setup.colliders:
            self.colliders()
        rows = {name: row for name in watched if (row := sample.row(name)) is not None and row[MASS] > 0}
        if len(rows) > 1 and lab.chosen != SYSTEM:
            rows.pop(SYSTEM, None)  # it is there for its totals
        if has_moved or pen.is_rewriting or lab.now % TRAIL_EVERY < READ_EVERY:
            for name in rows if setup.trail else ():
                self.trail(lab.logbook, name)
            self.trail_pen.sketch.show_all()
        heaviest = max((float(row[MASS]) for row in rows.values()), default=1)
        for number, (name, row) in enumerate(rows.items()):
            arrows = arrows_of(row, lab, self.lab_view.arrow_scale, heaviest)
            draw_arrows(pen, number, row, arrows, with_values=name == lab.chosen or len(rows) == 2)
        if setup.axes:
            self.axes(pointer)
        pen.finish()

    def draw_still(self) -> bool:
        """Draw the grid and the instruments, if they or the view have changed. Returns whether they had."""
        setup, pen = self.lab.setup, self.still_pen
        latest = {letter: one.time for one, letter in self.instruments.passings()}
        self.ink = ink = ink_for(Stage.current.lights.background)
        wanted = (ink, self.lab_view.view, pen.width, pen.height, self.hud.zoom, setup, latest)
        if wanted == self.drawn_for:
            return False
        self.drawn_for = wanted
        for each in (self.grid_pen, pen):
            each.begin()
        if setup.has_grid:
            draw_grid(self.grid_pen, ink)
        draw_instruments(pen, self.instruments.all, latest)
        for each in (self.grid_pen, pen):
            each.finish()
        return True

    def colliders(self) -> None:
        for color, lines in self.lab_view.colliders(self.lab.chosen).items():
            on_stage = np.concatenate([np.zeros((0, 2, 3)), *lines])
            ends, seen = self.pen.on_screen(on_stage - self.lab_view.on_stage(0))
            self.pen.sketch.lines(ends[seen.all(-1)], color, 2 * self.hud.zoom)

    def trail(self, logbook: Logbook, name: str) -> None:
        steps, rows = logbook.track(name, self.lab.now - round(TRAIL_TIME / STEP), self.lab.now)
        places = rows[:, POSITION]
        strides = np.linalg.norm(np.diff(places, axis=0), axis=1)
        # A body that has gone further than its speed allows was teleported, so the trail has a gap.
        travelled = strides < LEAST_JUMP + 2 * np.linalg.norm(rows[1:, VELOCITY], axis=1) * INTERVAL
        if (moving := strides > 1e-3).any():
            points, seen = self.pen.on_screen(places)
            lines, shown = joined_up(points), moving & seen[:-1] & seen[1:]
            dots = np.tile(points[:-1][shown & (steps[:-1] % round(DOT_EVERY / STEP) == 0)], 2)
            self.trail_pen.sketch.lines(lines[shown & travelled], self.ink, 1.5 * self.hud.zoom)
            self.trail_pen.sketch.lines(dots, self.ink, 6.5 * self.hud.zoom)

    def axes(self, pointer: Pixel) -> None:
        pen, origin = self.pen, -self.lab_view.on_stage(0)
        for (name, color), way in zip(AXES.items(), np.eye(3), strict=True):
            pen.wires([origin + np.outer((0, AXIS_LENGTH), way)], color, 3)
            pen.dots(origin + np.outer(range(1, AXIS_LENGTH + 1), way), color, 8)
            tip, seen = pen.on_screen(origin + way * AXIS_LENGTH)
            if seen and pen.covers(*tip):
                pen.tag(name, f"{name} = {AXIS_LENGTH}", theme.mix(color, theme.WHITE, 0.4), tip)
        if pen.covers(*self.hud.real(pointer)):
            place, text = self.lab_view.pointed_at(pointer)
            pen.dots([origin + place], theme.WHITE, 10)
            pen.tag("pointer", text, theme.WHITE, self.hud.real(pointer), (1, 1))
