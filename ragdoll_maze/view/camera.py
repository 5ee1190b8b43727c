"""The camera. It shows a small maze whole, and follows the ragdoll through a large one."""

from dataclasses import replace

from common.kinematics import ZERO, Box, Outline, Vec, clamp, ease
from common.view import SCREEN_HEIGHT, Margins, Pixel, View
from ragdoll_maze.maze import CELL, Maze

OVERVIEW = View(eye=(0, 15, -13), pitch=54.5, fov=53)
# Steeper, so that the walls hide less of the floor. It starts very near, and backs off until the maze fits.
FITTED = View(eye=(0, 7.42, -3), pitch=68, fov=40)
FAR_WALL, NEAR_WALL = 16, 42  # pixels of the outer walls that the HUD may cover
LEAST_BAND = 200  # pixels of height that the maze gets, however large the HUD
FITTED_FOG = 7.0  # units that it backs off before the fog does too
FITTED_AIM = -0.045  # of the maze's depth; it aims short, because the near half looks larger
CLOSE_UP = View(eye=(0, 14, -7), pitch=63, fov=46)
LARGEST_WHOLE = (23, 17)  # columns and rows
LEAN = 0.055  # the share of the ragdoll's movement that the overview copies
FOLLOW_RATE = 4.0  # per second
LEAST_IN_VIEW = 4 * CELL  # units to each side of the ragdoll that a close-up shows, however narrow the window
TALLEST = 2.4  # units; the camera and the shadows make room for things this high


class Camera:
    def __init__(self, maze: Maze, doll: Vec, is_classic: bool) -> None:
        self.size = maze.size
        self.whole = maze.columns <= LARGEST_WHOLE[0] and len(maze.rows) <= LARGEST_WHOLE[1]
        self.fitted = self.whole and not is_classic
        self.aim = Vec(0, FITTED_AIM * maze.size.z * self.fitted)
        self.focus = self.wanted_focus(doll, calm=False)
        x, z = maze.size * (0.5 * (1 + LEAN)) if self.whole else Vec(LEAST_IN_VIEW, 0)
        heights = (0, TALLEST / 2 if self.fitted else TALLEST)
        self.shown = [
            (side * x, y, end * z - self.aim.z) for side in (-1, 1) for end in (-1, 1) for y in heights
        ]

    def wanted_focus(self, doll: Vec, calm: bool) -> Vec:
        """The place that the camera moves towards. `calm` is the setting for reduced motion."""
        if self.whole:
            return self.aim + (ZERO if calm else doll * LEAN)
        x, z = (max(0.0, side / 2 - LEAST_IN_VIEW * 0.8) for side in self.size)  # little to see past the edge
        return Vec(clamp(doll.x, -x, x), clamp(doll.z, -z, z))

    def follow(
        self, doll: Vec, width: float, free: tuple[float, float], seconds: float, calm: bool
    ) -> tuple[View, float]:
        """The view, and how far it has backed off. `free` is the HUD's gap, top to bottom."""
        self.focus = self.focus.blended(self.wanted_focus(doll, calm), ease(0, 1, FOLLOW_RATE, seconds))
        if self.fitted:
            margins = Margins.outside(free[0] - FAR_WALL, free[1] + NEAR_WALL, LEAST_BAND)
            view, set_back = replace(FITTED, width=width).fitted(self.shown, margins)
            set_back -= FITTED_FOG
        else:
            view, set_back = replace(OVERVIEW if self.whole else CLOSE_UP, width=width).fitted(self.shown)
        return view.moved(self.focus.at_height(0)), set_back

    def ground_in(self, view: View) -> Box:
        """A rectangle round all of the maze that is in view, and whatever can throw a shadow on it."""
        if self.whole:
            return Box(ZERO, self.size + Vec(2, 2))
        corners = [(0, 0), (view.width, 0), (view.width, SCREEN_HEIGHT), (0, SCREEN_HEIGHT)]
        seen = Outline([view.ground_under(Pixel(*corner)) for corner in corners]).bounds()
        # In whole units, so that the shadows of the walls need not be drawn again in every frame.
        return Box(Vec(*map(round, seen.centre)), Vec(*map(round, seen.size + Vec(3, 3))))
