"""The camera in the lab. It fills the stage with the experiment, in perspective or as a flat side view."""

import itertools
import math

import numpy as np
from numpy.typing import ArrayLike

from common.kinematics import clamp, ease
from common.lab.lab import Lab
from common.lab.rows import POSITION, VELOCITY
from common.rotations import Array
from common.view import NO_MARGINS, SCREEN_HEIGHT, Margins, Pixel, View
from drop_dummy.rules import Sandbox
from drop_dummy.rules.actor import Actor

FOV = 35  # degrees
FLAT_DISTANCE = 400.0  # units; from so far off, with a long lens, there is no perspective to speak of
FLAT_RANGE = 20.0  # times the usual range that the camera then needs
LEAST_ROOM = np.array([1.5, 1.0, 0.0])  # units that it shows each way from the middle of a small experiment
FLOOR_ROOM = 110  # pixels of floor to show, if there is room, for the arrows that point down
NEAREST = 3.0  # units from any part of it
HEIGHTS = (1.0, 500.0)  # units from the top of the window to the bottom: the least and the most
LOOK_AHEAD = 2.0  # seconds of a body's way, if it does not fall
GROWTH = 0.08  # of the experiment's size: the picture grows in such steps, so that it is seldom on the move
DOWN = np.array([0.0, -1.0, 0.0])
CORNERS = np.array([*itertools.product((0, 1), repeat=3)])
RATE = 7.0  # per second
SPARE_SPEED = 0.7  # of a speed that is measured: if that is above the top speed, the guess was too low
MOST_BODIES = 40  # whose flights are worked out


def side_place(view: View, pixel: Pixel, z: float = 0.0) -> tuple[float, float]:
    """In the side view: the x and the y under a pixel."""
    ray = view.ray(pixel)
    x, y, _ = (view.eye + ray * (z - view.eye[2]) / ray[2]).tolist()
    return x, y


def reach_of(actor: Actor, sandbox: Sandbox) -> list[Array]:
    """Boxes round where a body is, and round where it is likely to go."""
    rig, box = actor.rig, actor.rig.bounds()
    if rig.fixed:
        return [box]
    middle, velocity, gravity = box.mean(0), rig.velocity(), sandbox.physics.gravity
    below = sandbox.world.ray(middle, DOWN, fixed_only=True)
    drop = max(0, box[0, 1] - (below.point[1] if below else 0))
    if rig.ties:  # it swings under each fixed point, and as far again on the other side
        anchors = [np.array(end.place()) for tie in rig.ties for end in tie.ends if not end.mover]
        ways = [(anchor - middle) * (2, 0, 2) for anchor in anchors]
        above = [anchor for anchor in anchors if anchor[1] >= middle[1]]
        ways += [anchor - (0, math.dist(anchor, middle), 0) - middle for anchor in above]
    elif gravity and (velocity[1] > 0 or drop > 0.1):
        rise = max(0, velocity[1]) ** 2 / (2 * gravity)
        flight = (velocity[1] + math.sqrt(velocity[1] ** 2 + 2 * gravity * drop)) / gravity
        ways = [np.array([0, rise, 0]), velocity * (flight, 0, flight) - (0, drop, 0)]
    else:
        ways = [velocity * LOOK_AHEAD]
    return [box, *(box + way for way in ways)]


def corners_of(boxes: ArrayLike) -> Array:
    """All eight corners of each box, which is given as its lowest and its highest."""
    return np.reshape(boxes, (-1, 2, 3))[:, CORNERS, (0, 1, 2)].reshape(-1, 3)


def experiment(sandbox: Sandbox, lab: Lab) -> Array:
    """Places all round what belongs to the experiment."""
    setup, few = lab.setup, len(sandbox.actors) <= MOST_BODIES
    boxes = [box for one in sandbox.actors for box in (reach_of(one, sandbox) if few else [one.rig.bounds()])]
    anchors = [place for tie in sandbox.ties.values() for place in tie.places()]
    inside = np.vstack([corners_of(boxes or np.zeros(6)), *anchors]).clip(*sandbox.arena.corners())
    instruments = [*setup.gates, *(setup.ruler or ()), *(setup.protractor or ())]
    places = np.vstack([inside, *setup.in_view, *instruments])
    middle = (places.min(0) + places.max(0)) / 2
    return np.vstack([places, corners_of([middle - LEAST_ROOM, middle + LEAST_ROOM])])


def top_speed(sandbox: Sandbox) -> float:
    """The fastest that any body is likely to go, from its speed and from how far it can drop."""
    speeds = [0.0]
    for actor in sandbox.movers()[:MOST_BODIES]:
        bottoms = [box[0, 1] for box in reach_of(actor, sandbox)]
        drop = math.sqrt(2 * sandbox.usual.gravity * (bottoms[0] - min(bottoms)))
        speeds.append(math.hypot(*actor.rig.velocity(), drop))
    return max(speeds)


class LabCamera:
    """Its place is a `focus` to look at, and the `height` in units that the window covers there."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox, self.margins = sandbox, NO_MARGINS
        self.is_flat = self.by_hand = False  # the second, since the player zoomed or panned
        self.start = np.zeros((1, 3))  # places round the experiment, as it began
        self.visited: list[list[list[float]]] = []  # a box round where each watched body has been
        self.top_speed = 0.0
        self.start_for: object = None
        self.framed_for: object = None
        self.goal, self.shown = np.ones(4), np.full(4, np.nan)  # each is a focus and a height
        self.chosen, self.time = np.zeros(3), 0.0  # where the chosen body was last seen, and when
        self.view = View((0, 0, 0), 0, FOV)

    def watch(self, lab: Lab, watched: list[str], margins: Margins) -> None:
        """Work out what to show: the experiment as it began, and wherever the watched bodies have been."""
        sandbox, setup = self.sandbox, lab.setup
        if self.is_flat != setup.side_view:
            self.fit()
            self.is_flat, self.shown = setup.side_view, np.full(4, np.nan)
        self.margins = margins
        if sandbox.hand:  # or the hand would run on
            return
        start_for = (sandbox.things.revision, sandbox.physics, sandbox.moves)
        if self.start_for is None or (not sandbox.steps and start_for != self.start_for):
            self.start_for, self.start = start_for, experiment(sandbox, lab)
            self.top_speed, self.framed_for = top_speed(sandbox), None
            self.cell = float(np.ptp(self.start, axis=0).max()) * GROWTH
        logged = [lab.logbook.track(name, 0, lab.now)[1] for name in watched]
        if tracks := [rows for rows in logged if len(rows)]:
            self.note_tracks(tracks)
        if self.by_hand and sandbox.time != self.time:
            self.keep_chosen_in_view()
        self.time = sandbox.time

    def note_tracks(self, tracks: list[Array]) -> None:
        """Note how fast the watched bodies have gone, and where. The chosen body's rows come first."""
        self.visited = []
        for rows in tracks:
            self.top_speed = max(self.top_speed, abs(rows[:, VELOCITY]).max() * SPARE_SPEED)
            low = np.floor(rows[:, POSITION].min(0) / self.cell) * self.cell
            high = np.ceil(rows[:, POSITION].max(0) / self.cell) * self.cell
            self.visited.append([low.tolist(), high.tolist()])
        self.chosen = tracks[0][-1, POSITION]

    def keep_chosen_in_view(self) -> None:
        reach = self.goal[3] * 0.3 * min(1, self.view.width / SCREEN_HEIGHT)
        self.goal[:3] = np.clip(self.goal[:3], self.chosen - reach, self.chosen + reach)

    def zoom(self, factor: float) -> None:
        if factor != 1:
            self.by_hand = True
            self.goal[3] = clamp(self.goal[3] / factor, *HEIGHTS)
            if factor > 1:
                self.keep_chosen_in_view()

    def pan(self, right: float, up: float) -> None:
        """Move by what these pixels cover."""
        if right or up:
            moved = self.goal[:3] + (right, up) @ self.view.axes[:2] * self.goal[3] / SCREEN_HEIGHT
            self.by_hand = True
            self.goal[:3] = self.shown[:3] = np.clip(moved, *self.sandbox.arena.corners())

    def fit(self) -> None:
        self.by_hand, self.start_for, self.framed_for = False, None, None

    def framing(self, heading: float, pitch: float, width: float) -> Array:
        """The focus and the height that just hold the experiment."""
        places = np.vstack([self.start, corners_of(self.visited).clip(*self.sandbox.arena.corners())])
        low, high, (top, side, bottom) = places.min(0), places.max(0), self.margins
        if self.is_flat:
            free = max(1, width - 2 * side), max(1, SCREEN_HEIGHT - top - bottom)
            pixel = ((high - low)[:2] / free).max()  # units
            spare = free[1] - (high - low)[1] / pixel
            below = bottom + min(spare / 2, FLOOR_ROOM if low[1] < 1 else math.inf)  # pixels
            x, y = (low[0] + high[0]) / 2, low[1] + (SCREEN_HEIGHT / 2 - below) * pixel
            return np.array([x, y, 0, pixel * SCREEN_HEIGHT])
        view = View((0, 0, 0), pitch, FOV, heading, width).centred_on(places.tolist(), self.margins, NEAREST)
        depth = float(((low + high) / 2 - view.eye) @ view.axes[2])
        return np.array([*view.backed_off(-depth).eye, depth * SCREEN_HEIGHT / view.focal_length])

    def refresh(self, heading: float, pitch: float, width: float, seconds: float) -> View:
        framed_for = (round(heading, 2), round(pitch, 2), width, self.margins, self.visited)
        if framed_for != self.framed_for and not self.by_hand:
            self.framed_for, self.goal = framed_for, self.framing(heading, pitch, width)
        # It comes to rest exactly, so that the grid and the instruments need not be drawn again.
        is_far = abs(self.goal - self.shown).max() > self.goal[3] / 2000  # never true of NaN, at the start
        if is_far:
            self.shown = self.shown + (self.goal - self.shown) * ease(0, 1, RATE, seconds)
        else:
            self.shown = self.goal.copy()
        x, y, z, height = self.shown.tolist()
        if self.is_flat:
            self.distance = FLAT_DISTANCE
            view = View((x, y, 0), 0, 2 * math.degrees(math.atan(height / 2 / FLAT_DISTANCE)), 0, width)
        else:
            view = View((x, y, z), round(pitch, 2), FOV, round(heading, 2), width)
            self.distance = height * view.focal_length / SCREEN_HEIGHT
        self.view = view.backed_off(self.distance)
        return self.view
