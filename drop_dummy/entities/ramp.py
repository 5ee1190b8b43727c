"""A ramp: a slippery platform, tilted about its long axis.

Try it: set friction to 1 and see what stays on it.
"""

from drop_dummy.body import Size, Triple
from drop_dummy.entities.platform import Platform


class Ramp(Platform):
    """In a scene file: [[ramp]] with a platform's keys."""

    size: tuple[Size, Size, Size] = (3.8, 1.4, 5.2)
    rotation: Triple = (0, 0, -20)
    friction = 0.35
