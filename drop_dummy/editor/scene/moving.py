"""The keys that change when things are moved or turned, and how a group is carried about and put down."""

import contextlib
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from common.inspector.keys import tidy
from common.levels.errors import TablePath
from common.levels.toml_text import Table
from common.rotations import UPRIGHT, Array, between, combined, from_angles, rotate, to_angles
from drop_dummy.body import Cuboid
from drop_dummy.editor.resting import DOWN, TOUCHING, Landing, bounds_of, is_resting, surface_along
from drop_dummy.editor.still import StillScene, best_of
from drop_dummy.editor.tables import Tables, ends_in, merged
from drop_dummy.link.base import read_ends, write_ends

PLACES = ("position", "spot")  # the keys of a body that are places in the arena
MOST_LANDED = 30  # bodies; a larger group keeps its height, since finding what it rests on would be slow


def turned_angles(turn: ArrayLike, angles: Any) -> Array:
    return to_angles(combined(turn, from_angles(*angles)))


class Carried:
    """Some things, with all that is hinged or welded to them. It notes how they are before a gesture."""

    def __init__(self, scene: StillScene, paths: Iterable[TablePath]) -> None:
        self.scene, self.paths = scene, scene.joined_to(path for path in paths if len(path) == 1)
        self.bodies = [path for path in self.paths if path in scene.placed]
        self.before = {path: self.keys_of(path) for path in self.paths}
        group = [scene.placed[path] for path in self.bodies]
        self.bounds = bounds_of(group) if group else np.zeros((2, 3))
        ties = [tie for path in self.paths if scene.is_pivot(path) and (tie := scene.tie_of(path))]
        self.fixed_pivots = [end.point for tie in ties for end in tie.ends if not end.rig]
        pins = (fit for one in group for fit in one.actor.fitted if fit.fitting.anchors)
        self.is_held = bool(self.fixed_pivots or any(pins))
        is_free = 0 < len(group) <= MOST_LANDED and not self.is_held
        self.is_resting = is_free and is_resting(scene, group)
        self.can_land = is_free and not self.is_resting
        x, _, z = self.before[self.bodies[0]]["position"] if len(group) == 1 else self.bounds.mean(0)
        self.foot = np.array([x, self.bounds[0, 1], z])  # it is this that snaps to the grid

    def keys_of(self, path: TablePath) -> Table:
        """A thing's keys that depend on where it is and how it is turned, its usual ones included."""
        scene, fields = self.scene, self.scene.tables.things[path]
        if path in scene.placed:
            keys = vars(scene.placed[path].actor.body)
            found = {name: keys.get(name) for name in (*PLACES, "rotation", "velocity", "spin")}
            found |= (
                {"motion": best_of(type(scene.placed[path].actor.body), {"motion": fields["motion"]}).motion}
                if "motion" in fields
                else {}
            )
            return {
                name: value
                for name, value in found.items()
                if value and (name in fields or name in ("position", "rotation"))
            }
        with contextlib.suppress(ValueError):
            axis = getattr(scene.links[path], "axis", None)
            return {"ends": read_ends(ends_in(fields))} | ({"axis": axis} if axis else {})
        return {}

    def changes(
        self, offset: ArrayLike = (0, 0, 0), turn: ArrayLike | None = None, pivot: ArrayLike = (0, 0, 0)
    ) -> Tables:
        """The changes that turn it all about a point, and then move it."""
        changes = {path: moved(keys, offset, turn, pivot) for path, keys in self.before.items()}
        return {path: fields for path, fields in changes.items() if fields}

    def inside(self, offset: ArrayLike) -> Array:
        """As much of an offset as keeps the bodies in the arena. Scenery may go into the floor."""
        if not self.bodies:
            return np.array(offset, float)
        least, most = self.scene.sandbox.arena.corners() - self.bounds
        if all(self.scene.placed[path].actor.rig.fixed for path in self.bodies):
            least[1] = 0.1 - self.bounds[1, 1]
        return np.clip(offset, np.minimum(least, most), np.maximum(least, most))

    def put_down(
        self, changes_for: Callable[[float], Tables], start: float = 0.0, below: float = np.inf
    ) -> Tables:
        """The changes that rest it on what is beneath. `changes_for` gives those for a number of units up.

        It falls from `start` units up. Only what begins lower than `below` can stop it.
        """
        if not 0 < len(self.bodies) <= MOST_LANDED:
            return changes_for(0)
        self.scene.show(self.scene.tables, tidy_all(changes_for(start)))
        way = Landing(self.scene, [self.scene.placed[path] for path in self.bodies], below).way()
        return changes_for(start + way)

    def reshaped(self, changes: Tables) -> Tables:
        """Some changes of size or angle, with those that keep the bodies on what they rest on."""

        def changes_for(height: float) -> Tables:
            if abs(height) < TOUCHING / 10:
                return changes
            now = merged(self.before, changes)
            places = {
                path: {key: now[path][key] for key in PLACES if key in now[path]} for path in self.bodies
            }
            return merged(changes, {path: moved(keys, (0, height, 0)) for path, keys in places.items()})

        return self.put_down(changes_for, below=self.bounds[0, 1] - TOUCHING) if self.is_resting else changes

    def slope_under(self, foot: Array) -> Array:
        """The normal of the flat face that is beneath a place. Over anything round, it is straight up."""
        found = surface_along(self.scene, foot - DOWN * 0.5, DOWN, self.paths)
        if found and found[1]:
            hit, rig = found[0], self.scene.placed[found[1]].actor.rig
            if isinstance(rig.parts[rig.ids.index(hit.part_id)].shape, Cuboid):
                return np.round(hit.normal, 5)
        return -DOWN

    def tilt_between(self, old: Array, new: Array) -> Array | None:
        """The turn that lays one loose, rigid thing on a new slope as it lay on the old one."""
        rigs = [self.scene.placed[path].actor.rig for path in self.bodies]
        is_loose = len(rigs) == 1 and len(rigs[0].ids) == 1 and rigs[0].overhang and not rigs[0].fixed
        if not is_loose or old @ new > 0.9999:
            return None
        axes = rotate(from_angles(*self.before[self.bodies[0]]["rotation"]), np.eye(3))
        if abs(axes @ old).max() < 0.999:  # it did not lie flat
            return None
        return combined(between(-DOWN, new), between(old, -DOWN))


def moved(
    keys: Table, offset: ArrayLike, turn: ArrayLike | None = None, pivot: ArrayLike = (0, 0, 0)
) -> Table:
    """What changes among a thing's keys when it is turned about a point, and then moved."""

    def place(point: Any) -> Any:
        arm: Array = np.subtract(point, pivot)
        turned = point if turn is None else rotate(turn, arm) + pivot
        return np.add(turned, offset)

    new: Table = {name: place(keys[name]) for name in PLACES if name in keys}
    if any(not end.body for end in keys.get("ends", ())):
        ends = [
            end
            if end.body
            else end._replace(
                at=place(end.at),
                rotation=end.rotation and turned_angles(UPRIGHT if turn is None else turn, end.rotation),
            )
            for end in keys["ends"]
        ]
        new["ends"] = write_ends(ends)
    if turn is not None:
        new |= {name: rotate(turn, keys[name]) for name in ("velocity", "spin", "axis") if name in keys}
        if "rotation" in keys:
            new["rotation"] = turned_angles(turn, keys["rotation"])
        if "motion" in keys:
            new["motion"] = rotate(turn, np.reshape(keys["motion"], (-1, 2, 3))).reshape(-1, 6)
    return new


def tidy_all(changes: Tables) -> Tables:
    return {path: tidy(fields) for path, fields in changes.items()}
