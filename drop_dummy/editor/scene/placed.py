"""Makes a thing from a table that may be unfinished or at fault, and keeps a body beside its table."""

import contextlib
import random
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from common.inspector.keys import keys_of, tidy
from common.levels.errors import LevelError, TableStep
from common.levels.tables import make
from common.levels.toml.text import Table
from common.rotations import Array, from_angles, rotate
from common.things import Kind
from drop_dummy.body import Body
from drop_dummy.rules.actor import Actor, Fitted


def best_of(kind: type[Kind], fields: Table) -> Kind:
    """A thing from those of a table's keys that are right. Raises LevelError if no more can be left out."""
    fields = {key: value for key, value in fields.items() if key in kind.model_fields}
    stand_ins = {name: key.sample for name, key in keys_of(kind).items() if key.is_needed}
    while True:
        try:
            return make(kind, stand_ins | fields)
        except LevelError as error:
            if fields.pop(error.place.key, None) is None:
                raise


def needed_keys(kind: Any) -> Table:
    """Values for the keys that a kind cannot do without: those that it gives itself in play, if it does."""
    needed = {name: key.sample for name, key in keys_of(kind).items() if key.is_needed and name != "ends"}
    with contextlib.suppress(Exception):  # a fault shows when the thing is used
        if issubclass(kind, Body) and len(needed) > 1:
            return tidy(kind.dropped((0, 0, 0), random.Random(0)).model_dump(include=set(needed)))
    return needed


def own_box(body: Body) -> Array:
    """The lowest and the highest corner of the box round a body, in its own axes."""
    if body.pose:
        return body.model_copy(update={"position": (0, 0, 0), "rotation": (0, 0, 0)}).bounds()
    parts = body.assembly().parts
    middles = np.array([part.position for part in parts])
    reach = np.array([part.shape.reach(np.array(part.rotation)) for part in parts])
    return np.array([(middles - reach).min(0), (middles + reach).max(0)])


@dataclass(eq=False)
class Placed:
    """A body in the sandbox, with the table that it stands for."""

    actor: Actor
    fields: Table
    listed: list[TableStep]  # the steps to its fittings' tables. They are the last of its fittings.
    bounds: Array  # of the upright box round it

    @cached_property
    def box(self) -> Array:
        return own_box(self.actor.body)

    def key(self, name: str) -> Array:
        """Its position, rotation, velocity or spin, as the table has it."""
        return np.array(vars(self.actor.body)[name], float)

    def in_arena(self, points: Any) -> Array:
        """Where some places in its own axes are."""
        return rotate(from_angles(*self.key("rotation")), points) + self.key("position")

    @property
    def fitted(self) -> dict[TableStep, Fitted]:
        """The fittings that have tables, by the steps to those."""
        return dict(zip(self.listed[::-1], self.actor.fitted[::-1], strict=False))
