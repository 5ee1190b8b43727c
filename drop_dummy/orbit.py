"""The camera, which circles the middle of the arena."""

from dataclasses import dataclass

from common.kinematics import clamp, ease
from common.view import View
from drop_dummy.entities.arena import SIZE

TARGET = (0.0, -0.6, 0.0)
FOV = 45  # degrees
PITCHES = (8, 85)  # degrees below the horizon: the least and the most
DISTANCES = (8, 50)  # units
GLIDE_RATE = 18.0  # per second
FLOOR = [(x * (SIZE / 2 + 0.5), 0.0, z * (SIZE / 2 + 0.5)) for x in (-1, 1) for z in (-1, 1)]


@dataclass
class Orbit:
    heading: float = -30.0
    pitch: float = 33.0
    distance: float = 27.0

    def turn(self, right: float, down: float) -> None:
        self.heading += right
        self.pitch = clamp(self.pitch + down, *PITCHES)

    def zoom(self, factor: float) -> None:
        self.distance = clamp(self.distance / factor, *DISTANCES)

    def glide_to(self, other: "Orbit", seconds: float) -> None:
        for name, target in vars(other).items():
            setattr(self, name, ease(getattr(self, name), target, GLIDE_RATE, seconds))

    def view(self, width: float) -> View:
        return View(TARGET, self.pitch, FOV, self.heading, width).backed_off(self.distance)

    def framed(self, width: float) -> tuple[View, float]:
        """The view, and how far it has backed off so that a narrow window opens on the whole floor."""
        opening = Orbit()
        set_back = opening.view(width).shortfall(FLOOR) * self.distance / opening.distance
        return self.view(width).backed_off(set_back), set_back
