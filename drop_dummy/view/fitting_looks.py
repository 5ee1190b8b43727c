"""Draws what is fixed to the bodies, such as pins and balloons."""

import numpy as np

from common import theme
from common.kinematics import ease
from common.rotations import Array, unit
from common.stage import Instances, Model
from drop_dummy.rules.actor import Actor
from drop_dummy.rules.tools import Target

HOVER_GLOW = 0.4
GLOSS = 0.8


class FittingLooks:
    def __init__(self) -> None:
        self.instances: dict[Model, Instances] = {}
        self.heads: dict[int, tuple[Array, Array]] = {}  # by number: its free end as drawn, and its true one
        self.time = 0.0

    def refresh(
        self, first_rows: dict[Actor, int], poses: Array, time: float, hovered: Target | None
    ) -> None:
        seconds, self.time = time - self.time, time
        old_heads, self.heads = self.heads, {}
        rows: dict[Model, list[tuple[float, ...]]] = {model: [] for model in self.instances}
        for actor, first in first_rows.items():
            for one in actor.fitted:
                foot, head = actor.ends_of(one, poses[first:], time)
                drawn, was = old_heads.get(one.number, (head, head))
                if one.fitting.lag and seconds > 0:
                    drawn = head + (drawn - head) * ease(1, 0, 1 / one.fitting.lag, seconds)
                else:  # time stands still, or has gone back
                    drawn = head + (drawn - was) * (seconds == 0)
                self.heads[one.number] = drawn, head
                x, y, z = unit(drawn - foot)
                turn = unit((z + 1e-6, 0, -x, 1 + y))  # the rotation from straight up to that direction
                glow = HOVER_GLOW if hovered and hovered.fitted is one else 0
                rows.setdefault(one.fitting.look(), []).append(
                    (*foot, *turn, *theme.rgba(one.color)[:3], glow)
                )
        for model, copies in rows.items():
            if model not in self.instances:
                self.instances[model] = Instances(model, GLOSS)
            table = np.reshape(copies, (-1, 11))
            self.instances[model].place(table[:, :7], np.ones(len(table)), table[:, 7:])
