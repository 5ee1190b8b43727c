"""The stars that a round earns: one for finishing, two for a bogey a hole or better, and three for par."""

from functools import lru_cache
from pathlib import Path

from common.simulation import Trial
from ramp_rally.levels import course_file
from ramp_rally.rules.round import Course


def targets(course: Course) -> tuple[int, int]:
    """The most strokes for two stars, and for three."""
    par = sum(layout.par for layout, _ in course.holes)
    return par + len(course.holes), par


@lru_cache(64)
@Trial()
def targets_of(level: Path, contents: bytes) -> tuple[int, int]:
    """A level's targets, for the menu. `contents` makes the cache notice a changed file."""
    return targets(course_file.load(level).course)


def earned(strokes: float, most: tuple[int, int]) -> int:
    return 1 + sum(strokes <= target for target in most)


def verdict(strokes: int, most: tuple[int, int]) -> str:
    count = earned(strokes, most)
    return ("★" * count).ljust(3, "☆") + (f" Another star for {most[count - 1]}" if count < 3 else "")
