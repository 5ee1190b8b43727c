"""Writes a generated hole as ordinary course text. Where two pieces meet, their outlines become one."""

import json
from typing import Any

import numpy as np

from common.levels.toml.text import Table
from ramp_rally.levels.generating.arranging import Placed
from ramp_rally.levels.generating.choosing import Design
from ramp_rally.levels.generating.frame import UNIT, Spots, from_mouth, spots
from ramp_rally.levels.generating.pieces import Floor

ROUNDING = 3  # units, of the outlines that are joined
PINCH = 8  # per cent of its width by which each side of a joint is drawn in, to give the hole a waist


def hole_text(design: Design) -> str:
    keys = {key: getattr(design, key) for key in ("name", "hint", "world", "landscape", "par")}
    lines = [f"{key} = {as_toml(value)}" for key, value in (keys | join(design.placed)).items()]
    return "\n".join(["[[hole]]", *lines, ""])


def spliced(before: Spots, way_out: Spots, after: Spots, way_in: Spots) -> Spots:
    first, second = from_mouth(before, way_out), from_mouth(after, way_in)
    assert first is not None and second is not None
    left, right = (first[-1:] + second[:1]) // 2, (second[-1:] + first[:1]) // 2
    pinch = (right - left) * PINCH // 100
    return np.concatenate([first[1:-1], left + pinch, second[1:-1], right - pinch])


def join(placed: list[Placed]) -> Table:
    """The places, floors and things of a [[hole]] that is made of these pieces."""
    every_dot = np.concatenate([frame.place(piece.dots) for piece, frame in placed])
    middle = (every_dot.min(axis=0) + every_dot.max(axis=0)) // 2
    floors: list[Floor] = []
    things: Table = {}
    ends = []  # each piece's tee and cup
    last = -1  # the index of the floor that the next piece joins
    for piece, frame in placed:
        frame = frame._replace(origin=frame.origin - middle)
        joins = last
        ends.append(frame.place(spots([piece.keys.tee, piece.keys.cup])))
        for floor in piece.floors:
            corners = frame.place(floor.corners)
            index = joins if floor is piece.way_in else len(floors)
            if floor is piece.way_in:
                corners = spliced(floors[index].corners, ends[-2][1], corners, ends[-1][0])
                floors[index] = floors[index]._replace(corners=corners)
            else:
                is_plain = floor is piece.way_out or not floor.height
                keys = {"rounding": ROUNDING} if is_plain else floor.keys
                floors.append(Floor(corners, frame.height + floor.height, keys))
            if floor is piece.way_out:
                last = index
        for kind, table in piece.things:
            things.setdefault(kind, []).append(frame.table(table))
    fairway, *islands = [(floor.corners / UNIT).tolist() for floor in floors if not floor.height]
    decks = [
        {"corners": (corners / UNIT).tolist(), "height": height / UNIT, **keys}
        for corners, height, keys in floors
        if height
    ]
    table = {"tee": (ends[0][0] / UNIT).tolist(), "cup": (ends[-1][1] / UNIT).tolist(), "rounding": ROUNDING}
    table |= {"fairway": fairway, "islands": islands, "deck": decks, **things}
    return {key: value for key, value in table.items() if value}


def as_toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {as_toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + "".join(f"    {as_toml(item)},\n" for item in value) + "]"
    return json.dumps(value, ensure_ascii=False)
