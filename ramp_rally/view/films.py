"""Golf's two short films: the flight over a new hole, and the replay of a hole in one."""

import math
from typing import NamedTuple

from common.kinematics import Vec, clamp, ease
from common.simulation import Clock
from common.view import SCREEN_HEIGHT, Pixel, View
from ramp_rally.rules import Hole

FLIGHT_TIME = 3.4  # seconds
CLOSE_UP = 13.0  # units from the top of the window to the bottom, where the flight starts
FILM_FOV = 40.0  # degrees
LOW_PITCH, REPLAY_PITCH = 14.0, 32.0  # degrees below the horizon
LIFT = 1.8  # units above the ground that the flight first looks at, so that it clears the trees
SWING = 40.0  # degrees to one side of the line from the tee to the cup, where the flight starts
REPLAY_DELAY = 0.8  # seconds for the confetti, before a replay begins
LONGEST_REPLAY = 4.0  # seconds of the shot; a longer one is joined part of the way through
SLOW_MOTION, SLOW_TIME = 0.45, 0.5  # its speed, and the seconds before the ball drops that get it
LINGER = 0.35  # seconds of the game that are shown after the ball has dropped
CHASE_SIZES = (12.0, 18.0)  # units from the top of the window to the bottom: at the cup, and far from it
CHASE_RATE = 5.0  # per second, at which the camera catches up with the ball


class Framing(NamedTuple):
    """A camera, described by what it looks at. These blend more naturally than two eye positions."""

    x: float
    z: float
    size: float  # units from the top of the window to the bottom, at that place
    pitch: float
    heading: float
    fov: float = FILM_FOV

    @staticmethod
    def of(view: View) -> "Framing":
        x, z = view.ground_under(Pixel(view.width / 2, SCREEN_HEIGHT / 2))
        size = math.dist(view.eye, (x, 0, z)) * SCREEN_HEIGHT / view.focal_length
        return Framing(x, z, size, view.pitch, view.heading, view.fov)

    @property
    def distance(self) -> float:
        return self.size / 2 / math.tan(math.radians(self.fov / 2))

    def view(self, width: float) -> View:
        return View((self.x, 0, self.z), self.pitch, self.fov, self.heading, width).backed_off(self.distance)


def smoothstep(share: float) -> float:
    """From 0 to 1, with a gentle start and end."""
    share = clamp(share, 0, 1)
    return share * share * (3 - 2 * share)


class FlyOver:
    """It starts low beside the flag, sweeps back towards the tee, and rises into the view for playing."""

    def __init__(self, hole: Hole, number: int) -> None:
        self.hole, self.age = hole, 0.0
        name, par = hole.layout.name, f"Par {hole.layout.par}"
        self.title = name or f"Hole {number}"
        self.note = f"Hole {number} · {par}" if name else par
        self.side = 1 if number % 2 else -1

    @property
    def is_over(self) -> bool:
        return self.age >= FLIGHT_TIME

    def advance(self, seconds: float) -> None:
        self.age += seconds

    def view(self, playing: View) -> View:
        end, tee, cup = Framing.of(playing), self.hole.layout.tee, self.hole.layout.cup
        turn = ((cup - tee).heading - end.heading + 180) % 360 - 180
        close = CLOSE_UP * max(1, SCREEN_HEIGHT / playing.width)
        start = Framing(*cup, close, LOW_PITCH, end.heading + clamp(turn, -60, 60) + self.side * SWING)
        share = smoothstep(self.age / FLIGHT_TIME)
        rise = smoothstep(share * 1.4 - 0.4)  # it stays low for the first part
        place = cup.blended(tee, share).blended(Vec(end.x, end.z), rise)
        size = start.size * (end.size / start.size) ** share  # a zoom looks even if it goes by ratios
        pitch = start.pitch + (end.pitch - start.pitch) * rise
        fov = FILM_FOV + (end.fov - FILM_FOV) * rise
        heading = start.heading + (end.heading - start.heading) * share
        # On a hole with height it starts at the cup's, and is soon above all the floors.
        layout = self.hole.layout
        lift = LIFT + layout.cup_level
        if layout.terrain:
            lift += (layout.terrain.top - layout.cup_level) * min(1, 0.5 + 2 * share)
        return Framing(*place, size, pitch, heading, fov).view(playing.width).moved((0, lift * (1 - rise), 0))


class Replay:
    """Plays a shot again on a copy of the hole, with the camera chasing the ball."""

    title, note = "Hole in one!", "Replay"

    def __init__(self, at_the_stroke: Hole, sunk_at: float) -> None:
        self.hole, self.sunk_at = at_the_stroke, sunk_at
        self.age = 0.0  # seconds
        self.clock = Clock()
        while self.hole.time < sunk_at - LONGEST_REPLAY:
            self.hole.step()
        self.hole.events.clear()
        self.place, self.height = self.hole.ball.position, max(0.0, self.hole.ball.floor)
        self.heading = (self.hole.layout.cup - self.place).heading - SWING / 2

    @property
    def is_over(self) -> bool:
        return self.hole.time >= self.sunk_at + LINGER

    def advance(self, seconds: float) -> None:
        speed = SLOW_MOTION if self.hole.time > self.sunk_at - SLOW_TIME else 1.0
        for _ in self.clock.steps(seconds, speed):
            self.hole.step()
        self.place = self.place.blended(self.hole.ball.position, ease(0, 1, CHASE_RATE, seconds))
        self.height = ease(self.height, max(0.0, self.hole.ball.height), CHASE_RATE, seconds)
        self.age += seconds

    def view(self, playing: View) -> View:
        ahead = self.hole.layout.cup - self.place
        size = clamp(CHASE_SIZES[0] + ahead.length / 2, *CHASE_SIZES) * max(1, SCREEN_HEIGHT / playing.width)
        framing = Framing(*(self.place + ahead.capped(4)), size, REPLAY_PITCH, self.heading + 9 * self.age)
        return framing.view(playing.width).moved((0, self.height if self.hole.terrain else 0, 0))


class Director:
    """Decides which film is running, if any."""

    def __init__(self) -> None:
        self.film: FlyOver | Replay | None = None
        self.hole: Hole | None = None  # the hole in play that the film belongs to
        self.introduced = 0  # the number of the last hole that was flown over
        self.first_stroke: Hole | None = None  # a copy of the hole, from just after that stroke

    def skip(self) -> None:
        self.film = None
        if self.hole and self.hole.is_over:
            self.first_stroke = None

    def refresh(self, hole: Hole, number: int, wanted: bool, seconds: float) -> None:
        """`number` is 0 until the round begins. No film runs unless it is `wanted`."""
        if hole is not self.hole or not wanted or hole.strokes != 1 or hole.can_shoot:
            self.first_stroke = None
        if hole is not self.hole or not wanted or (isinstance(self.film, FlyOver) and hole.strokes):
            self.film = None
        if wanted and number not in (0, self.introduced) and not hole.strokes:
            self.film = FlyOver(hole, number)
        self.hole, self.introduced = hole, number
        sunk_at = hole.state.sunk_at
        if wanted and hole.strokes == 1 and hole.state.rolling and not self.first_stroke:
            self.first_stroke = hole.trial()
        if self.first_stroke and sunk_at is not None and hole.time >= sunk_at + REPLAY_DELAY:
            # A mod's keys may have steered the ball, and then the copy would not go the same way.
            self.film = None if hole.scripted_kinds else Replay(self.first_stroke, sunk_at)
            self.first_stroke = None
        if self.film:
            self.film.advance(seconds)
            if self.film.is_over:
                self.film = None
