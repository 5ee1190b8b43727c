"""The editor's camera. It circles a point, and glides to wherever it is sent."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from common.kinematics import Vec, clamp, ease
from common.simulation import Point
from common.view import NO_MARGINS, Margins, Pixel, View

FOV = 30.0  # degrees
LEAST_PITCH, LOW_PITCH, TOP_PITCH = 8.0, 16.0, 89.9  # degrees below the horizon
GROUND_PITCH = 25.0  # degrees; from above this, the camera pans over the ground and circles a point on it
NEAREST, FURTHEST = 6.0, 2500.0  # units
NEAREST_FIT = 18.0  # units, so that a tiny level does not look huge
GLIDE_RATE = 14.0  # per second
ZOOM_STEP = 1.3  # times nearer for each press or notch
TURN_STEP = 45.0  # degrees
ORBIT_RATE = 0.3  # degrees for each pixel that is dragged
FIT_MARGINS = (70, 40, 90)  # pixels that are left round the level: above it, beside it and below it


class Pose(NamedTuple):
    x: float
    y: float
    z: float
    heading: float
    pitch: float
    distance: float

    def view(self, width: float) -> View:
        return View((self.x, self.y, self.z), self.pitch, FOV, self.heading, width).backed_off(self.distance)


class EditorCamera:
    def __init__(self, pose: Sequence[float], usual_pitch: float, can_turn: bool = True) -> None:
        self.pose = self.wanted = Pose(*pose)
        self.usual_pitch, self.can_turn = usual_pitch, can_turn
        self.covered = NO_MARGINS  # by the panels
        self.view = self.pose.view(1280)

    def refresh(self, seconds: float, width: float) -> None:
        if self.pose != self.wanted:
            pairs = list(zip(self.pose, self.wanted, strict=True))
            if all(abs(now - wanted) < 0.01 for now, wanted in pairs):
                self.pose = self.wanted
            else:
                self.pose = Pose(*(ease(now, wanted, GLIDE_RATE, seconds) for now, wanted in pairs))
        elif width == self.view.width and self.view == self.pose.view(width):
            return  # so that what is drawn for a view can be kept
        self.view = self.pose.view(width)

    def jump_to(self, pose: Pose) -> None:
        self.pose = self.wanted = pose
        self.view = pose.view(self.view.width)

    def pan(self, start: Pixel, end: Pixel) -> None:
        """Move sideways, so that what was under the start is under the end."""
        pose = self.pose
        right, up, _ = self.view.axes
        units = pose.distance / self.view.focal_length  # for each pixel
        if pose.pitch > GROUND_PITCH:  # from lower down, a pixel would be a long way over the ground
            up = np.array([up[0], 0, up[2]]) / (up[0] ** 2 + up[2] ** 2)
        x, y, z = (pose[:3] + (right * (start.x - end.x) + up * (end.y - start.y)) * units).tolist()
        self.jump_to(pose._replace(x=x, y=max(y, min(0, pose.y)), z=z))

    def orbit(self, start: Pixel, end: Pixel) -> None:
        turn = (end.x - start.x) * ORBIT_RATE if self.can_turn else 0
        pitch = clamp(self.pose.pitch + (end.y - start.y) * ORBIT_RATE, LEAST_PITCH, TOP_PITCH)
        self.jump_to(self.pose._replace(heading=self.pose.heading + turn, pitch=pitch))

    def zoom(self, way: int, at: Pixel | None = None) -> None:
        """Come nearer (1) or back off (-1). What is under a pixel stays there."""
        pose = self.wanted
        distance = clamp(pose.distance / ZOOM_STEP**way, NEAREST, FURTHEST)
        x, z = pose.x, pose.z
        if at:
            towards = (pose.view(self.view.width).ground_under(at, pose.y) - Vec(x, z)).capped(pose.distance)
            x, z = (np.array(towards) * (1 - distance / pose.distance) + (x, z)).tolist()
        self.wanted = pose._replace(x=x, z=z, distance=distance)

    def turn(self, way: int) -> None:
        if self.can_turn:
            heading = (round(self.wanted.heading / TURN_STEP) + way) * TURN_STEP
            self.wanted = self.wanted._replace(heading=heading)

    def tilt(self) -> None:
        """Go from the usual slant to straight down, then to low down, and then back."""
        if self.wanted.pitch > TOP_PITCH - 5:
            pitch = LOW_PITCH
        elif self.wanted.pitch < LOW_PITCH + 4:
            pitch = self.usual_pitch
        else:
            pitch = TOP_PITCH
        self.wanted = self.wanted._replace(pitch=pitch)

    def look_at(self, point: Point) -> None:
        self.wanted = Pose(*point, *self.wanted[3:])

    def fit(self, points: Sequence[Point]) -> None:
        """Show all of the points."""
        margins = Margins(*np.add(self.covered, FIT_MARGINS))
        view = self.wanted.view(self.view.width).centred_on(list(points), margins, NEAREST_FIT)
        middle = (np.min(points, axis=0) + np.max(points, axis=0)) / 2
        distance = float((middle - view.eye) @ view.axes[2])
        if view.pitch > GROUND_PITCH:
            distance = (view.eye[1] - min(y for _, y, _ in points)) / math.sin(math.radians(view.pitch))
        self.wanted = Pose(*view.backed_off(-distance).eye, view.heading, view.pitch, distance)
