"""The stars that a round earns: one for finishing, two for a bogey a hole or better, and three for par."""

from functools import lru_cache
from pathlib import Path

from common.simulation import Trial
from ramp_rally.levels import course_file
from ramp_rally.rules.round import Round


def targets(round: Round) -> tuple[int, int]:
    """The most strokes for two stars, and for three."""
    return sum(round.pars) + len(round.pars), sum(round.pars)


@lru_cache(64)
@Trial()
def targets_of(level: Path, contents: bytes) -> tuple[int, int] | None:
    """A level's targets, for the menu. `contents` makes the cache notice a changed file."""
    document = course_file.read(level)
    if course_file.split(document.text, document.name)[0].generate:
        return None  # its holes are others each time, so it has no stars to keep
    return targets(course_file.build(document))


def earned(strokes: float, most: tuple[int, int]) -> int:
    return 1 + sum(strokes <= target for target in most)


def verdict(strokes: int, most: tuple[int, int]) -> str:
    count = earned(strokes, most)
    return ("★" * count).ljust(3, "☆") + (f" Another star for {most[count - 1]}" if count < 3 else "")
