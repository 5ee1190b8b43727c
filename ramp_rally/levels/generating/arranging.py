"""Lays a hole's pieces end to end, so that they keep clear of each other and fill the window well."""

import random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ramp_rally.levels.generating.frame import TURN, UNIT, Frame, Spots, spots, turned
from ramp_rally.levels.generating.pieces import Piece

BENDS = (-30, -15, 0, 15, 30)  # degrees, where two pieces meet
JOINT = 130  # hundredths: the length of each half of that bend
CLEARANCE = 3 * UNIT  # between two pieces...
NEAR_JOINT = 6 * UNIT  # ...except this near to where they meet
WIDEST, HIGHEST = 62 * UNIT, 5 * UNIT
DEPTH_COST = 165  # per cent; the window has less room from front to back than from side to side
TRIES = 8


class Placed(NamedTuple):
    piece: Piece
    frame: Frame


Variant = tuple[int, int, int]  # the bend before a piece, its side and its size


def lay(pieces: list[Piece], variants: list[Variant], turn: int = 0) -> list[Placed]:
    """The lowest floor is at height 0."""
    placed = []
    at, height = spots([0, 0]), 0
    for piece, (bend, side, size) in zip(pieces, variants, strict=True):
        at = at + sum(turned(np.array([JOINT, 0]), angle) for angle in (turn, turn + bend))
        frame = Frame(at, height - (piece.way_in.height if piece.way_in else 0), turn + bend, side, size)
        placed.append(Placed(piece, frame))
        at, turn = frame.place(spots(piece.keys.cup)), frame.turn + piece.turn * side
        height = frame.height + (piece.way_out.height if piece.way_out else 0)
    lowest = min(heights(placed))
    return [Placed(piece, frame._replace(height=frame.height - lowest)) for piece, frame in placed]


def heights(placed: list[Placed]) -> list[int]:
    return [frame.height + floor.height for piece, frame in placed for floor in piece.floors]


def are_near(dots: Spots, others: Spots, distance: int) -> NDArray[np.bool_]:
    """For each dot, whether any of the others is within a distance of it."""
    return ((dots[:, None] - others) ** 2).sum(axis=2).min(axis=1, initial=distance**2) < distance**2


def collide(placed: list[Placed], dots: list[Spots]) -> bool:
    for later in range(1, len(placed)):
        joint = placed[later].frame.origin[None]
        last, own = (some[~are_near(some, joint, NEAR_JOINT)] for some in dots[later - 1 : later + 1])
        pairs = [(own, last), *((dots[later], earlier) for earlier in dots[: later - 1])]
        if any(are_near(*pair, CLEARANCE).any() for pair in pairs):
            return True
    return False


def span(dots: Spots) -> int:
    """How wide a picture must be to show them all."""
    width, depth = np.ptp(dots, axis=0).tolist()
    return max(width, depth * DEPTH_COST // 100)


def arrange(pieces: list[Piece], chance: random.Random) -> list[Placed] | None:
    """The best of a few tries, or None if none fits."""
    fits = []
    for _ in range(TRIES):
        variants = [
            (chance.choice(BENDS), chance.choice((1, -1)), chance.choice(p.keys.sizes)) for p in pieces
        ]
        placed = lay(pieces, variants)
        dots = [frame.place(piece.dots) for piece, frame in placed]
        if max(heights(placed)) <= HIGHEST and not collide(placed, dots):
            every_dot = np.concatenate(dots)
            fits += [(span(turned(every_dot, turn)), turn, variants) for turn in range(0, 180, TURN)]
    if not fits or min(fits)[0] > WIDEST:
        return None
    _, turn, variants = min(fits)
    return max((lay(pieces, variants, turn + half) for half in (0, 180)), key=faces_camera)


def faces_camera(placed: list[Placed]) -> int:
    """A score for having the high floors at the back, where they hide nothing, and the tee in front."""
    floors = [(frame, floor) for piece, frame in placed for floor in piece.floors]
    depths = np.array(
        [frame.place(floor.corners)[:, 1].sum() // len(floor.corners) for frame, floor in floors]
    )
    rise = (depths - depths.sum() // len(depths)) @ np.array(heights(placed)) // UNIT
    return int(rise + (placed[-1].frame.origin - placed[0].frame.origin)[1] // 2)
