"""Finds the floor and the things that the pointer is over."""

import math

import numpy as np

from common.kinematics import Box, Outline, Shape, Vec
from common.view import Pixel, View
from ramp_rally.editor.picture import base_of
from ramp_rally.entities.ball import TURF
from ramp_rally.rules import Layout, Obstacle, Paving, Structure

FLOOR_STEP = 0.25  # units between the heights at which a floor is looked for
PICK_HEIGHTS = (2.4, 1.6, 0.9, 0.4, 0.0)  # units above its floor, at which a thing is looked for
PICK_MARGIN = 0.35  # units round a thing
FLAT_TOP = 0.5  # units; a thing that is not solid counts as this high


def floor_under(view: View, layout: Layout, pointer: Pixel) -> Vec:
    """The place on the highest floor that the pointer is over."""
    top = layout.terrain.top if layout.terrain else 0
    for height in np.arange(top, 0, -FLOOR_STEP).tolist():
        place = view.ground_under(pointer, TURF + height)
        if layout.height_at(place) >= height - 0.01:
            return place
    return view.ground_under(pointer, TURF)


def is_on(part: Structure, place: Vec) -> bool:
    return any(Outline([Vec(x, z) for x, _, z in floor.corners]).contains(place) for floor in part.floors())


def is_hit(part: Obstacle, view: View, layout: Layout, pointer: Pixel, floor: Vec) -> bool:
    """Whether the pointer is over a part of a thing. `floor` is from floor_under()."""
    if isinstance(part, Paving) and part.floors():
        return is_on(part, floor)
    base = TURF + base_of(part, layout)
    if hasattr(part, "covers"):
        return part.covers(view.ground_under(pointer, base))
    shape = part.shape(0)
    top = part.span(0)[1] if part.solid else FLAT_TOP
    places = (view.ground_under(pointer, base + height) for height in PICK_HEIGHTS if height <= top)
    return any(shape.contact(place, PICK_MARGIN) for place in places)


def rough_area(shape: Shape) -> float:
    return math.prod(shape.size) if isinstance(shape, Box) else 3 * shape.radius**2
