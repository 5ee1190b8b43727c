"""The camera. The player turns, pans and zooms it, and it can follow the action or one body."""

import math
from dataclasses import dataclass, replace

import numpy as np

from common.kinematics import Vec, clamp, ease
from common.rotations import Array
from common.view import SCREEN_HEIGHT, Margins, Pixel, View
from drop_dummy.rules import Sandbox
from drop_dummy.rules.actor import Actor
from drop_dummy.rules.scene import DISTANCES, FARTHEST, HIGHEST_CEILING, PITCHES, Camera
from drop_dummy.view.action import ActionWatcher, everything, latest_to_move, opening_camera, stretch_of
from drop_dummy.view.lab_camera import LabCamera

FOV = 45  # degrees
USUAL_WIDTH = 1280  # pixels; scenes set their cameras for this
GLIDE_RATE = 18.0  # per second, after the player's own moves
WIDEN_RATE, CLOSE_IN_RATE = 3.5, 1.1  # per second, as it follows
NEAREST = 15.0  # units; it comes no nearer by itself
MARGINS = Margins(top=40, side=70, bottom=30)  # pixels round what it frames
PLACE = ("distance", "height", "x", "z")  # what it chooses as it follows
TRACK_RATE = 4.0  # per second, after one body
LEAD = 0.6  # seconds; it looks this far ahead along that body's way...
LEASH = np.array([0.32, 0.18, 0.32])  # ...but within these shares of its distance, along x, y and z
TRACK_DISTANCE = 24.0  # units; it comes at least this near to a body that the player chooses
SAFE_AREA = 0.6  # of the window; it starts to follow a driven body that leaves this
WIDER, FAST = 0.35, 20.0  # it backs off by up to this share, for a body at this speed in units/s
SHADOW_CELL = 6.0  # units; the shadows' area moves by whole cells, since each move redraws them all


@dataclass
class Orbit:
    heading: float
    pitch: float
    distance: float
    height: float
    x: float
    z: float
    follow: bool | str | tuple[str, ...]  # as in a scene file

    def turn(self, right: float, down: float) -> None:
        self.heading += right
        self.pitch = clamp(self.pitch + down, *PITCHES)

    def glide_to(self, other: "Orbit", rate: float, seconds: float, names: tuple[str, ...]) -> None:
        for name in names:
            setattr(self, name, ease(getattr(self, name), getattr(other, name), rate, seconds))

    def view(self, width: float) -> View:
        looking_at = (self.x, self.height, self.z)
        return View(looking_at, self.pitch, FOV, self.heading, width).backed_off(self.distance)


class OrbitCamera:
    def __init__(self, sandbox: Sandbox, width: float, calm: bool) -> None:
        self.sandbox, self.watcher = sandbox, ActionWatcher(sandbox)
        self.stretch = stretch_of(sandbox)
        self.distances = DISTANCES[0], min(DISTANCES[1] * self.stretch, FARTHEST)
        self.lab: LabCamera | None = None  # while the lab is open, it may take over
        self.widening = 0.0  # the share by which it has backed off for speed
        self.opening = opening_camera(sandbox)
        self.orbit = Orbit(**self.opening.model_dump())  # where it is going...
        self.fit_window(width)
        if self.orbit.follow and calm:  # a camera that may not move has to show everything from the start
            self.orbit = self.framing(everything(sandbox))
        elif self.orbit.follow is True:
            self.orbit = self.framing(self.watcher.points())
        elif sandbox.scene.links and not (sandbox.scene.camera.model_fields_set or self.orbit.follow):
            self.orbit = self.framing(everything(sandbox))  # the usual view would cut off a pendulum's top
            self.orbit.follow = False
        self.track(math.inf)
        self.shown = replace(self.orbit)  # ...and where it has got to
        self.goal = replace(self.orbit)  # as it follows
        self.refresh(0, width, may_follow=False)

    def take_over(self, old: "OrbitCamera") -> None:
        """After a reload the old orbits are of an old class, so only their values are taken."""
        self.orbit, self.shown = Orbit(**vars(old.orbit)), Orbit(**vars(old.shown))

    def saved(self) -> Camera:
        """The camera in the form that a scene file holds. That can name only a body that has its own name."""
        orbit, subject = self.orbit, self.subject
        follow = subject.name if subject and subject.name == subject.body.name else orbit.follow is True
        return Camera.model_validate(
            vars(orbit) | {"heading": (orbit.heading + 180) % 360 - 180, "follow": follow}
        )

    def zoom(self, factor: float) -> None:
        """The player's own zoom stays, so the camera stops following the action."""
        if self.lab:
            self.lab.zoom(factor)
        elif factor != 1:
            self.orbit.distance = clamp(self.orbit.distance / factor, *self.distances)
            if self.orbit.follow is True:  # it still follows one body
                self.orbit.follow = False

    def pan(self, pixels: Vec) -> None:
        """Move over the floor, by what these pixels cover: to the right, and away. It stops following."""
        if self.lab:
            self.lab.pan(pixels.x, pixels.z)
        elif pixels.length:
            orbit, slant = self.orbit, max(0.5, math.sin(math.radians(self.orbit.pitch)))
            units_per_pixel = orbit.distance / self.view.focal_length
            way = Vec(pixels.x, pixels.z / slant).turned(orbit.heading) * units_per_pixel
            orbit.x, orbit.z = self.sandbox.arena.nearest_inside(Vec(orbit.x, orbit.z) + way)
            orbit.follow = False

    @property
    def subject(self) -> Actor | None:
        """The body that it follows. It goes by the name, which an undo or a reset gives back."""
        name = self.orbit.follow
        if isinstance(name, tuple):
            return latest_to_move(self.sandbox, name)
        actors = self.sandbox.actors if isinstance(name, str) else ()
        return next((actor for actor in actors if actor.name == name), None)

    def follow(self, actor: Actor | None) -> None:
        self.orbit.follow = actor.name if actor else self.orbit.follow is True
        if actor:
            self.orbit.distance = min(self.orbit.distance, TRACK_DISTANCE)

    def keep_in_view(self, actor: Actor | None) -> None:
        if actor and not self.subject:
            x, y = self.view.to_screen(actor.position())
            if max(abs(2 * x / self.width - 1), abs(2 * y / SCREEN_HEIGHT - 1)) > SAFE_AREA:
                self.orbit.follow = actor.name

    def track(self, seconds: float, calm: bool = True) -> None:
        """Keep up with the body that it follows. It waits while a thing is held, or the hand would run on."""
        if self.sandbox.hand:
            return
        actor = self.subject
        speed = math.hypot(*actor.rig.velocity()[::2]) if actor and not calm else 0
        self.widening = ease(self.widening, WIDER * min(1, speed / FAST), CLOSE_IN_RATE, seconds)
        if actor:
            orbit, rig = self.orbit, actor.rig
            place = actor.position() if rig.fixed else rig.shares @ rig.poses()[:, :3]
            ahead = place + rig.velocity() * (LEAD, 0, LEAD)
            now = np.array([orbit.x, orbit.height, orbit.z])
            offset = now + (ahead - now) * ease(0, 1, TRACK_RATE, seconds) - place
            offset /= max(1.0, float(np.linalg.norm(offset / LEASH)) / orbit.distance)
            orbit.x, orbit.height, orbit.z = (place + offset).tolist()

    def floor_in_view(self) -> tuple[Vec, Vec]:
        """Two corners of the floor that needs shadows. Covering all of a large one would make them coarse."""
        arena = self.sandbox.arena
        edge = arena.SIZE / 2 + arena.WALL_THICKNESS
        if self.stretch == 1:
            return Vec(-edge, -edge), Vec(edge, edge)
        seen = [self.view.ground_under(Pixel(x, y)) for x in (0, self.width) for y in (0, SCREEN_HEIGHT)]
        cells = np.array([*seen, self.view.eye[::2]]) / SHADOW_CELL
        low, high = (np.array([np.floor(cells.min(0)), np.ceil(cells.max(0))]) * SHADOW_CELL).tolist()
        low, high = np.clip(low, -edge, edge - SHADOW_CELL), np.clip(high, SHADOW_CELL - edge, edge)
        return Vec(*low), Vec(*high)

    def fit_window(self, width: float) -> None:
        """Work out how much further off it has to be, for a narrow window to open on the whole floor."""
        opening, edge = Orbit(**self.opening.model_dump()), self.sandbox.arena.SIZE / 2 + 0.5
        floor = [(x, 0.0, z) for x in (-edge, edge) for z in (-edge, edge)]
        here, usually = (opening.view(across).fitted(floor)[1] for across in (width, USUAL_WIDTH))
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
        distance = clamp(max(depth, NEAREST) / (1 + self.extra), *self.distances)
        x, y, z = clamp(x, -50, 50), clamp(y, -5, HIGHEST_CEILING), clamp(z, -50, 50)
        return Orbit(orbit.heading, orbit.pitch, distance, y, x, z, follow=True)

    def catch_up(self) -> None:
        """Go straight to the action, if it is following."""
        self.track(math.inf)
        if self.orbit.follow is True:
            self.watcher = ActionWatcher(self.sandbox)
            self.orbit, self.goal = (self.framing(self.watcher.points()) for _ in range(2))

    def frame_everything(self) -> None:
        if self.lab:
            self.lab.fit()
            return
        points = everything(self.sandbox)
        self.watcher.seen.append(points)
        self.orbit, self.goal = self.framing(points), self.framing(points)

    def refresh(self, seconds: float, width: float, may_follow: bool) -> None:
        if width != self.width:
            self.fit_window(width)
        if self.orbit.follow is True and may_follow:
            if self.watcher.is_due():
                self.goal = self.framing(self.watcher.points())
            rate = WIDEN_RATE if self.goal.distance > self.orbit.distance else CLOSE_IN_RATE
            for orbit in (self.orbit, self.shown):  # both, so that it can stop at once
                orbit.glide_to(self.goal, rate, seconds, PLACE)
        self.shown.glide_to(self.orbit, GLIDE_RATE, seconds, (*PLACE, "heading", "pitch"))
        self.set_back = (self.extra + self.widening) * self.shown.distance
        self.view = self.shown.view(width).backed_off(self.set_back)
        if self.lab:
            self.view = self.lab.refresh(self.shown.heading, self.shown.pitch, width, seconds)
            self.set_back = max(0.0, self.lab.distance - (0 if self.is_flat else self.shown.distance))

    @property
    def is_flat(self) -> bool:
        """Whether it gives the lab's side view."""
        return bool(self.lab and self.lab.is_flat)
