"""Works out a part's velocity at this very moment.

In each step Bullet first changes a body's velocity, and then moves it at that velocity (leapfrog
integration). So the velocity that it keeps is the true one of half a step ago. Adding half a step of the
part's acceleration brings it up to date, and then a flight is exactly the textbook's parabola.
"""

import math
import operator
from collections import deque
from collections.abc import Sequence

Row = Sequence[float]  # a velocity and a spin, or their rates of change: six numbers
Pulls = tuple[Row, Row]  # the acceleration that links gave a part: in the last substep, and over the step

STEADY = 0.5  # an acceleration that changed by more than this share in one step came from an impact
FLUTTER = 0.2  # times gravity; in air, an acceleration that is nearly 0 may change by this much
GENTLE = 1.5  # times gravity; with only one step to judge by, any more than this came from an impact


class Speedometer:
    def __init__(self) -> None:
        self.samples: deque[tuple[float, Row]] = deque(maxlen=3)  # each with the time at which it was true

    def reset(self, time: float, row: Row) -> None:
        """Forget the samples. After a launch, they say nothing about the part's acceleration."""
        self.samples.clear()
        self.samples.append((time, row))

    @property
    def just_launched(self) -> bool:
        return len(self.samples) < 2

    def change(self, last: int = -1) -> Row:
        """The acceleration between a sample and the one before it."""
        (then, old), (now, new) = self.samples[last - 1], self.samples[last]
        return [(b - a) / (now - then) for a, b in zip(old, new, strict=True)]

    def is_flying(self, gravity: float) -> bool:
        """Whether nothing much but gravity acted on the part in the last step."""
        if self.just_launched:
            return True
        x, y, z = self.change()[:3]
        return math.hypot(x, y + gravity, z) <= (gravity + math.hypot(*self.samples[-1][1][:3])) / 10

    def acceleration(
        self, gravity: float, substep: float, in_air: bool = False, pulls: Pulls | None = None
    ) -> Row:
        """The measured acceleration, if it is steady. After an impact, that of free fall or of rest."""
        falling = (0, -gravity, 0, 0, 0, 0)
        if self.just_launched:
            return falling
        latest = self.change()
        if pulls:  # a link's pull may change quickly, but it is known, so only the rest need be steady
            others = list(map(operator.sub, latest, pulls[1]))
            if math.dist(others[:3], falling[:3]) <= (gravity + math.hypot(*pulls[1][:3])) / 10:
                return list(map(operator.add, others, pulls[0]))
        if len(self.samples) == 2:
            if math.hypot(*latest[:3]) <= GENTLE * gravity:
                return latest
        elif math.dist(latest, self.change(-2)) <= STEADY * math.hypot(*latest) + FLUTTER * gravity * in_air:
            return latest
        is_level = abs(self.samples[-1][1][1]) <= gravity * substep / 4 and latest[1] > -gravity / 2
        return (0,) * 6 if is_level else falling
