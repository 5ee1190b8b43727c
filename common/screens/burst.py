"""Turns an event into sparks. A game lists one Burst for each kind of event."""

from collections.abc import Sequence
from typing import NamedTuple

from common.simulation import Event
from common.stage import Sparks


class Burst(NamedTuple):
    colors: Sequence[str]
    number: int
    speed: float  # units/s, outward
    rise: float  # units/s, upward
    size: float  # units
    life: float = 0.5  # seconds
    gravity: float = 0.0  # units/s²
    glow: float = 0.6  # from 0 to 1
    height: float | None = None  # units above the ground, in place of the event's own height
    # The number and the speed are for an event of full strength. The weakest gets these shares of them.
    least_number: float = 1.0
    least_speed: float = 1.0

    def show(self, sparks: Sparks, event: Event) -> None:
        x, y, z = event.place
        count = round(self.number * (self.least_number + (1 - self.least_number) * event.strength))
        speed = self.speed * (self.least_speed + (1 - self.least_speed) * event.strength)
        place = (x, y if self.height is None else self.height, z)
        sparks.burst(
            place, self.colors, count, speed, self.rise, self.size, self.life, self.gravity, self.glow
        )
