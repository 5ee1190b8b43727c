"""The camera. The player turns and zooms it, and it can follow the action by itself."""

import math
from dataclasses import dataclass

from common.kinematics import clamp, ease
from common.rotations import Array
from common.view import Margins, View
from drop_dummy.entities.arena import SIZE
from drop_dummy.rules import Sandbox
from drop_dummy.rules.scene import DISTANCES, PITCHES, Camera
from drop_dummy.view.action import ActionWatcher, everything

FOV = 45  # degrees
USUAL_WIDTH = 1280  # pixels; scenes set their cameras for this
GLIDE_RATE = 18.0  # per second, after the player's own moves
WIDEN_RATE, CLOSE_IN_RATE = 3.5, 1.1  # per second, as it follows
NEAREST = 15.0  # units; it comes no nearer by itself
MARGINS = Margins(top=40, side=70, bottom=30)  # pixels round what it frames
PLACE = ("distance", "height", "x", "z")  # what it chooses as it follows
FLOOR = [(x * (SIZE / 2 + 0.5), 0.0, z * (SIZE / 2 + 0.5)) for x in (-1, 1) for z in (-1, 1)]


@dataclass
class Orbit:
    heading: float
    pitch: float
    distance: float
    height: float
    x: float
    z: float
    follow: bool

    def camera(self) -> Camera:
        """This orbit in the form that a scene file holds."""
        return Camera.model_validate(vars(self) | {"heading": (self.heading + 180) % 360 - 180})

    def turn(self, right: float, down: float) -> None:
        self.heading += right
        self.pitch = clamp(self.pitch + down, *PITCHES)

    def zoom(self, factor: float) -> None:
        """The player's own zoom stays, so the camera stops following."""
        self.distance = clamp(self.distance / factor, *DISTANCES)
        self.follow &= factor == 1

    def glide_to(self, other: "Orbit", rate: float, seconds: float, names: tuple[str, ...]) -> None:
        for name in names:
            setattr(self, name, ease(getattr(self, name), getattr(other, name), rate, seconds))

    def view(self, width: float) -> View:
        looking_at = (self.x, self.height, self.z)
        return View(looking_at, self.pitch, FOV, self.heading, width).backed_off(self.distance)


class OrbitCamera:
    def __init__(self, sandbox: Sandbox, width: float, calm: bool) -> None:
        self.sandbox, self.watcher = sandbox, ActionWatcher(sandbox)
        self.orbit = Orbit(**sandbox.scene.camera.model_dump())  # where it is going...
        self.fit_window(width)
        if self.orbit.follow:  # a camera that may not move has to show everything from the start
            self.orbit = self.framing(everything(sandbox) if calm else self.watcher.points())
        self.shown = Orbit(**vars(self.orbit))  # ...and where it has got to
        self.goal = Orbit(**vars(self.orbit))  # as it follows
        self.refresh(0, width, may_follow=False)

    def take_over(self, old: "OrbitCamera") -> None:
        self.orbit, self.shown = Orbit(**vars(old.orbit)), Orbit(**vars(old.shown))

    def fit_window(self, width: float) -> None:
        """Work out how much further off it has to be, for a narrow window to open on the whole floor."""
        opening = Orbit(**self.sandbox.scene.camera.model_dump())
        here, usually = (opening.view(across).fitted(FLOOR)[1] for across in (width, USUAL_WIDTH))
        # A scene may crop the floor on purpose, so only a narrower window than usual brings it all in.
        self.width, self.extra = width, clamp(3 * (here - usually), 0, here) / opening.distance
        if opening.follow:
            self.extra = clamp(math.sqrt(USUAL_WIDTH / width) - 1, 0, self.extra)

    def framing(self, points: Array) -> Orbit:
        """The orbit, from the player's own direction, that just holds some points."""
        orbit = self.orbit
        view = orbit.view(self.width).centred_on(points.tolist(), MARGINS, DISTANCES[0] / 2)
        depth = float((points.mean(0) - view.eye) @ view.axes[2])
        x, y, z = view.backed_off(-depth).eye
        distance = clamp(max(depth, NEAREST) / (1 + self.extra), *DISTANCES)
        x, y, z = clamp(x, -50, 50), clamp(y, -5, 30), clamp(z, -50, 50)
        return Orbit(orbit.heading, orbit.pitch, distance, y, x, z, follow=True)

    def catch_up(self) -> None:
        """Go straight to the action, if it is following."""
        if self.orbit.follow:
            self.watcher = ActionWatcher(self.sandbox)
            self.orbit, self.goal = (self.framing(self.watcher.points()) for _ in range(2))

    def frame_everything(self) -> None:
        self.watcher.seen.append(points := everything(self.sandbox))
        self.orbit, self.goal = self.framing(points), self.framing(points)

    def refresh(self, seconds: float, width: float, may_follow: bool) -> None:
        if width != self.width:
            self.fit_window(width)
        if self.orbit.follow and may_follow:
            if self.watcher.is_due():
                self.goal = self.framing(self.watcher.points())
            rate = WIDEN_RATE if self.goal.distance > self.orbit.distance else CLOSE_IN_RATE
            for orbit in (self.orbit, self.shown):  # both, so that it can stop at once
                orbit.glide_to(self.goal, rate, seconds, PLACE)
        self.shown.glide_to(self.orbit, GLIDE_RATE, seconds, (*PLACE, "heading", "pitch"))
        self.set_back = self.extra * self.shown.distance
        self.view = self.shown.view(width).backed_off(self.set_back)
