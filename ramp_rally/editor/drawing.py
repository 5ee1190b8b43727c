"""Turns a line that was drawn by hand into a few corners."""

import itertools
import math

import numpy as np

from common.kinematics import Outline, Segment, Vec, toward
from common.levels.toml.text import Table
from ramp_rally.outlines import crosses_itself, distances, inside

TOLERANCES = (0.6, 1.0, 1.6, 2.5, 4.0, 7.0)  # units that corners may stray from the line, tried in turn
STRIP_WIDTH = 8.0  # units, of a fairway that is drawn as one line
OPEN_GAP = 0.25  # of its length; a line whose ends are further apart than this is not a loop
END_ROOM = 3.5  # units from the tee or the cup to the rails, where there is room for that


def distance_to(line: Segment, point: Vec) -> float:
    contact = line.contact(point, 1e6) if line.start != line.end else None
    return 1e6 - contact.depth if contact else math.dist(line.start, point)


def simplified(line: list[Vec], tolerance: float) -> list[Vec]:
    """Ramer-Douglas-Peucker: keep the point that strays most, and do the same on each side of it."""
    gaps = [distance_to(Segment(line[0], line[-1]), point) for point in line]
    if max(gaps) <= tolerance:
        return [line[0], line[-1]]
    furthest = gaps.index(max(gaps))
    return simplified(line[: furthest + 1], tolerance)[:-1] + simplified(line[furthest:], tolerance)


def snap(point: Vec, grid: float) -> Vec:
    return Vec(round(point.x / grid) * grid, round(point.z / grid) * grid)


def on_grid(points: list[Vec], grid: float) -> list[Vec]:
    """Each point on the grid, without any that lands on an earlier one."""
    return list(dict.fromkeys(snap(point, grid) for point in points))


def is_loop(line: list[Vec]) -> bool:
    return math.dist(line[0], line[-1]) < OPEN_GAP * sum(map(math.dist, line, line[1:]))


def without_overlap(line: list[Vec]) -> list[Vec]:
    """A loop is often drawn on past its start. This cuts it off where it comes nearest to that."""
    later = range(len(line) * 2 // 3, len(line))
    return line[: min(later, key=lambda index: math.dist(line[0], line[index])) + 1]


def strip_along(line: list[Vec], width: float) -> list[Vec]:
    """The outline of a strip that follows a line, and goes on a little past each end."""
    ways = [toward((end - start).heading) for start, end in itertools.pairwise(line)]
    middles = [line[0] - ways[0] * (width / 2), *line[1:-1], line[-1] + ways[-1] * (width / 2)]
    sides = [
        (before + after).turned(90) * (width / 2 / max(0.5, 1 + before.dot(after)))
        for before, after in zip([ways[0], *ways], [*ways, ways[-1]], strict=True)
    ]
    left = [middle - side for middle, side in zip(middles, sides, strict=True)]
    right = [middle + side for middle, side in zip(middles, sides, strict=True)]
    return left + right[::-1]


def outline_from(line: list[Vec], grid: float, width: float = STRIP_WIDTH) -> list[Vec] | None:
    """The corners of a loop, or of a strip along any other line. None if they would cross each other."""
    for tolerance in TOLERANCES:
        if is_loop(line):
            corners = simplified(without_overlap(line), tolerance)
            corners = corners[:-1] if math.dist(corners[0], corners[-1]) < 3 * tolerance else corners
        else:
            corners = strip_along(simplified(line, tolerance + width / 8), width)
        corners = on_grid(corners, grid)
        if len(corners) > 2 and not crosses_itself(Outline(corners)):
            return corners
    return None


def ends_for(line: list[Vec], corners: list[Vec], grid: float) -> Table:
    """A tee and a cup for a new fairway: at the two ends of a strip, or else as far apart as they can be."""
    if not is_loop(line):
        return {"tee": snap(line[0], grid), "cup": snap(line[-1], grid)}
    outline = Outline(corners)
    centre, size, _, _ = outline.bounds()
    shares = np.linspace(-0.5, 0.5, 25).tolist()
    spots = on_grid([centre + Vec(size.x * x, size.z * z) for x in shares for z in shares], grid)
    room = distances(outline, spots).min(axis=1) * inside(outline, spots)
    spots = list(itertools.compress(spots, room >= min(END_ROOM, room.max() * 0.8)))
    tee = min(spots, key=lambda spot: math.dist(spot, line[0]))
    return {"tee": tee, "cup": max(spots, key=lambda spot: math.dist(spot, tee))}
