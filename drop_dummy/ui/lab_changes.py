"""What a pupil may change of a body in the lab, and how each change is written into the scene's document."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from common.inspector.keys import KeyInfo, keys_of, tidy
from common.levels.errors import TablePath
from common.levels.toml.document import Changes, TomlDocument, table_at, tables_named
from common.rotations import Array, unit
from common.screens.lab.lab_view import Changeable
from drop_dummy.body import FASTEST
from drop_dummy.link import Distance
from drop_dummy.rules import Sandbox
from drop_dummy.rules.actor import Actor

SLOWEST = 1e-6  # m/s; a body at rest is given this, since a velocity of 0 would forget its angle
TAUT = 0.01  # metres of slack that a taut rope may have
DECIMALS = 12


def number_key(name: str, unit: str, least: float, most: float) -> KeyInfo:
    annotation = Annotated[float, Field(ge=least, le=most)]
    return KeyInfo(name, unit=unit, limits=((least, most),), annotation=annotation)


LAUNCH = {
    "speed": number_key("launch_speed", "m/s", 0, FASTEST),
    "angle": replace(number_key("launch_angle", "°", -180, 180), about="0 is to the right, and 90 is up"),
}


def level_way(velocity: Sequence[float]) -> Array:
    """The level direction that a launch's angle counts from. Seen from the front, it is to the right."""
    x, _, z = velocity
    return unit((x, 0, z)) * (-1 if x < 0 else 1) if abs(z) > SLOWEST**2 else np.array([1.0, 0, 0])


def launch_of(velocity: Sequence[float]) -> dict[str, float]:
    angle = math.degrees(math.atan2(velocity[1] + 0.0, float(level_way(velocity) @ velocity)))
    return {"launch_speed": math.hypot(*velocity), "launch_angle": angle}


class BodyKeys(Changeable):
    """A body's own keys, its launch, and the keys of the links that hold it."""

    def __init__(self, sandbox: Sandbox, document: TomlDocument, actor: Actor, wanted: Sequence[str]) -> None:
        super().__init__()
        self.sandbox, self.name = sandbox, actor.name
        self.homes: dict[str, tuple[TablePath, str]] = {}  # each key's table, and its name there
        tables, kind = document.tables(), type(actor.body)
        names = [name for name in tables if sandbox.kinds.get(name) is kind]
        steps = [(name, index) for name in names for index in range(len(tables_named(tables, name)))]
        if actor.number >= len(steps):  # it has been dropped in since
            return
        self.path: TablePath = (steps[actor.number],)
        self.fields = {name: key.default for name, key in keys_of(kind).items()} | table_at(tables, self.path)
        for name in dict.fromkeys(wanted):
            if key := LAUNCH.get(name):
                self.add(key, round(launch_of(self.fields["velocity"])[key.name], 2), self.path, "velocity")
            elif key := keys_of(kind).get(name):
                self.add(key, self.fields[name], self.path, name)
        links = self.links_on(actor)
        for number, (path, linked) in enumerate(links.items(), 1):
            title = f"{path[0][0]}_{number}" if len(links) > 1 else path[0][0]
            for name in dict.fromkeys(wanted):
                if name not in (*LAUNCH, "name", "color") and (key := keys_of(type(linked.link)).get(name)):
                    value = linked.origin.keys.get(name, key.default)
                    self.add(replace(key, name=f"{title}_{name}"), value, path, name)

    def add(self, key: KeyInfo, value: object, path: TablePath, name: str) -> None:
        if value is not None:  # such as the stiffness of a rope that does not stretch
            key = replace(key, unit=key.unit.replace("units", "m"), is_needed=True)
            self.keys.append(replace(key, unit="m", about="") if name == "length" else key)
            self.values[key.name], self.homes[key.name] = tidy(value), (path, name)

    def links_on(self, actor: Actor) -> dict[TablePath, Any]:
        steps = list(self.sandbox.scene.links)
        return {
            (steps[linked.number],): linked
            for linked in self.sandbox.links.values()
            if linked.number < len(steps) and actor.origin.key in (grip.key for grip in linked.grips)
        }

    def changes(self, key: str, value: Any) -> Changes:
        path, name = self.homes[key]
        if key in ("launch_speed", "launch_angle"):
            speed, angle = (launch_of(self.fields["velocity"]) | {key: value}).values()
            way = level_way(self.fields["velocity"]) * math.cos(math.radians(angle))
            velocity = (way + np.array([0, math.sin(math.radians(angle)), 0])) * max(speed, SLOWEST)
            return {path: {"velocity": velocity.round(DECIMALS).tolist(), "motion": None}}
        changes = {path: {name: value}}
        if name == "length" and path != self.path and not self.fields["pose"]:
            changes[self.path] = {"position": self.position_for(path, value)}
        return changes

    def position_for(self, link: TablePath, length: float) -> list[float]:
        """A body on a rod or a taut rope moves along it, so that a pendulum keeps its angle."""
        actor = next(actor for actor in self.sandbox.actors if actor.name == self.name)
        linked = self.links_on(actor)[link]
        tie = self.sandbox.tie_of(linked.link)
        own, other = tie.places()
        if tie.ends[0].rig is not actor.rig:
            own, other = other, own
        distance, shift = math.dist(own, other), 0.0
        is_rigid = isinstance(tie.constraint, Distance) and not tie.constraint.stiffness
        if is_rigid and distance > min(length, linked.link.length - TAUT):
            shift = length - distance
        position = self.fields["position"] + unit(np.subtract(own, other)) * shift
        return list(position.round(DECIMALS).tolist())
