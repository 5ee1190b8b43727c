"""Reads the pieces and the themes in ramp_rally/pieces, and in that folder of each mod."""

import itertools
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from common.folders import LAYERS
from common.kinematics import ZERO, Vec
from common.levels.errors import LevelError, in_table, place
from common.levels.tables import make, take_tables, take_things
from common.levels.toml.document import TomlDocument
from common.levels.toml.text import Table, parse_toml
from common.mods.fingerprint import short_hash
from common.mods.kinds import find_kinds
from common.things import Thing
from ramp_rally.layout import Corners, Islands
from ramp_rally.levels.generating.frame import TURN, UNIT, Spots, from_mouth, spots, turned
from ramp_rally.rules import Obstacle

MOST_THINGS = 30  # on one piece
DOT_SPACING = 2 * UNIT

Word = Annotated[str, Field(min_length=1, max_length=11)]  # two of them make a hole's name
Size = Annotated[int, Field(ge=50, le=200)]


class Theme(Thing):
    name: str
    worlds: Annotated[list[str], Field(min_length=1)]
    words: Annotated[list[Word], Field(min_length=1)]


class Keys(Thing):
    """A [[hole]] in a file of pieces, without its things."""

    name: Word
    hint: Annotated[str, Field(max_length=80)] = ""
    strokes: Annotated[float, Field(ge=0, le=5)]  # what it adds to a hole's par
    first_hole: Annotated[int, Field(ge=1)] = 1  # its difficulty: Endless has it from this hole on
    themes: tuple[str, ...] = ()  # with none, it goes with any
    sizes: Annotated[tuple[Size, ...], Field(min_length=1)] = (100,)  # per cent
    tee: Vec
    cup: Vec
    fairway: Corners | None = None
    islands: Islands = ()


class Floor(NamedTuple):
    """A fairway, an island or a deck."""

    corners: Spots
    height: int  # hundredths
    keys: Table  # a deck's others, such as its rounding


class Piece(NamedTuple):
    keys: Keys
    floors: list[Floor]
    things: list[tuple[str, Table]]  # each with the name of its kind
    way_in: Floor | None  # a tee has none
    way_out: Floor | None  # a green has none
    turn: int  # degrees from the way in to the way out
    dots: Spots  # along its edges, to keep other pieces away

    @property
    def is_bent(self) -> bool:
        return 45 <= self.turn <= 360 - 45


class Kit(NamedTuple):
    """All that holes are made from."""

    tees: list[Piece]
    middles: list[Piece]
    greens: list[Piece]
    themes: list[Theme]
    fingerprint: str


def piece_files() -> list[Path]:
    """In the order of their names. A mod's file takes the place of the pack's of the same name."""
    found = (file for layer in reversed(LAYERS) for file in layer.glob("ramp_rally/pieces/[!.]*.toml"))
    return [file for _, file in sorted({file.name.lower(): file for file in found}.items())]


def read_kit() -> Kit:
    kinds = find_kinds("ramp_rally.entities", Obstacle)
    pieces, themes, tables = [], [], []
    for file in piece_files():
        with place(file=f"pieces/{file.name}"):
            table = parse_toml(TomlDocument.read(file).text)
            tables.append(json.dumps(table, sort_keys=True, default=str))
            for index, theme in enumerate(take_tables(table, "theme")):
                with in_table("theme", index):
                    themes.append(make(Theme, theme))
            for index, hole in enumerate(take_tables(table, "hole")):
                with in_table("hole", index):
                    pieces.append(read_piece(hole, kinds))
            make(Thing, table, ["hole", "theme"])  # it refuses any key that is left
    tees = [piece for piece in pieces if not piece.way_in]
    middles = [piece for piece in pieces if piece.way_in and piece.way_out]
    greens = [piece for piece in pieces if not piece.way_out]
    return Kit(tees, middles, greens, themes, short_hash("".join(tables).encode()))


def read_piece(table: Table, kinds: Mapping[str, type[Obstacle]]) -> Piece:
    rest = dict(table)
    made = take_things(rest, kinds, MOST_THINGS)
    keys = make(Keys, rest, kinds)
    floors = [Floor(spots(corners), 0, {}) for corners in (keys.fairway, *keys.islands) if corners]
    things = []
    for (kind, _), thing in made.items():
        turning = {key for key in type(thing).model_fields if key.endswith(("heading", "spin"))}
        fields = thing.model_dump(mode="json", include=thing.model_fields_set | turning, exclude_none=True)
        if kind == "deck":
            floors.append(Floor(spots(fields.pop("corners")), round(fields.pop("height") * UNIT), fields))
        else:
            things.append((str(kind), fields))
    (way_in, facing_in), (way_out, facing_out) = (mouth(floors, at) for at in (keys.tee, keys.cup))
    if not (way_in or way_out):
        raise LevelError("it joins on nowhere: put its tee or its cup in the middle of an edge", key="tee")
    if way_in and (keys.tee != ZERO or facing_in != 180):
        raise LevelError("the way in must be at [0, 0], with the piece to the right of it", key="tee")
    return Piece(keys, floors, things, way_in, way_out, facing_out, dots_of(floors, things))


def mouth(floors: list[Floor], middle: Vec) -> tuple[Floor | None, int]:
    """The floor that has an edge with this middle, and the degrees from +x to the way out through it."""
    for floor in floors:
        if (corners := from_mouth(floor.corners, spots(middle))) is not None:
            leftwards = corners[-1] - corners[0]
            return floor, max(range(0, 360, TURN), key=lambda turn: turned(leftwards, -turn)[1])
    return None, 0


def dots_of(floors: list[Floor], things: list[tuple[str, Table]]) -> Spots:
    lines = [np.concatenate([floor.corners, floor.corners[:1]]) for floor in floors]
    for track in (table for _, table in things if "points" in table):
        half = round(track.get("width", 4) * UNIT) // 2
        sides = (half, 0), (-half, 0), (0, half), (0, -half)
        lines += [spots(track["points"])[:, :2] + side for side in sides]
    dots = []
    for start, end in (pair for line in lines for pair in itertools.pairwise(line)):
        count = abs(end - start).max() // DOT_SPACING + 1
        dots.append(start + np.arange(count)[:, None] * (end - start) // count)
    return np.concatenate(dots)
