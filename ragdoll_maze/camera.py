"""A small maze is shown whole, and the camera only leans towards the ragdoll. In a large one it follows."""

from dataclasses import replace

from common.kinematics import ZERO, Box, Outline, Vec, clamp, ease
from common.view import SCREEN_HEIGHT, Pixel, View
from ragdoll_maze.maze import CELL, Maze

OVERVIEW = View(eye=(0, 15, -13), pitch=54.5, fov=53)
# Steeper, so that the walls hide less of the floor. It starts very near, and backs off until the maze fits.
FITTED = View(eye=(0, 7.42, -3), pitch=68, fov=40)
FITTED_FOV = 30.5  # degrees of it that the maze may fill, which leaves room for the HUD
FOG_START = 17.0  # units that FITTED can back off before the fog does too
CLOSE_UP = View(eye=(0, 14, -7), pitch=63, fov=46)
LARGEST_WHOLE = (23, 17)  # columns and rows
LEAN = 0.055  # the share of the ragdoll's movement that the overview copies
FOLLOW_RATE = 4.0  # per second
LEAST_IN_VIEW = 4 * CELL  # units to each side of the ragdoll that a close-up shows, however narrow the window
TALLEST = 2.4  # units; the camera and the shadows make room for things this high


class Camera:
    def __init__(self, maze: Maze, doll: Vec, as_briefed: bool) -> None:
        self.size = maze.size
        self.whole = maze.columns <= LARGEST_WHOLE[0] and len(maze.rows) <= LARGEST_WHOLE[1]
        self.fitted = self.whole and not as_briefed
        self.over = self.wanted(doll, calm=False)
        x, z = maze.size * (0.5 * (1 + LEAN)) if self.whole else Vec(LEAST_IN_VIEW, 0)
        heights = (0, TALLEST / 2 if self.fitted else TALLEST)
        self.shown = [(side * x, y, end * z) for side in (-1, 1) for end in (-1, 1) for y in heights]

    def wanted(self, doll: Vec, calm: bool) -> Vec:
        if self.whole:
            return ZERO if calm else doll * LEAN
        x, z = (max(0.0, side / 2 - LEAST_IN_VIEW * 0.8) for side in self.size)  # little to see past the edge
        return Vec(clamp(doll.x, -x, x), clamp(doll.z, -z, z))

    def follow(self, doll: Vec, width: float, seconds: float, calm: bool) -> tuple[View, float]:
        """The view, and how far it has backed off to fit the window."""
        self.over = self.over.blended(self.wanted(doll, calm), ease(0, 1, FOLLOW_RATE, seconds))
        view = replace(FITTED if self.fitted else OVERVIEW if self.whole else CLOSE_UP, width=width)
        frame = replace(view, fov=FITTED_FOV) if self.fitted else view
        set_back = replace(frame, width=width * frame.focal_length / view.focal_length).shortfall(self.shown)
        x, y, z = view.backed_off(set_back).eye
        return replace(view, eye=(x + self.over.x, y, z + self.over.z)), set_back - FOG_START * self.fitted

    def ground_in(self, view: View) -> Box:
        """A rectangle round all of the maze that is in view, and whatever can throw a shadow on it."""
        if self.whole:
            return Box(ZERO, self.size + Vec(2, 2))
        corners = [(0, 0), (view.width, 0), (view.width, SCREEN_HEIGHT), (0, SCREEN_HEIGHT)]
        seen = Outline([view.ground_under(Pixel(*corner)) for corner in corners]).bounds()
        return seen._replace(size=Vec(round(seen.size.x + 2), round(seen.size.z + 2)))
