"""Chooses a hole's world, theme, pieces and par. They depend only on the seed and the hole's number."""

import itertools
import random
from typing import NamedTuple

from common.levels.errors import LevelError
from ramp_rally.levels.generating.arranging import Placed, arrange
from ramp_rally.levels.generating.pieces import Kit, Piece, Theme

HOLES_A_WORLD = 3
NO_REPEATS = 9  # in each run of this many holes, each is built round another piece
LONGER_FROM = (4, 10, 28, 46)  # the difficulties at which a hole may be half a middle piece longer
HARD_WEIGHT = 12  # a piece that starts this many holes later is chosen twice as often, once it has started
MOST_DRAWS = 60  # of pieces for one candidate; after half of them, the shortest kind of hole will do
TOO_FEW = "there are too few pieces: hole 1 needs a tee, a green, and a middle with a theme"


class Brief(NamedTuple):
    """What every candidate for a hole has in common."""

    world: str
    theme: Theme
    main_piece: Piece  # the middle piece that gives the hole its name and its hint
    difficulty: int  # the number of a hole in Endless that is as hard


class Design(NamedTuple):
    """A candidate for a hole."""

    name: str
    hint: str
    world: str
    landscape: int
    par: int
    placed: list[Placed]

    @property
    def pieces(self) -> str:
        return ", ".join(piece.keys.name for piece, _ in self.placed)


def pick(chance: random.Random, pieces: list[Piece]) -> Piece:
    if not pieces:
        raise LevelError(TOO_FEW)
    weights = [HARD_WEIGHT + min(piece.keys.first_hole, 2 * HARD_WEIGHT) for piece in pieces]
    return chance.choice(
        [piece for piece, weight in zip(pieces, weights, strict=True) for _ in range(weight)]
    )


def suiting(pieces: list[Piece], theme: str | None, difficulty: int) -> list[Piece]:
    """The pieces of a theme, or with None those of no theme, that are not too hard."""
    easy = (piece for piece in pieces if piece.keys.first_hole <= difficulty)
    return [piece for piece in easy if (theme in piece.keys.themes if theme else not piece.keys.themes)]


def world_for(kit: Kit, seed: int, number: int) -> str:
    """Each world has a turn before any comes again, and none follows itself."""
    worlds = sorted({world for theme in kit.themes for world in theme.worlds}) or ["meadow"]
    random.Random(f"worlds {seed}").shuffle(worlds)
    return worlds[(number - 1) // HOLES_A_WORLD % len(worlds)]


def brief_for(kit: Kit, seed: int, number: int, pace: int) -> Brief:
    """The earlier holes of its nine are worked out too, so that it does not repeat them."""
    briefs: list[Brief] = []
    for hole in range(number - (number - 1) % NO_REPEATS, number + 1):
        chance = random.Random(f"brief {seed} {hole}")
        difficulty = 1 + (hole - 1) * pace
        briefs.append(next_brief(kit, world_for(kit, seed, hole), difficulty, briefs, chance))
    return briefs[-1]


def next_brief(kit: Kit, world: str, difficulty: int, earlier: list[Brief], chance: random.Random) -> Brief:
    used = [brief.main_piece.keys for brief in earlier]
    unused = [piece for piece in kit.middles if piece.keys not in used]
    themes = [theme for theme in kit.themes if world in theme.worlds]
    chance.shuffle(themes)
    themes.sort(key=lambda theme: sum(theme is brief.theme for brief in earlier[-3:]))  # least used first
    # With few pieces, one may have to come from another world's theme, or to be used again.
    for pieces, theme in itertools.product((unused, kit.middles), themes + kit.themes):
        if choices := suiting(pieces, theme.name, difficulty):
            return Brief(world, theme, pick(chance, choices), difficulty)
    raise LevelError(TOO_FEW)


def draw_pieces(kit: Kit, brief: Brief, chance: random.Random, short: bool) -> list[Piece]:
    """From the tee to the green."""

    def one_of(pieces: list[Piece], themed: bool) -> Piece:
        unused = [piece for piece in pieces if all(piece is not other for other in middles)]
        own, plain = (suiting(unused, theme, brief.difficulty) for theme in (brief.theme.name, None))
        return pick(chance, (own if themed else plain) or own or plain or pieces)

    middles = [brief.main_piece]
    # Two halves make one more middle piece, so an odd number gives it to every other hole.
    halves = sum(brief.difficulty >= start for start in LONGER_FROM) + chance.randrange(2)
    for extra in range(0 if short else halves // 2):
        themed = chance.randrange(2) == 0 if halves < 4 else extra == 1
        is_straight = not any(piece.is_bent for piece in middles)
        turns = [piece for piece in kit.middles if piece.is_bent and is_straight]
        middles.insert(chance.randint(0, len(middles)), one_of(turns or kit.middles, themed))
    # A straight hole is dull, so if none of its middles turns, its tee usually does.
    is_straight = not any(piece.is_bent for piece in middles) and chance.randrange(4) > 0
    tees = [piece for piece in kit.tees if piece.is_bent == is_straight] or kit.tees
    return [one_of(tees, chance.randrange(2) == 0), *middles, one_of(kit.greens, chance.randrange(4) > 0)]


def design(kit: Kit, seed: int, number: int, pace: int, candidate: int = 0) -> Design:
    """Every candidate has the first one's par, so a scorecard can show that before the hole is proved."""
    brief = brief_for(kit, seed, number, pace)
    chance = random.Random(f"{seed} {number} {candidate}")
    wanted = design(kit, seed, number, pace).par if candidate else None
    main = brief.main_piece.keys
    for draw in range(MOST_DRAWS):
        short = draw >= MOST_DRAWS // 2
        pieces = draw_pieces(kit, brief, chance, short)
        par = max(2, (sum(round(piece.keys.strokes * 10) for piece in pieces) + 5) // 10)
        if (short or wanted in (None, par)) and (placed := arrange(pieces, chance)):
            name = f"{chance.choice(brief.theme.words)} {main.name}"
            return Design(name, main.hint, brief.world, chance.randrange(1000), wanted or par, placed)
    raise LevelError(f'the piece "{main.name}" fits in no hole: make it smaller or lower')
