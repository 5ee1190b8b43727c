"""What you see of a search: a mark on each cell that it has visited, on the floor or on the flat map."""

import numpy as np
from numpy.typing import NDArray

from common import theme
from common.kinematics import ZERO, Box, Vec
from common.rotations import UPRIGHT
from common.stage import Instances, Solid, patch
from ragdoll_maze.maze import CELL
from ragdoll_maze.rules.search_demo import SearchDemo
from ragdoll_maze.view.flat_map import FlatMap, is_bare

# Early visits are dark and late ones light, so that the order shows without telling colours apart.
EARLY, LATE = "#7050ff", "#2fe6d0"
NEWEST, ROUTE = theme.WHITE, theme.GOLD
FADE_TIME = 0.35  # seconds for which a visit is new
MARK_HEIGHT = 0.07  # units above the floor
OPACITY = 0.55
MARK, SMALL_MARK = 0.92, 0.58  # of a cell's width; the small one leaves ice, belts and keys in sight

Colors = NDArray[np.float64]


def rgb(color: str) -> Colors:
    return np.array(theme.rgba(color)[:3])


SHADES = np.linspace(rgb(EARLY), rgb(LATE), 256)


class SearchLook(Solid):
    def __init__(self, demo: SearchDemo) -> None:
        super().__init__()
        self.demo = demo
        self.maze = maze = demo.maze
        edge, inside = (Box(ZERO, Vec(CELL, CELL) * share).corners() for share in (1, 0.8))
        self.marks = Instances(patch(inside) + patch(edge, inside).shaded(0.25))  # the dark rim shows on ice
        self.marks.parent = self
        shape = (len(maze.rows), maze.columns)
        self.sizes = np.zeros(shape)
        self.latest = np.full(shape, -1)  # the number of each cell's latest visit
        self.visits_read = 0
        for tile in maze.kinds:
            columns, rows = np.array(maze.cells[tile.character]).T
            self.sizes[rows, columns] = MARK if is_bare(tile) else SMALL_MARK
        self.route_at = np.full(shape, np.inf)  # steps back from the gate
        self.has_route = False
        self.drawn: object = None

    def colors(self, rows: slice, columns: slice) -> tuple[NDArray[np.bool_], Colors]:
        """Which cells of a part of the maze have been visited, and the colour of each of those."""
        demo = self.demo
        if demo.route and not self.has_route:
            self.has_route = True
            for steps, spot in enumerate(demo.route, 1):
                self.route_at[spot.cell[::-1]] = len(demo.route) - steps
        if demo.shown < self.visits_read:  # a rewind
            self.latest[:] = -1
            self.visits_read = 0
        unread = demo.visits[self.visits_read : demo.shown]
        np.put(self.latest, unread, np.arange(self.visits_read, demo.shown))
        self.visits_read = demo.shown
        visited = self.latest[rows, columns] >= 0
        order = self.latest[rows, columns][visited]
        colors = SHADES[order * len(SHADES) // demo.shown]
        newness = 1 - (demo.run.time - demo.time_of(order)) / FADE_TIME
        new = newness > 0
        colors[new] += (rgb(NEWEST) - colors[new]) * newness[new, None]
        colors[self.route_at[rows, columns][visited] < demo.traced] = rgb(ROUTE)
        return visited, colors

    def needs_painting(self, *what: object) -> bool:
        """Whether anything has changed. Nothing does in a pause, or once the route has been drawn."""
        now = (what, self.demo.walking or self.demo.due)
        changed = now != self.drawn
        self.drawn = now
        return changed

    def show_marks(self, ground: Box) -> None:
        """Mark the visited cells on the floor, in the part of the maze that is in view."""
        maze = self.maze
        _, near_right, _, far_left = ground.corners()
        corners = np.maximum(0, [maze.cell_at(far_left), maze.cell_at(near_right)])
        (left, top), (right, bottom) = corners.tolist()
        if not self.needs_painting(left, top, right, bottom):
            return
        visited, colors = self.colors(slice(top, bottom + 1), slice(left, right + 1))
        rows, columns = np.nonzero(visited)
        rows, columns = rows + top, columns + left
        corner, count = maze.middle((0, 0)), len(rows)
        places = [corner.x + columns * CELL, np.full(count, MARK_HEIGHT), corner.z - rows * CELL]
        poses = np.column_stack([*places, np.tile(UPRIGHT, (count, 1))])
        self.marks.place(poses, self.sizes[rows, columns], np.column_stack([colors, np.full(count, OPACITY)]))

    def show_on(self, flat_map: FlatMap) -> None:
        self.marks.visible = False
        if self.needs_painting("map"):
            picture = flat_map.blank.copy()
            visited, colors = self.colors(slice(None), slice(None))
            picture[visited] = colors * 255
            flat_map.paint(picture)
