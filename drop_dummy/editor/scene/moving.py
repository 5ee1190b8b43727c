"""The keys that change when things are moved or turned, and how a group is carried about and put down."""

import contextlib
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from common.editor.things.tables import tidied
from common.levels.errors import TablePath
from common.levels.toml.text import Table
from common.rotations import UPRIGHT, Array, about, between, combined, from_angles, rotate, to_angles
from common.simulation import Point
from drop_dummy.body import Cuboid
from drop_dummy.editor.scene.placed import best_of
from drop_dummy.editor.scene.resting import DOWN, TOUCHING, UP, Landing, bounds_of, is_resting, surface_along
from drop_dummy.editor.scene.still import StillScene
from drop_dummy.editor.scene.tables import Tables, ends_in, merged
from drop_dummy.link.base import read_ends, write_ends
from drop_dummy.rules.links.grips import plain

AXES = np.eye(3)
LEVEL = np.array([1, 0, 1])  # a move times this has no rise or fall
SPEEDS = ("velocity", "spin", "motion")
PLACES = ("position", "spot")  # the keys of a body that are places in the arena
MOST_LANDED = 30  # bodies; a larger group keeps its height, since finding what it rests on would be slow


def turned_angles(turn: ArrayLike, angles: Any) -> Array:
    return to_angles(combined(turn, from_angles(*angles)))


class Carried:
    """Some things, with all that is hinged or welded to them. It notes how they are before a gesture."""

    def __init__(self, scene: StillScene, paths: Iterable[TablePath]) -> None:
        self.scene = scene
        self.paths = scene.joined_to(path for path in paths if len(path) == 1)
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
        found: Table = {}
        if path in scene.placed:
            body = scene.placed[path].actor.body
            names = [name for name in (*PLACES, "velocity", "spin") if name in fields]
            found = {name: vars(body).get(name) for name in ("position", "rotation", *names)}
            if "motion" in fields:  # the still scene makes its bodies without this
                found["motion"] = best_of(type(body), {"motion": fields["motion"]}).motion
        else:
            with contextlib.suppress(ValueError):
                found = {"ends": read_ends(ends_in(fields)), "axis": getattr(scene.links[path], "axis", None)}
        return {name: value for name, value in found.items() if value}

    def bounds_now(self) -> Array:
        return bounds_of([self.scene.placed[path] for path in self.bodies])

    def pivot(self) -> Point:
        """A machine that hangs on one hinge turns about that, and one thing about its own position."""
        if len(set(self.fixed_pivots)) == 1:
            return self.fixed_pivots[0]
        if len(self.bodies) == 1:
            return self.before[self.bodies[0]]["position"]
        return plain(self.bounds.mean(0))

    def is_moving(self) -> bool:
        """Whether any of it starts with a velocity or a spin."""
        return any(np.any(self.before[path].get(key, 0)) for path in self.bodies for key in SPEEDS)

    def stopped(self) -> Tables:
        return {path: dict.fromkeys(SPEEDS) for path in self.bodies}

    def changes(
        self, offset: ArrayLike = (0, 0, 0), turn: ArrayLike | None = None, pivot: ArrayLike = (0, 0, 0)
    ) -> Tables:
        """The changes that turn it all about a point, and then move it."""
        changes = {path: moved(keys, offset, turn, pivot) for path, keys in self.before.items()}
        return {path: fields for path, fields in changes.items() if fields}

    def turned(self, axis: int, degrees: float) -> Tables:
        """The changes that turn it about its pivot, and keep it on what it rests on."""
        return self.reshaped(self.changes(turn=about(AXES[axis], degrees), pivot=self.pivot()))

    def shifted(self, offset: Array) -> Tables:
        """The changes that move it sideways. If it rests on something, it will do so afterwards too."""
        if self.is_resting:
            return self.taken_to(self.foot + offset, self.slope_under(self.foot))
        return self.changes(self.inside(offset) * LEVEL)

    def taken_to(self, place: Array, old_slope: Array) -> Tables:
        """The changes that take its foot to a place, and rest it on the slope there."""
        foot = self.foot
        offset = self.inside(place - foot) * LEVEL
        new_slope = self.slope_under(np.array([foot[0], place[1], foot[2]]) + offset)
        turn = self.tilt_between(old_slope, new_slope)
        return self.put_down(lambda up: self.changes(offset + UP * up, turn, foot), start=place[1] - foot[1])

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
        self.scene.show(self.scene.tables, tidied(changes_for(start)))
        landing = Landing(self.scene, [self.scene.placed[path] for path in self.bodies], below)
        return changes_for(start + landing.rest_height())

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
        surface = surface_along(self.scene, foot + UP * 0.5, DOWN, self.paths)
        if surface and surface.path:
            rig = self.scene.placed[surface.path].actor.rig
            if isinstance(rig.parts[rig.ids.index(surface.hit.part_id)].shape, Cuboid):
                return np.round(surface.hit.normal, 5)
        return UP

    def tilt_between(self, old: Array, new: Array) -> Array | None:
        """The turn that lays one loose, rigid thing on a new slope as it lay on the old one."""
        rigs = [self.scene.placed[path].actor.rig for path in self.bodies]
        is_loose = len(rigs) == 1 and len(rigs[0].ids) == 1 and rigs[0].overhang and not rigs[0].fixed
        if not is_loose or old @ new > 0.9999:
            return None
        axes = rotate(from_angles(*self.before[self.bodies[0]]["rotation"]), AXES)
        if abs(axes @ old).max() < 0.999:  # it did not lie flat
            return None
        return combined(between(UP, new), between(old, UP))


def moved(
    keys: Table, offset: ArrayLike, turn: ArrayLike | None = None, pivot: ArrayLike = (0, 0, 0)
) -> Table:
    """What changes among a thing's keys when it is turned about a point, and then moved."""

    def place(point: Any) -> Any:
        arm: Array = np.subtract(point, pivot)
        turned = point if turn is None else rotate(turn, arm) + pivot
        return np.add(turned, offset)

    def fixed_end(end: Any) -> Any:
        rotation = end.rotation and turned_angles(UPRIGHT if turn is None else turn, end.rotation)
        return end._replace(at=place(end.at), rotation=rotation)

    new: Table = {name: place(keys[name]) for name in PLACES if name in keys}
    if any(not end.body for end in keys.get("ends", ())):
        ends = [end if end.body else fixed_end(end) for end in keys["ends"]]
        new["ends"] = write_ends(ends)
    if turn is not None:
        new |= {name: rotate(turn, keys[name]) for name in ("velocity", "spin", "axis") if name in keys}
        if "rotation" in keys:
            new["rotation"] = turned_angles(turn, keys["rotation"])
        if "motion" in keys:
            new["motion"] = rotate(turn, np.reshape(keys["motion"], (-1, 2, 3))).reshape(-1, 6)
    return new
