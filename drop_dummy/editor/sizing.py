"""The handles that resize a body. They are found by trying its numbers, so a mod's things get them too."""

import contextlib
import math
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from common.editor.gestures import Handle, along_line, snapped
from common.inspector.keys import KeyInfo, keys_of, tidy
from common.kinematics import clamp
from common.levels.errors import TablePath
from common.rotations import Array, unit
from common.view import Pixel, View
from drop_dummy.body import Body
from drop_dummy.editor.handles import Handles
from drop_dummy.editor.scene.moving import AXES
from drop_dummy.editor.scene.placed import best_of, own_box
from drop_dummy.editor.scene.resting import UP
from drop_dummy.editor.scene.tables import Tables
from drop_dummy.rules.links.grips import plain

TRIAL_STEP = 0.01  # by which a number is changed, to see what it does
LEAST_GROWTH = 0.1  # units for each 1; a number that does less is not a size
SIZE_STEP = 0.1  # units; sizes snap to this at the coarsest


class Size(NamedTuple):
    """A number that makes a body larger."""

    key: KeyInfo
    value: Any  # the key's, which may be several numbers
    part: int  # which of those it is
    axis: int
    low_rate: float  # how far the body's low face moves along the axis, for each 1 that is added...
    high_rate: float  # ...and how far its high face does


def with_number(key: KeyInfo, value: Any, part: int, number: float) -> Any:
    return [*value[:part], number, *value[part + 1 :]] if key.parts else number


def own_numbers(body: Body) -> tuple[tuple[str, Any], ...]:
    """The names and values of those keys of a body's kind that might be sizes."""
    found = []
    for name, key in keys_of(type(body)).items():
        may_be_size = key.form in ("number", "whole", "numbers") and key.unit in ("units", "")
        if may_be_size and name not in Body.model_fields and vars(body)[name] is not None:
            found.append((name, vars(body)[name]))
    return tuple(found)


@lru_cache(16)
def sizes_among(kind: type[Body], values: tuple[tuple[str, Any], ...]) -> list[Size]:
    fields, found = dict(values), []
    box = own_box(best_of(kind, fields))
    for name, value in values:
        key = keys_of(kind)[name]
        for part, number in enumerate(np.atleast_1d(value).tolist()):
            step = 1 if key.form == "whole" else TRIAL_STEP
            if number + 1 > key.limits[part][1]:
                step = -step
            with contextlib.suppress(Exception):  # a mod's parts() may refuse it
                tried = best_of(kind, fields | {name: with_number(key, value, part, number + step)})
                low, high = (own_box(tried) - box) / step
                growth = (high - low).round(2) + UP * 0.001  # upward, if it grows every way
                axis = int(growth.argmax())
                if growth[axis] > LEAST_GROWTH:
                    found.append(Size(key, value, part, axis, low[axis], high[axis]))
    return found


def is_on_high_face(size: Size, way: Array, view: View) -> bool:
    """A handle goes on the face that moves further, or else on the one that is easier to see."""
    if abs(size.high_rate + size.low_rate) > 0.01:
        return size.high_rate > -size.low_rate
    right, up, forward = view.axes
    return bool(way @ (up + right * 0.5 - forward) > 0)


def size_handles(handles: Handles, path: TablePath) -> list[Handle]:
    one, found = handles.carried.scene.placed[path], list[Handle]()
    for size in sizes_among(type(one.actor.body), own_numbers(one.actor.body)):
        way = one.in_arena(AXES[size.axis]) - one.key("position")
        face = one.box.mean(0)
        if is_on_high_face(size, way, handles.view):
            face[size.axis], rate = one.box[1, size.axis], size.high_rate
        else:
            face[size.axis], rate, way = one.box[0, size.axis], -size.low_rate, -way
        if way[1] > 0.9 and handles.carried.is_resting:  # its bottom stays, so its top does all the moving
            rate = size.high_rate - size.low_rate
        start = one.in_arena(face)
        knob = start + way * handles.clear
        while any(math.dist(knob, other.point) < handles.clear * 1.2 for other in found):
            knob = knob + way * handles.clear
        drag = partial(resized, handles, path, size, knob, way / rate)
        name = "" if size.key.parts else size.key.title
        found.append(Handle("size", plain(knob), drag, plain(start), name=name))
    return found


def resized(handles: Handles, path: TablePath, size: Size, knob: Array, way: Array, pointer: Pixel) -> Tables:
    """The length of `way` is what the number gains for each unit that the handle is dragged along it."""
    key, value, part = size.key, size.value, size.part
    gain = along_line(handles.view, pointer, knob, unit(way)) * math.hypot(*way)
    step = 1 if key.form == "whole" else min(handles.grid, SIZE_STEP)
    number = snapped(np.atleast_1d(value)[part] + gain, step)
    number = clamp(max(number, step), *key.limits[part])
    return handles.carried.reshaped({path: {key.name: tidy(with_number(key, value, part, number))}})
