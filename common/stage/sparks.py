"""A particle system for dust, sparks, trails and confetti. Particles never affect play."""

from collections.abc import Sequence

import numpy as np

from common import theme
from common.rotations import unit
from common.simulation import Point
from common.stage.instances import Instances
from common.stage.shapes import box, sphere
from common.window.shaders import SEEN_BY_SUN

MOST_PARTICLES = 260  # of each shape; the oldest go first
DRAG = 2.6  # per second
CONFETTI = (theme.GOLD, theme.CYAN, theme.PINK, theme.WHITE, theme.ORANGE)

# What the columns of a particle's row hold.
PLACE, ROTATION, VELOCITY, COLOR = slice(0, 3), slice(3, 7), slice(7, 10), slice(10, 14)
SIZE, AGE, LIFE, GRAVITY = 14, 15, 16, 17


class Sparks:
    def __init__(self) -> None:
        self.enabled = True  # off for reduced motion
        self.random = np.random.default_rng(1)
        self.instances = {"ball": Instances(sphere(1, 7)), "flake": Instances(box(2, 0.25, 1.2, bevel=0))}
        self.rows = {shape: np.zeros((0, 18)) for shape in self.instances}
        for instances in self.instances.values():
            instances.hide(SEEN_BY_SUN)

    def burst(
        self,
        place: Point,
        colors: Sequence[str],
        count: int = 10,
        speed: float = 4.0,
        rise: float = 1.0,
        size: float = 0.12,
        life: float = 0.5,
        gravity: float = 0.0,
        glow: float = 0.6,
        shape: str = "ball",
    ) -> None:
        """Emit particles. They fly out at up to `speed` and up at up to `rise`, for about `life` seconds."""
        if not self.enabled or count < 1:
            return
        rows, random = np.zeros((count, 18)), self.random
        angle, shares = random.uniform(0, 2 * np.pi, count), random.uniform(0.45, 1, (4, count))
        rows[:, PLACE], rows[:, ROTATION] = place, unit(random.normal(size=(count, 4)))
        rows[:, VELOCITY] = np.stack([np.sin(angle) * shares[0], shares[1], np.cos(angle) * shares[0]], 1)
        rows[:, VELOCITY] *= (speed, rise, speed)
        rows[:, COLOR] = [(*theme.rgba(colors[n % len(colors)])[:3], glow) for n in range(count)]
        spread = shares[2:] * 1.35 if count > 1 else (1, 1)  # a trail, laid one at a time, stays even
        rows[:, SIZE], rows[:, LIFE], rows[:, GRAVITY] = size * spread[0], life * spread[1], gravity
        self.rows[shape] = np.concatenate([self.rows[shape], rows])[-MOST_PARTICLES:]

    def confetti(self, place: Point, scale: float = 1.0) -> None:
        self.burst(place, CONFETTI, 70, 11 * scale, 15 * scale, 0.15 * scale, 1.6, 9 * scale, 0.45, "flake")

    def refresh(self, seconds: float) -> None:
        for shape, instances in self.instances.items():
            rows = self.rows[shape]
            if not len(rows):
                continue
            rows[:, AGE] += seconds
            self.rows[shape] = rows = rows[rows[:, AGE] < rows[:, LIFE]]
            rows[:, VELOCITY] *= np.exp(-DRAG * seconds)
            rows[:, VELOCITY][:, 1] -= rows[:, GRAVITY] * seconds
            rows[:, PLACE] += rows[:, VELOCITY] * seconds
            tumble = rows[:, ROTATION][:, (3, 2, 1, 0)] * (1, 1, -1, -1)  # a spin about its own x axis
            rows[:, ROTATION] = unit(rows[:, ROTATION] + tumble * 5 * seconds)
            instances.place(
                rows[:, :7], rows[:, SIZE] * (1 - (rows[:, AGE] / rows[:, LIFE]) ** 2), rows[:, COLOR]
            )
