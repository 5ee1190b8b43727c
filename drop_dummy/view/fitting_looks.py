"""Draws what is fixed to the bodies, such as pins and balloons."""

import numpy as np
from ursina import Entity

from common import theme
from common.kinematics import ease
from common.rotations import Array, unit
from common.scripting.game_object import ask_for_look, has_hook
from common.stage import Instances, Model, Solid
from common.stage.looks import as_look, flash
from drop_dummy.fitting import Fitting
from drop_dummy.rules.actor import Actor, Fitted
from drop_dummy.rules.tools import Target
from drop_dummy.view.body_look import HOVER_FLASH

HOVER_GLOW = 0.4
GLOSS = 0.8


class FittingLooks:
    def __init__(self) -> None:
        self.instances: dict[Model, Instances] = {}
        self.heads: dict[int, tuple[Array, Array]] = {}  # by number: its free end as drawn, and its true one
        # By number: the fitting, and either its Model or a holder with its Entity in it.
        self.looks: dict[int, tuple[Fitting, Model | Solid, Entity | None]] = {}
        self.time = 0.0

    def look_of(self, one: Fitted) -> tuple[Fitting, Model | Solid, Entity | None]:
        fitting, made = one.fitting, ask_for_look(one.fitting)
        if isinstance(made, Model):
            if not has_hook(type(fitting), "animate"):
                return fitting, made, None
            made = Solid(made, gloss=GLOSS, color=one.color)
        holder = Solid()
        if look := as_look(made, fitting):
            look.parent = holder
        return fitting, holder, look

    def refresh(
        self, first_rows: dict[Actor, int], poses: Array, time: float, hovered: Target | None
    ) -> None:
        seconds, self.time = time - self.time, time
        old_heads, self.heads = self.heads, {}
        old_looks, self.looks = self.looks, {}
        rows: dict[Model, list[tuple[float, ...]]] = {model: [] for model in self.instances}
        for actor, first in first_rows.items():
            for one in actor.fitted:
                foot, head = actor.ends_of(one, poses[first:], time)
                drawn, was = old_heads.get(one.number, (head, head))
                if one.fitting.lag and seconds > 0:
                    drawn = head + (drawn - head) * ease(1, 0, 1 / one.fitting.lag, seconds)
                elif seconds == 0:  # in a pause, it keeps its lag
                    drawn = head + (drawn - was)
                else:
                    drawn = head
                self.heads[one.number] = drawn, head
                x, y, z = unit(drawn - foot)
                turn = unit((z + 1e-6, 0, -x, 1 + y))  # the rotation from straight up to that direction
                glow = HOVER_GLOW if hovered and hovered.fitted is one else 0
                is_known = one.number in old_looks and old_looks[one.number][0] is one.fitting
                self.looks[one.number] = old_looks.pop(one.number) if is_known else self.look_of(one)
                _, look, entity = self.looks[one.number]
                if isinstance(look, Model):
                    rows.setdefault(look, []).append((*foot, *turn, *theme.rgba(one.color)[:3], glow))
                else:
                    look.setPos(*foot)
                    look.turn_to(turn.tolist())
                    flash(look, HOVER_FLASH if glow else 0)
                    one.fitting.animate(entity, time)
        for _, look, _ in old_looks.values():
            if isinstance(look, Solid):
                look.remove()
        for model, copies in rows.items():
            if model not in self.instances:
                self.instances[model] = Instances(model, GLOSS)
            table = np.reshape(copies, (-1, 11))
            self.instances[model].place(table[:, :7], np.ones(len(table)), table[:, 7:])
