"""One player's view of a maze: its scenery, the camera that follows the ragdoll, and the flat map."""

from common.kinematics import ZERO, Box, Vec
from common.stage import Stage
from common.stage.pane import Pane
from common.view import View
from common.worlds.world import World
from ragdoll_maze.maze import Maze
from ragdoll_maze.rules import Run
from ragdoll_maze.view.camera import Camera, Frame
from ragdoll_maze.view.flat_map import FlatMap
from ragdoll_maze.view.scenery import Scenery, wall_height

LAMP_HEIGHT, LAMP_AHEAD = 2.1, -0.9  # units from the ragdoll's feet


class Viewpoint:
    def __init__(self, maze: Maze, world: World, classic: bool, screen: Stage | Pane) -> None:
        """`screen` is the whole stage, or this player's half of it."""
        self.screen = screen
        self.camera = Camera(maze, wall_height(maze))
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
        self.scenery.visible = not flat
        if flat or self.flat_map is not None:
            self.flat_map = self.flat_map or FlatMap(run.maze)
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
