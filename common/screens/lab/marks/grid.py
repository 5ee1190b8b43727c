"""A grid of metres, with its numbers along the bottom and the left of the stage."""

import math

import numpy as np

from common import theme
from common.screens.lab.marks.pen import Pen
from common.screens.lab.style import OUTLINE, round_step

SMALLEST_CELL, SMALLEST_PART = 22, 70  # pixels: for a cell of a metre or more, and for part of a metre
EDGE = 30  # pixels at the left of the stage, for the numbers
LABEL_ROOM = 40  # pixels from one number to the next, at least
MOST_CELLS = 30  # each way from the middle of the stage
FAINT, MAIN = 0.17, 0.36  # how opaque its lines are


def cell_size(pixels_per_metre: float) -> float:
    """A metre, unless the picture is far too large or too small for that."""
    finest = min(1, round_step(SMALLEST_PART / pixels_per_metre))
    return max(finest, round_step(SMALLEST_CELL / pixels_per_metre))


def main_spacing(cell: float, numbered: int) -> int:
    """The cells from one main line to the next: those that are numbered, or else each 5 or each metre."""
    if numbered > 1:
        return numbered
    return 5 if cell >= 1 else round(1 / cell)


def ink_for(background: str) -> str:
    return OUTLINE if sum(theme.rgba(background)[:3]) > 1.5 else theme.WHITE


def draw_grid(pen: Pen, ink: str) -> None:
    """The grid lies on the instruments' plane, through the origin."""
    lab_view, size = pen.lab_view, pen.stage_size
    axes, zoom = lab_view.plane[0], pen.hud.zoom
    shares = ((0.5, 0.5), (0, 0), (0, 1), (1, 0), (1, 1))
    middle, *corners = (lab_view.place_under(size * share, np.zeros(3)) for share in shares)
    scale = lab_view.pixels_per_metre(middle)
    cell = cell_size(scale)
    low = np.maximum(np.min(corners, 0), middle - MOST_CELLS * cell)
    high = np.minimum(np.max(corners, 0), middle + MOST_CELLS * cell)
    foot = pen.height - 14 * zoom  # where the numbers along the bottom stand
    if lab_view.is_upright:  # it stops at the floor
        low[1], high[1] = max(0, low[1]), max(0, high[1])
        foot = min(foot, pen.on_screen(middle * (1, 0, 1))[0][1] + 14 * zoom)
    every = max(1, round(round_step(LABEL_ROOM / scale) / cell))  # cells to a number
    for axis, edge in zip(axes, (foot, EDGE * zoom / 2), strict=True):
        counts = np.arange(math.ceil(low[axis] / cell), high[axis] / cell).astype(int)
        lines = np.tile([low, high], (len(counts), 1, 1))
        lines[:, :, axis] = counts[:, None] * cell
        ends, seen = pen.on_screen(lines)
        ends, counts = ends[seen.all(-1)], counts[seen.all(-1)]
        is_main = counts % main_spacing(cell, every) == 0
        pen.sketch.lines(ends[~is_main], theme.faded(ink, FAINT), 1)
        pen.sketch.lines(ends[is_main], theme.faded(ink, MAIN), 1.5)
        across = int(axis == 0)  # the screen's axis that these lines run along
        is_numbered = counts % every == 0
        for count, (start, end) in zip(counts[is_numbered], ends[is_numbered], strict=True):
            x, y = start + (end - start) * (edge - start[across]) / ((end - start)[across] or 1e-9)
            fits = LABEL_ROOM * zoom < x < pen.width - 10 if across else 10 < y < foot - 20 * zoom
            if fits:
                pen.number(f"{count * cell:g}".replace("-", "−"), ink, x, y)
    pen.number("m", ink, EDGE * zoom / 2, foot)
