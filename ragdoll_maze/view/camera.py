"""The camera. It follows the ragdoll closely, and can pull back to show a small maze whole."""

import math
from dataclasses import replace
from typing import NamedTuple

from common.kinematics import ZERO, Box, Outline, Vec, clamp, ease
from common.view import SCREEN_HEIGHT, Margins, Pixel, View
from ragdoll_maze.maze import CELL, Maze

OVERVIEW = View(eye=(0, 15, -13), pitch=54.5, fov=53)  # the classic maze's
# Steeper, so that the walls hide less of the floor. It starts very near, and backs off until the maze fits.
FITTED = View(eye=(0, 7.42, -3), pitch=68, fov=40)
FAR_WALL, NEAR_WALL = 16, 42  # pixels of the outer walls that the HUD may cover
LEAST_BAND = 200  # pixels of height that the maze gets, however large the HUD
FITTED_FOG = 7.0  # units that it backs off before the fog does too
FITTED_AIM = -0.045  # of the maze's depth; it aims short, because the near half looks larger
LARGEST_WHOLE = (23, 17)  # columns and rows; a larger maze has a flat map instead
LEAN = 0.055  # the share of the ragdoll's movement that the overview copies
TALLEST = 2.4  # units; the camera and the shadows make room for things this high

PITCHES = (58, 78)  # degrees, close up: the steeper one is for walls that a mod has made tall
CLEARANCE = 0.6  # units in front of the ragdoll at which a wall's top is to be out of the way
MIDDLE = 0.9  # units: the height of the ragdoll's middle
SCALE, NARROW_SCALE, WINNING_SCALE = 66, 52, 120  # pixels for a unit, at the ragdoll
# A small puzzle has to be planned, so the camera backs off to show it all, but only as far as PUZZLE_SCALE.
SMALL_PUZZLE = (17, 10)  # columns and rows, at most
PUZZLE_SCALE = 46  # at which the ragdoll is still a tenth of the window high
LEAST_IN_VIEW = 8 * CELL  # units across; a narrower window comes down to NARROW_SCALE
CLOSE_FOG = 16.5  # units; the ragdoll is as deep in the fog as if it were this far away
LOOK_AHEAD = 0.7  # seconds of the ragdoll's movement
DRAG_SLACK = 1.6  # units that a drag can move the ragdoll before the camera follows
LONGEST_LAG = 16.0  # units; after a longer jump, the camera cuts most of the way
# The camera stops when the maze's edge is this share of the way to the window's side, or to the HUD.
EDGE, PUZZLE_EDGE = Vec(0.62, 1.15), Vec(0.95, 1.3)
FOLLOW_RATE, AHEAD_RATE, ZOOM_RATE = 4.0, 2.2, 6.0  # per second


class Frame(NamedTuple):
    """The room in the window, in pixels."""

    width: float
    top: float  # of the gap that the HUD leaves
    bottom: float
    spot: Pixel | None = None  # after a win, where to show the ragdoll


class Camera:
    def __init__(self, maze: Maze, wall_height: float, is_alone: bool) -> None:
        """`is_alone` is False in a race, where half a window has no room to back off."""
        self.size = maze.size
        self.fits = maze.columns <= LARGEST_WHOLE[0] and len(maze.rows) <= LARGEST_WHOLE[1]
        self.pitch = clamp(math.degrees(math.atan2(wall_height, CLEARANCE)), *PITCHES)
        self.aim = self.shift = ZERO  # what it looks at, and how far off the window's middle that shows
        self.lean = self.ahead = ZERO
        self.zoom = 0.0  # from 0, close up, to 1, whole
        self.scale: float = SCALE
        is_small = maze.columns <= SMALL_PUZZLE[0] and len(maze.rows) <= SMALL_PUZZLE[1]
        self.backs_off = is_alone and bool(maze.puzzle) and is_small and not maze.is_dark

    def overview(self, frame: Frame, low: bool) -> tuple[View, float]:
        """The whole maze, and how far the view has backed off."""
        aim = Vec(0, 0 if low else FITTED_AIM * self.size.z)
        x, z = self.size * (0.5 * (1 + LEAN))
        heights = (0, TALLEST if low else TALLEST / 2)
        shown = [(side * x, y, end * z - aim.z) for side in (-1, 1) for end in (-1, 1) for y in heights]
        if low:
            view, set_back = replace(OVERVIEW, width=frame.width).fitted(shown)
        else:
            margins = Margins.outside(frame.top - FAR_WALL, frame.bottom + NEAR_WALL, LEAST_BAND)
            view, set_back = replace(FITTED, width=frame.width).fitted(shown, margins)
        return view.moved((aim + self.lean).at_height(0)), set_back - (0 if low else FITTED_FOG)

    def close_up(self, width: float) -> View:
        """The view of the origin, which is then moved to the aim."""
        view = View((0, MIDDLE, 0), self.pitch, FITTED.fov, width=width)
        return view.backed_off(view.focal_length / self.scale)

    def follow(self, doll: Vec, velocity: Vec, dragged: bool, frame: Frame, seconds: float) -> None:
        """Move towards the ragdoll, keeping it in the gap that the HUD leaves."""
        width, top, bottom, spot = frame
        scale = clamp(width / LEAST_IN_VIEW, NARROW_SCALE, SCALE)
        if self.backs_off:
            tallest = (bottom - top) / math.sin(math.radians(self.pitch))  # the rows are seen at a slant
            scale = clamp(min(width / self.size.x, tallest / self.size.z), PUZZLE_SCALE, scale)
        if spot:  # as close as there is room for
            scale = clamp(min(spot) * 0.7, NARROW_SCALE, WINNING_SCALE)
        self.scale = ease(self.scale, scale, FOLLOW_RATE, seconds)
        half = Vec(width, max(LEAST_BAND, bottom - top)) * (0.5 / self.scale)
        # A drag pulls towards the pointer, so a camera that looked ahead would keep the ragdoll walking.
        ahead = ZERO if dragged else (velocity * LOOK_AHEAD).capped(min(half) * 0.6)
        self.ahead = self.ahead.blended(ahead, ease(0, 1, AHEAD_RATE, seconds))
        aim = doll + ((self.aim - doll).capped(min(DRAG_SLACK, min(half) / 2)) if dragged else self.ahead)
        edge = PUZZLE_EDGE if self.backs_off else EDGE
        x, z = max(0.0, self.size.x / 2 - half.x * edge.x), max(0.0, self.size.z / 2 - half.z * edge.z)
        aim = doll if spot else Vec(clamp(aim.x, -x, x), clamp(aim.z, -z, z))
        self.aim = aim + (self.aim - aim).capped(LONGEST_LAG) * ease(1, 0, FOLLOW_RATE, seconds)
        shift = self.close_up(width).ground_under(spot or Pixel(width / 2, (top + bottom) / 2), MIDDLE)
        self.shift = self.shift.blended(shift, ease(0, 1, FOLLOW_RATE, seconds))

    def view(self, frame: Frame, whole: bool, low: bool, lean: Vec, seconds: float) -> tuple[View, float]:
        """The view, and how far the fog is set back. `low` is for the classic maze's own angle."""
        zoom = 1.0 if whole else 0.0
        self.zoom = ease(self.zoom, zoom, ZOOM_RATE, seconds) if abs(self.zoom - zoom) > 1e-3 else zoom
        self.lean = self.lean.blended(lean * LEAN, ease(0, 1, FOLLOW_RATE, seconds))
        if self.zoom == 1:
            return self.overview(frame, low)
        near = self.close_up(frame.width).moved((self.aim - self.shift).at_height(0))
        near_fog = near.focal_length / self.scale - CLOSE_FOG
        if self.zoom == 0:
            return near, near_fog
        far, far_fog = self.overview(frame, low)
        pairs = zip((*near.eye, near.pitch, near_fog), (*far.eye, far.pitch, far_fog), strict=True)
        x, y, z, pitch, fog = (close + (wide - close) * self.zoom for close, wide in pairs)
        return replace(near, eye=(x, y, z), pitch=pitch), fog

    def ground_in(self, view: View) -> Box:
        """A rectangle round all of the maze that is in view, and whatever can throw a shadow on it."""
        if self.fits:
            return Box(ZERO, self.size + Vec(2, 2))
        corners = [(0, 0), (view.width, 0), (view.width, SCREEN_HEIGHT), (0, SCREEN_HEIGHT)]
        seen = Outline([view.ground_under(Pixel(*corner)) for corner in corners]).bounds()
        # In whole cells, so that the shadows of the walls need not be drawn again in every frame.
        return Box(in_whole_cells(seen.centre), in_whole_cells(seen.size) + Vec(3, 3))


def in_whole_cells(vec: Vec) -> Vec:
    return Vec(CELL * round(vec.x / CELL), CELL * round(vec.z / CELL))
