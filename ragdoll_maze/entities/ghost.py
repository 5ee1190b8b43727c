"""The ghost: a see-through ragdoll that runs your best run again. Nothing can touch it.

Try it: change the last two digits of COLOR, which say how solid it looks.
"""

from common.kinematics import Vec, wave
from common.stage import Glow, Model, box, capsule, sphere
from ragdoll_maze.entities.ragdoll import HIPS, STRIDE
from ragdoll_maze.maze import CELL
from ragdoll_maze.rules import TRAIL_EVERY

COLOR = "#9fe8ff50"
LEAN, WADDLE = 20, 12  # degrees


def figure() -> Model:
    parts = [box(0.52, 0.58, 0.34, bevel=0.1).moved(y=HIPS), sphere(0.38, 12).moved(y=HIPS + 0.92)]
    for side in (-1, 1):
        parts.append(capsule(0.1, 0.36, 8).moved(side * 0.14, 0.3))
        parts.append(capsule(0.085, 0.42, 8).turned(z=90).moved(side * 0.55, HIPS + 0.45))
    return Model.joined(parts)


class GhostLook(Glow):
    def __init__(self, trail: list[Vec]) -> None:
        super().__init__(figure(), color=COLOR, visible=False)
        self.trail = trail

    def follow(self, elapsed: float, wanted: bool) -> None:
        number, share = divmod(elapsed / TRAIL_EVERY, 1)
        self.visible = wanted and number + 1 < len(self.trail)
        if self.visible:
            here, there = self.trail[int(number) : int(number) + 2]
            stride = there - here
            self.position = here.blended(there, share if stride.length < CELL else 0).at_height(0)
            if stride.length > 0.05:
                self.rotation = (LEAN, stride.heading, WADDLE * wave(elapsed, STRIDE))
