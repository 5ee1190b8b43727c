"""What you see of a search: a mark on each cell that it has visited, and a flat map of a large maze."""

import numpy as np
from numpy.typing import NDArray

from common import theme
from common.kinematics import ZERO, Box, Vec
from common.rotations import UPRIGHT
from common.stage import Glow, Instances, Solid, patch, ring
from common.stage.picture import Picture
from common.view import Margins, View
from ragdoll_maze.maze import CELL, Maze
from ragdoll_maze.rules.search_demo import SearchDemo

# Early visits are dark and late ones light, so that the order shows without telling colours apart.
EARLY, LATE = "#7050ff", "#2fe6d0"
NEWEST, ROUTE = theme.WHITE, theme.GOLD
FADE_TIME = 0.35  # seconds for which a visit is new
MARK, SMALL_MARK = 0.92, 0.58  # of a cell's width; the small one leaves ice, belts and keys in sight
MAP_WALL, MAP_FLOOR, MAP_TILE = "#2b3350", "#05081a", "#ff8fd0"
MAP_FOV = 40  # degrees
MAP_MARGIN, LEAST_MAP_HEIGHT = 14, 212  # pixels
PIN = 13  # pixels: the radius of the rings round the ragdoll, the gate and the keys on the map

Colors = NDArray[np.float64]


def rgb(color: str) -> Colors:
    return np.array(theme.rgba(color)[:3])


SHADES = np.linspace(rgb(EARLY), rgb(LATE), 256)


def map_view(maze: Maze, width: float, top: float, bottom: float) -> tuple[View, float]:
    """A view straight down on the whole maze, between the panels; and the units that one pixel covers."""
    margins = Margins.outside(top + MAP_MARGIN, bottom - MAP_MARGIN, LEAST_MAP_HEIGHT, side=MAP_MARGIN)
    corners = [corner.at_height(0) for corner in Box(ZERO, maze.size).corners()]
    view, height = View((0, 0, 0), 90, MAP_FOV, width=width).fitted(corners, margins)
    return view, height / view.focal_length


class SearchLook(Solid):
    def __init__(self, demo: SearchDemo) -> None:
        super().__init__()
        self.demo, self.maze = demo, demo.maze
        maze = demo.maze
        edge, inside = (Box(ZERO, Vec(CELL, CELL) * share).corners() for share in (1, 0.8))
        self.marks = Instances(patch(inside) + patch(edge, inside).shaded(0.25))  # the dark rim shows on ice
        self.map = Picture(maze.size)
        self.marks.parent = self.map.parent = self
        shape = (len(maze.rows), maze.columns)
        self.sizes, self.blank = np.zeros(shape), np.zeros((*shape, 3), np.uint8)
        self.latest, self.visits_read = np.full(shape, -1), 0  # the number of each cell's latest visit
        self.pins = [self.make_pin(theme.WHITE)]  # the ragdoll's
        for tile in maze.kinds:
            columns, rows = np.array(maze.cells[tile.character]).T
            bare = tile.character in " ." or tile.start
            self.sizes[rows, columns] = MARK if bare else SMALL_MARK
            self.blank[rows, columns] = rgb(MAP_WALL if tile.solid else MAP_FLOOR if bare else MAP_TILE) * 255
            for cell in maze.cells[tile.character][:4] if tile.goal or tile.gives() else ():
                self.pins.append(self.make_pin(theme.ORANGE if tile.goal else MAP_TILE))
                self.pins[-1].position = maze.middle(cell).at_height(0)
        self.route_at = np.full(shape, np.inf)  # steps back from the gate
        self.has_route = False
        self.drawn: object = None

    def make_pin(self, color: str) -> Glow:
        return Glow(
            ring(0.62, 1.1).painted(theme.INK) + ring(0.72, 1).painted(color), parent=self.map, on_top=True
        )

    def colors(self, rows: slice, columns: slice) -> tuple[NDArray[np.bool_], Colors]:
        """Which cells of a part of the maze have been visited, and the colour of each of those."""
        demo = self.demo
        if demo.route and not self.has_route:
            self.has_route = True
            for steps, spot in enumerate(demo.route, 1):
                self.route_at[spot.cell[::-1]] = len(demo.route) - steps
        if demo.shown < self.visits_read:  # a rewind
            self.latest[:], self.visits_read = -1, 0
        np.put(
            self.latest, demo.visits[self.visits_read : demo.shown], np.arange(self.visits_read, demo.shown)
        )
        self.visits_read = demo.shown
        visited = self.latest[rows, columns] >= 0
        order = self.latest[rows, columns][visited]
        colors = SHADES[order * len(SHADES) // demo.shown]
        newness = 1 - (demo.due - 1 - order) / demo.pace / FADE_TIME
        new = newness > 0
        colors[new] += (rgb(NEWEST) - colors[new]) * newness[new, None]
        colors[self.route_at[rows, columns][visited] < demo.traced] = rgb(ROUTE)
        return visited, colors

    def needs_painting(self, *what: object) -> bool:
        """Whether anything has changed. Nothing does in a pause, or once the route has been drawn."""
        now = (what, self.demo.walking or self.demo.due)
        changed, self.drawn = now != self.drawn, now
        return changed

    def show_marks(self, ground: Box) -> None:
        """Mark the visited cells on the floor, in the part of the maze that is in view."""
        self.map.visible = False
        maze = self.maze
        _, near_right, _, far_left = ground.corners()
        (left, top), (right, bottom) = np.maximum(
            0, [maze.cell_at(far_left), maze.cell_at(near_right)]
        ).tolist()
        if not self.needs_painting(left, top, right, bottom):
            return
        visited, colors = self.colors(slice(top, bottom + 1), slice(left, right + 1))
        rows, columns = np.nonzero(visited)
        rows, columns = rows + top, columns + left
        corner, count = maze.middle((0, 0)), len(rows)
        places = [corner.x + columns * CELL, np.full(count, 0.07), corner.z - rows * CELL]
        poses = np.column_stack([*places, np.tile(UPRIGHT, (count, 1))])
        self.marks.place(poses, self.sizes[rows, columns], np.column_stack([colors, np.full(count, 0.55)]))

    def show_map(self, scale: float) -> None:
        self.map.visible, self.marks.visible = True, False
        demo = self.demo
        self.pins[0].position = demo.run.doll.position.at_height(0)
        for pin in self.pins:
            pin.scale = PIN * scale
        if not self.needs_painting("map"):
            return
        picture = self.blank.copy()
        visited, colors = self.colors(slice(None), slice(None))
        picture[visited] = colors * 255
        self.map.paint(picture)
