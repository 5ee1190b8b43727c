"""The lines and dots that the editor draws over the stage: boxes round things, their paths, and rings."""

from collections.abc import Collection
from itertools import product

import numpy as np

from common.editor.marks import FAULT, GUIDE, ROUTE, SELECTED, Marks
from common.kinematics import toward
from common.levels.errors import TablePath
from common.rotations import Array
from common.theme import ORANGE
from drop_dummy.editor.advice import Paths
from drop_dummy.editor.building import Row
from drop_dummy.editor.handles import AXIS_COLORS, Handles
from drop_dummy.editor.scene.resting import DOWN, UP, surface_along
from drop_dummy.editor.scene.still import StillScene

CORNERS = np.array(list(product((0, 1), repeat=3)))  # of a box
EDGES = np.array([(a, b) for a in CORNERS for b in CORNERS if (a <= b).all() and (b - a).sum() == 1])
MOST_BOXES = 60  # with more things selected, each has only a short line...
TICK = np.array([[(0, -0.2, 0), (0, 0.2, 0)]])  # ...through its middle
THIN = 1.5  # pixels of width, for a line that is only a guide
ROW_MARK = 0.4  # units to each side of the line that a row is drawn along
LEAST_DROP = 0.2  # units; a thing that is nearer to what is beneath it gets no line down


def wires(scene: StillScene, path: TablePath, selected: int) -> Array:
    """The box round a body, or the line between the ends of anything else. `selected` is a count."""
    one = scene.placed.get(path)
    if not one:
        return scene.ends_of(path)[None]
    if selected > MOST_BOXES:
        return one.bounds.mean(0) + TICK
    return one.in_arena(np.where(EDGES, one.box[1], one.box[0]))


def draw_paths(marks: Marks, paths: Paths, selection: Collection[TablePath]) -> None:
    """Where the bodies go in the first seconds of play."""
    others = [lines for path, lines in paths.lines.items() if path not in selection]
    selected = [lines for path, lines in paths.lines.items() if path in selection]
    for lines, color in ((others, ROUTE), (selected, SELECTED)):
        if lines:
            marks.lines(np.concatenate(lines), color, THIN)
    marks.dots(paths.hits, ORANGE, width=7)
    marks.dots(paths.stops, GUIDE, width=9)


def draw_faulty_links(marks: Marks, scene: StillScene) -> None:
    for path, link in scene.links.items():
        if not link:
            marks.lines(scene.ends_of(path)[None], FAULT)


def draw_row(marks: Marks, row: Row) -> None:
    """A short line where each thing of a row will stand."""
    for place, heading in row.places():
        ends = [place + toward(heading + side) * ROW_MARK for side in (-90, 90)]
        marks.lines([end.at_height(row.height) for end in ends], SELECTED, width=5)


def draw_first_end(marks: Marks, place: Array) -> None:
    """Where the link that is being drawn starts."""
    marks.dots([place], SELECTED, width=12)


def draw_rings(marks: Marks, handles: Handles, axes: list[int]) -> None:
    """The circles that the turning handles go round."""
    for axis in axes:
        marks.path(handles.ring(axis), AXIS_COLORS[axis], THIN)


def draw_drop_line(marks: Marks, handles: Handles) -> None:
    """A line down from a selection that is in the air, to show what it is over."""
    carried = handles.carried
    foot = np.array([handles.middle[0], handles.bounds[0, 1], handles.middle[2]])
    surface = surface_along(carried.scene, foot + UP * 0.05, DOWN, carried.paths)
    if surface and foot[1] - surface.hit.point[1] > LEAST_DROP:
        marks.lines(np.array([foot, surface.hit.point]), GUIDE, THIN)
        marks.dots([surface.hit.point], GUIDE, width=6)
