"""Soft shade on the floor, under and round the scenery."""

import numpy as np

from common.kinematics import ZERO, Box, Vec
from common.stage import Glow, Model, patch
from common.worlds.shade import COLOR, shade_under
from drop_dummy.rules import Sandbox

WIDTH, OPACITY = 0.9, 0.26  # units, and from 0 to 1
HIGHEST = 0.4  # units; scenery that is further off the floor gets none
LIFT = 0.04  # units above the floor and its markings


class SceneryShade:
    def __init__(self) -> None:
        self.glow: Glow | None = None
        self.boxes: list[Box] = []
        self.seen: object = None

    def refresh(self, sandbox: Sandbox) -> None:
        seen = sandbox.things.revision, sandbox.edits
        if seen == self.seen:
            return
        self.seen, boxes = seen, []
        for actor in sandbox.actors:
            if actor.rig.fixed and actor.body.solid and not actor.body.rotation[1] % 90:  # or no box fits it
                low, high = actor.rig.bounds()
                is_tilted = np.any(np.mod(actor.body.rotation, 90))
                if low[1] < HIGHEST < high[1]:
                    size = (high - low)[::2] * (0.8 if is_tilted else 1)
                    boxes.append(Box(Vec(*(low + high)[::2] / 2), Vec(*size)))
        if boxes != self.boxes:
            if self.glow is not None:
                self.glow.remove()
            self.boxes = boxes
            self.glow = Glow(Model.joined([shade_for(box) for box in boxes])) if boxes else None


def shade_for(box: Box) -> Model:
    middle = patch(Box(ZERO, box.size).corners()).painted(COLOR)
    middle.colors[:, 3] = OPACITY
    return (middle + shade_under(box, WIDTH, OPACITY)).moved(box.centre.x, LIFT, box.centre.z)
