"""One player's view of a maze: its scenery, the camera that follows the ragdoll, and the flat map."""

import heapq
import math

from common.kinematics import ZERO, Box, Vec, ease, wave
from common.stage import Stage
from common.stage.pane import Pane
from common.stage.stage import MOST_POOLS
from common.view import View
from common.worlds.world import World
from ragdoll_maze.grid import Cell
from ragdoll_maze.maze import Maze
from ragdoll_maze.rules import Run
from ragdoll_maze.view.camera import Camera, Frame
from ragdoll_maze.view.flat_map import FlatMap
from ragdoll_maze.view.scenery import Scenery, wall_height

LAMP_HEIGHT, LAMP_AHEAD = 2.1, -0.9  # units from the ragdoll's feet
SIGHT = 4.6  # units that the lamp lights in a dark maze
DAYLIGHT = 200.0  # units; it lights this far when the maze has been won, and while a search is on show
DAWN_RATE = 0.25  # per second
NIGHT = "#04040c"


class Viewpoint:
    def __init__(self, maze: Maze, world: World, classic: bool, screen: Stage | Pane) -> None:
        """`screen` is the whole stage, or this player's half of it."""
        self.screen = screen
        self.candles = [
            (maze.middle(at), tile.candlelight)
            for tile in maze.kinds
            if tile.candlelight
            for at in maze.cells[tile.character]
        ]
        self.sight = SIGHT
        self.candles_near: tuple[Cell | None, list[tuple[Vec, float]]] = None, []
        if maze.is_dark:
            Stage.current.darken(NIGHT)
        self.camera = Camera(maze, wall_height(maze), is_alone=isinstance(screen, Stage))
        self.scenery = Scenery(maze, world, classic)
        self.flat_map: FlatMap | None = None  # made when it is first wanted
        self.ground = Box(ZERO, ZERO)  # all of the maze that is in view

    def aim(
        self, run: Run, doll: Vec, frame: Frame, whole: bool, low: bool, calm: bool, seconds: float
    ) -> View:
        """Follow the ragdoll, which is drawn at `doll`. `low` is for the classic maze's own angle."""
        flat = whole and not self.camera.fits
        velocity, lean = (ZERO, ZERO) if calm else (run.doll.velocity, doll)
        self.camera.follow(doll, velocity, run.target is not None, frame, seconds)
        self.screen.move_lamp((doll + Vec(0, LAMP_AHEAD)).at_height(LAMP_HEIGHT))
        if self.candles:
            self.light_pools(run, doll, calm, seconds)
        self.scenery.visible = not flat
        if flat and self.flat_map is None:
            self.flat_map = FlatMap(run.maze)
        if self.flat_map is not None:
            self.flat_map.visible = flat
            if flat:
                view = self.flat_map.view(run, frame.width, frame.top, frame.bottom)
                self.screen.show_view(view, view.eye[1])
                return view
        view, set_back = self.camera.view(frame, whole, low, lean, seconds)
        self.screen.show_view(view, set_back)
        self.ground = self.camera.ground_in(view)
        self.scenery.cover(self.ground)
        return view

    def light_pools(self, run: Run, doll: Vec, calm: bool, seconds: float) -> None:
        """In a dark maze, light the scenery only round the ragdoll and the candles that are nearest to it."""
        if self.candles_near[0] != (cell := run.maze.cell_at(doll)):
            nearest = heapq.nsmallest(MOST_POOLS - 1, self.candles, lambda candle: math.dist(candle[0], doll))
            self.candles_near = cell, nearest
        self.sight = ease(self.sight, DAYLIGHT, DAWN_RATE, seconds) if run.state.won or run.safe else SIGHT
        flicker = 1 if calm else 1 + 0.02 * wave(run.time, 0.61) + 0.01 * wave(run.time, 0.23)
        pools = [(doll, self.sight * (0.4 + 0.6 * run.size)), *self.candles_near[1]]
        self.scenery.light([(place, reach * flicker) for place, reach in pools])
