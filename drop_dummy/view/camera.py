"""The camera, which orbits the middle of the arena."""

from dataclasses import dataclass

from common.kinematics import clamp, ease
from common.view import View
from drop_dummy.entities.arena import SIZE
from drop_dummy.rules.scene import DISTANCES, PITCHES, Camera

FOV = 45  # degrees
USUAL_WIDTH = 1280  # pixels; scenes set their cameras for this
GLIDE_RATE = 18.0  # per second
FLOOR = [(x * (SIZE / 2 + 0.5), 0.0, z * (SIZE / 2 + 0.5)) for x in (-1, 1) for z in (-1, 1)]


@dataclass
class Orbit:
    heading: float
    pitch: float
    distance: float
    height: float

    def camera(self) -> Camera:
        """This orbit in the form that a scene file holds."""
        return Camera(**vars(self) | {"heading": (self.heading + 180) % 360 - 180})

    def turn(self, right: float, down: float) -> None:
        self.heading += right
        self.pitch = clamp(self.pitch + down, *PITCHES)

    def zoom(self, factor: float) -> None:
        self.distance = clamp(self.distance / factor, *DISTANCES)

    def glide_to(self, other: "Orbit", seconds: float) -> None:
        for name, target in vars(other).items():
            setattr(self, name, ease(getattr(self, name), target, GLIDE_RATE, seconds))

    def view(self, width: float) -> View:
        return View((0, self.height, 0), self.pitch, FOV, self.heading, width).backed_off(self.distance)

    def framed(self, width: float, camera: Camera) -> tuple[View, float]:
        """The view, and how far it has backed off so that a narrow window opens on the whole floor."""
        opening = Orbit(**camera.model_dump())
        here, usually = (opening.view(across).fitted(FLOOR)[1] for across in (width, USUAL_WIDTH))
        # A scene may crop the floor on purpose, so only a narrower window than usual brings it all in.
        set_back = clamp(3 * (here - usually), 0, here) * self.distance / opening.distance
        return self.view(width).backed_off(set_back), set_back
